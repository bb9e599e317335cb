/* How a run went, and why. */
#pragma once

#include "base/span.h"
#include "errors/frame.h"
#include "index/position.h"

enum outcome {
	OUTCOME_UNKNOWN,
	OUTCOME_RUNNING,
	OUTCOME_OK,
	OUTCOME_FAILED,
};

/* One distinct error, however often and from however many ranks it came. */
struct error {
	char *headline;
	char *message; /* its distinct lines, joined by newlines */
	char *advice;  /* or NULL */
	struct frame frame, defined_at;
	struct position at;
	uint64_t count;
	int rank;       /* the first to report it, or NO_RANK */
	char ranks[64]; /* "rank 2", "ranks 0-7", "waiting for rank 2", or empty */
	bool survived;  /* it was handled, or the run went on */
};

struct alert {
	const char *kind; /* cpu-fallback, nan, stall, gap, gpu-idle, ... */
	char *text;
	struct position at;
};

struct verdict {
	enum outcome outcome;
	int exit_code, exit_signal;  /* -1 if unknown */
	const char *scheduler_state; /* or NULL */
	const struct error *cause;   /* one of errors; NULL unless the run failed */
	struct error *errors;        /* in the log's order */
	size_t error_count;
	struct alert *alerts;
	size_t alert_count;
	char **changes; /* how GPUs, libraries and versions differ from the baseline's */
	size_t change_count;
	bool has_baseline;
};

/* "failed", "ok", "running" or "unknown". */
const char *outcome_name(enum outcome outcome);

/* The outcome as people are told it: an unknown run that has no errors is "no errors". */
const char *verdict_word(const struct verdict *verdict);
