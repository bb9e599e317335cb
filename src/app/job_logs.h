/* The logs in which a session reads a job: the recorder's, and files that the job wrote. */
#pragma once

#include "app/feed.h"
#include "recorder/job.h"

/* A zeroed one is empty. The logs are the session's. */
struct job_logs {
	struct log *recorded;           /* or NULL */
	struct log *files[JOB_OUTPUTS]; /* each may be NULL */
	char *recorded_at;
	char *path;            /* of the one to tell the user of, safe to show; or NULL */
	struct buffer missing; /* tells of files that no longer hold the job's output */
	uint64_t echoed;
};

/*
 * `is_ours` if the job was started for this process. `name` is what to call the recorder's log, or
 * NULL for its path. Returns 0, or -1 with a problem. Free them either way.
 */
int job_logs_open(struct job_logs *logs, struct session *session, const struct job *job,
                  bool is_ours, const char *name, struct problem *problem);
void job_logs_free(struct job_logs *logs);

/* Each takes the job's latest facts: where its log now is; and where its output ends. */
void job_logs_follow(struct job_logs *logs, const struct job *job);
void job_logs_end(struct job_logs *logs, const struct job *job);

/* Says what is known to be missing from them, or nothing. */
void job_logs_describe_gap(const struct job_logs *logs, const struct job *job, struct buffer *out);

/* Writes to standard output, as it is, what has been recorded since the last call. */
void job_logs_echo(struct job_logs *logs, const struct job *job, bool is_last);
