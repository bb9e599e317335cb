/*
 * Stretches of NULs in a followed file of text. On NFS, what one client has appended reads as NULs
 * until it is flushed, though another's later lines are already there. Text that has been read must
 * not change, so a hole stays NULs where it is, and what fills it is added at the end.
 */
#pragma once

#include "input/extents.h"
#include "input/part.h"

/* Stores of extents that are in no file. */
#define STORE_NULS SIZE_MAX
#define STORE_NEWLINE (SIZE_MAX - 1)

struct hole {
	uint64_t start, end;
};

/* Of one part. A zeroed list is empty. */
struct holes {
	struct hole *items; /* those yet to be filled, in order */
	size_t count, capacity;
	size_t ever;     /* how many there have been */
	uint64_t cursor; /* where the search for fillings goes on */
	uint64_t last;   /* where the text that was added last ends in the file */
	bool last_was_late;
};

/* Adds the part's bytes from `start` on to the extents, in which it is `store`. */
void holes_take(struct holes *holes, const struct part *part, uint64_t start,
                struct extents *extents, size_t store);

/* Looks through some of the holes, and adds what has filled them. Returns whether it added any. */
bool holes_refill(struct holes *holes, const struct part *part, struct extents *extents,
                  size_t store);

/* Leaves the list empty and usable. */
void holes_free(struct holes *holes);
