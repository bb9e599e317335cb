#include "view/folds.h"

#include "base/memory.h"

struct summary {
	uint64_t version, generation; /* that it was made for */
	unsigned ways;
	uint16_t lines, messages;
	uint16_t tags[TAG_COUNT];
};

struct folds {
	struct summary *summaries;
	size_t count;
	struct fold last;
	uint64_t last_changes;
};

struct folds *folds_new(void)
{
	return xcalloc(1, sizeof(struct folds));
}

void folds_free(struct folds *folds)
{
	free(folds->summaries);
	free(folds);
}

void folds_forget(struct view *view, uint64_t from, uint64_t to)
{
	for (size_t i = from / CHUNK_MARKS; i * CHUNK_MARKS < to && i < view->folds->count; i++)
		view->folds->summaries[i].generation = 0;
	view->changes++;
}

static bool is_filtered_out(const struct view *view, uint64_t at, struct mark mark)
{
	if (view_is_out_of_period(view, at))
		return true;
	if (view->rank != NO_RANK && analysis_rank_of(view->analysis, mark) != view->rank)
		return true;
	if (!view->filter.pattern || (mark.kind == MARK_ERROR && !view_is_flat(view)))
		return false;
	return at >= view->filter.next ||
	       bitmap_has(&view->filter.passed, at) == view->filter_excludes;
}

bool folds_filter_out(const struct view *view, uint64_t mark)
{
	return is_filtered_out(view, mark, view_mark(view, mark));
}

/* What one rank repeats of another is not a repeat when that rank is shown alone. */
static bool is_echo(struct mark mark)
{
	unsigned tag = mark.value & ~TAG_MORE;

	return tag == TAG_REPEATED || tag == TAG_SAME_WARNING || tag == TAG_SAME_ERROR;
}

static bool has_lost_its_error(const struct view *view, uint64_t at)
{
	return view->floor && !bitmap_has(&view->dropped_parts, at) &&
	       analysis_incident(view->analysis, at)->first_mark < view->floor;
}

/* Whether a line that its loop has folded is wanted for its time. */
static bool is_timely(const struct view *view, uint64_t at)
{
	if (bitmap_has(&view->slow.passed, at))
		return true;
	return (at >= PERIOD_ENDS && view_is_out_of_period(view, at - PERIOD_ENDS)) ||
	       (at + PERIOD_ENDS < view->in_period.next &&
	        view_is_out_of_period(view, at + PERIOD_ENDS));
}

static unsigned show(const struct view *view, uint64_t at, struct mark mark)
{
	unsigned row = mark.kind == MARK_WARNING ? SHOW_ROW | SHOW_WARNING : SHOW_ROW;

	if (at < view->floor || mark.kind == MARK_GONE || is_filtered_out(view, at, mark))
		return 0;
	if (view_is_flat(view))
		return row;
	if ((mark.kind == MARK_FOLDED || mark.kind == MARK_BLANK) && !view->folds_open &&
	    overlay_is_terse(&view->overlay, view->analysis, at))
		return 0;
	switch (mark.kind) {
	case MARK_FOLDED:
		if ((mark.value == TAG_SIMILAR || mark.value == TAG_REPEATED) &&
		    is_timely(view, at))
			return row;
		return view->rank != NO_RANK && is_echo(mark) ? row : SHOW_FOLDED;
	case MARK_BLANK:
		return mark.value != BLANK_SQUEEZED || view->folds_open ? SHOW_BLANK : 0;
	case MARK_ERROR:
	case MARK_ALERT:
		return row;
	case MARK_ERROR_PART:
		return has_lost_its_error(view, at) ? row : 0;
	case MARK_DETAIL:
	case MARK_OLD_FRAME:
		return view->folds_open || bitmap_has(&view->untucked, at) ? row : 0;
	default:
		return bitmap_has(&view->shape.passed, at) ? SHOW_FOLDED : row;
	}
}

unsigned folds_show(const struct view *view, uint64_t mark)
{
	return show(view, mark, view_mark(view, mark));
}

