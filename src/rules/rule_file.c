#include "rules/rule_file.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "rules/survey.h"

enum {
	CONTINUATIONS_DEFAULT = 64
};

/* A rule being read. `target` is the member that the current field fills. */
struct draft {
	struct rules *rules;
	struct rule *rule;
	void *target;
	yaml_node_t *means, *as;
	struct strings alternatives; /* of `match`, which joins them */
	size_t joined;               /* alternatives of the current field */
	bool tagged;
};

#define X(meaning, name, stage) name,
static const char *const meanings[] = { MEANINGS(X) NULL };
#undef X

static const char *const levels[] = { "none", "debug", "info", "warning", "error", "fatal", NULL };

const char *meaning_name(enum meaning means)
{
	return meanings[means];
}

static const char *const *kinds_of(enum meaning means)
{
	static const char *const errors[] = { "sure", "unsure", "housekeeping", "unstarted", NULL };
	static const char *const entries[] = { "sure", "unsure", "worker", NULL };
	static const char *const keeps[] = { "plain", "quoting", NULL };
	static const char *const warnings[] = { "plain", "error", NULL };
	static const char *const libraries[] = { "plain", "collective", NULL };
	static const char *const handlings[] = { "sure", "unsure", "if-caught", NULL };
	static const char *const successes[] = { "plain", "exit", "survival", NULL };
	static const char *const wrappers[] = { "report", "announcement", "status", NULL };
	static const char *const tracebacks[] = { "plain", "nested", "group", NULL };
	static const char *const frames[] = { "python", "native", "last", NULL };
	static const char *const chains[] = { "context", "cause", "member", NULL };
	static const char *const stacks[] = { "aside", "definition", "innermost-first", NULL };
	static const char *const metrics[] = { "other", "loss", "error",     "score", "neutral",
		                               "epoch", "step", "qualifier", "none",  NULL };
	static const char *const *const kinds[COUNT_OF(meanings)] = {
		[MEANS_ERROR] = errors,        [MEANS_HANDLED] = handlings,
		[MEANS_ENTRY_POINT] = entries, [MEANS_LIBRARY] = libraries,
		[MEANS_WARNING] = warnings,    [MEANS_TRACEBACK] = tracebacks,
		[MEANS_CHAIN] = chains,        [MEANS_STACK] = stacks,
		[MEANS_METRIC] = metrics,      [MEANS_HEADER] = levels,
		[MEANS_FRAME] = frames,        [MEANS_SUCCESS] = successes,
		[MEANS_WRAPPER] = wrappers,    [MEANS_KEEP] = keeps,
	};

	return kinds[means];
}

/* Rule files are other people's text too, so what will be shown is made safe here. */
static char *shown_text(struct document *document, yaml_node_t *node)
{
	const char *text = document_text(document, node);

	if (!text)
		return NULL;

	char *line = xstrdup(text);

	for (char *end = line; (end = strchr(end, '\n'));)
		*end = end[1] ? ' ' : '\0';

	char *safe = safe_copy(line);

	free(line);
	return safe;
}

/* Returns the name's index in the list, adding it if it is new; or -1. */
static int intern(struct document *document, yaml_node_t *node, struct strings *names, size_t limit,
                  const char *what)
{
	char *name = shown_text(document, node);
	size_t index = 0;

	if (!name)
		return -1;
	while (index < names->count && strcmp(names->items[index], name) != 0)
		index++;
	if (index == names->count && index < limit)
		strings_add(names, name);
	else
		free(name);
	if (index == limit)
		return document_fail(document, node, "more than %zu %s in all", limit, what);
	return (int)index;
}

static int read_string(struct document *document, yaml_node_t *node, void *context)
{
	char **string = ((struct draft *)context)->target;

	free(*string);
	*string = shown_text(document, node);
	return *string ? 0 : -1;
}

static int read_wording(struct document *document, yaml_node_t *node, void *context)
{
	char *text = shown_text(document, node);

	if (text)
		strings_add(((struct draft *)context)->target, text);
	return text ? 0 : -1;
}

static int read_example(struct document *document, yaml_node_t *node, void *context)
{
	const char *text = document_text(document, node);

	if (text)
		strings_add(((struct draft *)context)->target, xstrdup(text));
	return text ? 0 : -1;
}

