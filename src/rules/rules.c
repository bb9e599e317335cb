#include "rules/rule_file.h"

#include "base/memory.h"
#include "rules/shipped.h"

static void copy_names(struct strings *names, const struct strings *shipped)
{
	for (size_t i = 0; i < shipped->count; i++)
		strings_add(names, xstrdup(shipped->items[i]));
}

struct rules *rules_new(void)
{
	struct rules *rules = xcalloc(1, sizeof(*rules));

	/* A rule's index depends on the set, so each has copies. They share all that they point to.
	 */
	rules->shipped = xcalloc(shipped_rule_count, sizeof(struct rule));
	for (; rules->count < shipped_rule_count; rules->count++) {
		rules->shipped[rules->count] = shipped_rule_table[rules->count];
		rules->items[rules->count] = &rules->shipped[rules->count];
	}
	copy_names(&rules->tags, &shipped_tags);
	copy_names(&rules->facts, &shipped_facts);
	return rules;
}

static void rule_free(struct rule *rule)
{
	for (size_t i = 0; i < rule->continue_count; i++)
		pattern_free(rule->continues[i]);
	free(rule->continues);
	pattern_free(rule->match);
	pattern_free(rule->header);
	pattern_free(rule->until);
	pattern_free(rule->explains);
	triggers_free(&rule->triggers);
	strings_free(&rule->headline);
	strings_free(&rule->advice);
	strings_free(&rule->text);
	strings_free(&rule->examples);
	strings_free(&rule->counterexamples);
	free(rule->name);
	free(rule->alert);
	free(rule->reference);
	free(rule->file);
	free(rule);
}

void rules_free(struct rules *rules)
{
	if (!rules)
		return;
	for (size_t i = 0; i < rules->count; i++)
		if (!rules->items[i]->shipped)
			rule_free(rules->items[i]);
	free(rules->shipped);
	strings_free(&rules->tags);
	strings_free(&rules->facts);
	prefilter_free(&rules->in_bodies);
	prefilter_free(&rules->in_headers);
	prefilter_free(&rules->in_parts);
	free(rules);
}

int rules_add_file(struct rules *rules, const char *path, struct problem *problem)
{
	return document_load(path, rule_file_field, rules, problem);
}

int rules_add_text(struct rules *rules, const char *name, struct span text, struct problem *problem)
{
	return document_parse(name, text, rule_file_field, rules, problem);
}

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

static void file_by_triggers(struct rules *rules, const struct rule *rule)
{
	const struct triggers *triggers = &rule->triggers;

	for (size_t i = 0; i < triggers->in_body.count; i++)
		prefilter_add(rule_stage(rule) > STAGE_MESSAGE ? &rules->in_parts
		                                               : &rules->in_bodies,
		              triggers->in_body.items[i], rule->index);
	for (size_t i = 0; i < triggers->in_header.count; i++)
		prefilter_add(&rules->in_headers, triggers->in_header.items[i], rule->index);
	for (size_t i = 0; i < sizeof(triggers->first_bytes); i++)
		for (unsigned bits = triggers->first_bytes[i]; bits; bits &= bits - 1)
			include(rules->by_start[8 * i + __builtin_ctz(bits)], rule);
}

void rules_finish(struct rules *rules)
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
		file_by_triggers(rules, rule);
	}
}
