/* A growable set of numbers, one bit each. A zeroed bitmap is empty. */
#pragma once

#include "base/span.h"

#define BITMAP_NONE UINT64_MAX

struct bitmap {
	uint64_t *words;
	size_t count, capacity;
};

void bitmap_put(struct bitmap *bitmap, uint64_t number, bool present);
void bitmap_add_all(struct bitmap *bitmap, const struct bitmap *others);

/* The first member at or after `from`, or the last at or before it; else BITMAP_NONE. */
uint64_t bitmap_next(const struct bitmap *bitmap, uint64_t from);
uint64_t bitmap_previous(const struct bitmap *bitmap, uint64_t from);

/* The first member from `from` up to `limit`, looking no further; else BITMAP_NONE. */
uint64_t bitmap_next_before(const struct bitmap *bitmap, uint64_t from, uint64_t limit);

/* How many members are less than `limit`, and how many of those are at least `from`. */
uint64_t bitmap_count(const struct bitmap *bitmap, uint64_t limit);
uint64_t bitmap_count_from(const struct bitmap *bitmap, uint64_t from, uint64_t limit);

/* Leaves the bitmap empty and usable. */
void bitmap_free(struct bitmap *bitmap);

static inline bool bitmap_has(const struct bitmap *bitmap, uint64_t number)
{
	return number / 64 < bitmap->count && bitmap->words[number / 64] >> number % 64 & 1;
}
