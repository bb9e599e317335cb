/* The folder in which wandb or Sacred keeps one run: what the run printed, and how it ended. */
#pragma once

#include <stdio.h>

#include "base/problem.h"
#include "input/wandb_file.h"

struct run_folder {
	char *path;
	char *console; /* the path of what it printed, or NULL if that has no file of its own */

	/* Output that was stored inside another file, as a temporary file; or NULL. */
	FILE *extract;
	char *extract_name;

	int exit_status;   /* or -1 */
	const char *state; /* a literal, such as FAILED; or NULL */

	bool is_sacred;
	struct wandb_file journal;
};

bool run_folder_is(const char *path);

/* Whether a folder's entry is one of the debug logs that wandb keeps beside its runs. */
bool run_folder_is_debug_log(const char *folder, const char *name);

/* Returns 0, or -1 with a problem. Free it either way. */
int run_folder_read(struct run_folder *run, const char *path, struct problem *problem);

/* Looks again at a run that has not ended: the extract grows, or comes to be. Returns likewise. */
int run_folder_update(struct run_folder *run, struct problem *problem);

bool run_folder_has_ended(const struct run_folder *run);
void run_folder_free(struct run_folder *run);
