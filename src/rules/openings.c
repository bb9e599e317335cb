#include "rules/openings.h"

#include "base/bytes.h"
#include "base/utf8.h"

struct opening *openings_recall(struct openings *openings, struct span text)
{
	uint64_t hash = bytes_segment(utf8_cut(text, OPENING_BYTES)).hash;
	struct opening *slot = &openings->slots[hash % COUNT_OF(openings->slots)];

	if (slot->hash == hash)
		return slot;
	*slot = (struct opening){ .hash = hash };
	return NULL;
}

bool opening_rules_out(struct opening *opening, struct matcher *matcher, const struct rule *rule,
                       struct span text)
{
	size_t word = rule->index / 64;
	uint64_t bit = (uint64_t)1 << rule->index % 64;

	if (word >= OPENING_WORDS || opening->examined[word] & bit || !rule->match->ready)
		return false;
	opening->examined[word] |= bit;
	if (rule->match->reads_digits ||
	    matcher_may_begin(matcher, rule->match, utf8_cut(text, OPENING_BYTES)))
		return false;
	opening->ruled_out[word] |= bit;
	return true;
}
