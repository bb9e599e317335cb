/* The little that a list keeps of a run, or of a log, once its analysis is gone. */
#pragma once

#include "analysis/analysis.h"
#include "facts/config.h"

struct score {
	char *name;
	double last, best;
	bool higher_is_better;
};

/* It owns its text, which is safe to show, and NULL where there is none. Zeroed, it is empty. */
struct synopsis {
	enum outcome outcome;
	char *word;    /* for the outcome: "ok", "no errors", "unreadable" */
	char *trouble; /* short of failing: "stalled", "NaN", "1 of 4 runs failed" */
	char *cause;   /* its headline */
	char *remark;  /* the trouble's alert or else the first, or why the log is unreadable */
	bool is_unreadable;

	bool blames_machine; /* the cause is a fault of hardware or the network */
	char *host;          /* where that struck */

	struct score *scores;
	size_t score_count;
	const struct score *main; /* the one to rank it by */
	struct config config;
};

/* Each fills an empty synopsis with the outcome: that of one run, or with NULL of the log. */
void synopsis_take_verdict(struct synopsis *synopsis, struct analysis *analysis,
                           const struct run *run);
void synopsis_take_failure(struct synopsis *synopsis, const char *why_unreadable);

/* These two note the first trouble that they are told of, unless there is a cause. */
void synopsis_note_alert(struct synopsis *synopsis, const char *kind, const char *text);
void synopsis_note_runs(struct synopsis *synopsis, size_t failed, size_t runs);

/* Adds the run's metrics and settings. */
void synopsis_take_figures(struct synopsis *synopsis, struct analysis *analysis,
                           const struct run *run);

/* NULL if it has none of that name. */
const struct score *synopsis_score(const struct synopsis *synopsis, const char *name);

/* Leaves it empty. */
void synopsis_free(struct synopsis *synopsis);
