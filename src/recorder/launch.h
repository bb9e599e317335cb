/* Starts a job's first process with the signal state that tftail itself was given. */
#pragma once

#include <signal.h>
#include <sys/types.h>

#include "base/problem.h"

/* What the job would have inherited without tftail, where its parent differs. */
struct inheritance {
	sigset_t mask;
	struct sigaction on_child;
};

struct launch {
	char *const *command;
	const struct inheritance *inheritance;
	void (*prepare)(const void *context); /* called in the new process */
	const void *context;
};

/*
 * Returns 0 once the command is running, or else 126 or 127 with a problem. *job is negative if
 * there was no process to be had.
 */
int launch_job(const struct launch *launch, pid_t *job, struct problem *problem);

/* Becomes the job, unprepared. Returns only if that fails, as launch_job() does. */
int launch_in_place(const struct launch *launch, struct problem *problem);