/* What lies between a mark and the one before. */
static unsigned border_at(const struct view *view, uint64_t mark)
{
	bool apart = bitmap_has(&view->index->apart, mark) &&
	             !overlay_folds(&view->overlay, view->analysis,
	                            analysis_run_at(view->analysis, mark));

	return (view_starts_run(view, mark) ? SHOW_RUN : 0) | (apart ? SHOW_APART : 0);
}

static unsigned ways_at(const struct view *view, uint64_t mark)
{
	return folds_show(view, mark) | border_at(view, mark);
}

static void summarize(const struct view *view, uint64_t from, uint64_t to, struct summary *summary)
{
	*summary = (struct summary){ 0 };
	if (view->filter.pattern && view_is_flat(view))
		to = LESSER(to, view->filter.next);
	for (uint64_t at = GREATER(from, view->floor); at < to; at++) {
		struct mark mark = view_mark(view, at);
		unsigned ways = show(view, at, mark);

		summary->ways |= ways | border_at(view, at);
		summary->lines += ways && mark.starts_line;
		if (ways != SHOW_FOLDED)
			continue;
		summary->messages++;
		if (mark.kind != MARK_FOLDED)
			summary->tags[TAG_SHAPE]++;
		else if (mark.value < TAG_MORE)
			summary->tags[mark.value]++;
	}
}

static const struct summary *summary_of(struct view *view, size_t chunk)
{
	struct folds *folds = view->folds;
	size_t had = folds->count;
	uint64_t version = view->index->chunks[chunk].version;

	RESERVE(folds->summaries, folds->count, chunk + 1);
	for (size_t i = had; i < folds->count; i++)
		folds->summaries[i].generation = 0;

	struct summary *summary = &folds->summaries[chunk];

	if (summary->generation != view->generation || summary->version != version) {
		summarize(view, chunk * CHUNK_MARKS,
		          LESSER((chunk + 1) * CHUNK_MARKS, view->index->count), summary);
		summary->generation = view->generation;
		summary->version = version;
	}
	return summary;
}

/* What is sought is usually near, and then no summary need be made. */
enum {
	NEARBY = 64
};

uint64_t folds_find(struct view *view, uint64_t from, uint64_t to, unsigned ways)
{
	to = LESSER(to, view->index->count);
	for (uint64_t at = GREATER(from, view->floor), tried = 0; at < to; at++, tried++) {
		if ((tried == NEARBY || (tried > NEARBY && at % CHUNK_MARKS == 0)) &&
		    !(summary_of(view, at / CHUNK_MARKS)->ways & ways))
			at += CHUNK_MARKS - 1 - at % CHUNK_MARKS;
		else if (ways_at(view, at) & ways)
			return at;
	}
	return NO_MARK;
}

uint64_t folds_find_back(struct view *view, uint64_t before, unsigned ways)
{
	for (uint64_t at = LESSER(before, view->index->count), tried = 0; at-- > view->floor;
	     tried++) {
		if ((tried == NEARBY || (tried > NEARBY && (at + 1) % CHUNK_MARKS == 0)) &&
		    !(summary_of(view, at / CHUNK_MARKS)->ways & ways))
			at -= at % CHUNK_MARKS;
		else if (ways_at(view, at) & ways)
			return at;
	}
	return NO_MARK;
}

enum {
	ENDS_FOLD = SHOW_ROW | SHOW_RUN | SHOW_APART
};

bool folds_around(struct view *view, uint64_t mark, struct fold *fold)
{
	struct folds *folds = view->folds;

	if (folds->last_changes != view->changes || mark < folds->last.first ||
	    mark >= folds->last.end) {
		if (mark >= view->index->count || folds_show(view, mark) & SHOW_ROW)
			return false;

		/* NO_MARK + 1 is the first mark. */
		uint64_t before =
			border_at(view, mark) ? mark : folds_find_back(view, mark, ENDS_FOLD);
		uint64_t after_row =
			before + (before == NO_MARK || folds_show(view, before) & SHOW_ROW);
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
