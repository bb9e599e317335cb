/*
 * One log being read, on the libuv loop, from files, a pipe, a job or Slurm.
 *
 * The session owns its analysis and keeps it current: growth, indexing in slices, time, liveness
 * and the ending. Everything here is called on the loop's thread, and returns at once.
 */
#pragma once

#include "app/workspace.h"

struct session;

/* Any callback may be NULL. None may free the session, nor add or remove a listener. */
struct session_listener {
	/* The analysis or the status may have changed. Can come every few milliseconds. */
	void (*changed)(void *context);
	/*
	 * session_analysis() is a new one: the full index after a preview, or of a log that was
	 * truncated or reordered. The old one is freed when the callbacks return.
	 */
	void (*replaced)(void *context);
	/* Once, when the job or pipe has ended and all its output is indexed. */
	void (*ended)(void *context);
	void *context;
	/* Bytes of a pipe for which there is no room. All before them have been indexed. */
	void (*overflowed)(void *context, struct span bytes);
	struct session_listener *next; /* the session's */
};

enum job_state {
	JOB_NONE,    /* files: there is no job to speak of */
	JOB_PENDING, /* Slurm has yet to start it */
	JOB_RUNNING, /* also a pipe that is still open */
	JOB_STOPPED, /* by a signal; SIGCONT resumes it */
	JOB_ENDED,
};

/* Strings are safe to show, and are lent until the loop next runs. */
struct session_status {
	const char *title;     /* "train.log", "python train.py", "Slurm job 48210" */
	const char *notice;    /* "waiting for train.log", "train.log was rotated", or NULL */
	const char *job_name;  /* for `tftail --attach NAME`, or NULL */
	const char *log_path;  /* where a job is recorded, or NULL */
	const char *directory; /* where the job ran, for relative paths; not made safe; or NULL */
	const char *failure;   /* why a log cannot be read to its end, or NULL */
	enum job_state job;
	int exit_status;   /* for tftail to leave with: the job's once it is known, else 0 */
	bool controllable; /* a live job on this host: it takes signals */
	bool has_terminal; /* it takes keys and a size too */
	bool overflowed;   /* so the analysis lacks its end */
	bool reordered;    /* the analysis is of the same lines as the last, in another order */
	bool has_watcher;  /* which runs the hooks, so that a viewer must not */
	bool piped;        /* leaving closes the pipe on its writer */
	bool waiting;      /* the job seems to wait for input */
	bool hides_input;  /* it has turned echo off, as for a password */
	bool watched_live; /* it had not ended when the session began */
	int pid;           /* of a live job on this host; else 0 */
	int percent;       /* of the index; while under 100 the analysis may be a preview */
};

struct analysis *session_analysis(struct session *session);
struct session_status session_status(struct session *session);

/* The listener is the caller's, and must stay put until it is removed or the session freed. */
void session_listen(struct session *session, struct session_listener *listener);
void session_unlisten(struct session *session, struct session_listener *listener);

/* Each does nothing unless the job is controllable. Signals go to all its processes. */
void session_type(struct session *session, struct span keys);
void session_signal(struct session *session, int signal);
void session_resize(struct session *session, int rows, int columns);

/* Sends SIGTERM to the job's own process, which may need its workers to save, and then to them. */
void session_terminate(struct session *session);

/*
 * Gives a round of readings to the analysis, and keeps the latest with the job. A session that
 * attaches later, and a replaced analysis, are given those again.
 */
void session_observe_gpus(struct session *session, const struct gpu_reading *readings,
                          size_t count);

/* Whether the job's watcher still has work to do. */
bool session_is_busy(struct session *session);

/* Never harms a job. The memory goes once the loop has run again. */
void session_free(struct session *session);
