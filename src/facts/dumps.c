#include "facts/dumps.h"

#include <strings.h>

#include "facts/notation.h"
#include "rules/secrets.h"

enum {
	HEADING_MAX = 120,
	HEADING_WORDS = 4, /* the last so many before a colon may announce settings */
	TREE_STEP = 4,     /* columns */
	LIKELY_VALUE_MAX = 32,
	LITERAL_MAX = 128 * 1024,
	FAMILIAR_ENOUGH = 3, /* names, to show that a dump is of settings whatever else it holds */
};

static const char *const headings[] = {
	"namespace",
	"args",
	"arguments",
	"config",
	"configs",
	"configuration",
	"cfg",
	"options",
	"opts",
	"opt",
	"params",
	"hparams",
	"hyperparams",
	"parameters",
	"settings",
	"flags",
	"hyp",
	"overrides",
	"hyperparameters",
};

static bool is_heading_word(struct span word)
{
	for (size_t i = 0; i < COUNT_OF(headings); i++)
		if (word.len == strlen(headings[i]) &&
		    !strncasecmp(word.ptr, headings[i], word.len))
			return true;
	return false;
}

/* The last word before an offset, which it moves there. TrainingArguments is two words. */
static struct span word_before(struct span text, size_t *at)
{
	while (*at && !is_letter(text.ptr[*at - 1]) && !is_digit(text.ptr[*at - 1]))
		--*at;

	size_t end = *at;

	while (*at && (is_letter(text.ptr[*at - 1]) || is_digit(text.ptr[*at - 1])))
		if (text.ptr[--*at] < 'a' && *at + 1 < end && text.ptr[*at + 1] >= 'a')
			break;
	return span_slice(text, *at, end);
}

/* Whether text ends by saying that settings follow. "12 M Total params" only counts some. */
static bool announces(struct span text)
{
	size_t at = text.len;

	if (!text.len || text.len > HEADING_MAX || is_digit(*text.ptr))
		return false;
	for (int words = span_ends_with(span_trim(text), ":") ? HEADING_WORDS : 1; words && at;
	     words--)
		if (is_heading_word(word_before(text, &at)) && !(at && text.ptr[at - 1] == '/'))
			return true;
	return false;
}

static size_t count_familiar(const struct config *found)
{
	size_t count = 0;

	for (size_t i = 0; i < found->count; i++)
		count += setting_is_familiar(found->items[i].name);
	return count;
}

static void keep_all(struct config *out, const struct config *found)
{
	for (size_t i = 0; i < found->count; i++)
		config_add_masked(out, &found->items[i]);
}

/* With little to go by, phrases such as "Starting now: ..." are left out. */
static void keep_likely(struct dumps *dumps, const struct config *found)
{
	size_t familiar = dumps->worked ? 0 : count_familiar(found);

	for (size_t i = 0; familiar && i < found->count; i++) {
		const char *name = found->items[i].name;

		if ((setting_is_familiar(name) || (*name >= 'a' && !strchr(name, ' '))) &&
		    strlen(found->items[i].value) <= LIKELY_VALUE_MAX)
			config_add_masked(dumps->out, &found->items[i]);
	}
}

static void keep(struct dumps *dumps, const struct config *found, bool announced, bool has_results)
{
	if (announced || count_familiar(found) >= FAMILIAR_ENOUGH)
		keep_all(dumps->out, found);
	else if (has_results)
		dumps->worked = true;
	else
		keep_likely(dumps, found);
}

static bool shows_results(const struct message *message)
{
	return message->form.counts || message->form.has_result;
}

/* ---- Lines of names and values ---- */

static void note_added(struct dumps *dumps, size_t before, bool may_be_result)
{
	if (may_be_result)
		return;
	dumps->sure = dumps->sure == before ? dumps->lines.count : dumps->sure;
	dumps->last_plain = dumps->lines.count;
}

static void end_list(struct dumps *dumps)
{
	size_t before = dumps->lines.count;

	if (!dumps->list.len)
		return;
	buffer_putc(&dumps->list, ']');
	notation_add(&dumps->lines, buffer_span(&dumps->path), span_of(""),
	             buffer_span(&dumps->list));
	note_added(dumps, before, false);
	dumps->list.len = 0;
}

