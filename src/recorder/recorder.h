/*
 * The recorder: a small process, apart from any viewer, that keeps a job's folder and its log.
 *
 * It is forked first and started later. So it is small, the job inherits just what tftail did,
 * and on the screen a mistake in a rule or theme is reported with no job begun. If the caller
 * exits in between, the recorder goes away and leaves nothing.
 */
#pragma once

#include "base/platform.h"
#include "base/problem.h"
#include "recorder/job_report.h"
#include "recorder/job_stdio.h"

struct recorder_spec {
	char *const *command; /* or NULL, to record standard input */
	const char *name;     /* or NULL */
	const char *log;      /* or NULL, to record in the job's folder */
	/* With these the caller runs the command. Else the recorder does, on its own terminal. */
	struct job_stdio *streams;
	bool has_stand_in; /* the caller is one, so the job is to start whatever the trouble */
};

/* The sockets are the caller's, carry the packets of recorder/packet.h, and may be -1. */
struct recorder {
	pid_t pid;
	int socket;    /* for a viewer */
	int control;   /* for a stand-in */
	int far_end;   /* of `socket`, so that a job's parent can speak for a dead recorder */
	int job;       /* its number, once started; 0 if it is not in the store */
	char *folder;  /* if it is not in the store; to free */
	pid_t job_pid; /* once started, if there is a command */
	struct problem warning; /* empty unless it started in spite of something */
};

/* Call it before any thread or libuv loop exists. Returns 0, or -1 with a problem. */
int recorder_fork(struct recorder *recorder, const struct recorder_spec *spec,
                  struct problem *problem);

/*
 * Returns 0 once it is recording, or else an exit status with a problem: 2 for its own trouble.
 * `window` is the size of the terminal that it may make.
 */
int recorder_start(struct recorder *recorder, struct window window, struct problem *problem);

/*
 * For a caller that runs the command: tells how the job stands. The first report gives its pid;
 * if the control socket closes instead, the recorder takes it that there was no job.
 */
void recorder_tell(const struct recorder *recorder, const struct job_report *report);
