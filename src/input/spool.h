/*
 * Bytes from a pipe or a decoder, kept on disk so that they can be read again. A zeroed spool is
 * empty. All spools share one descriptor, to a file in $TMPDIR that has no name and so cannot
 * outlive the process; its room is given back when the last spool is freed. For one thread.
 */
#pragma once

#include <sys/types.h>

#include "base/problem.h"
#include "input/extents.h"

struct spool {
	struct extents extents;
	bool sparing; /* it leaves room on the disk, as for a job that is running */
};

/* 0, or -1 with a problem that is worded to follow a log's name. */
int spool_add(struct spool *spool, struct span bytes, struct problem *problem);

/* Like pread(), but returns a negative errno. */
ssize_t spool_read(const struct spool *spool, char *out, size_t size, uint64_t offset);

/* Leaves the spool empty and usable. */
void spool_free(struct spool *spool);
