/* Finds which of many literals a text holds, in one pass. */
#pragma once

#include "base/buffer.h"

#define PREFILTER_WORD_BITS 11
#define PREFILTER_BUCKETS 16384

struct gram_table {
	uint64_t present[1 << PREFILTER_WORD_BITS];
};

struct prefilter_entry {
	uint64_t gram;
	uint32_t literal; /* its offset among the prefilter's */
	uint32_t next;    /* as a bucket is */
	uint16_t id;
	uint8_t offset, len;
	char first, last; /* of the literal, which spare most misses the trip to it */
};

/* A zeroed prefilter is empty. compile_rules.c writes out each member. */
struct prefilter {
	struct gram_table of_long, of_short;
	uint32_t buckets[PREFILTER_BUCKETS]; /* 1 + the index of the first entry */
	struct prefilter_entry *entries;
	size_t count, capacity;
	struct buffer literals;
};

/* The literal is folded, and has LITERAL_MIN to LITERAL_MAX bytes. */
void prefilter_add(struct prefilter *prefilter, const char *literal, size_t id);

/* Sets the bit in `ids` of each literal that folded text holds. */
void prefilter_find(const struct prefilter *prefilter, struct span folded, uint64_t *ids);

void prefilter_free(struct prefilter *prefilter);
