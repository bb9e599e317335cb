#include "view/folds.h"

#include "base/memory.h"
#include "view/tally.h"

enum {
	SEGMENT_MARKS = 512,
	SEGMENTS = CHUNK_MARKS / SEGMENT_MARKS,
	NEARBY = 64, /* marks; what is sought is usually that near, and then needs no summary */
};

/* How the marks in a chunk, or in part of one, are shown. */
struct summary {
	uint8_t ways, may_be[SEGMENTS]; /* in all of it, and in each segment */
	uint16_t lines, messages;
	uint16_t tags[TAG_COUNT];
};

struct known_chunk {
	uint64_t version; /* of the chunk, for both the others; 0 until they are made */
	struct tally tally;
	uint64_t generation; /* of the view, for the summary; 0 until it is made */
	struct summary summary;
};

struct folds {
	struct known_chunk *chunks;
	size_t count;
	struct fold last; /* that was asked for */
	uint64_t last_changes;
};

struct folds *folds_new(void)
{
	return xcalloc(1, sizeof(struct folds));
}

void folds_free(struct folds *folds)
{
	for (size_t i = 0; i < folds->count; i++)
		tally_free(&folds->chunks[i].tally);
	free(folds->chunks);
	free(folds);
}

void folds_forget(struct view *view, uint64_t from, uint64_t to)
{
	for (size_t i = from / CHUNK_MARKS; i * CHUNK_MARKS < to && i < view->folds->count; i++)
		view->folds->chunks[i].generation = 0;
	view->changes++;
}

/* ---- Summaries ---- */

static unsigned ways_at(const struct view *view, uint64_t mark)
{
	return shown_ways(view, mark) | shown_border(view, mark);
}

static void add_ways(struct summary *summary, unsigned ways, uint64_t at, bool and_later)
{
	size_t segment = at % CHUNK_MARKS / SEGMENT_MARKS;

	summary->ways |= ways;
	do
		summary->may_be[segment] |= ways;
	while (and_later && ++segment < SEGMENTS);
}

/* Adds marks that are shown alike, of which the first is at `at`. */
static void add_marks(struct summary *summary, const struct view *view, uint64_t at, unsigned count,
                      unsigned lines)
{
	unsigned ways = shown_ways(view, at);

	add_ways(summary, ways, at, count > 1);
	summary->lines += ways ? lines : 0;
	if (ways != SHOW_FOLDED)
		return;

	struct mark mark = view_mark(view, at);

	summary->messages += count;
	if (mark.kind != MARK_FOLDED)
		summary->tags[TAG_SHAPE] += count;
	else if (mark.value < TAG_MORE)
		summary->tags[mark.value] += count;
}

static void summarize(const struct view *view, uint64_t from, uint64_t to, struct summary *summary)
{
	*summary = (struct summary){ 0 };
	if (view->filter.pattern && view_is_flat(view))
		to = LESSER(to, view->filter.next);
	for (uint64_t at = GREATER(from, view->floor); at < to; at++) {
		add_marks(summary, view, at, 1, index_get(view->index, at).starts_line);
		add_ways(summary, shown_border(view, at), at, false);
	}
}

static void summarize_chunk(const struct view *view, uint64_t from, struct known_chunk *known)
{
	uint64_t to = LESSER(from + CHUNK_MARKS, view->index->count);
	const struct tally *tally = &known->tally;
	bool is_even = shown_is_even(view, from, to);

	if (is_even && !tally->count)
		tally_take(&known->tally, view->index, from, to);
	if (!is_even || !tally->count) {
		summarize(view, from, to, &known->summary);
		return;
	}
	known->summary = (struct summary){ 0 };
	for (const struct sort *sort = tally->sorts; sort < tally->sorts + tally->count; sort++)
		add_marks(&known->summary, view, from + sort->first, sort->count, sort->lines);

	uint64_t apart = bitmap_next_before(&view->index->apart, from, to);

	if (apart != BITMAP_NONE)
		add_ways(&known->summary, shown_border(view, apart), apart, true);
}

static const struct summary *summary_of(struct view *view, size_t chunk)
{
	struct folds *folds = view->folds;
	size_t had = folds->count;
	uint64_t version = view->index->chunks[chunk].version;

	RESERVE(folds->chunks, folds->count, chunk + 1);
	for (size_t i = had; i < folds->count; i++)
		folds->chunks[i] = (struct known_chunk){ 0 };

	struct known_chunk *known = &folds->chunks[chunk];

	if (known->version != version)
		tally_free(&known->tally);
	if (known->generation != view->generation || known->version != version)
		summarize_chunk(view, chunk * CHUNK_MARKS, known);
	known->generation = view->generation;
	known->version = version;
	return &known->summary;
}

