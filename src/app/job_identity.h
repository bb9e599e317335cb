/* Which job the user means, and how a job is named to programs. */
#pragma once

#include <jansson.h>

#include "recorder/job.h"

/*
 * The number of the job that a word names: itself, or the latest of that name; with NULL, the
 * latest. -1 with a problem.
 */
int job_find(const char *word, struct problem *problem);

/* The latest command that is running on this host, or else the latest job. -1 with a problem. */
int job_find_running(struct problem *problem);

/* Who a job is, as hooks and --jobs --json give it, masked. The caller releases it. */
json_t *job_identity(const struct job *job);