static void end_lines(struct dumps *dumps)
{
	struct config *lines = &dumps->lines;

	end_list(dumps);

	bool certain =
		(dumps->announced && lines->count > 1) || count_familiar(lines) >= FAMILIAR_ENOUGH;
	size_t kept = LESSER(certain ? dumps->last_plain : dumps->sure, lines->count);
	bool had_results = kept < lines->count;

	config_truncate(lines, kept);
	keep(dumps, lines, certain, false);
	config_truncate(lines, 0);
	dumps->worked |= had_results;
	dumps->announced = false;
	dumps->sure = dumps->last_plain = dumps->section_count = dumps->path.len = 0;
}

static void leave_sections(struct dumps *dumps, size_t indent)
{
	end_list(dumps);
	while (dumps->section_count && dumps->sections[dumps->section_count - 1].indent >= indent)
		dumps->path.len = dumps->sections[--dumps->section_count].path_len;
}

static void take_section(struct dumps *dumps, struct span line, struct span name, size_t indent)
{
	bool is_phrase = memchr(name.ptr, ' ', name.len);

	leave_sections(dumps, indent);
	if (!dumps->section_count &&
	    (is_phrase || (!dumps->lines.count && is_heading_word(name)))) {
		end_lines(dumps);
		dumps->announced = announces(line);
	} else if (dumps->section_count < SECTIONS_DEEP) {
		dumps->sections[dumps->section_count].indent = indent;
		dumps->sections[dumps->section_count++].path_len = dumps->path.len;
		buffer_printf(&dumps->path, "%s%.*s", dumps->path.len ? "." : "", SPAN_ARGS(name));
	}
}

static void take_pair(struct dumps *dumps, struct span name, struct span value, size_t indent,
                      bool is_result)
{
	leave_sections(dumps, indent);

	const struct setting *earlier = dumps->path.len ? NULL : config_find(&dumps->lines, name);
	size_t before = dumps->lines.count;

	/* A result that comes again shows where the dump had ended and a loop begun. */
	if (earlier && is_result) {
		dumps->last_plain =
			LESSER(dumps->last_plain, (size_t)(earlier - dumps->lines.items));
		end_lines(dumps);
		dumps->worked = true;
		return;
	}
	value.len -= span_ends_with(value, ",");
	notation_add(&dumps->lines, buffer_span(&dumps->path), name, value);
	note_added(dumps, before, is_result);
	if (is_result && indent)
		dumps->last_plain = dumps->lines.count;
}

static void take_list_item(struct dumps *dumps, struct span item)
{
	if (dumps->list.len < LITERAL_MAX)
		buffer_printf(&dumps->list, "%s%.*s", dumps->list.len ? ", " : "[",
		              SPAN_ARGS(item));
}

/* Returns false unless the line holds several pairs. */
static bool take_pairs(struct dumps *dumps, struct span line, bool has_results)
{
	struct config found = { 0 };
	struct span lead = span_slice(line, 0, notation_read_pairs(line, &found));
	/* Hydra's launcher numbers its jobs: "#0 : lr=0.1". */
	const char *hash = memchr(lead.ptr, '#', lead.len);
	bool announced =
		announces(lead) || (hash && is_digit(hash[1]) && span_ends_with(lead, " : "));
	bool taken =
		found.count > 1 || (found.count && announced && memchr(lead.ptr, ':', lead.len));

	if (taken && !has_results && !announced && dumps->lines.count) {
		for (size_t i = 0; i < found.count; i++)
			take_pair(dumps, span_of(found.items[i].name),
			          span_of(found.items[i].value), 0, false);
	} else if (taken) {
		announced |= dumps->announced && !dumps->lines.count && !has_results && !lead.len;
		end_lines(dumps);
		keep(dumps, &found, announced, has_results);
	}
	config_free(&found);
	return taken;
}

/* ---- Literals ---- */

static void end_literal(struct dumps *dumps)
{
	struct config found = { 0 };
	struct span text = buffer_span(&dumps->literal), path = buffer_span(&dumps->literal_path);
	size_t before = dumps->lines.count;

	if (path.len && !dumps->literal_announced && (before || dumps->announced)) {
		notation_read_literal(text, path, &dumps->lines);
		note_added(dumps, before, dumps->literal_has_results);
	} else {
		notation_read_literal(text, path, &found);
		keep(dumps, &found, dumps->literal_announced, dumps->literal_has_results);
	}
	config_free(&found);
	dumps->depth = 0;
	dumps->literal.len = dumps->literal_path.len = 0;
}

