/* What a job's watcher last knew, kept in the job's folder so that nobody need read the log. */
#pragma once

#include <jansson.h>

#include "analysis/analysis.h"

#define STATUS_POINTS 32

struct status_alert {
	char *kind, *text;
};

/* It owns its text, which is masked, safe to show, and NULL where unknown. Zeroed, it is empty. */
struct job_status {
	int64_t updated; /* milliseconds since 1970; 0 if it is empty */
	bool is_final;   /* it is of the whole log of a job that is over */
	enum outcome outcome;
	char *cause;         /* its headline */
	bool blames_machine; /* the cause is a fault of hardware or the network */
	char *fault_host;    /* that the log names for that */
	size_t run_count, failed_count;
	struct status_alert *alerts;
	size_t alert_count;
	struct progress progress;

	/* The main metric, with its curve in even stretches. Any value may be NaN. */
	char *metric;
	double last, points[STATUS_POINTS];
	size_t point_count;

	/* For viewers, and for the next watcher. */
	int64_t longest_pause; /* milliseconds */
	struct gpu_reading *gpus;
	size_t gpu_count;
	char *alerted;  /* the kinds that on-alert has been run for, each between spaces */
	bool has_ended; /* on-end has been run */
};

/* Takes all that an analysis knows, and leaves the rest. */
void job_status_take(struct job_status *status, struct analysis *analysis);

/* Replaces it with a job's. False, and it is left alone, if that is missing or damaged. */
bool job_status_load(struct job_status *status, const char *folder);
void job_status_save(const struct job_status *status, const char *folder);

/* The verdict's part of it, as tftail(5) describes it. The caller releases it. */
json_t *job_status_verdict(const struct job_status *status);

/* The text of an alert of that kind, or NULL. */
const char *job_status_alert(const struct job_status *status, const char *kind);

/* Drops the alerts that tell how things stand now, for when nobody is keeping them true. */
void job_status_drop_live_alerts(struct job_status *status);

void job_status_free(struct job_status *status);

static inline json_t *count_or_null(int64_t count)
{
	return count < 0 ? json_null() : json_integer(count);
}
