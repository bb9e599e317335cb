/*
 * Works out how widely each signal that this process gets was sent, from two witnesses: one in its
 * process group, and one outside. A sender that goes through processes in turn may come to us
 * first, so each answer takes a quarter of a second, and longer while the sender is still busy.
 */
#pragma once

#include <poll.h>
#include <stddef.h>
#include <stdint.h>

#include "recorder/witness.h"

#define REACH_SIGNALS_MAX 256

enum audience {
	SENT_TO_GROUP,
	SENT_TO_ALL,
	SENT_TO_US_ALONE,
};

#define WITNESSES SENT_TO_US_ALONE /* each of the others has one */

struct arrival {
	int signal;
	pid_t sender; /* or 0 */
	int64_t time; /* by clock_ticks() */
	int repeats;  /* that came with it, and count as one with it */
};

struct arrivals {
	struct arrival items[REACH_SIGNALS_MAX]; /* oldest first */
	size_t count;
};

struct reach {
	struct witness witnesses[WITNESSES];
	struct arrivals seen[WITNESSES], ours;
	pid_t job; /* as for witness_ask() */
};

void reach_start(struct reach *reach);
void reach_stop(struct reach *reach);

/* For a process that has been forked since: lets go of the witnesses, and leaves them running. */
void reach_close(struct reach *reach);

/* Keeps a job stopped and continued along with this process; or with 0, no longer. */
void reach_mirror_stops(struct reach *reach, pid_t job);

/* Takes a signal that we got. Call it before reach_listen() for those that came together. */
void reach_note(struct reach *reach, int signal, pid_t sender);

/* Reads what the witnesses have to say. Call it after each poll. */
void reach_listen(struct reach *reach);

/* Continues a child that was stopped, or replaces one that has ended, if it is a witness. */
void reach_tend(struct reach *reach, pid_t child, bool ended);

/* Fills in what to poll. Returns the milliseconds until reach_next() may have more, or -1. */
int reach_watch(const struct reach *reach, struct pollfd watch[WITNESSES]);

/* Gives the oldest signal, once its audience is known. */
bool reach_next(struct reach *reach, struct arrival *arrival, enum audience *audience);
