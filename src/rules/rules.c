#include "rules/rule_file.h"

#include "base/assets.h"
#include "base/memory.h"
#include "rules/survey.h"

struct rules *rules_new(void)
{
	return xcalloc(1, sizeof(struct rules));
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
	strings_free(&rule->alternatives);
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
		rule_free(rules->items[i]);
	strings_free(&rules->tags);
	strings_free(&rules->facts);
	prefilter_free(&rules->in_bodies);
	prefilter_free(&rules->in_headers);
	free(rules);
}

int rules_add_file(struct rules *rules, const char *path, struct problem *problem)
{
	struct rule_file file = { rules, false };

	return document_load(path, rule_file_field, &file, problem);
}

int rules_add_text(struct rules *rules, const char *name, struct span text, struct problem *problem)
{
	struct rule_file file = { rules, false };

	return document_parse(name, text, rule_file_field, &file, problem);
}

/* Bars and the grammar of tracebacks come before wording that might be quoted inside them. */
static int precedence(const struct rule *rule)
{
	if (rule->fallback)
		return 3;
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

static void file_by_literals(struct prefilter *prefilter, const struct rule *rule,
                             const struct literals *literals)
{
	for (size_t i = 0; i < literals->count; i++)
		prefilter_add(prefilter, literals->items[i], rule->index);
}

/* Does so, and returns true, unless the pattern may start with more than `most` bytes. */
static bool file_by_start(struct rules *rules, const struct rule *rule, const char *text,
                          unsigned most)
{
	struct pattern *pattern = pattern_new(text);
	struct problem ignored;
	unsigned count = 0;

	pattern_check(pattern, &ignored);
	for (unsigned byte = 0; byte < 256; byte++)
		count += pattern_may_start(pattern, byte);
	for (unsigned byte = 0; byte < 256 && count <= most; byte++)
		if (pattern_may_start(pattern, byte))
			include(rules->by_start[byte], rule);
	pattern_free(pattern);
	return count <= most;
}

/*
 * Files each of a rule's alternatives under the literals that it needs, or under its first bytes.
 * Prefixes and headers go by those if they can, as their literals are in every line.
 */
static void make_findable(struct rules *rules, struct rule *rule)
{
	enum {
		FEW_STARTS = 32
	};
	bool leads = rule->means == MEANS_PREFIX || rule->means == MEANS_HEADER;
	struct survey body, header = { .reads_digits = false };

	if (rule->until) {
		survey_pattern(rule->until->text, &body);
		rule->until->reads_digits = body.reads_digits;
	}
	if (rule->header) {
		survey_pattern(rule->header->text, &header);
		rule->header->reads_digits = header.reads_digits;
	}
	for (size_t i = 0; i < rule->alternatives.count; i++) {
		const char *text = rule->alternatives.items[i];

		survey_pattern(text, &body);
		rule->match->reads_digits |= body.reads_digits;
		if (leads && file_by_start(rules, rule, text, FEW_STARTS))
			continue;
		if (body.literals.count)
			file_by_literals(&rules->in_bodies, rule, &body.literals);
		else if (header.literals.count && !leads)
			file_by_literals(&rules->in_headers, rule, &header.literals);
		else
			file_by_start(rules, rule, text, 256);
	}
}

int rules_finish(struct rules *rules, struct problem *problem)
{
	struct rule_file file = { rules, true };

	for (const struct asset *asset = assets; asset->name; asset++)
		if (span_starts_with(span_of(asset->name), "rules/") &&
		    document_parse(asset->name, asset->text, rule_file_field, &file, problem) < 0)
			return -1;
	for (size_t i = 0; i < rules->count; i++)
		rules->items[i]->index = i;
	qsort(rules->items, rules->count, sizeof(rules->items[0]), compare_rules);
	rules->words = (rules->count + 63) / 64;
	for (size_t i = 0; i < rules->count; i++) {
		struct rule *rule = rules->items[i];

		rule->index = i;
		rule->has_facts = rule->alert || pattern_names_groups(rule->match);
		rule->has_facts &= rule->means < MEANS_BAR || rule->alert;
		assign_stage(rules, rule, rule_stage(rule));
		if (rule_is_error(rule) && !rule->in_ending)
			assign_stage(rules, rule, STAGE_ERROR);
		make_findable(rules, rule);
	}
	return 0;
}
