#include "analysis/differences.h"

#define NAMES_MAX 4096

struct name {
	const struct setting *first; /* of that name */
	size_t mention;              /* how many names were met before it */
	size_t witnesses;            /* that have it */
	bool varies;
};

struct census {
	struct name *names; /* in the order of strcmp() */
	size_t count, capacity;
	size_t witnesses; /* runs whose lack of a setting counts */
};

/* NULL if it is new and there is no room for it. */
static struct name *find_or_add(struct census *census, const struct setting *setting)
{
	size_t low = 0, high = census->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;
		int order = strcmp(setting->name, census->names[middle].first->name);

		if (!order)
			return &census->names[middle];
		if (order < 0)
			high = middle;
		else
			low = middle + 1;
	}
	if (census->count == NAMES_MAX)
		return NULL;
	RESERVE(census->names, census->capacity, census->count + 1);
	memmove(census->names + low + 1, census->names + low,
	        (census->count - low) * sizeof(*census->names));
	census->names[low] = (struct name){ .first = setting, .mention = census->count++ };
	return &census->names[low];
}

static void count_run(struct census *census, const struct config *config, bool is_witness)
{
	census->witnesses += is_witness && config->count;
	for (size_t i = 0; i < config->count; i++) {
		struct name *name = find_or_add(census, &config->items[i]);

		if (!name)
			continue;
		name->varies |= !values_agree(name->first->value, config->items[i].value);
		name->witnesses += is_witness;
	}
}

/* Paths and the like come last. Of the rest, values that differ come before flags. */
static int compare_weights(const void *left, const void *right)
{
	const struct name *a = left, *b = right;
	enum bearing of_a = setting_bearing(a->first), of_b = setting_bearing(b->first);

	if (a->varies != b->varies && (of_a == BEARING_INCIDENTAL) == (of_b == BEARING_INCIDENTAL))
		return b->varies - a->varies;
	if (of_a != of_b)
		return of_a < of_b ? -1 : 1;
	return (a->mention > b->mention) - (a->mention < b->mention);
}

void differences_list(const struct synopsis *const *runs, size_t count, struct strings *names)
{
	struct census census = { 0 };
	bool all_failed = true;
	size_t differing = 0;

	for (size_t i = 0; i < count; i++)
		all_failed &= runs[i]->outcome == OUTCOME_FAILED;
	for (size_t i = 0; i < count; i++)
		count_run(&census, &runs[i]->config,
		          all_failed || runs[i]->outcome != OUTCOME_FAILED);
	for (size_t i = 0; i < census.count; i++)
		if (census.names[i].varies || census.names[i].witnesses < census.witnesses)
			census.names[differing++] = census.names[i];
	if (differing)
		qsort(census.names, differing, sizeof(*census.names), compare_weights);
	for (size_t i = 0; i < differing; i++)
		strings_add(names, xstrdup(census.names[i].first->name));
	free(census.names);
}
