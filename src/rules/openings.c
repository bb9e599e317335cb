#include "rules/openings.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "base/utf8.h"

enum knowledge {
	SEEN_ONCE,
	MAY_MATCH,
	CANNOT_MATCH,
	KNOWLEDGE_BITS = 3
};

struct opening opening_of(struct span text)
{
	text = utf8_cut(text, OPENING_BYTES);
	return (struct opening){ text, bytes_segment(text).hash };
}

bool openings_rule_out(struct openings *openings, struct matcher *matcher, struct pattern *pattern,
                       const struct opening *opening)
{
	uint64_t key = hash_mix(opening->hash, (uintptr_t)pattern) & ~(uint64_t)KNOWLEDGE_BITS;
	uint64_t *slot = &openings->slots[(key >> 32) % COUNT_OF(openings->slots)];

	/* Finding out costs more than a match, so it waits until the opening comes again. */
	if ((*slot & ~(uint64_t)KNOWLEDGE_BITS) != key)
		*slot = key | SEEN_ONCE;
	else if (*slot == (key | SEEN_ONCE))
		*slot = key |
		        (pattern->reads_digits || matcher_may_begin(matcher, pattern, opening->text)
		                 ? MAY_MATCH
		                 : CANNOT_MATCH);
	return *slot == (key | CANNOT_MATCH);
}
