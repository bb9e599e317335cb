#include "index/reader.h"

#include "base/hash.h"
#include "base/memory.h"

enum {
	SLOTS = 4096
};

struct entry {
	uint32_t message;
	uint32_t mark; /* counted from its piece's first */
	enum join join;
	int64_t stamp, gap;
};

/* A piece scanned again, with the message of each of its marks. */
struct page {
	const struct source *source;
	size_t piece;
	uint32_t len;
	struct batch batch;
	struct entry *entries;
	size_t count, capacity;
	struct page *newer;
};

struct reader {
	struct loader *loader;
	struct page *slots[SLOTS];
	struct page *oldest, *newest;
	size_t cached_bytes, room;
	struct message whole_line;
	struct style_runs styles;
	struct buffer cleaned;
};

struct reader *reader_new(struct loader *loader, size_t room)
{
	struct reader *reader = xcalloc(1, sizeof(*reader));

	reader->loader = loader;
	reader->room = room;
	return reader;
}

static struct page **slot_for(struct reader *reader, const struct source *source, size_t piece)
{
	return &reader->slots[(hash_mix(source->id, 0) + piece) % SLOTS];
}

static size_t bytes_of(const struct page *page)
{
	return batch_bytes(&page->batch) + page->capacity * sizeof(struct entry);
}

static void drop_oldest(struct reader *reader)
{
	struct page *page = reader->oldest;

	*slot_for(reader, page->source, page->piece) = NULL;
	reader->oldest = page->newer;
	reader->cached_bytes -= bytes_of(page);
	batch_free(&page->batch);
	free(page->entries);
	free(page);
}

void reader_free(struct reader *reader)
{
	while (reader->oldest)
		drop_oldest(reader);
	free(reader->styles.items);
	buffer_free(&reader->cleaned);
	free(reader);
}

struct scanner *reader_scanner(struct reader *reader)
{
	return &reader->loader->scanner;
}

const struct source *reader_source(const struct reader *reader, uint32_t source)
{
	return reader->loader->sources[source];
}

/* Moves a clock on to a message's time, and returns by how much. */
static int64_t tick(struct clock *clock, struct written_time time)
{
	/* The first date changes the scale. */
	bool follows = clock->stamp && (clock->month || !time.month);
	int64_t before = clock->stamp;

	if (!time.milliseconds)
		return NO_GAP;
	clock_stamp(clock, time);
	return follows && clock->stamp >= before ? clock->stamp - before : NO_GAP;
}

static void load(struct scanner *scanner, const struct piece *piece, struct page *page)
{
	struct joiner joiner = piece->joiner;
	struct clock clock = piece->clock;
	uint64_t mark = piece->first_mark;

	page->len = piece->len;
	page->count = 0;
	if (source_read(page->source, piece->offset, piece->len, &page->batch) < 0)
		return;
	scanner_scan(scanner, &page->batch);
	RESERVE(page->entries, page->capacity, piece->mark_count);
	for (size_t i = 0; i < page->batch.count; i++) {
		enum join join = joiner_step(&joiner, &page->batch.messages[i]);

		if (join == JOIN_NOTHING)
			continue;

		int64_t gap = tick(&clock, page->batch.messages[i].time);

		if (join == JOIN_REDRAWS && page->count)
			join = page->entries[--page->count].join;
		/* There are more only if the file has been rewritten. */
		if (page->count < piece->mark_count)
			page->entries[page->count++] =
				(struct entry){ i, 0, join, clock.stamp, gap };
	}
	for (size_t i = 0; i < page->count; i++, mark++) {
		mark = pieces_next_mark(&page->source->pieces, mark);
		page->entries[i].mark = mark - piece->first_mark;
	}
}

static struct page *add_page(struct reader *reader)
{
	struct page *page = xcalloc(1, sizeof(*page));

	while (reader->cached_bytes >
	       reader->room + reader->loader->source_count * PIECE_BYTES_FULL)
		drop_oldest(reader);
	*(reader->oldest ? &reader->newest->newer : &reader->oldest) = page;
	return reader->newest = page;
}

static const struct page *page_of(struct reader *reader, const struct source *source, size_t number)
{
	const struct piece *piece = &source->pieces.items[number];
	struct page **slot = slot_for(reader, source, number), *page = *slot;

	if (page && page->source == source && page->piece == number && page->len == piece->len)
		return page;
	if (!page)
		*slot = page = add_page(reader);
	page->source = source;
	page->piece = number;
	reader->cached_bytes -= bytes_of(page);
	load(&reader->loader->scanner, piece, page);
	reader->cached_bytes += bytes_of(page);
	return page;
}

static int by_mark(const void *wanted, const void *entry)
{
	uint32_t a = *(const uint32_t *)wanted, b = ((const struct entry *)entry)->mark;

	return (a > b) - (a < b);
}

static const struct entry *entry_of(const struct page *page, uint32_t mark)
{
	/* With one source, there are no marks between its own. */
	if (mark < page->count && page->entries[mark].mark == mark)
		return &page->entries[mark];
	return page->count
	               ? bsearch(&mark, page->entries, page->count, sizeof(struct entry), by_mark)
	               : NULL;
}

static struct passage unfinished_passage(struct reader *reader)
{
	struct unfinished_line *line = &reader->loader->unfinished;
	struct message *whole = &reader->whole_line;

	*whole = line->batch.messages[0];
	whole->form.len = whole->form.body_end = line->text.len;
	if (message_body(whole).len)
		whole->form.traits &= ~TRAIT_BLANK;
	return (struct passage){
		whole, &line->batch, JOIN_LINE, line->source->id, line->source->clock.stamp, NO_GAP
	};
}

struct passage reader_get(struct reader *reader, uint64_t mark)
{
#define LOST "(this line can no longer be read)"
	static const struct message lost = { .text = LOST,
		                             .rank = NO_RANK,
		                             .form = { .len = sizeof(LOST) - 1,
		                                       .body_end = sizeof(LOST) - 1 } };
	struct loader *loader = reader->loader;
	const struct source *unfinished = loader->unfinished.source;

	if (unfinished &&
	    mark == (loader->unfinished.redraws ? unfinished->last_mark : loader->index->count))
		return unfinished_passage(reader);
	if (mark >= loader->index->count)
		return (struct passage){ &lost, NULL, JOIN_LINE, 0, NO_STAMP, NO_GAP };

	const struct source *source = loader_source_of(loader, mark);
	size_t number = pieces_find(&source->pieces, mark);
	const struct page *page = page_of(reader, source, number);
	const struct entry *entry = entry_of(page, mark - source->pieces.items[number].first_mark);

	if (!entry)
		return (struct passage){ &lost, NULL, JOIN_LINE, 0, NO_STAMP, NO_GAP };
	return (struct passage){ &page->batch.messages[entry->message],
		                 &page->batch,
		                 entry->join,
		                 source->id,
		                 entry->stamp,
		                 entry->gap };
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
	while (first != &reader->whole_line && first > passage.batch->messages &&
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
