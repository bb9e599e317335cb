/* Gives a stand-in's job each signal that it would have got in the stand-in's place, once. */
#pragma once

#include <poll.h>
#include <signal.h>

#include "recorder/reach.h"
#include "recorder/recorder.h"

#define FORWARDER_WATCHES (1 + WITNESSES)

/* There is one in a process. Others may read `end_signal`. */
struct forwarder {
	struct reach reach;
	const struct recorder *recorder;
	bool via_recorder; /* the job is on its terminal, and gets only INT, TERM, USR1 and USR2 */
	pid_t job;         /* or 0 once it has ended */
	int stop_signal;   /* the last that asked us to stop, until we are continued; or 0 */
	int end_signal;    /* the first that asked us to end once the job had; or 0 */
	bool resized;
};

/* Starts the witnesses, which must be there before the job is. 0 or a negative errno. */
int forwarder_open(struct forwarder *forwarder, const struct recorder *recorder);

/* The signals that are passed on, and SIGCHLD. Keep them blocked from before the job begins. */
sigset_t forwarder_signals(bool via_recorder);

/* Catches and unblocks them. */
void forwarder_start(struct forwarder *forwarder, pid_t job, bool via_recorder);

/* Fills in what to poll, which SIGCHLD wakes too. Returns how long to wait, or -1. */
int forwarder_watch(const struct forwarder *forwarder, struct pollfd watch[FORWARDER_WATCHES]);

/* Takes what has come, and passes on what is due. */
void forwarder_work(struct forwarder *forwarder);

/* Stops this process along with the job, if both were asked to, so that a shell sees it. */
void forwarder_job_stopped(struct forwarder *forwarder);

/* Whether the terminal has been resized since the last call. */
bool forwarder_take_resize(struct forwarder *forwarder);

/* Takes a child that has stopped or ended, and that the caller does not know. */
void forwarder_tend(struct forwarder *forwarder, pid_t child, bool ended);

/* Ends the witnesses, once the job has ended or if there is to be none. */
void forwarder_stop(struct forwarder *forwarder);

/* For a process that has been forked since. */
void forwarder_close(struct forwarder *forwarder);

/* Ends this process by a signal, with no core. Returns if that signal cannot. */
void forwarder_die(int signal);
