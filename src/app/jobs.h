/* --jobs and --prune. Each prints its result and returns an exit status. */
#pragma once

#include "app/workspace.h"

int jobs_list(const struct options *options);

/* Reads, once, the log of a finished job that has no verdict yet. */
int jobs_list_json(const struct workspace *workspace);

int jobs_prune(const struct options *options);
