/* How much memory a job may use and how much is in use, on its host and in its cgroup. */
#pragma once

#include <sys/types.h>

#include "base/span.h"

#define RAM_NEAR 90 /* percent of a limit */

/* In bytes, without the cache that the kernel would drop to make room. Both are -1 if unknown. */
struct pool {
	int64_t used, limit;
};

struct ram_reading {
	struct pool host;
	struct pool cgroup; /* the job's or one above it, whichever has the least room left */
	int64_t kills;      /* of the cgroup's processes for lack of memory, so far; or -1 */
};

/* Set `root` (see proc.h) and `job`, and zero the rest. */
struct ram_reader {
	const char *root;
	pid_t job;
	char *membership; /* the job's cgroup file, as last read */
	char *folder;     /* of its memory cgroup, or NULL */
	size_t top;       /* how much of that is the mount point */
	bool is_v1;
};

/* After the job has ended, it goes on reading the cgroup that the job was in. */
struct ram_reading ram_read(struct ram_reader *reader);
void ram_reader_free(struct ram_reader *reader);

/* The host's alone. */
struct pool ram_read_host(const char *root);

/* How full it is, or -1. */
int pool_percent(struct pool pool);
