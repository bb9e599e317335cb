/* Gives one run its outcome, cause, alerts and reasons. */
#pragma once

#include "verdict/judge.h"
#include "verdict/suspects.h"

/*
 * The run is one of the verdict's, and has its job and its marks. Of its history, what depends on
 * the job's state and on the run's numbers is filled in here.
 */
void run_judge(struct run *run, struct run_history history, const struct gathered *log,
               const struct circumstances *job, struct verdict *verdict);