static int read_pattern(struct document *document, yaml_node_t *node, void *context)
{
	struct draft *draft = context;
	struct pattern **pattern = draft->target;
	const char *text = document_text(document, node);
	struct problem problem;

	if (!text)
		return -1;
	pattern_free(*pattern);
	*pattern = pattern_new(text);
	if (pattern_check(*pattern, &problem) < 0)
		return document_fail(document, node, "bad pattern: %s", problem.text);
	return 0;
}

/* A list of patterns is one pattern that any of them satisfies. */
static int read_alternative(struct document *document, yaml_node_t *node, void *context)
{
	struct draft *draft = context;
	struct pattern **pattern = draft->target, *earlier = *pattern;

	*pattern = NULL;

	int status = read_pattern(document, node, context);

	if (*pattern && pattern == &draft->rule->match)
		strings_add(&draft->alternatives, xstrdup((*pattern)->text));
	if (*pattern && earlier) {
		char *both = xprintf(draft->joined++ ? "%s|(?:%s)" : "(?:%s)|(?:%s)", earlier->text,
		                     (*pattern)->text);

		pattern_free(*pattern);
		*pattern = pattern_new(both);
		free(both);
	}
	pattern_free(earlier);
	return status;
}

static int read_continuation(struct document *document, yaml_node_t *node, void *context)
{
	struct draft *draft = context;
	struct rule *rule = draft->rule;

	rule->continues = xrealloc(rule->continues, rule->continue_count + 1, sizeof(void *));
	rule->continues[rule->continue_count] = NULL;
	draft->target = &rule->continues[rule->continue_count++];
	return read_pattern(document, node, draft);
}

static int read_flag(struct document *document, yaml_node_t *node, void *context)
{
	return document_flag(document, node, ((struct draft *)context)->target);
}

static int read_limit(struct document *document, yaml_node_t *node, void *context)
{
	return document_number(document, node, 1, 1000000, ((struct draft *)context)->target);
}

static int read_place(struct document *document, yaml_node_t *node, void *context)
{
	static const char *const places[] = { "traceback", "ending", NULL };
	struct rule *rule = ((struct draft *)context)->rule;
	int place;

	if (document_choice(document, node, places, &place) < 0)
		return -1;
	rule->in_traceback = place == 0;
	rule->in_ending = place == 1;
	return 0;
}

static int read_level(struct document *document, yaml_node_t *node, void *context)
{
	int level;

	if (document_choice(document, node, levels, &level) < 0)
		return -1;
	((struct draft *)context)->rule->levels |= 1U << level;
	return 0;
}

static int read_starts(struct document *document, yaml_node_t *node, void *context)
{
	static const char *const kinds[] = { "nothing", "command", "launcher",
		                             "process", "cell",    NULL };
	int kind;

	if (document_choice(document, node, kinds, &kind) < 0)
		return -1;
	((struct draft *)context)->rule->starts = kind;
	return 0;
}

static int read_meaning(struct document *document, yaml_node_t *node, void *context)
{
	struct draft *draft = context;
	int means;

	if (document_choice(document, node, meanings, &means) < 0)
		return -1;
	draft->means = node;
	draft->rule->means = means;
	return 0;
}

/* What it may say depends on `means`, which may come later. */
static int defer_kind(struct document *document, yaml_node_t *node, void *context)
{
	((struct draft *)context)->as = node;
	return document_text(document, node) ? 0 : -1;
}

static int read_tag(struct document *document, yaml_node_t *node, void *context)
{
	struct draft *draft = context;
	int tag = intern(document, node, &draft->rules->tags, TAGS_MAX, "tags");

	draft->rule->tag = tag;
	draft->tagged = true;
	return tag < 0 ? -1 : 0;
}

static int read_fact(struct document *document, yaml_node_t *node, void *context)
{
	struct draft *draft = context;
	int fact = intern(document, node, &draft->rules->facts, FACTS_MAX, "facts");

	if (fact < 0)
		return -1;
	*(uint64_t *)draft->target |= (uint64_t)1 << fact;
	return 0;
}

