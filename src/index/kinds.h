/*
 * The kinds of line that a log has had. Lines of one shape are one kind. So are lines that differ
 * only in some word, once that word has proved to vary, as a file's name does in a list of files.
 */
#pragma once

#include "base/span.h"

#define KINDS_MAX 2048
#define KIND_TEXT_BYTES 120

struct kind {
	uint32_t count;       /* of its lines, up to a bound */
	uint64_t first, last; /* the marks of those lines */
	uint16_t next[2];     /* the slots of the kinds that last followed it */

	/* Words are named by a bit for each place in the line. */
	uint16_t model;    /* the slot of the earlier kind that it resembles, or its own */
	uint32_t differs;  /* the words in which it differs from that */
	uint32_t varying;  /* the words in which others differ from it */
	uint32_t wordings; /* how many such others there have been */
	bool varies;       /* so many that they are all of this kind */
	uint8_t len;
	char initials[2]; /* of its first two words, so that most lines need no comparing */
};

/* Zeroed, it knows none. When it is full it forgets some, which are then new again. */
struct kinds {
	uint32_t shapes[KINDS_MAX]; /* 0 for none */
	struct kind slots[KINDS_MAX];
	char texts[KINDS_MAX][KIND_TEXT_BYTES]; /* the start of each one's first line */
	uint16_t latest;
};

enum novelty {
	NOVELTY_NONE,
	NOVELTY_KIND,
	NOVELTY_WORDING, /* a new kind for now, which may yet prove to be an earlier one */
	NOVELTY_SETTLED, /* the wording that proves it: those before were of this kind too */
};

/* Counts a line and gives its kind's slot. With no text, it resembles nothing. */
enum novelty kinds_take(struct kinds *kinds, uint32_t shape, struct span text, uint64_t mark,
                        uint16_t *slot);

/* The slot of the kind that a slot's lines are now taken for. */
static inline uint16_t kinds_resolve(const struct kinds *kinds, uint16_t slot)
{
	const struct kind *kind = &kinds->slots[slot], *model = &kinds->slots[kind->model];

	if (kind == model || model->first > kind->first)
		return slot;
	return kind->differs & ~(model->varies ? model->varying : 0) ? slot : kind->model;
}
