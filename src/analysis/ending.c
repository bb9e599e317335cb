#include "analysis/ending.h"

#include <signal.h>

#include "analysis/reader.h"
#include "base/memory.h"
#include "base/utf8.h"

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

/* A script that exits on purpose usually says why first, in words that no rule can know. */
static char *describe_exit(struct analysis *analysis)
{
	struct reader *reader = reader_new(analysis);
	struct buffer text = { 0 };
	uint64_t end = analysis->index.count;

	while (end && analysis->index.count - end < LINES_PASSED_MAX &&
	       says_nothing(message_body(reader_get(reader, end - 1).message)))
		end--;
	buffer_printf(&text, "The job exited with status %d", analysis->ending.code);

	enum mark_kind kind = end ? index_get(&analysis->index, end - 1).kind : MARK_GONE;

	if ((kind == MARK_TEXT || kind == MARK_WARNING) && analysis->last_progress != end) {
		buffer_puts(&text, " after printing: ");
		buffer_add(&text, utf8_cut(message_body(reader_get(reader, end - 1).message),
		                           LAST_WORDS_BYTES));
	}
	reader_free(reader);
	return buffer_take(&text);
}

void ending_describe(struct analysis *analysis, struct incident *incident)
{
	static const struct rule wrapper = { .means = MEANS_WRAPPER };
	const struct ending *ending = &analysis->ending;
	struct digest *digest = &incident->trace.digest;
	struct finder *finder = &analysis->scanner.finder;

	*incident = (struct incident){ .first_mark = NO_MARK, .rank = NO_RANK, .count = 1 };
	incident->trace.rank = incident->trace.local_rank = incident->trace.highest_rank = NO_RANK;
	if (has_bad_state(ending))
		digest->headline = xprintf("The job ended in state %s", ending->state);
	else if (ending->signal > 0)
		digest->headline = xprintf("The job was ended by signal %d (%s)", ending->signal,
		                           signal_name(ending->signal));
	else
		digest->headline = describe_exit(analysis);
	digest->rule = finder_lookup(finder, STAGE_ERROR, span_of(digest->headline));
	if (rule_is_error(digest->rule))
		digest->advice = finder_fill(finder, &digest->rule->advice, NULL);
	else
		digest->rule = &wrapper;
}
