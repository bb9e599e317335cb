/* One sequence of bytes that is stored in several places. A zeroed list is empty. */
#pragma once

#include <sys/types.h>

#include "base/span.h"

struct extent {
	uint64_t start; /* in the whole */
	uint64_t offset, length;
	size_t store; /* which file `offset` is in, as the owner numbers them */
};

struct extents {
	struct extent *items;
	size_t count, capacity;
	uint64_t size;
};

void extents_append(struct extents *extents, size_t store, uint64_t offset, uint64_t length);

/* Reads the whole extent. Returns 0 or a negative errno. */
typedef int extent_read_fn(void *context, struct extent extent, char *out);

/* Like pread(), but returns a negative errno. */
ssize_t extents_read(const struct extents *extents, extent_read_fn *read, void *context, char *out,
                     size_t size, uint64_t offset);

/* Leaves the list empty and usable. */
void extents_free(struct extents *extents);
