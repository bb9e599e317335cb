/* Running a recorded job again, from the screen. */
#pragma once

#include "app/session.h"
#include "base/platform.h"

/*
 * A recorder must be forked before any thread or loop exists, so the program starts itself anew.
 * Under this name, it takes --attach JOB to mean that it is to call rerun_as_starter().
 */
#define STARTER_NAME "tft-starter"

/*
 * Starts the job's command in its folder, with our environment, and with a log beside any that
 * --log named. Returns the new number, or -1 with a problem.
 */
int rerun_start(int job, struct problem *problem);

/* Returns an exit status, having written the new number or the problem to standard error. */
int rerun_as_starter(int number, struct window window);

/* A job's output as a baseline, for the caller to free. NULL with a problem. */
struct baseline *rerun_baseline(const struct workspace *workspace, int number,
                                struct problem *problem);
