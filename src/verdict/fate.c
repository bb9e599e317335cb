#include "verdict/fate.h"

#include "base/span.h"

/* clang-format off */
const struct fate_row fate_rows[] = {
	/* What says outright that it did no harm. */
	{ "handled", { WAS_HANDLED }, { 0 }, FATE_SURVIVED,
	  "the error is one that the program says it handled" },
	{ "own-status", { ITSELF_EXITED_0 }, { 0 }, FATE_SURVIVED,
	  "the program that printed the error exited with status 0" },
	{ "good-status", { JOB_EXITED_0 }, { PLAIN_DEATH }, FATE_SURVIVED,
	  "the error is no plain death, and the job exited with status 0" },
	{ "passed-over", { IS_HOUSEKEEPING, THEN_PROGRAM }, { 0 }, FATE_SURVIVED,
	  "a command of the script failed, and a program ran after {end}" },
	{ "minor-and-output", { IS_HOUSEKEEPING, IS_UNKNOWN, THEN_OUTPUT }, { 0 }, FATE_SURVIVED,
	  "a command of the script failed, and output follows {end}" },
	{ "clearing-up", { IS_HOUSEKEEPING, IS_UNKNOWN, AFTER_OUTPUT }, { THEN_ONLY_FALLOUT }, FATE_SURVIVED,
	  "a command of the script failed at {end}, after its program had run" },

	/* When one process of several dies, the steps of the others make its error look survived. */
	{ "fallout", { THEN_ONLY_FALLOUT, THEN_OUTPUT }, { IN_HANDLER, THEN_FRESH_TRAINING, OF_THREAD }, FATE_FATAL,
	  "nothing caught the error, and the failure is reported after {end}" },

	/* Proof that the program went on. */
	{ "stopped-and-finished", { IS_STOP, THEN_FRESH_STEP, THEN_SUCCESS }, { 0 }, FATE_SURVIVED,
	  "it was told to stop, but worked on after {end} and finished" },
	{ "fresh-steps", { THEN_FRESH_STEPS }, { IS_STOP, BEYOND_HANDLERS }, FATE_SURVIVED,
	  "steps that no buffer can have held follow {end}" },
	{ "handler-and-fresh-step", { IN_HANDLER, THEN_FRESH_STEP }, { 0 }, FATE_SURVIVED,
	  "a handler printed the error, and a step was logged after {end}" },
	{ "caught-and-exit-0", { WAS_CAUGHT, THEN_EXIT_0 }, { 0 }, FATE_SURVIVED,
	  "the error was caught, and the program then exited with status 0" },
	{ "retried-and-finished", { WAS_CAUGHT, THEN_RETRY, THEN_SUCCESS }, { 0 }, FATE_SURVIVED,
	  "the error was caught, and the program carried on and finished" },
	{ "caught-and-steps", { WAS_CAUGHT, THEN_STEPS }, { 0 }, FATE_SURVIVED,
	  "the error was caught, and steps follow {end}" },
	{ "caught-and-its-like", { THEN_ITS_LIKE }, { 0 }, FATE_SURVIVED,
	  "the error was caught, and the program went on to raise another at the same line" },
	{ "printed-and-output", { IS_BARE, IS_UNKNOWN, THEN_SOME_OUTPUT }, { 0 }, FATE_SURVIVED,
	  "the error has no traceback, and output follows {end}" },
	{ "logged-and-output", { WAS_CAUGHT, WAS_LOGGED, THEN_MUCH_OUTPUT }, { 0 }, FATE_SURVIVED,
	  "the error was caught and logged, and much output follows {end}" },

	/* Doubt. */
	{ "said-to-be-skipped", { MAY_BE_HANDLED, THEN_OUTPUT }, { 0 }, FATE_UNSETTLED,
	  "the line before the error speaks of carrying on, and output follows {end}" },
	{ "thread-and-output", { OF_THREAD, THEN_OUTPUT }, { 0 }, FATE_UNSETTLED,
	  "only a thread died, and output follows {end}" },
	{ "thread-after-success", { OF_THREAD, AFTER_SUCCESS }, { 0 }, FATE_UNSETTLED,
	  "only a thread died, after the run had finished" },
	{ "library-thread", { OF_THREAD, AFTER_OUTPUT }, { NAMES_USER_CODE }, FATE_UNSETTLED,
	  "only a library's thread died, as they often do when a program exits" },
	{ "retrying", { WAS_CAUGHT, THEN_RETRY }, { 0 }, FATE_UNSETTLED,
	  "the error was caught, and the next line speaks of carrying on" },
	{ "caught-again", { WAS_CAUGHT, AFTER_ITS_LIKE, THEN_OUTPUT }, { THEN_ONLY_FALLOUT }, FATE_UNSETTLED,
	  "the program had caught such an error before and gone on, and output follows {end}" },
	{ "caught-live", { IN_HANDLER, STILL_LIVE }, { 0 }, FATE_UNSETTLED,
	  "a handler printed the error, and the job is still running" },
	{ "printed-and-step", { IS_BARE, THEN_STEP }, { 0 }, FATE_UNSETTLED,
	  "the error has no traceback, and a step follows {end}" },
	{ "housekeeping-and-output", { IS_HOUSEKEEPING, THEN_PAGES }, { 0 }, FATE_UNSETTLED,
	  "a command of the script failed, and much output follows {end}" },
	{ "unplaced-import", { AT_IMPORT }, { THEN_ONLY_FALLOUT }, FATE_UNSETTLED,
	  "a program could not start at {end}, but that may have been before the work in the other file" },
	{ "then-finished", { THEN_STEPS, THEN_SUCCESS }, { BEYOND_HANDLERS }, FATE_UNSETTLED,
	  "steps and a sign of success follow {end}, but a buffer may have held them" },
	{ "then-whole-training", { THEN_MANY_STEPS, THEN_LAST_STEP }, { AFTER_WORK, BEYOND_HANDLERS }, FATE_UNSETTLED,
	  "a whole training follows {end}, but a buffer may have held it" },
	{ "then-training", { THEN_TRAINING }, { AFTER_WORK, BEYOND_HANDLERS }, FATE_UNSETTLED,
	  "all the training follows {end}, but a buffer may have held it" },
	{ "then-flood", { THEN_FLOOD }, { 0 }, FATE_UNSETTLED,
	  "more steps follow {end} than a buffer usually holds" },

	/* Deaths. */
	{ "stopped", { IS_STOP }, { 0 }, FATE_FATAL,
	  "the run was stopped from outside at {end}, and did not go on" },
	{ "reported", { IS_REPORT }, { 0 }, FATE_FATAL,
	  "a failure is reported at {end}, and the run did not go on" },
	{ "nothing-ran", { IS_HOUSEKEEPING }, { 0 }, FATE_FATAL,
	  "a command failed, and nothing ran after {end}" },
	{ "caught-last", { WAS_CAUGHT }, { 0 }, FATE_FATAL,
	  "a handler may have printed the error, but nothing after {end} shows that the run went on" },
	{ "last-words-and-failure", { IS_COMPLAINT, THEN_ONLY_FALLOUT }, { 0 }, FATE_FATAL,
	  "the error at {end} is the last thing said before the failure" },
	{ "crash", { UNCAUGHT_TRACEBACK }, { THEN_OUTPUT }, FATE_FATAL,
	  "the traceback reaches the program's entry point, and nothing ran after {end}" },
	{ "crash-and-buffer", { UNCAUGHT_TRACEBACK, THEN_OUTPUT }, { 0 }, FATE_FATAL,
	  "the traceback reaches the program's entry point, and a buffer can have held all that follows {end}" },
	{ "fatal-message", { FATAL_MESSAGE }, { 0 }, FATE_FATAL,
	  "the message is of a kind that ends a program, and nothing after {end} shows that it went on" },
	{ "last-words", { 0 }, { 0 }, FATE_UNSETTLED,
	  "the log ends on an error that no rule knows, at {end}" },
};
/* clang-format on */

const size_t fate_row_count = COUNT_OF(fate_rows);

static bool meets(const struct fate_row *row, uint64_t evidence)
{
	for (size_t i = 0; i < COUNT_OF(row->needs); i++)
		if ((row->needs[i] && !evidence_has(evidence, row->needs[i])) ||
		    (row->forbids[i] && evidence_has(evidence, row->forbids[i])))
			return false;
	return true;
}

const struct fate_row *fate_find(const struct fate_row *rows, size_t count, uint64_t evidence)
{
	for (size_t i = 0; i < count; i++)
		if (meets(&rows[i], evidence))
			return &rows[i];
	return NULL;
}
