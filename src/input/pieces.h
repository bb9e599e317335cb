/* One sequence of bytes that is stored in several places. A zeroed list is empty. */
#pragma once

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

/* What remains, from `position` on, of the piece that holds it. It must be less than the size. */
struct piece pieces_find(const struct pieces *pieces, uint64_t position);

/* Leaves the list empty and usable. */
void pieces_free(struct pieces *pieces);