static void add_to_literal(struct dumps *dumps, const struct message *message, struct span text)
{
	dumps->cut = message->end == END_CUT;
	dumps->depth += notation_depth(text);
	dumps->literal_has_results |= shows_results(message);
	buffer_add(&dumps->literal, text);
	buffer_puts(&dumps->literal, dumps->cut ? "" : "\n");
	if (dumps->depth <= 0 || dumps->literal.len > LITERAL_MAX)
		end_literal(dumps);
}

static void begin_literal(struct dumps *dumps, const struct message *message,
                          const struct literal *literal, size_t indent)
{
	struct span name, rest;
	bool named = notation_split(literal->lead, &name, &rest) &&
	             !memchr(name.ptr, ' ', name.len) && !is_heading_word(name);

	dumps->literal_announced = announces(literal->lead) || announces(literal->type);
	dumps->literal_has_results = false;
	if (named) {
		leave_sections(dumps, indent);
		buffer_printf(&dumps->literal_path, "%.*s%s%.*s",
		              SPAN_ARGS(buffer_span(&dumps->path)), dumps->path.len ? "." : "",
		              SPAN_ARGS(name));
	} else {
		/* A heading may be the last line before training's first {'loss': ...}. */
		dumps->literal_announced |=
			dumps->announced && !dumps->lines.count && !message->form.has_result;
		end_lines(dumps);
	}
	add_to_literal(dumps, message, literal->text);
}

/* So that a bracket which is never closed does not take the rest of the log with it. */
static bool continues_literal(struct span line, size_t indent)
{
	struct span name, value;

	return indent || !line.len || strchr("'\"()[]{}", *line.ptr) ||
	       (notation_split(line, &name, &value) && span_ends_with(line, ",")) ||
	       notation_depth(line) < 0;
}

/* ---- Messages ---- */

void dumps_take_command(struct config *out, struct span command)
{
	struct config found = { 0 };
	struct buffer masked = { 0 };

	/* Some secrets, as in "--user kim:pw", show only by their place in a command. */
	buffer_add(&masked, command);
	secrets_mask(&masked);
	notation_read_command(buffer_span(&masked), &found);
	keep_all(out, &found);
	buffer_free(&masked);
	config_free(&found);
}

/* "Error executing job with overrides: ['lr=0.1', 'model=small']" */
static bool take_overrides(struct dumps *dumps, struct span line)
{
	const char *list = memchr(line.ptr, '[', line.len);
	struct buffer words = { 0 };

	if (!list || !span_ends_with(span_slice(line, 0, list - line.ptr), "overrides: "))
		return false;
	line.len -= span_ends_with(line, "]");
	for (const char *at = list + 1; at < line.ptr + line.len; at++)
		if (at[0] != ',' || at[1] != ' ')
			buffer_putc(&words, *at);
	dumps_take_command(dumps->out, buffer_span(&words));
	buffer_free(&words);
	return true;
}

/* A blank line, a rule or a sentence ends a dump, and a sentence may announce the next. */
static void take_other(struct dumps *dumps, const struct message *message, struct span line)
{
	/* "---- end of arguments ----" announces nothing. */
	bool had_lines = dumps->announced && dumps->lines.count, has_words = false;

	for (size_t i = 0; i < line.len && !has_words; i++)
		has_words = is_word(line.ptr[i]);
	if (!has_words && (!dumps->lines.count || span_starts_with(line, "|") ||
	                   span_starts_with(line, "+") || span_starts_with(line, "├")))
		return;
	end_lines(dumps);
	dumps->worked |= shows_results(message);
	dumps->announced = announces(line) && !had_lines;
}

