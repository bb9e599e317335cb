/*
 * A literal is filed under as many overlapping grams as the stride, so that looking at every
 * stride'th position of a text meets one of them. Long literals get long grams, which ordinary
 * words seldom match.
 */
#include "rules/prefilter.h"

#include "base/memory.h"
#include "rules/survey.h"

enum {
	LONG_GRAM = 8,
	SHORT_GRAM = 4
};

#define STRIDE(width) ((width) / 2)

static inline uint64_t gram_at(const char *text, size_t width)
{
	uint64_t gram = 0;

	memcpy(&gram, text, width);
	return gram;
}

static inline uint64_t hash_of(uint64_t gram)
{
	return gram * 0x9e3779b97f4a7c15;
}

static inline size_t word_of(uint64_t gram)
{
	return hash_of(gram) >> (64 - PREFILTER_WORD_BITS);
}

/* There are many more long grams than short, so each of those has two bits of its word. */
static inline unsigned bit_of(uint64_t gram, bool second)
{
	return (hash_of(gram) >> (second ? 40 : 46)) % 64;
}

static inline bool has_gram(const struct gram_table *table, uint64_t gram, size_t width)
{
	uint64_t word = table->present[word_of(gram)];

	return word >> bit_of(gram, false) & word >> bit_of(gram, width == LONG_GRAM) & 1;
}

static inline size_t bucket_of(uint64_t gram)
{
	return (hash_of(gram) >> 48) % PREFILTER_BUCKETS;
}

/* Where the grams are that logs hold least often, by a guess. One that is in use is probably a
 * word. */
static inline size_t rarest_window(const struct gram_table *table, struct span literal,
                                   size_t width)
{
	static const uint8_t weights[256] = {
		['0'] = 12, [' '] = 3, ['e'] = 9, ['t'] = 8, ['a'] = 7, ['o'] = 7,
		['i'] = 7,  ['n'] = 7, ['r'] = 7, ['s'] = 7, ['l'] = 5, ['c'] = 5,
		['d'] = 5,  ['u'] = 4, ['p'] = 4, ['m'] = 4, ['h'] = 3, ['g'] = 3,
	};
	size_t weight_before[LITERAL_MAX + 1], scores[LITERAL_MAX], best = 0, least = SIZE_MAX,
								    sum = 0;

	weight_before[0] = 0;
	for (size_t at = 0; at < literal.len; at++)
		weight_before[at + 1] = weight_before[at] + weights[(unsigned char)literal.ptr[at]];
	for (size_t at = 0; at + width <= literal.len; at++) {
		sum += scores[at] =
			weight_before[at + width] - weight_before[at] +
			(has_gram(table, gram_at(literal.ptr + at, width), width) ? 8 : 0);
		if (at >= STRIDE(width))
			sum -= scores[at - STRIDE(width)];
		if (at + 1 >= STRIDE(width) && sum < least) {
			least = sum;
			best = at + 1 - STRIDE(width);
		}
	}
	return best;
}

static inline __attribute__((always_inline)) void add(struct prefilter *prefilter,
                                                      struct gram_table *table, size_t width,
                                                      struct span literal, size_t id)
{
	size_t first = rarest_window(table, literal, width);

	RESERVE(prefilter->entries, prefilter->capacity, prefilter->count + STRIDE(width));
	for (size_t at = first; at < first + STRIDE(width); at++) {
		uint64_t gram = gram_at(literal.ptr + at, width);
		uint32_t *bucket = &prefilter->buckets[bucket_of(gram)];

		prefilter->entries[prefilter->count++] = (struct prefilter_entry){
			gram,           prefilter->literals.len,     *bucket, id, at, literal.len,
			literal.ptr[0], literal.ptr[literal.len - 1]
		};
		*bucket = prefilter->count;
		table->present[word_of(gram)] |= (uint64_t)1 << bit_of(gram, false) |
		                                 (uint64_t)1 << bit_of(gram, width == LONG_GRAM);
	}
}

void prefilter_add(struct prefilter *prefilter, const char *literal, size_t id)
{
	struct span text = span_of(literal);

	if (text.len >= LONG_GRAM + STRIDE(LONG_GRAM) - 1)
		add(prefilter, &prefilter->of_long, LONG_GRAM, text, id);
	else
		add(prefilter, &prefilter->of_short, SHORT_GRAM, text, id);
	buffer_add(&prefilter->literals, text);
}

static inline void confirm(const struct prefilter *prefilter, uint64_t gram, struct span folded,
                           size_t at, uint64_t *ids)
{
	for (uint32_t next = prefilter->buckets[bucket_of(gram)]; next;) {
		const struct prefilter_entry *entry = &prefilter->entries[next - 1];
		size_t start = at - entry->offset;

		if (entry->gram == gram && entry->offset <= at &&
		    start + entry->len <= folded.len &&
		    (folded.ptr[start] == entry->first) &
		            (folded.ptr[start + entry->len - 1] == entry->last) &&
		    !memcmp(folded.ptr + start, prefilter->literals.data + entry->literal,
		            entry->len))
			ids[entry->id / 64] |= (uint64_t)1 << entry->id % 64;
		next = entry->next;
	}
}

/* Hits are gathered as bits, with no branch, since which positions hit cannot be predicted. */
static inline __attribute__((always_inline)) void find(const struct prefilter *prefilter,
                                                       const struct gram_table *table, size_t width,
                                                       struct span folded, uint64_t *ids)
{
	size_t positions = folded.len < width ? 0 : (folded.len - width) / STRIDE(width) + 1;

	for (size_t first = 0; first < positions; first += 64) {
		const char *start = folded.ptr + first * STRIDE(width);
		uint64_t hits = 0;

#pragma GCC unroll 4
		for (size_t i = LESSER(positions - first, 64); i--;)
			hits = 2 * hits +
			       has_gram(table, gram_at(start + i * STRIDE(width), width), width);
		for (; hits; hits &= hits - 1) {
			size_t at = (first + __builtin_ctzll(hits)) * STRIDE(width);

			confirm(prefilter, gram_at(folded.ptr + at, width), folded, at, ids);
		}
	}
}

void prefilter_find(const struct prefilter *prefilter, struct span folded, uint64_t *ids)
{
	find(prefilter, &prefilter->of_long, LONG_GRAM, folded, ids);
	find(prefilter, &prefilter->of_short, SHORT_GRAM, folded, ids);
}

void prefilter_free(struct prefilter *prefilter)
{
	free(prefilter->entries);
	buffer_free(&prefilter->literals);
}
