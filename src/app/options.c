#include "app/options.h"

#include <stdlib.h>

#include "app/operand.h"
#include "input/slurm.h"

enum option_kind {
	KIND_FLAG,
	KIND_TEXT,
	KIND_RULES,
	KIND_COLOR,
};

static const struct option {
	const char *name;
	size_t field;
	enum option_kind kind;
	const char *argument, *help;
} table[] = {
#define OPTION(name, field, kind, argument, help)                                                  \
	{ name, offsetof(struct options, field), KIND_##kind, argument, help },
#include "app/options.def"
#undef OPTION
};

void options_help(struct buffer *out)
{
	size_t rows = (COUNT_OF(table) + 1) / 2;

	buffer_puts(
		out,
		"Usage: tftail [OPTION]... [--] COMMAND [ARG]...   run a job and watch it\n"
		"       tftail [OPTION]... FILE|FOLDER...          browse and follow logs\n"
		"       COMMAND 2>&1 | tftail [OPTION]...          (alone: list your jobs)\n"
		"Shows the log of a machine learning job with the noise folded and the cause of\n"
		"a failure first. A job runs on, and is recorded, when you leave.\n\n");
	for (size_t row = 0; row < rows; row++) {
		const struct option *left = &table[row];

		buffer_printf(out, "  --%-10s %s", left->name, left->help);
		if (row + rows < COUNT_OF(table)) {
			const struct option *right = left + rows;

			buffer_printf(out, "%*s--%s %-*s %s", 25 - (int)strlen(left->help), "",
			              right->name, 12 - (int)strlen(right->name), right->argument,
			              right->help);
		}
		buffer_putc(out, '\n');
	}
	buffer_puts(out, "Press F1 on the screen for its keys. The manual is `man tftail`.\n");
}

static const struct option *find_option(struct span word)
{
	word = span_is(word, "-h")   ? span_of("--help")
	       : span_is(word, "-f") ? span_of("--follow")
	                             : word;
	for (size_t i = 0; i < COUNT_OF(table) && span_starts_with(word, "--"); i++)
		if (span_is(span_from(word, 2), table[i].name))
			return &table[i];
	return NULL;
}

static int set_color(struct options *options, const char *value, struct problem *problem)
{
	static const char *const words[] = {
		[COLOR_AUTO] = "auto", [COLOR_ALWAYS] = "always", [COLOR_NEVER] = "never"
	};

	for (options->color = 0; options->color < COUNT_OF(words); options->color++)
		if (!strcmp(value, words[options->color]))
			return 0;
	return problem_set(problem, "--color takes auto, always or never, not '%s'", value);
}

static int set_value(struct options *options, const struct option *option, const char *value,
                     struct problem *problem)
{
	if (!value || !*value)
		return problem_set(problem, "--%s needs a %s", option->name, option->argument);
	if (option->kind == KIND_COLOR)
		return set_color(options, value, problem);
	if (option->kind == KIND_TEXT)
		*(const char **)((char *)options + option->field) = value;
	else if (options->rule_count < RULE_FILES_MAX)
		options->rules[options->rule_count++] = value;
	else
		return problem_set(problem, "more than %d --rules files", RULE_FILES_MAX);
	return 0;
}

/* Takes the option at **words and its value, and moves past them. */
static int take_option(struct options *options, char ***words, struct problem *problem)
{
	char *word = *(*words)++, *equals = strchr(word, '=');
	struct span name = { word, equals ? (size_t)(equals - word) : strlen(word) };
	const struct option *option = find_option(name);

	if (!option)
		return problem_set(problem, "unknown option %.*s; see tftail --help",
		                   SPAN_ARGS(name));
	if (option->kind != KIND_FLAG)
		return set_value(options, option,
		                 equals    ? equals + 1
		                 : **words ? *(*words)++
		                           : NULL,
		                 problem);
	*(bool *)((char *)options + option->field) = true;
	if (equals && !*option->argument)
		return problem_set(problem, "--%s takes no value", option->name);
	if (equals)
		options->operands[options->operand_count++] = equals + 1;
	return 0;
}

bool options_is_number(const char *word)
{
	return *word && strlen(word) < 10 && !word[strspn(word, "0123456789")];
}

static int count_subjects(const struct options *options)
{
	return options->attach + options->jobs + options->prune + options->stacks +
	       (options->slurm != NULL);
}

static int check_subject(const struct options *options, struct problem *problem)
{
	size_t allowed = options->attach || options->prune || options->stacks;

	if (count_subjects(options) > 1)
		return problem_set(
			problem,
			"give only one of --attach, --jobs, --prune, --stacks and --slurm");
	if (count_subjects(options) && options->operand_count > allowed)
		return problem_set(problem, "unexpected '%s'; see tftail --help",
		                   options->operands[allowed]);
	if (options->prune && options->operand_count && !options_is_number(options->operands[0]))
		return problem_set(problem, "--prune takes a number of days, not '%s'",
		                   options->operands[0]);
	if (options->name && !options->is_command)
		return problem_set(problem, "--name needs a command to run");
	if (options->name && (options_is_number(options->name) || *options->name == '-'))
		return problem_set(problem, "a job's name cannot be a number or begin with a dash");
	if (options->slurm && !slurm_is_job_id(options->slurm))
		return problem_set(problem,
		                   "--slurm takes a job id such as 1234 or 1234_5, not '%s'",
		                   options->slurm);
	if (options->log && !options->is_command &&
	    (options->operand_count || count_subjects(options)))
		return problem_set(problem, "--log needs a command or a pipe to record");
	if (options->metrics && (options->jobs || options->prune || options->stacks))
		return problem_set(problem, "--metrics goes beside one job or log");
	if (options->pty && !options->is_command)
		return problem_set(problem, "--pty needs a command to run");
	return 0;
}

static int check_output(const struct options *options, struct problem *problem)
{
	int outputs = (options->print || options->summary) + options->json + options->report +
	              (options->explain != NULL);

	if (outputs > 1)
		return problem_set(problem, "--json, --report and --explain each stand alone");
	if (options->stacks && outputs && !options->json)
		return problem_set(problem, "--stacks prints text, or with --json an object");
	if (options->causes && (!options->operand_count || count_subjects(options)))
		return problem_set(problem, "--causes needs a folder or logs");
	if (options->causes && ((outputs && !options->json) || options->merge || options->follow))
		return problem_set(problem,
		                   "--causes prints text, or with --json an object for each cause");
	if (options->explain &&
	    (!options_is_number(options->explain) || !span_number(span_of(options->explain))))
		return problem_set(problem, "--explain takes a line number, not '%s'",
		                   options->explain);
	if (options->merge && options->list)
		return problem_set(problem, "give only one of --merge and --list");
	if (options->follow && options->no_follow)
		return problem_set(problem, "give only one of --follow and --no-follow");
	if (options->follow && outputs && !options->print && options->operand_count &&
	    !options->is_command && !options->attach)
		return problem_set(problem, "--follow on a file never ends, so it needs --print");
	return 0;
}

static int read_time(const char *name, const char *text, struct given_time *given,
                     struct problem *problem)
{
	if (!text || given_time_parse(text, given))
		return 0;
	return problem_set(
		problem,
		"--%s takes a time such as 14:30, 2025-03-01 or '03-01 14:30:05', not '%s'", name,
		text);
}

static int read_period(struct options *options, struct problem *problem)
{
	bool has_rows = options->print || (!options_want_output(options) && !options->jobs &&
	                                   !options->prune && !options->stacks);

	if ((options->since || options->until) && !has_rows)
		return problem_set(
			problem, "--since and --until limit the rows of the screen or of --print");
	if (read_time("since", options->since, &options->period.since, problem))
		return -1;
	return read_time("until", options->until, &options->period.until, problem);
}

static int check_compare(const struct options *options, struct problem *problem)
{
	if (!options->compare)
		return 0;
	if (!options->operand_count || count_subjects(options))
		return problem_set(problem, "--compare needs logs, or a folder of them");
	if (options->print || options->report || options->explain || options->causes ||
	    options->follow)
		return problem_set(problem, "--compare shows the screen or a table, or with --json "
		                            "an object for each run");
	if (options->merge || options->metrics)
		return problem_set(problem, "--compare takes each log or file of metrics as it is, "
		                            "without --merge or --metrics");
	return 0;
}

int options_parse(struct options *options, int argc, char **argv, struct problem *problem)
{
	char **words = argv + (argc > 0);
	bool dashes = false;

	/* Operands are gathered at the front, over words that have been dealt with. */
	*options = (struct options){ .operands = words };
	while (*words) {
		bool first = !options->operand_count && !count_subjects(options) &&
		             !options->causes && !options->compare;

		if (!dashes && !strcmp(*words, "--")) {
			dashes = true;
			words++;
		} else if (!dashes && **words == '-' && (*words)[1]) {
			if (take_option(options, &words, problem))
				return -1;
		} else {
			if (first && (dashes || operand_is_command(words)))
				options->is_command = dashes = true;
			options->operands[options->operand_count++] = *words++;
		}
	}
	options->operands[options->operand_count] = NULL;
	if (options->help || options->version)
		return 0;
	return check_compare(options, problem) || check_subject(options, problem) ||
	                       check_output(options, problem) || read_period(options, problem)
	               ? -1
	               : 0;
}

bool options_want_output(const struct options *options)
{
	return options->print || options->summary || options->json || options->report ||
	       options->explain || options->causes;
}

bool options_color(const struct options *options, bool terminal)
{
	const char *no_color = getenv("NO_COLOR"), *type = getenv("TERM");

	if (options->color != COLOR_AUTO)
		return options->color == COLOR_ALWAYS;
	return terminal && !(no_color && *no_color) && !(type && !strcmp(type, "dumb"));
}
