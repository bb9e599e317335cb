/*
 * The standard output and error of a job that has no terminal of the recorder's.
 *
 * A regular file is left to the job, and only read. A pipe, socket or terminal is replaced by
 * another of its kind, which a tee relays. The stand-in runs the tees, so that no helper is in the
 * job's way; the recorder runs them when the stand-in has done, for children that are left behind.
 */
#pragma once

#include "recorder/job_output.h"
#include "recorder/tee.h"

struct stdio_stream {
	int job_end; /* what the job is given, or -1 if it keeps what it had */
	struct tee tee;
	int file; /* reads a regular file; else -1 */
};

/* Every descriptor is closed on exec, or is -1. */
struct job_stdio {
	struct stdio_stream each[JOB_OUTPUTS];
	struct job_output outputs[JOB_OUTPUTS];
	bool shared;     /* standard error goes where standard output does */
	int copies;      /* the recorder reads the tees' copies here */
	int handover[2]; /* a pipe, whose end tells the recorder to run the tees */
	int terminal;    /* the job's end of a terminal, to resize it by */
	int stop;        /* closing it stops the stand-in's tees */
	int done;        /* hangs up when they have stopped */
};

/* Leaves both streams alone. */
void job_stdio_init(struct job_stdio *streams);

/*
 * With `captured`, both go to the recorder alone. A stream that cannot be relayed is left alone,
 * and unrecorded.
 */
void job_stdio_open(struct job_stdio *streams, bool captured);
void job_stdio_close(struct job_stdio *streams);

/* Puts the streams in place, in the job's own process. */
void job_stdio_enter(const struct job_stdio *streams);

/* Each closes what that process must not hold. The recorder's also starts its waiting tees. */
void job_stdio_keep_for_stand_in(struct job_stdio *streams);
void job_stdio_keep_for_recorder(struct job_stdio *streams);

/* The stand-in's tees. Told to stop, they first pass on what is waiting; then join them. */
void job_stdio_start_relaying(struct job_stdio *streams);
void job_stdio_stop_relaying(struct job_stdio *streams);

/* Call it when `done` has hung up, which it then closes. */
void job_stdio_note_stopped(struct job_stdio *streams);

/* Returns how many bytes the recorder has missed. */
uint64_t job_stdio_join(struct job_stdio *streams);

/* For when there is no recorder to hand over to: relays what is still open in a new process. */
void job_stdio_relay_apart(struct job_stdio *streams);

/* Puts /dev/null in the place of one of this process's standard descriptors. */
void job_stdio_let_go(int fd);

/* Gives the job's terminal the size of the real one. */
void job_stdio_resize(const struct job_stdio *streams);
