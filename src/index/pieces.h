/*
 * Where to read a source's text again: a note for every few hundred of its marks. Other sources'
 * marks may lie between them.
 */
#pragma once

#include "index/streams.h"
#include "scan/clock.h"

#define PIECE_BYTES_FULL 32768
#define PIECE_MARKS_FULL 512
#define PIECE_SPAN_FULL 8192 /* listing its marks means passing over the others among them */

struct piece {
	uint64_t first_mark, offset;
	uint32_t len, mark_count;
	/* The state of its source before it. */
	uint64_t lines_before;
	struct joiner joiner;
	struct clock clock;
};

struct pieces {
	struct piece *items;
	size_t count, capacity;
	const struct index *index;
	const struct streams *streams;
	uint32_t source;
};

static inline bool piece_is_full(const struct piece *piece)
{
	return piece->len >= PIECE_BYTES_FULL || piece->mark_count >= PIECE_MARKS_FULL;
}

/* The last piece, or NULL if there is none or it is full. */
static inline struct piece *pieces_open(const struct pieces *pieces)
{
	struct piece *last = pieces->count ? &pieces->items[pieces->count - 1] : NULL;

	return last && !piece_is_full(last) &&
	                       pieces->index->count - last->first_mark < PIECE_SPAN_FULL
	               ? last
	               : NULL;
}

struct piece *pieces_add(struct pieces *pieces, const struct piece *piece);

/* The number of the piece that holds one of the source's marks. */
size_t pieces_find(const struct pieces *pieces, uint64_t mark);

/* The source's first mark from `mark` on. It must have one. */
static inline uint64_t pieces_next_mark(const struct pieces *pieces, uint64_t mark)
{
	while (pieces->streams->items[index_get(pieces->index, mark).stream]->source !=
	       pieces->source)
		mark++;
	return mark;
}

uint64_t pieces_line_of(const struct pieces *pieces, uint64_t mark);

/* The first mark of a line, or of the source's last line; NO_MARK if the source has none. */
uint64_t pieces_find_line(const struct pieces *pieces, uint64_t line);

void pieces_free(struct pieces *pieces);
