/* Finds which of many literals a text holds, in one pass. */
#pragma once

#include "base/span.h"

#define PREFILTER_WORD_BITS 11
#define PREFILTER_BUCKETS 16384

struct gram_table {
	uint64_t present[1 << PREFILTER_WORD_BITS];
};

/* A zeroed prefilter is empty. */
struct prefilter {
	struct gram_table of_long, of_short;
	uint32_t buckets[PREFILTER_BUCKETS]; /* 1 + the index of the first entry */
	struct prefilter_entry *entries;
	size_t count, capacity;
};

/* The literal is folded, has LITERAL_MIN to LITERAL_MAX bytes, and must outlive the prefilter. */
void prefilter_add(struct prefilter *prefilter, const char *literal, size_t id);

/* Sets the bit in `ids` of each literal that folded text holds. */
void prefilter_find(const struct prefilter *prefilter, struct span folded, uint64_t *ids);

void prefilter_free(struct prefilter *prefilter);
