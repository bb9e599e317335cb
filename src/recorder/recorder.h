/*
 * The recorder: a small process, apart from any viewer, that runs a job and writes its log.
 *
 * It is forked first and started later. So it is small, the job inherits just what tftail did,
 * and a mistake in a rule or theme is reported with no job begun. If the caller exits in
 * between, the recorder goes away and leaves nothing.
 */
#pragma once

#include <sys/types.h>

#include "base/problem.h"

struct recorder {
	pid_t pid;
	int socket;    /* the caller's; it carries the packets of recorder/packet.h */
	int job;       /* its number, once started */
	pid_t job_pid; /* once started, if there is a command */
};

/*
 * With no command it records standard input; with no log, into the job's folder. Call it before
 * any thread or libuv loop exists. Returns 0, or -1 with a problem.
 */
int recorder_fork(struct recorder *recorder, char *const *command, const char *log,
                  struct problem *problem);

/* Returns 0 once the job is running, or else an exit status with a problem. */
int recorder_start(struct recorder *recorder, struct problem *problem);
