/* A record's time. */
#pragma once

#include "base/span.h"

struct stamp {
	int64_t order; /* in microseconds, to compare with others that were written the same way */
	char text[24]; /* "2025-01-02 03:04:05.123", or empty */
};

/*
 * Reads a date and time, which stays in its own zone, or a count of seconds, milliseconds,
 * microseconds or nanoseconds since 1970, which becomes local time.
 */
struct stamp stamp_read(struct span text);
