#include "base/bitmap.h"

#include "base/memory.h"

void bitmap_put(struct bitmap *bitmap, uint64_t number, bool present)
{
	size_t word = number / 64, old = bitmap->count;

	if (bitmap_has(bitmap, number) == present)
		return;
	if (word >= old) {
		RESERVE(bitmap->words, bitmap->capacity, word + 1);
		bitmap->count = word + 1;
		memset(bitmap->words + old, 0, (bitmap->count - old) * sizeof(uint64_t));
	}
	bitmap->words[word] ^= (uint64_t)1 << number % 64;
}

void bitmap_add_all(struct bitmap *bitmap, const struct bitmap *others)
{
	for (uint64_t number = bitmap_next(others, 0); number != BITMAP_NONE;
	     number = bitmap_next(others, number + 1))
		bitmap_put(bitmap, number, true);
}

uint64_t bitmap_next(const struct bitmap *bitmap, uint64_t from)
{
	uint64_t mask = UINT64_MAX << from % 64;

	for (uint64_t word = from / 64; word < bitmap->count; word++, mask = UINT64_MAX)
		if (bitmap->words[word] & mask)
			return word * 64 + __builtin_ctzll(bitmap->words[word] & mask);
	return BITMAP_NONE;
}

uint64_t bitmap_next_before(const struct bitmap *bitmap, uint64_t from, uint64_t limit)
{
	struct bitmap start = { .words = bitmap->words,
		                .count = LESSER(bitmap->count, limit / 64 + 1) };
	uint64_t next = bitmap_next(&start, from);

	return next < limit ? next : BITMAP_NONE;
}

uint64_t bitmap_previous(const struct bitmap *bitmap, uint64_t from)
{
	if (!bitmap->count)
		return BITMAP_NONE;
	from = LESSER(from, bitmap->count * 64 - 1);

	uint64_t mask = UINT64_MAX >> (63 - from % 64);

	for (uint64_t word = from / 64 + 1; word--; mask = UINT64_MAX)
		if (bitmap->words[word] & mask)
			return word * 64 + 63 - __builtin_clzll(bitmap->words[word] & mask);
	return BITMAP_NONE;
}

uint64_t bitmap_count(const struct bitmap *bitmap, uint64_t limit)
{
	uint64_t count = 0, whole = LESSER(limit / 64, bitmap->count);

	for (uint64_t word = 0; word < whole; word++)
		if (bitmap->words[word])
			count += __builtin_popcountll(bitmap->words[word]);
	if (whole < bitmap->count)
		count += __builtin_popcountll(bitmap->words[whole] & ~(UINT64_MAX << limit % 64));
	return count;
}

uint64_t bitmap_count_from(const struct bitmap *bitmap, uint64_t from, uint64_t limit)
{
	if (from / 64 >= bitmap->count || from >= limit)
		return 0;

	struct bitmap rest = { .words = bitmap->words + from / 64,
		               .count = bitmap->count - from / 64 };

	return bitmap_count(&rest, limit - from / 64 * 64) - bitmap_count(&rest, from % 64);
}

void bitmap_free(struct bitmap *bitmap)
{
	free(bitmap->words);
	*bitmap = (struct bitmap){ 0 };
}
