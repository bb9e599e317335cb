/* Runs side by side: which did best, and which of their settings differ. */
#pragma once

#include "analysis/synopsis.h"
#include "base/format.h"

/* What is kept of one run, which needs its log no longer. Text is safe to show. */
struct entrant {
	size_t log, run; /* the caller's number for its log, and its own among the verdict's */
	char *name;
	struct synopsis synopsis; /* its outcome and settings, without the scores */
	struct metrics metrics;
};

/* Zeroed, it is empty. */
struct comparison {
	struct entrant *entrants; /* by log, and then by run */
	size_t count, capacity;
	size_t thinning; /* of the curves that are kept, as for metrics_thin() */

	/* Set by comparison_settle(). */
	bool settled;
	const struct entrant **by_name; /* so that nothing depends on the order of the logs */
	struct strings metrics;  /* the one to judge by, the other results, and then the rest */
	size_t result_count;     /* of those, how many have a best value */
	struct strings settings; /* that differ, those first that are likeliest to matter */
};

/* Each replaces what was known of that run or log. They copy their text. */
void comparison_take_run(struct comparison *comparison, size_t log, const char *name,
                         struct analysis *analysis, size_t number);
void comparison_take_failure(struct comparison *comparison, size_t log, const char *name,
                             const char *why);

/* Takes a log's last run, and each earlier one that trained, printed settings or failed. */
void comparison_take_log(struct comparison *comparison, size_t log, const char *name,
                         struct analysis *analysis);

/* Brings the lists of names up to date. */
void comparison_settle(struct comparison *comparison);

/* The metric that a settled comparison's runs are judged by, or NULL. */
const char *comparison_judge(const struct comparison *comparison);

/*
 * A settled comparison's entrants, by number, best first by a metric, which may be NULL. Those
 * without it come last. Equals go by the other results in turn; then those that failed come last;
 * and then they go by name. The caller frees the array.
 */
size_t *comparison_rank(const struct comparison *comparison, const char *metric);

/* Its trouble or else its outcome, as a list words it. */
const char *entrant_word(const struct entrant *entrant);

/* Its cause, else an alert or why it is unreadable; or NULL. */
const char *entrant_remark(const struct entrant *entrant);

/* A metric's best value; NaN if the run has none. */
double entrant_best(const struct entrant *entrant, const char *metric);

/* The same as text, with as many decimals in every run so that a column lines up; empty if none. */
struct label entrant_best_text(const struct entrant *entrant, const char *metric);

void comparison_free(struct comparison *comparison);