/* ---- Finding ---- */

/* The size of the chunk or segment around a mark if none there is shown in those ways; else 0. */
static uint64_t size_without(struct view *view, uint64_t at, unsigned ways)
{
	const struct summary *summary = summary_of(view, at / CHUNK_MARKS);

	if (!(summary->ways & ways))
		return CHUNK_MARKS;
	return summary->may_be[at % CHUNK_MARKS / SEGMENT_MARKS] & ways ? 0 : SEGMENT_MARKS;
}

static bool is_time_to_skip(uint64_t tried, bool is_at_edge)
{
	return tried == NEARBY || (tried > NEARBY && is_at_edge);
}

uint64_t folds_find(struct view *view, uint64_t from, uint64_t to, unsigned ways)
{
	to = LESSER(to, view->index->count);
	for (uint64_t at = GREATER(from, view->floor), tried = 0, size; at < to; at++, tried++) {
		if (is_time_to_skip(tried, at % SEGMENT_MARKS == 0) &&
		    (size = size_without(view, at, ways)))
			at += size - 1 - at % size;
		else if (ways_at(view, at) & ways)
			return at;
	}
	return NO_MARK;
}

uint64_t folds_find_back(struct view *view, uint64_t before, unsigned ways)
{
	for (uint64_t at = LESSER(before, view->index->count), tried = 0, size; at-- > view->floor;
	     tried++) {
		if (is_time_to_skip(tried, (at + 1) % SEGMENT_MARKS == 0) &&
		    (size = size_without(view, at, ways)))
			at -= at % size;
		else if (ways_at(view, at) & ways)
			return at;
	}
	return NO_MARK;
}

/* ---- One fold ---- */

enum {
	ENDS_FOLD = SHOW_ROW | SHOW_RUN | SHOW_APART
};

bool folds_around(struct view *view, uint64_t mark, struct fold *fold)
{
	struct folds *folds = view->folds;

	if (folds->last_changes != view->changes || mark < folds->last.first ||
	    mark >= folds->last.end) {
		if (mark >= view->index->count || shown_ways(view, mark) & SHOW_ROW)
			return false;

		/* NO_MARK + 1 is the first mark. */
		uint64_t before =
			shown_border(view, mark) ? mark : folds_find_back(view, mark, ENDS_FOLD);
		uint64_t after_row =
			before + (before == NO_MARK || shown_ways(view, before) & SHOW_ROW);
		uint64_t first = folds_find(view, after_row, mark + 1, SHOW_FOLDED);

		if (first == NO_MARK)
			return false;

		uint64_t next_row = folds_find(view, mark + 1, NO_MARK, ENDS_FOLD);

		folds->last = (struct fold){ first, LESSER(next_row, view->index->count) };
		folds->last_changes = view->changes;
	}
	*fold = folds->last;
	return true;
}

bool fold_is_open(const struct view *view, struct fold fold)
{
	return (bitmap_next(&view->toggled_folds, fold.first) < fold.end) != view->folds_open;
}

void fold_set_open(struct view *view, struct fold fold, bool open)
{
	for (uint64_t mark; (mark = bitmap_next(&view->toggled_folds, fold.first)) < fold.end;)
		bitmap_put(&view->toggled_folds, mark, false);
	bitmap_put(&view->toggled_folds, fold.first, open != view->folds_open);
}

void fold_contents(struct view *view, struct fold fold, struct contents *contents)
{
	*contents = (struct contents){ .lines = !view_mark(view, fold.first).starts_line };
	for (uint64_t at = fold.first, to; at < fold.end; at = to) {
		struct summary part;
		const struct summary *summary = &part;

		to = LESSER(at - at % CHUNK_MARKS + CHUNK_MARKS, fold.end);
		if (to - at == CHUNK_MARKS)
			summary = summary_of(view, at / CHUNK_MARKS);
		else
			summarize(view, at, to, &part);
		contents->lines += summary->lines;
		contents->messages += summary->messages;
		for (size_t tag = 0; tag < TAG_COUNT; tag++)
			contents->tags[tag] += summary->tags[tag];
	}
}

bool fold_is_pointless(struct view *view, struct fold fold)
{
	struct mark mark = view_mark(view, fold.first);

	return mark.kind == MARK_FOLDED &&
	       (mark.value == TAG_REPEATED || mark.value == TAG_SIMILAR ||
	        mark.value == TAG_EARLIER_RUN) &&
	       !fold_is_open(view, fold) &&
	       folds_find(view, fold.first + 1, fold.end, SHOW_ANY) == NO_MARK;
}
