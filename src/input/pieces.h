/* One sequence of bytes that is stored in several places. A zeroed list is empty. */
#pragma once

#include <sys/types.h>

#include "base/span.h"

struct piece {
	uint64_t start; /* in the whole */
	uint64_t offset, length;
	size_t store; /* which file `offset` is in, as the owner numbers them */
};

struct pieces {
	struct piece *items;
	size_t count, capacity;
	uint64_t size;
};

void pieces_append(struct pieces *pieces, size_t store, uint64_t offset, uint64_t length);

/* Reads the whole piece. Returns 0 or a negative errno. */
typedef int piece_read_fn(void *context, struct piece piece, char *out);

/* Like pread(), but returns a negative errno. */
ssize_t pieces_read(const struct pieces *pieces, piece_read_fn *read, void *context, char *out,
                    size_t size, uint64_t offset);

/* Leaves the list empty and usable. */
void pieces_free(struct pieces *pieces);
