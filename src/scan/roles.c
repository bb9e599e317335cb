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

enum metric_role role_of_name(struct finder *finder, struct role_cache *cache, struct span name)
{
	uint64_t key = hash_span(name, 0);
	size_t slot = key % COUNT_OF(cache->keys);

	if (cache->keys[slot] != key) {
		size_t trials = finder->matcher.trial_count;
		const struct rule *rule = finder_lookup(finder, STAGE_METRIC, name);

		/* If digits mattered, it must be looked up every time, for the memo to learn of
		 * that. */
		cache->keys[slot] =
			finder->matcher.trial_count != trials && name_has_digit(name) ? 0 : key;
		cache->roles[slot] = rule ? rule->as : METRIC_OTHER;
	}
	return cache->roles[slot];
}
