/* One rule, and the set as the parser sees it. tftail(5) describes each field. */
#pragma once

#include "base/string_list.h"
#include "rules/level.h"
#include "rules/pattern.h"
#include "rules/prefilter.h"
#include "rules/rules.h"
#include "rules/triggers.h"

#define RULES_MAX 2048
#define RULE_WORDS (RULES_MAX / 64)
#define TAGS_MAX 240
#define FACTS_MAX 64

/* Where rules are tried. */
enum stage {
	STAGE_PREFIX,
	STAGE_HEADER,
	STAGE_GLUE,
	STAGE_MESSAGE,
	STAGE_ERROR, /* on the lines of an error */
	STAGE_METRIC,
	STAGE_LIBRARY,
	STAGE_ENTRY_POINT,
	STAGE_FILE_NAME,
	STAGE_RECOVERY, /* on the message that follows an error */
	STAGE_ENDING,   /* on the name of the signal or state that ended a job */
	STAGE_FAULT,    /* on the lines of a cause */
	STAGE_HOST,     /* on the messages around one */
	STAGE_COUNT
};

#define MEANINGS(X)                                                                                \
	X(MEANS_TEXT, "text", STAGE_MESSAGE)                                                       \
	X(MEANS_KEEP, "keep", STAGE_MESSAGE)                                                       \
	X(MEANS_BLOCK, "block", STAGE_MESSAGE)                                                     \
	X(MEANS_NOISE, "noise", STAGE_MESSAGE)                                                     \
	X(MEANS_WARNING, "warning", STAGE_MESSAGE)                                                 \
	X(MEANS_CLUE, "clue", STAGE_MESSAGE)                                                       \
	X(MEANS_HANDLED, "handled", STAGE_MESSAGE)                                                 \
	X(MEANS_SUCCESS, "success", STAGE_MESSAGE)                                                 \
	X(MEANS_ERROR, "error", STAGE_MESSAGE)                                                     \
	X(MEANS_STOP, "stop", STAGE_MESSAGE)                                                       \
	X(MEANS_VICTIM, "victim", STAGE_MESSAGE)                                                   \
	X(MEANS_WRAPPER, "wrapper", STAGE_MESSAGE)                                                 \
	X(MEANS_BAR, "bar", STAGE_MESSAGE)                                                         \
	X(MEANS_TRACEBACK, "traceback", STAGE_MESSAGE)                                             \
	X(MEANS_FRAME, "frame", STAGE_MESSAGE)                                                     \
	X(MEANS_CHAIN, "chain", STAGE_MESSAGE)                                                     \
	X(MEANS_STACK, "stack", STAGE_MESSAGE)                                                     \
	X(MEANS_SOURCE, "source", STAGE_ERROR)                                                     \
	X(MEANS_MESSAGE, "message", STAGE_ERROR)                                                   \
	X(MEANS_DETAIL, "detail", STAGE_ERROR)                                                     \
	X(MEANS_PREFIX, "prefix", STAGE_PREFIX)                                                    \
	X(MEANS_HEADER, "header", STAGE_HEADER)                                                    \
	X(MEANS_GLUE, "glue", STAGE_GLUE)                                                          \
	X(MEANS_METRIC, "metric", STAGE_METRIC)                                                    \
	X(MEANS_LIBRARY, "library", STAGE_LIBRARY)                                                 \
	X(MEANS_ENTRY_POINT, "entry-point", STAGE_ENTRY_POINT)                                     \
	X(MEANS_FILE_NAME, "file-name", STAGE_FILE_NAME)                                           \
	X(MEANS_RECOVERY, "recovery", STAGE_RECOVERY)                                              \
	X(MEANS_MACHINE_FAULT, "machine-fault", STAGE_FAULT)                                       \
	X(MEANS_HOST, "host", STAGE_HOST)

enum meaning {
#define X(meaning, name, stage) meaning,
	MEANINGS(X)
#undef X
};

