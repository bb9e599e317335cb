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

	/* A name with a digit is always looked up, so that the memo learns if digits mattered. */
	if (cache->keys[slot] != key || name_has_digit(name)) {
		const struct rule *rule = finder_lookup(finder, STAGE_METRIC, name);

		cache->keys[slot] = key;
		cache->roles[slot] = rule ? rule->as : METRIC_OTHER;
	}
	return cache->roles[slot];
}