static void take_line(struct dumps *dumps, const struct message *message, struct span line,
                      size_t indent)
{
	struct span name, value;
	struct literal literal;
	bool is_pair = notation_split(line, &name, &value) && !span_ends_with(value, ":");

	if (notation_find_literal(line, &literal) && literal.lead.len <= HEADING_MAX &&
	    (literal.type.len || *literal.text.ptr == '{') && *line.ptr != '(' &&
	    !memchr(literal.lead.ptr, ',', literal.lead.len))
		begin_literal(dumps, message, &literal, indent);
	else if (is_pair && !value.len)
		take_section(dumps, line, name, indent);
	else if (is_pair && value.len == strlen("value") &&
	         !strncasecmp(value.ptr, "value", value.len) && !dumps->lines.count)
		dumps->announced = true; /* by the head of a table */
	else if (!is_pair && dumps->section_count && span_starts_with(line, "- "))
		take_list_item(dumps, span_from(line, 2));
	else if (!dumps->section_count && take_pairs(dumps, line, shows_results(message)))
		return;
	else if (is_pair)
		take_pair(dumps, name, value, indent, shows_results(message));
	else
		take_other(dumps, message, line);
}

/* Takes off the branches with which rich draws a tree, as more indentation. Returns if there were
 * any. */
static bool strip_branches(struct span *line, size_t *indent)
{
	static const char *const branches[] = { "├── ", "└── ", "│   ", "    " };
	size_t before = *indent;

	if (span_ends_with(*line, "│"))
		return false;
	for (size_t i = 0; i < COUNT_OF(branches);) {
		if (!span_starts_with(*line, branches[i++]))
			continue;
		*line = span_from(*line, strlen(branches[i - 1]));
		*indent += TREE_STEP;
		i = 0;
	}
	*indent += span_skip_blanks(*line, 0);
	*line = span_trim(*line);
	return *indent > before;
}

/* A node of such a tree has no colon after its name, and one with a plain value has that below it.
 */
static bool take_node(struct dumps *dumps, struct span line, size_t indent)
{
	if (memchr(line.ptr, ':', line.len) || span_starts_with(line, "- "))
		return false;
	if (indent <= TREE_STEP) {
		take_section(dumps, line, line, indent);
	} else if (dumps->section_count) {
		notation_add(&dumps->lines, buffer_span(&dumps->path), span_of(""), line);
		dumps->last_plain = dumps->lines.count;
	}
	return true;
}

/* One more line of training, which there is no need to take apart. */
static bool is_plain_work(const struct dumps *dumps, const struct message *message,
                          struct span line)
{
	return dumps->worked && !dumps->announced && !dumps->lines.count && !dumps->section_count &&
	       shows_results(message) && !message->form.rule && !memchr(line.ptr, '(', line.len);
}

void dumps_take(struct dumps *dumps, const struct message *message)
{
	const struct rule *rule = message->form.rule;
	struct span line = message_body(message);
	size_t indent = message->form.body - message->form.header_end;

	/* Its agent prints each run's settings behind this. */
	if (span_starts_with(line, "wandb: "))
		line = span_trim(span_from(line, strlen("wandb: ")));
	if (dumps->depth && (dumps->cut || continues_literal(line, indent))) {
		add_to_literal(dumps, message, dumps->cut ? message_text(message) : line);
		return;
	}
	/* A logger's line may land in the middle of what was printed. */
	if (dumps->depth && message->form.header && !shows_results(message))
		return;
	if (dumps->depth)
		end_literal(dumps);
	if (dumps->section_count && span_is(line, "│"))
		return;
	if ((dumps->announced || dumps->section_count) && strip_branches(&line, &indent) &&
	    take_node(dumps, line, indent))
		return;
	if (is_plain_work(dumps, message, line))
		return;
	if (!notation_may_name(line)) {
		take_other(dumps, message, line);
	} else if (rule && rule->starts == STARTS_COMMAND) {
		end_lines(dumps);
		dumps_take_command(dumps->out, line);
	} else if (!take_overrides(dumps, line) && !rule_is_error(rule) &&
	           !rule_means(rule, MEANS_WARNING)) {
		take_line(dumps, message, line, indent);
	}
}

void dumps_finish(struct dumps *dumps)
{
	if (dumps->depth)
		end_literal(dumps);
	end_lines(dumps);
	config_free(&dumps->lines);
	buffer_free(&dumps->path);
	buffer_free(&dumps->list);
	buffer_free(&dumps->literal);
	buffer_free(&dumps->literal_path);
}
