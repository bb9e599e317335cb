/* Everything but the screen: --print, --summary, --json, --report and --explain. */
#pragma once

#include "app/file_set.h"
#include "app/session.h"

/* Whether a job's output goes on as it is, which leaves tftail only standard error. */
bool output_passes_on(const struct options *options);

/* Each runs the loop until the input ends, and returns an exit status. */
int output_session(const struct workspace *workspace, struct session *session);
int output_many(const struct workspace *workspace, const struct file_set *files);

/* What is left in the terminal when the screen closes: the summary, and how to come back. */
void output_farewell(const struct workspace *workspace, struct session *session);