static const struct {
	const char *name;
	document_item_fn *read;
	size_t member;
	bool is_list;
} fields[] = {
#define AT(member) offsetof(struct rule, member)
	{ "name", read_string, AT(name), false },
	{ "means", read_meaning, AT(means), false },
	{ "as", defer_kind, AT(as), false },
	{ "match", read_alternative, AT(match), true },
	{ "header", read_pattern, AT(header), false },
	{ "level", read_level, AT(levels), true },
	{ "in", read_place, AT(in_traceback), false },
	{ "fallback", read_flag, AT(fallback), false },
	{ "tag", read_tag, AT(tag), false },
	{ "continues", read_continuation, AT(continues), true },
	{ "at-most", read_limit, AT(at_most), false },
	{ "until", read_pattern, AT(until), false },
	{ "starts", read_starts, AT(starts), false },
	{ "headline", read_wording, AT(headline), true },
	{ "advice", read_wording, AT(advice), true },
	{ "source", read_string, AT(reference), false },
	{ "vague", read_flag, AT(vague), false },
	{ "explains", read_alternative, AT(explains), true },
	{ "sets", read_fact, AT(sets), true },
	{ "alert", read_string, AT(alert), false },
	{ "text", read_wording, AT(text), true },
	{ "requires", read_fact, AT(requires), true },
	{ "unless", read_fact, AT(unless), true },
	{ "examples", read_example, AT(examples), true },
	{ "counterexamples", read_example, AT(counterexamples), true },
#undef AT
};

const char *rule_file_field_name(size_t index)
{
	return index < COUNT_OF(fields) ? fields[index].name : NULL;
}

static int read_field(struct document *document, const char *key, yaml_node_t *value, void *context)
{
	struct draft *draft = context;

	for (size_t i = 0; i < COUNT_OF(fields); i++) {
		if (strcmp(key, fields[i].name) != 0)
			continue;
		draft->target = (char *)draft->rule + fields[i].member;
		draft->joined = 0;
		if (fields[i].is_list)
			return document_items(document, value, fields[i].read, draft);
		return fields[i].read(document, value, draft);
	}
	return document_fail(document, value, "a rule has no field \"%s\"", key);
}

static const char *omission(const struct draft *draft)
{
	const struct rule *rule = draft->rule;

	if (!rule->name)
		return "a name";
	if (!draft->means)
		return "\"means\"";
	if (!rule->match && !rule->header)
		return "\"match\" or \"header\"";
	if (!draft->tagged && (rule->means == MEANS_NOISE || rule->means == MEANS_BLOCK ||
	                       rule->means == MEANS_STACK))
		return "a tag, to name its fold";
	if (rule->alert && !rule->text.count)
		return "a text for its alert";
	if (draft->as && !kinds_of(rule->means))
		return "no \"as\"";
	return NULL;
}

static void note_digits(struct pattern *pattern, const char *text)
{
	struct survey survey;

	survey_pattern(text, false, &survey);
	pattern->reads_digits |= survey.reads_digits;
}

/* Works out what the rule's fields imply. */
static void complete(struct draft *draft)
{
	struct rule *rule = draft->rule;

	if (!rule->match) {
		rule->match = pattern_new("");
		strings_add(&draft->alternatives, xstrdup(""));
	}
	if (rule->until)
		note_digits(rule->until, rule->until->text);
	if (rule->header)
		note_digits(rule->header, rule->header->text);
	for (size_t i = 0; i < draft->alternatives.count; i++) {
		note_digits(rule->match, draft->alternatives.items[i]);
		triggers_add(rule, draft->alternatives.items[i]);
	}
	rule->has_facts =
		rule->alert || (rule->means < MEANS_BAR && pattern_names_groups(rule->match));
}

static int read_draft(struct document *document, yaml_node_t *node, struct draft *draft)
{
	struct rule *rule = draft->rule;

	if (document_fields(document, node, read_field, draft) < 0)
		return -1;
	if (omission(draft))
		return document_fail(document, node, "this rule needs %s", omission(draft));
	complete(draft);
	return draft->as ? document_choice(document, draft->as, kinds_of(rule->means), &rule->as)
	                 : 0;
}

static int read_rule(struct document *document, yaml_node_t *node, void *context)
{
	struct rules *rules = context;

	if (rules->count == RULES_MAX)
		return document_fail(document, node, "more than %d rules in all", RULES_MAX);

	struct draft draft = { .rules = rules, .rule = xcalloc(1, sizeof(struct rule)) };

	rules->items[rules->count++] = draft.rule;
	draft.rule->at_most = CONTINUATIONS_DEFAULT;
	draft.rule->file = safe_copy(document->name);
	draft.rule->line = node->start_mark.line + 1;

	int status = read_draft(document, node, &draft);

	strings_free(&draft.alternatives);
	return status;
}

int rule_file_field(struct document *document, const char *key, yaml_node_t *value, void *context)
{
	if (strcmp(key, "rules") != 0)
		return document_fail(document, value, "expected \"rules:\", not \"%s\"", key);
	return document_items(document, value, read_rule, context);
}
