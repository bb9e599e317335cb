/* What is kept of a log: a mark for each message, of four bytes at first and mostly one later. */
#pragma once

#include "base/bitmap.h"
#include "index/position.h"
#include "scan/joiner.h"

#define CHUNK_MARKS 16384
#define STREAMS_MAX 4096
#define TEXT_OF_BAR 1
#define BLANK_SQUEEZED 1

enum mark_kind {
	MARK_TEXT,  /* value: TEXT_OF_BAR if the bar above has wrapped onto it */
	MARK_BLANK, /* value: BLANK_SQUEEZED in a long run of them, which one stands for */
	MARK_BAR,   /* value: whether it is finished */
	MARK_WARNING,
	MARK_ALERT,      /* never stored: the view lays it over a message that raised an alert */
	MARK_ERROR,      /* the first message of an error; value: its slot */
	MARK_ERROR_PART, /* value: its trace_role */
	MARK_FOLDED,     /* value: its tag, or'ed with TAG_MORE on a continuation */
	MARK_DETAIL,     /* tucked under the warning before it */
	MARK_OLD_FRAME,  /* tucked under a later frame of its bar */
	MARK_GONE,       /* drawn over within its own line */
};

/* Why something folds when it is not noise. These follow the rules' own tags. */
enum {
	TAG_REPEATED = TAGS_MAX,
	TAG_SIMILAR,
	TAG_SAME_WARNING,
	TAG_SAME_ERROR,
	TAG_EARLIER_ERROR,
	TAG_OVERWRITTEN,
	TAG_BASELINE,
	TAG_SHAPE,
	TAG_EARLIER_RUN,
	TAG_SETTINGS,
	TAG_LIST,
	TAG_COUNT,
	TAG_MORE = 256,
};

struct mark {
	uint32_t kind : 4;
	uint32_t starts_line : 1;
	uint32_t stream : 12;
	uint32_t value : 15;
};

/* Its marks are in `marks`, or once it is packed in `palette` by their `codes`. */
struct chunk {
	uint64_t version; /* changes with its marks, so that summaries of them can be kept */
	struct mark *marks;
	struct packed_marks {
		uint8_t codes[CHUNK_MARKS];
		size_t count;
		struct mark palette[256];
	} * packed;
};

/* Zeroed, it is empty. */
struct index {
	struct chunk *chunks;
	size_t chunk_capacity;
	uint64_t count;
	struct bitmap apart; /* marks that share no fold with those before them */
};

void index_add_chunk(struct index *index);
void chunk_set_packed(struct chunk *chunk, size_t at, struct mark mark);

/* Also takes the mark after the last. */
void index_set_apart(struct index *index, uint64_t mark, bool apart);

const char *tag_name(const struct rules *rules, unsigned tag);

void index_free(struct index *index);

static inline struct mark index_get(const struct index *index, uint64_t mark)
{
	const struct chunk *chunk = &index->chunks[mark / CHUNK_MARKS];
	size_t at = mark % CHUNK_MARKS;

	return chunk->marks ? chunk->marks[at] : chunk->packed->palette[chunk->packed->codes[at]];
}

static inline void index_set(struct index *index, uint64_t mark, enum mark_kind kind,
                             unsigned value)
{
	struct chunk *chunk = &index->chunks[mark / CHUNK_MARKS];
	struct mark changed = index_get(index, mark);

	changed.kind = kind;
	changed.value = value;
	if (chunk->marks)
		chunk->marks[mark % CHUNK_MARKS] = changed;
	else
		chunk_set_packed(chunk, mark % CHUNK_MARKS, changed);
	chunk->version++;
}

static inline uint64_t index_add(struct index *index, unsigned stream, bool starts_line)
{
	uint64_t mark = index->count;

	if (mark % CHUNK_MARKS == 0)
		index_add_chunk(index);

	struct chunk *chunk = &index->chunks[mark / CHUNK_MARKS];

	chunk->marks[mark % CHUNK_MARKS] = (struct mark){ MARK_TEXT, starts_line, stream, 0 };
	chunk->version++;
	index->count = mark + 1;
	return mark;
}
