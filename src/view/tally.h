/*
 * Counts the equal marks of a chunk. There are few sorts of them, so a chunk can be summarized
 * from one of each when the way that it is shown changes.
 */
#pragma once

#include "index/index.h"

/* The marks of one kind, value and stream. A mark of an error is alone, as each has its own fate.
 */
struct sort {
	uint16_t first; /* counted from the start of the range */
	uint16_t count, lines;
};

/* It owns its sorts. Zeroed, it has none. */
struct tally {
	struct sort *sorts;
	size_t count;
};

/* Replaces it with that of a range within one chunk. It has no sorts if there are too many. */
void tally_take(struct tally *tally, const struct index *index, uint64_t from, uint64_t to);

void tally_free(struct tally *tally);
