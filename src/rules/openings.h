/*
 * Remembers which rules cannot match a text with given first bytes, digits aside. Many prefixes and
 * headers start with a date, and each would otherwise be tried on every line that has one.
 */
#pragma once

#include "rules/rule.h"

#define OPENING_BYTES 15
#define OPENING_WORDS                                                                              \
	2 /* prefixes and headers are the first rules of a set; no others are noted                \
	   */

/* Each set has a bit for a rule. */
struct opening {
	uint64_t hash;
	uint64_t examined[OPENING_WORDS], ruled_out[OPENING_WORDS];
};

/* Zeroed, it knows nothing. */
struct openings {
	struct opening slots[256];
};

/* Finding out costs more than a match, so it is NULL until a text's opening comes again. */
struct opening *openings_recall(struct openings *openings, struct span text);

/* Whether a rule that is not yet in `ruled_out` belongs there. It leaves no match. */
bool opening_rules_out(struct opening *opening, struct matcher *matcher, const struct rule *rule,
                       struct span text);
