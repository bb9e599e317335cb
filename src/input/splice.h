/* Text that is partly another's, which is not copied, and partly new, which is spooled. */
#pragma once

#include "base/store.h"
#include "input/spool.h"

/* An empty one is zeroed but for its original. */
struct splice {
	struct store original;
	struct spool spool;
	struct extents extents;
};

void splice_keep(struct splice *splice, uint64_t offset, uint64_t length);

/* 0, or -1 with a problem that is worded to follow the name of a log. */
int splice_add(struct splice *splice, struct span text, struct problem *problem);

/* Like pread(), but returns a negative errno. */
ssize_t splice_read(struct splice *splice, char *out, size_t size, uint64_t offset);

void splice_free(struct splice *splice);
