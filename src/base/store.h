/* Bytes that can be read at any offset, wherever they are kept. */
#pragma once

#include <sys/types.h>

#include "base/span.h"

struct store {
	/* Like pread(), but returns a negative errno. */
	ssize_t (*read)(void *context, char *out, size_t size, uint64_t offset);
	void *context;
};

/* The bytes that a read puts in `out`, which are none if it fails. */
static inline struct span store_sample(struct store store, char *out, size_t size, uint64_t offset)
{
	ssize_t count = store.read(store.context, out, size, offset);

	return (struct span){ out, GREATER(count, 0) };
}