/* What a rule's `as` may say. A header's is a level, and a metric's a metric_role. */
enum {
	SURE,
	UNSURE,
	IF_CAUGHT,        /* only of `handled` */
	HOUSEKEEPING = 2, /* only of `error`, as is the next */
	UNSTARTED,
	ENTRY_OF_WORKER = 2, /* only of `entry-point` */
};
enum {
	KEEP_PLAIN,
	KEEP_QUOTING /* it reports on other messages, and is no output of the program */
};
enum {
	WARNING_PLAIN,
	WARNING_ERROR
};
enum {
	LIBRARY_PLAIN,
	LIBRARY_COLLECTIVE
};
enum {
	WRAPPER_REPORT,
	WRAPPER_ANNOUNCEMENT, /* it comes before the traceback of the failure */
	WRAPPER_STATUS        /* it gives the job's exit status, and no more */
};
enum {
	SUCCESS_PLAIN,
	SUCCESS_EXIT,
	SUCCESS_SURVIVAL /* an exit, which is known to have followed the run's errors */
};
enum {
	TRACEBACK_PLAIN,
	TRACEBACK_NESTED,
	TRACEBACK_GROUP
};
enum {
	FRAME_PYTHON,
	FRAME_NATIVE,
	FRAME_LAST
};
enum {
	CHAIN_CONTEXT,
	CHAIN_CAUSE,
	CHAIN_MEMBER
};
enum {
	STACK_ASIDE,
	STACK_DEFINITION,
	STACK_INNERMOST_FIRST
};

/* What a rule's message shows to be starting. */
enum starts {
	STARTS_NOTHING,
	STARTS_COMMAND,
	STARTS_LAUNCHER,
	STARTS_PROCESS,
	STARTS_CELL,
};

/* compile_rules.c writes out each member. */
struct rule {
	enum meaning means;
	int as;
	enum starts starts;
	uint16_t tag;    /* an index into the set's tags */
	unsigned levels; /* a bit for each that it takes; 0 for all */
	bool in_traceback, in_ending, fallback, vague, shipped;
	bool has_facts; /* analysis needs its groups or its alert */
	struct pattern *match, *header, *until, *explains;
	struct pattern **continues;
	size_t continue_count;
	int at_most;
	uint64_t sets, requires, unless; /* a bit for each fact */
	char *name, *alert, *reference;
	struct triggers triggers;
	struct strings headline, advice, text, examples, counterexamples;
	char *file;
	size_t line;
	size_t index; /* in the finished set */
};

/* What literals are looked for in. */
enum haystack {
	HAYSTACK_BODY, /* of every new message */
	HAYSTACK_HEADER,
	HAYSTACK_PART, /* what the stages after STAGE_MESSAGE are tried on */
	HAYSTACK_COUNT
};

struct rules {
	struct rule *items[RULES_MAX]; /* in the order that they are tried */
	size_t count, words;
	struct rule *shipped;
	struct {
		size_t first, end;
	} stage_words[STAGE_COUNT];
	struct strings tags, facts;
	const struct prefilter *prefilters; /* by haystack */
	struct prefilter *own_prefilters;   /* the same, unless they are the shipped ones */
	uint64_t in_stage[STAGE_COUNT][RULE_WORDS];
	uint64_t by_start[256][RULE_WORDS]; /* those with no literal, by the bytes that they may
	                                       start with */
};

const char *meaning_name(enum meaning means);
enum stage rule_stage(const struct rule *rule);

static inline bool rule_means(const struct rule *rule, enum meaning means)
{
	return rule && rule->means == means;
}

static inline bool rule_quotes(const struct rule *rule)
{
	return rule_means(rule, MEANS_KEEP) && rule->as == KEEP_QUOTING;
}

static inline bool rule_is_error(const struct rule *rule)
{
	return rule && rule->means >= MEANS_ERROR && rule->means <= MEANS_WRAPPER;
}
