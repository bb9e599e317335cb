/* How each run of a log went, and why. */
#pragma once

#include "base/string_list.h"
#include "errors/frame.h"
#include "index/position.h"
#include "verdict/ranks.h"

#define EARLIER_FAILURE "earlier-failure" /* the kind of alert */

struct cut_row;
struct fate_row;
struct incident;

enum outcome {
	OUTCOME_UNKNOWN,
	OUTCOME_RUNNING,
	OUTCOME_OK,
	OUTCOME_FAILED,
};

/* How a job ended. Unknown numbers are -1, and unknown text NULL. */
struct ending {
	int code, signal;
	const char *state; /* a scheduler's word for it, such as TIMEOUT */
};

/* One distinct error, however often and from however many ranks it came. */
struct error {
	char *headline;
	char *message; /* its distinct lines, joined by newlines */
	char *advice;  /* or NULL */
	struct frame frame, defined_at;
	struct position at;
	uint64_t count, identity;
	int rank;           /* the first to report it, or NO_RANK */
	char ranks[64];     /* "rank 2", "ranks 0-7", "waiting for rank 2", or empty */
	char reporters[64]; /* the ranks that printed it, whoever is to blame */
	uint64_t reporter_count;
	bool survived; /* it was handled, or the run went on */
	bool blamed;   /* it is its run's cause, or what that explains */
	uint64_t evidence;
	const struct fate_row *fate; /* that the evidence met */
};

struct alert {
	const char *kind; /* cpu-fallback, nan, stall, gap, gpu-idle, ... */
	char *text;
	struct position at;
};

/* Something that settled an outcome, in plain words. */
struct reason {
	char *text;
	struct position at;
};

/* One program's life, with all its ranks. */
struct run {
	char *title;
	const struct cut_row *cut; /* that began it, or NULL for the first of its job */
	uint32_t job;
	uint64_t first_mark, end_mark; /* other jobs' marks may lie between */
	struct position first, last;   /* both in one source */
	enum outcome outcome;
	const struct error *cause; /* one of errors; NULL unless the run failed */
	struct error *errors;      /* in the log's order */
	size_t error_count;
	struct alert *alerts;
	size_t alert_count;
	struct reason *why;
	size_t why_count;
};

struct verdict {
	struct run *runs; /* job by job, and in order; never empty */
	size_t run_count, failed_count;
	bool may_join_runs; /* there was no room for all that tells them apart */

	/* The last run's, with an alert for each earlier failure. */
	enum outcome outcome;
	struct alert *alerts;
	size_t alert_count;
	struct ranks ranks;

	/* Of all runs. They share their text with the runs' own. */
	struct error *errors;
	size_t error_count;
	const struct error *cause; /* one of errors; NULL unless the last run failed */

	const struct incident **echoes; /* that only repeat another error of their run */
	size_t echo_count;

	int exit_code, exit_signal;  /* -1 if unknown */
	const char *scheduler_state; /* or NULL */
	struct strings changes; /* how GPUs, libraries and versions differ from the baseline's */
	bool has_baseline;
};

/* "failed", "ok", "running" or "unknown". */
const char *outcome_name(enum outcome outcome);

/* An outcome as people are told it: an unknown one with no errors is "no errors". */
const char *run_word(const struct run *run);
const char *verdict_word(const struct verdict *verdict);

/* A run's reasons as sentences. The caller frees them. */
char *run_explain(const struct run *run);

/* "4 runs, 1 failed", or "at least 900 runs" */
struct label verdict_tally(const struct verdict *verdict);

/* The run that holds one of a job's marks. */
const struct run *verdict_run_at(const struct verdict *verdict, uint32_t job, uint64_t mark);

/* The error of a run that starts at a mark, or NULL. */
const struct error *run_error_at(const struct run *run, uint64_t mark);

/* Each takes the text over. */
void run_add_alert(struct run *run, const char *kind, char *text, struct position at);
void run_add_reason(struct run *run, char *text, struct position at);

/* Raises in the last run what the metrics beside the log show, unless its own lines have. */
void verdict_adopt_alerts(struct verdict *verdict, const struct verdict *beside);

/* Leaves the verdict zeroed. */
void verdict_free(struct verdict *verdict);

static inline const struct run *verdict_last_run(const struct verdict *verdict)
{
	return &verdict->runs[verdict->run_count - 1];
}
