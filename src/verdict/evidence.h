/* What may be known of an error, as a set. fate.c decides from nothing else. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum evidence {
	NO_EVIDENCE,

	/* What it is. */
	UNCAUGHT_TRACEBACK, /* of an error, and neither a stop nor a report; as is the next */
	FATAL_MESSAGE,      /* a line with which programs end */
	IS_BARE,            /* an exception's line with no traceback, as a handler might print */
	IS_UNKNOWN,         /* no rule knows its words, or only a fallback */
	IS_STOP,            /* imposed from outside */
	IS_REPORT,          /* a launcher's or scheduler's */
	IS_HOUSEKEEPING,    /* of a script's set-up */
	IS_COMPLAINT,       /* only a message at the level of an error */
	OF_THREAD,
	NAMES_USER_CODE, /* or has advice for the user */
	WAS_HANDLED,
	MAY_BE_HANDLED, /* the message before it says so, but may have come alone */
	WAS_CAUGHT,     /* its traceback stops short of the entry point */
	IN_HANDLER,     /* it was caught, or a logger announced it */
	WAS_LOGGED,
	BEYOND_HANDLERS, /* nothing but the interpreter, or a wrapper that then exits, printed it */
	PLAIN_DEATH,     /* of a main process, in a way that an exit status of 0 cannot excuse */

	/* What its writer printed afterwards. A fresh step is one that no buffer can have held. */
	THEN_OUTPUT,
	THEN_SOME_OUTPUT,
	THEN_MUCH_OUTPUT,
	THEN_PAGES,   /* more than an epilogue prints */
	THEN_LOGGING, /* a line with a logger's header, or a bar */
	THEN_STEP,
	THEN_STEPS,
	THEN_MANY_STEPS,
	THEN_TRAINING,
	THEN_FLOOD, /* more steps than a few processes' buffers hold */
	THEN_FRESH_STEP,
	THEN_FRESH_STEPS,
	THEN_MANY_FRESH_STEPS,
	THEN_FRESH_TRAINING,
	THEN_LAST_STEP, /* the one that its count announced */
	THEN_RETRY,

	/* What else its run shows. */
	AFTER_OUTPUT,
	AFTER_WORK,
	AFTER_SUCCESS,
	AT_IMPORT, /* no time places it, and it may have come before the work in another file */
	AFTER_ITS_LIKE, /* one from the same line was caught, and the program went on */
	THEN_ITS_LIKE,
	THEN_SUCCESS,
	THEN_EXIT_0,       /* as the log reports it */
	THEN_PROGRAM,      /* some program started, worked or failed */
	THEN_ONLY_FALLOUT, /* a report, a victim or a bad exit status, and no error of another's own
	                    */
	STILL_LIVE,
	JOB_EXITED_0,
	ITSELF_EXITED_0, /* that status is its own program's, rather than a script's */

	EVIDENCE_COUNT
};

static inline uint64_t evidence_if(bool holds, enum evidence evidence)
{
	return (uint64_t)holds << evidence;
}

static inline bool evidence_has(uint64_t set, enum evidence evidence)
{
	return set >> evidence & 1;
}
