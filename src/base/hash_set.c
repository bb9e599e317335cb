#include "base/hash_set.h"

#include "base/memory.h"

/* The top bit marks a slot as used. */
#define USED ((uint64_t)1 << 63)

static uint64_t *slot_for(const struct hash_set *set, uint64_t hash)
{
	size_t at = hash & (set->capacity - 1);

	while (set->slots[at] && set->slots[at] != (hash | USED))
		at = (at + 1) & (set->capacity - 1);
	return &set->slots[at];
}

bool hash_set_has(const struct hash_set *set, uint64_t hash)
{
	return set->count && *slot_for(set, hash);
}

static void grow(struct hash_set *set)
{
	struct hash_set old = *set;

	set->capacity = GREATER(2 * old.capacity, 64);
	set->slots = xcalloc(set->capacity, sizeof(uint64_t));
	for (size_t i = 0; i < old.capacity; i++)
		if (old.slots[i])
			*slot_for(set, old.slots[i]) = old.slots[i];
	free(old.slots);
}

bool hash_set_add(struct hash_set *set, uint64_t hash, size_t limit)
{
	if (hash_set_has(set, hash))
		return true;
	if (set->count < limit) {
		if (2 * set->count >= set->capacity)
			grow(set);
		*slot_for(set, hash) = hash | USED;
		set->count++;
	}
	return false;
}

bool hash_set_recall(struct hash_set *set, uint64_t hash)
{
	enum {
		RECALLED_MAX = 32768
	};

	if (set->count == RECALLED_MAX)
		hash_set_free(set);
	return hash_set_add(set, hash, RECALLED_MAX);
}

void hash_set_free(struct hash_set *set)
{
	free(set->slots);
	*set = (struct hash_set){ 0 };
}
