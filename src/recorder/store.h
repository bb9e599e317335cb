/* The numbered job folders under $XDG_STATE_HOME/tftail/jobs, and their sockets. */
#pragma once

#include <stddef.h>

#include "base/problem.h"
#include "base/span.h"

/* The path of a job's folder, to free. NULL with a problem if there is no home. */
char *store_folder(int number, struct problem *problem);

/* The jobs' numbers, oldest first, to free. */
int *store_list(size_t *count);

/* The latest job's number, or -1 with a problem. */
int store_latest(struct problem *problem);

/* Makes the next job's folder. Returns its number, or -1 with a problem. */
int store_create(struct problem *problem);

/* Replaces a file in a job's folder, so that no reader sees half of it. Failure is ignored. */
void store_save(const char *folder, const char *name, struct span text);

/* Removes a job's folder, but no file that tftail did not put there. 0 or a negative errno. */
int store_remove(const char *folder);

/* Each returns a non-blocking socket, or a negative errno. */
int store_listen(const char *folder);
int store_connect(const char *folder);
