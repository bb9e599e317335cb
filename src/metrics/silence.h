/* How long a live job has been quiet, by the wall clock. Times are in milliseconds. */
#pragma once

#include "base/span.h"

#define STALL_FLOOR (120 * 1000)

struct silence {
	int64_t last_output; /* 0 until there has been any */
	int64_t longest;
	int64_t floor; /* the least that counts as a stall, or 0 for none to */
};

/* Notes that output has arrived. */
static inline void silence_break(struct silence *silence, int64_t now)
{
	if (silence->last_output)
		silence->longest = GREATER(silence->longest, now - silence->last_output);
	silence->last_output = now;
}

/* Whether it has lasted far longer than it ever did before. */
static inline bool silence_is_stall(const struct silence *silence, int64_t now)
{
	enum {
		STALL_FACTOR = 5
	};

	return silence->floor && silence->last_output &&
	       now - silence->last_output >
	               GREATER(silence->floor, STALL_FACTOR * silence->longest);
}
