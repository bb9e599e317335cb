/* A set of hashes with a bound on its size. Zeroed, it is empty. */
#pragma once

#include "base/span.h"

struct hash_set {
	uint64_t *slots;
	size_t count, capacity;
};

bool hash_set_has(const struct hash_set *set, uint64_t hash);

/* Returns whether the hash was there already. A set with `limit` members takes no more. */
bool hash_set_add(struct hash_set *set, uint64_t hash, size_t limit);

/* The same for a set that stays small by forgetting everything when it is full. */
bool hash_set_recall(struct hash_set *set, uint64_t hash);

/* Leaves the set empty and usable. */
void hash_set_free(struct hash_set *set);
