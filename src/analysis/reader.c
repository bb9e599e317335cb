#include "analysis/reader.h"

#include "analysis/state.h"
#include "base/memory.h"

enum {
	CACHED_BLOCKS = 64
};

struct entry {
	uint32_t message;
	enum join join;
};

/* A block scanned again, with the message of each of its marks. */
struct page {
	size_t block; /* 1 + its number */
	uint32_t len;
	struct batch batch;
	struct entry *entries;
	size_t count, capacity;
};

struct reader {
	struct analysis *analysis;
	struct page pages[CACHED_BLOCKS];
	size_t last_block;
	struct message whole_tail, inner;
	struct style_runs styles;
	struct buffer cleaned;
};

uint64_t analysis_revision(const struct analysis *analysis)
{
	return analysis->revision;
}

const struct index *analysis_marks(const struct analysis *analysis)
{
	return &analysis->index;
}

const struct rules *analysis_rules(const struct analysis *analysis)
{
	return analysis->rules;
}

const struct bitmap *analysis_epoch_marks(const struct analysis *analysis)
{
	return &analysis->pace.epoch_marks;
}

struct position analysis_position(const struct analysis *analysis, uint64_t mark)
{
	struct position position = { .mark = mark };

	if (mark < analysis->index.count)
		position = index_position(&analysis->index, mark);
	else if (mark != NO_MARK && analysis->tail.source)
		position = (struct position){ mark, analysis->tail.source->lines + 1,
			                      analysis->tail.source->id };
	if (analysis->partial)
		position.line = 0;
	return position;
}

int analysis_rank_of(const struct analysis *analysis, struct mark mark)
{
	return analysis->streams.items[mark.stream]->rank;
}

const struct incident *analysis_incident(const struct analysis *analysis, uint64_t mark)
{
	struct mark found = index_get(&analysis->index, mark);

	if (found.kind == MARK_ERROR)
		return analysis->incidents.slots[found.value];
	for (size_t i = 0; i < analysis->incidents.slot_count; i++) {
		const struct incident *incident = analysis->incidents.slots[i];

		if (incident && incident->first_mark < mark && mark <= incident->last_mark &&
		    incident_has(incident, found))
			return incident;
	}
	return NULL;
}

bool analysis_blames(struct analysis *analysis, const struct incident *incident)
{
	analysis_verdict(analysis);
	return incident && (incident == analysis->cause || incident == analysis->root);
}

bool analysis_has_tail(const struct analysis *analysis)
{
	return analysis->tail.source && !analysis->tail.redraws &&
	       span_trim(buffer_span(&analysis->tail.text)).len;
}

struct reader *reader_new(struct analysis *analysis)
{
	struct reader *reader = xcalloc(1, sizeof(*reader));

	reader->analysis = analysis;
	return reader;
}

void reader_free(struct reader *reader)
{
	for (size_t i = 0; i < CACHED_BLOCKS; i++) {
		batch_free(&reader->pages[i].batch);
		free(reader->pages[i].entries);
	}
	free(reader->styles.items);
	buffer_free(&reader->cleaned);
	free(reader);
}

struct finder *reader_finder(struct reader *reader)
{
	return &reader->analysis->scanner.finder;
}

static void load(struct analysis *analysis, const struct block *block, struct page *page)
{
	struct joiner joiner = block->joiner;

	page->len = block->len;
	page->count = 0;
	if (source_read(analysis->sources[block->source], block->offset, block->len, &page->batch) <
	    0)
		return;
	scanner_scan(&analysis->scanner, &page->batch);
	RESERVE(page->entries, page->capacity, page->batch.count);
	for (size_t i = 0; i < page->batch.count; i++) {
		enum join join = joiner_step(&joiner, &page->batch.messages[i]);

		if (join == JOIN_REDRAWS && page->count)
			page->entries[page->count - 1].message = i;
		else if (join != JOIN_NOTHING)
			page->entries[page->count++] = (struct entry){ i, join };
	}
}

static struct passage tail_passage(struct reader *reader)
{
	struct tail *tail = &reader->analysis->tail;
	struct message *whole = &reader->whole_tail;

	*whole = tail->batch.messages[0];
	whole->form.len = whole->form.body_end = tail->text.len;
	return (struct passage){ whole, &tail->batch, JOIN_LINE };
}

static size_t block_of(struct reader *reader, uint64_t mark)
{
	const struct index *index = &reader->analysis->index;
	size_t last = reader->last_block;

	if (last + 1 >= index->block_count || mark < index->blocks[last].first_mark ||
	    mark >= index->blocks[last + 1].first_mark)
		reader->last_block = index_block_of(index, mark);
	return reader->last_block;
}

struct passage reader_get(struct reader *reader, uint64_t mark)
{
#define LOST "(this line can no longer be read)"
	static const struct message lost = { .text = LOST,
		                             .rank = NO_RANK,
		                             .form = { .len = sizeof(LOST) - 1,
		                                       .body_end = sizeof(LOST) - 1 } };
	struct analysis *analysis = reader->analysis;
	const struct source *unfinished = analysis->tail.source;

	if (unfinished &&
	    mark == (analysis->tail.redraws ? unfinished->last_mark : analysis->index.count))
		return tail_passage(reader);
	if (mark >= analysis->index.count)
		return (struct passage){ &lost, NULL, JOIN_LINE };

	size_t number = block_of(reader, mark);
	const struct block *block = &analysis->index.blocks[number];
	struct page *page = &reader->pages[number % CACHED_BLOCKS];

	if (page->block != number + 1 || page->len != block->len)
		load(analysis, block, page);
	page->block = number + 1;
	if (mark - block->first_mark >= page->count)
		return (struct passage){ &lost, NULL, JOIN_LINE };

	struct entry entry = page->entries[mark - block->first_mark];

	return (struct passage){ &page->batch.messages[entry.message], &page->batch, entry.join };
}

const struct message *reader_inner(struct reader *reader, uint64_t mark)
{
	struct analysis *analysis = reader->analysis;
	const struct message *message = reader_get(reader, mark).message;
	const struct incident *incident =
		mark < analysis->index.count ? analysis_incident(analysis, mark) : NULL;

	return incident ? margin_strip(&incident->margin, &analysis->scanner, message,
	                               &reader->inner)
	                : message;
}

const struct style_runs *reader_styles(struct reader *reader, struct passage passage)
{
	struct style_runs *styles = &reader->styles;
	const struct message *first = passage.message;
	size_t kept = 0;

	styles->count = 0;
	if (!passage.batch)
		return styles;

	struct span raw = batch_raw(passage.batch, passage.message);

	if (!memchr(raw.ptr, '[', raw.len))
		return styles;
	termtext_clean(raw, buffer_reserve(&reader->cleaned, raw.len * TERMTEXT_GROWTH), styles);
	while (first != &reader->whole_tail && first > passage.batch->messages &&
	       first[-1].end == END_GLUE)
		first--;

	/* The colours are those of the whole line, of which the message may be a part. */
	size_t start = passage.message->text - first->text;

	for (size_t i = 0;
	     i < styles->count && styles->items[i].start < start + passage.message->form.len; i++) {
		struct style_run piece = styles->items[i];

		piece.start = GREATER(piece.start, start) - start;
		kept -= kept && !piece.start;
		styles->items[kept++] = piece;
	}
	styles->count = kept;
	return styles;
}
