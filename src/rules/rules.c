#include "rules/rule_file.h"

#include "base/memory.h"
#include "rules/filing.h"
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
	for (size_t i = 0; rules->own_prefilters && i < HAYSTACK_COUNT; i++)
		prefilter_free(&rules->own_prefilters[i]);
	free(rules->own_prefilters);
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

void rules_finish(struct rules *rules)
{
	rules_file(rules);
	if (rules->count > shipped_rule_count)
		rules->own_prefilters = rules_new_prefilters(rules);
	rules->prefilters = rules->own_prefilters ? rules->own_prefilters : shipped_prefilters;
}
