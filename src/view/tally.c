#include "view/tally.h"

#include "base/memory.h"

enum {
	SORTS_MAX = 512,
	SLOT_BITS = 11,
	SLOTS = 1 << SLOT_BITS,
};

/* Never 0. */
static uint32_t key_of(struct mark mark)
{
	uint32_t key;

	mark.starts_line = true;
	memcpy(&key, &mark, sizeof(key));
	return key;
}

void tally_take(struct tally *tally, const struct index *index, uint64_t from, uint64_t to)
{
	uint32_t keys[SLOTS] = { 0 };
	uint16_t numbers[SLOTS];
	struct sort sorts[SORTS_MAX];
	size_t count = 0;

	tally->count = 0;
	for (uint64_t at = from; at < to; at++) {
		struct mark mark = index_get(index, at);
		uint32_t key = key_of(mark), slot = key * 0x9e3779b1U >> (32 - SLOT_BITS);

		while (keys[slot] != key && keys[slot])
			slot = (slot + 1) % SLOTS;
		if (keys[slot] != key || mark.kind == MARK_ERROR || mark.kind == MARK_ERROR_PART) {
			if (count == SORTS_MAX)
				return;
			keys[slot] = key;
			numbers[slot] = (uint16_t)count;
			sorts[count++] = (struct sort){ .first = (uint16_t)(at - from) };
		}
		sorts[numbers[slot]].count++;
		sorts[numbers[slot]].lines += mark.starts_line;
	}
	tally->sorts = xrealloc(tally->sorts, count + 1, sizeof(*sorts));
	memcpy(tally->sorts, sorts, count * sizeof(*sorts));
	tally->count = count;
}

void tally_free(struct tally *tally)
{
	free(tally->sorts);
	*tally = (struct tally){ 0 };
}
