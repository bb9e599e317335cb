#include "index/reader.h"

#include "base/memory.h"

enum {
	CACHED_PIECES = 64
};

struct entry {
	uint32_t message;
	enum join join;
	int64_t stamp, gap;
};

/* A piece scanned again, with the message of each of its marks. */
struct page {
	size_t piece; /* 1 + its number */
	uint32_t len;
	struct batch batch;
	struct entry *entries;
	size_t count, capacity;
};

struct reader {
	struct loader *loader;
	struct page pages[CACHED_PIECES];
	size_t last_piece;
	struct message whole_line;
	struct style_runs styles;
	struct buffer cleaned;
};

struct reader *reader_new(struct loader *loader)
{
	struct reader *reader = xcalloc(1, sizeof(*reader));

	reader->loader = loader;
	return reader;
}

void reader_free(struct reader *reader)
{
	for (size_t i = 0; i < CACHED_PIECES; i++) {
		batch_free(&reader->pages[i].batch);
		free(reader->pages[i].entries);
	}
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

static struct clock clock_before(const struct piece *piece)
{
	const int64_t day = 24 * 60 * 60 * 1000;
	int64_t time_of_day = piece->stamp ? ((piece->stamp - 1) % day + day) % day + 1 : 0;

	return (struct clock){ .stamp = piece->stamp,
		               .midnight = piece->stamp - time_of_day,
		               .month = piece->month,
		               .day = piece->day,
		               .leap = piece->leap };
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

static void load(struct loader *loader, const struct piece *piece, struct page *page)
{
	struct joiner joiner = piece->joiner;
	struct clock clock = clock_before(piece);

	page->len = piece->len;
	page->count = 0;
	if (source_read(loader->sources[piece->source], piece->offset, piece->len, &page->batch) <
	    0)
		return;
	scanner_scan(&loader->scanner, &page->batch);
	RESERVE(page->entries, page->capacity, page->batch.count);
	for (size_t i = 0; i < page->batch.count; i++) {
		enum join join = joiner_step(&joiner, &page->batch.messages[i]);

		if (join == JOIN_NOTHING)
			continue;

		int64_t gap = tick(&clock, page->batch.messages[i].time);

		if (join == JOIN_REDRAWS && page->count)
			join = page->entries[--page->count].join;
		page->entries[page->count++] = (struct entry){ i, join, clock.stamp, gap };
	}
}

static struct passage unfinished_passage(struct reader *reader)
{
	struct unfinished_line *line = &reader->loader->unfinished;
	struct message *whole = &reader->whole_line;

	*whole = line->batch.messages[0];
	whole->form.len = whole->form.body_end = line->text.len;
	return (struct passage){
		whole, &line->batch, JOIN_LINE, line->source->id, line->source->clock.stamp, NO_GAP
	};
}

static size_t piece_of(struct reader *reader, uint64_t mark)
{
	const struct index *index = reader->loader->index;
	size_t last = reader->last_piece;

	if (last + 1 >= index->piece_count || mark < index->pieces[last].first_mark ||
	    mark >= index->pieces[last + 1].first_mark)
		reader->last_piece = index_piece_of(index, mark);
	return reader->last_piece;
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

	size_t number = piece_of(reader, mark);
	const struct piece *piece = &loader->index->pieces[number];
	struct page *page = &reader->pages[number % CACHED_PIECES];

	if (page->piece != number + 1 || page->len != piece->len)
		load(loader, piece, page);
	page->piece = number + 1;
	if (mark - piece->first_mark >= page->count)
		return (struct passage){ &lost, NULL, JOIN_LINE, 0, NO_STAMP, NO_GAP };

	struct entry entry = page->entries[mark - piece->first_mark];

	return (struct passage){ &page->batch.messages[entry.message],
		                 &page->batch,
		                 entry.join,
		                 piece->source,
		                 entry.stamp,
		                 entry.gap };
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
