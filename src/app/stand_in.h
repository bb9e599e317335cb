/*
 * Away from the screen, the process that the user started stands in for the job: it is the job's
 * parent, relays its pipes, passes on the signals that only it got, and ends as the job did.
 *
 * It never reads a log or touches a disk. All that can fail is done by its helpers, the recorder
 * and the viewer, and the job runs on without them.
 */
#pragma once

#include "recorder/recorder.h"

enum stand_in_mode {
	STAND_IN_PASSING,   /* the job's output goes where it would have */
	STAND_IN_CAPTURING, /* it goes to the recorder alone */
	STAND_IN_TERMINAL,  /* the job is the recorder's, on its terminal, and may outlive us */
};

struct stand_in_spec {
	char *const *command;
	const char *name, *log; /* or NULL */
	enum stand_in_mode mode;
	bool ends_alike; /* by the signal that kills the job, and not with a status of 128 up */
	/* Runs in a process of its own, once the job has begun. Returns an exit status. */
	int (*view)(void *context, const struct recorder *recorder);
	void *context;
};

/* For `view` to call if it has more to do, but nothing more to print. The stand-in then leaves. */
void stand_in_release(void);

/* Returns an exit status. Call it before any thread or libuv loop exists. */
int stand_in_run(const struct stand_in_spec *spec);
