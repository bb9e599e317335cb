/* Where a recorded job is: inspected now if it runs on this host, else as last kept with it. */
#pragma once

#include "app/inspection.h"
#include "app/workspace.h"

/*
 * For a live job it sets *inspection, which may be cancelled until `done` is called; for another
 * it calls `done` at once. Returns 0, or -1 with a problem.
 */
int job_stacks_get(const struct workspace *workspace, int number, struct inspection **inspection,
                   inspection_done_fn *done, void *context, struct problem *problem);

/* --stacks. Returns the exit status. */
int job_stacks_print(const struct options *options);
