#include "rules/filing.h"

#include "base/memory.h"

/* Bars and the grammar of tracebacks come before wording that might be quoted inside them. */
static int precedence(const struct rule *rule)
{
	if (rule->fallback)
		return rule->shipped ? 4 : 3;
	if (!rule->shipped)
		return 0;
	return rule->means >= MEANS_BAR && rule->means <= MEANS_SOURCE ? 1 : 2;
}

/* Rules that are tried together are kept together. */
static int family(const struct rule *rule)
{
	return rule_stage(rule) == STAGE_ERROR ? STAGE_MESSAGE : (int)rule_stage(rule);
}

static int compare_rules(const void *left, const void *right)
{
	const struct rule *a = *(struct rule *const *)left, *b = *(struct rule *const *)right;

	if (family(a) != family(b))
		return family(a) - family(b);
	if (precedence(a) != precedence(b))
		return precedence(a) - precedence(b);
	return (a->index > b->index) - (a->index < b->index);
}

static void include(uint64_t *set, const struct rule *rule)
{
	set[rule->index / 64] |= (uint64_t)1 << rule->index % 64;
}

enum stage rule_stage(const struct rule *rule)
{
#define X(meaning, name, stage) stage,
	static const enum stage stages[] = { MEANINGS(X) };
#undef X

	if (rule->in_ending)
		return STAGE_ENDING;
	return rule->in_traceback ? STAGE_ERROR : stages[rule->means];
}

static void assign_stage(struct rules *rules, const struct rule *rule, enum stage stage)
{
	if (!rules->stage_words[stage].end)
		rules->stage_words[stage].first = rule->index / 64;
	rules->stage_words[stage].end = rule->index / 64 + 1;
	include(rules->in_stage[stage], rule);
}

static void file_by_first_bytes(struct rules *rules, const struct rule *rule)
{
	const struct triggers *triggers = &rule->triggers;

	for (size_t i = 0; i < sizeof(triggers->first_bytes); i++)
		for (unsigned bits = triggers->first_bytes[i]; bits; bits &= bits - 1)
			include(rules->by_start[8 * i + __builtin_ctz(bits)], rule);
}

void rules_file(struct rules *rules)
{
	for (size_t i = 0; i < rules->count; i++)
		rules->items[i]->index = i;
	qsort(rules->items, rules->count, sizeof(rules->items[0]), compare_rules);
	rules->words = (rules->count + 63) / 64;
	for (size_t i = 0; i < rules->count; i++) {
		struct rule *rule = rules->items[i];

		rule->index = i;
		assign_stage(rules, rule, rule_stage(rule));
		if (rule_is_error(rule) && !rule->in_ending)
			assign_stage(rules, rule, STAGE_ERROR);
		file_by_first_bytes(rules, rule);
	}
}

struct prefilter *rules_new_prefilters(const struct rules *rules)
{
	struct prefilter *prefilters = xcalloc(HAYSTACK_COUNT, sizeof(*prefilters));

	for (size_t index = 0; index < rules->count; index++) {
		const struct rule *rule = rules->items[index];
		const struct triggers *triggers = &rule->triggers;
		enum haystack own =
			rule_stage(rule) > STAGE_MESSAGE ? HAYSTACK_PART : HAYSTACK_BODY;

		for (size_t i = 0; i < triggers->in_body.count; i++)
			prefilter_add(&prefilters[own], triggers->in_body.items[i], index);
		for (size_t i = 0; i < triggers->in_header.count; i++)
			prefilter_add(&prefilters[HAYSTACK_HEADER], triggers->in_header.items[i],
			              index);
	}
	return prefilters;
}
