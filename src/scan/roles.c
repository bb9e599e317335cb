#include "scan/roles.h"

#include "base/hash.h"
#include "rules/finder.h"

bool name_has_digit(struct span name)
{
	for (size_t i = 0; i < name.len; i++)
		if (is_digit(name.ptr[i]))
			return true;
	return false;
}

static OUT_OF_LINE enum metric_role look_up(struct finder *finder, struct role_entry pair[2],
                                            struct span name, uint64_t tag)
{
	size_t trials = finder->matcher.trial_count;
	const struct rule *rule = finder_lookup(finder, STAGE_METRIC, name);
	enum metric_role role = rule ? rule->as : METRIC_OTHER;

	/* If digits mattered, it must be looked up every time, for the memo to learn of that. */
	if (finder->matcher.trial_count == trials || !name_has_digit(name)) {
		pair[1] = pair[0];
		pair[0] = (struct role_entry){ tag, role };
	}
	return role;
}

enum metric_role role_of_name(struct finder *finder, struct role_cache *cache, struct span name)
{
	uint64_t hash = hash_span(name, 0), tag = hash >> 8 | 1;
	struct role_entry *pair = cache->entries[hash % COUNT_OF(cache->entries)];

	if (pair[0].tag == tag || pair[1].tag == tag)
		return pair[pair[1].tag == tag].role;
	return look_up(finder, pair, name, tag);
}
