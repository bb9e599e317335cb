#include "verdict/ending.h"

#include <signal.h>

#include "base/memory.h"
#include "base/paths.h"
#include "base/split.h"
#include "rules/secrets.h"

enum {
	LAST_WORDS_BYTES = 300,
	LINES_PASSED_MAX = 20
};

static bool has_bad_state(const struct ending *ending)
{
	return ending->state && strcmp(ending->state, "COMPLETED") != 0;
}

bool ending_is_bad(const struct ending *ending)
{
	return ending->code > 0 || ending->signal > 0 || has_bad_state(ending);
}

bool ending_is_good(const struct ending *ending)
{
	return (ending->code == 0 || ending->state) && !ending_is_bad(ending);
}

static const char *signal_name(int number)
{
#define NAME(signal) [signal] = #signal
	static const char *const names[] = { NAME(SIGHUP),  NAME(SIGINT),  NAME(SIGQUIT),
		                             NAME(SIGILL),  NAME(SIGABRT), NAME(SIGBUS),
		                             NAME(SIGFPE),  NAME(SIGKILL), NAME(SIGSEGV),
		                             NAME(SIGPIPE), NAME(SIGTERM), NAME(SIGUSR1),
		                             NAME(SIGUSR2), NAME(SIGXCPU), NAME(SIGALRM) };
#undef NAME

	return (size_t)number < COUNT_OF(names) && names[number] ? names[number] : "unnamed";
}

/* A blank line, or a rule drawn under a message, says nothing. */
static bool says_nothing(struct span body)
{
	for (size_t i = 0; i < body.len; i++)
		if (!strchr("-=*_#~ ", body.ptr[i]))
			return false;
	return true;
}

char *ending_describe(const struct ending *ending)
{
	if (has_bad_state(ending) || (ending->state && ending->code < 0))
		return xprintf("ended in state %s", ending->state);
	if (ending->signal > 0)
		return xprintf("was ended by signal %d (%s)", ending->signal,
		               signal_name(ending->signal));
	return xprintf("exited with status %d", ending->code);
}

/* A script that exits on purpose usually says why first, in words that no rule can know. */
static void add_last_words(struct buffer *text, struct reader *reader, const struct index *index)
{
	uint64_t end = index->count;

	while (end && index->count - end < LINES_PASSED_MAX &&
	       says_nothing(message_body(reader_get(reader, end - 1).message)))
		end--;

	enum mark_kind kind = end ? index_get(index, end - 1).kind : MARK_GONE;
	const struct message *last = kind == MARK_TEXT || kind == MARK_WARNING
	                                     ? reader_get(reader, end - 1).message
	                                     : NULL;

	if (last && !message_is_progress(last) && !rule_means(last->form.rule, MEANS_SUCCESS))
		buffer_printf(text, " after printing: %.*s",
		              SPAN_ARGS(secrets_cut(message_body(last), LAST_WORDS_BYTES)));
}

void ending_as_error(const struct ending *ending, struct reader *reader, const struct index *index,
                     struct incident *incident)
{
	static const struct rule report = { .means = MEANS_WRAPPER };
	struct digest *digest = &incident->trace.digest;
	struct finder *finder = &reader_scanner(reader)->finder;
	const char *name = has_bad_state(ending) ? ending->state
	                   : ending->signal > 0  ? signal_name(ending->signal)
	                                         : NULL;
	char *how = ending_describe(ending);
	struct buffer text = { 0 };

	*incident = (struct incident){
		.first_mark = NO_MARK, .last_mark = NO_MARK, .rank = NO_RANK, .count = 1
	};
	incident->trace.rank = incident->trace.local_rank = incident->trace.highest_rank = NO_RANK;
	buffer_printf(&text, "The job %s", how);
	if (!name)
		add_last_words(&text, reader, index);
	digest->headline = buffer_take(&text);
	digest->rule = name ? finder_lookup(finder, STAGE_ENDING, span_of(name)) : NULL;
	if (rule_is_error(digest->rule))
		digest->advice = finder_fill(finder, &digest->rule->advice, NULL);
	else
		digest->rule = &report;
	free(how);
}

bool ending_tells_of_kill(struct finder *finder, const char *headline)
{
	const struct rule *out_of_memory =
		finder_lookup(finder, STAGE_ENDING, span_of("OUT_OF_MEMORY"));

	return out_of_memory && out_of_memory->explains &&
	       matcher_run(&finder->matcher, out_of_memory->explains, span_of(headline));
}

static struct span base_name(struct span path)
{
	size_t start = path.len;

	while (start && path.ptr[start - 1] != '/')
		start--;
	return span_from(path, start);
}

bool ending_is_own(const char *command, const struct incident *incident)
{
	const char *entry = incident->trace.entry_path;
	struct span words = span_of(command ? command : "");
	bool is_python = false;

	/* Whatever stands before the interpreter, such as env or srun, passes its status on. */
	while (words.len) {
		struct span word = base_name(span_take(&words, " "));

		if (!is_python && span_is_among(word, " sh bash dash zsh ksh fish csh tcsh "))
			return false;
		is_python |= span_starts_with(word, "python") || span_ends_with(word, ".py");
		if (is_python && (!entry || span_is(word, "-c") || span_is(word, "-m") ||
		                  span_is(word, "-") || span_is(word, paths_base(entry))))
			return !incident->trace.above_user || !entry;
	}
	return false;
}
