/* A job's processes on this host, sampled from /proc. */
#pragma once

#include "base/hash_set.h"
#include "host/process.h"

#define TREE_MAX 4096

/* What to read besides each process's stat file. */
enum {
	/*
	 * Command and rank. These are in the process's own memory, and reading them waits for as
	 * long as it holds that locked: use a thread that may be left behind.
	 */
	TREE_COMMANDS = 1,
	TREE_ACTIVITY = 2,
};

/* Set `root` (see proc.h) and `job`, and zero the rest. */
struct tree {
	const char *root;
	pid_t job;
	struct process *items; /* each followed by its descendants */
	size_t count;
	int64_t sampled;           /* when, or 0 */
	struct hash_set strangers; /* pids that need not be read again */
};

/*
 * Finds the job's first process and its descendants, with those that were orphaned since an
 * earlier sample or in a session that the job leads. `now` is in milliseconds from any start.
 */
void tree_sample(struct tree *tree, unsigned what, int64_t now);

/* Hands over its processes, for the caller to free, and leaves it as tree_free() does. */
struct process *tree_take_processes(struct tree *tree, size_t *count);

/* Leaves the tree without processes, and usable. */
void tree_free(struct tree *tree);
