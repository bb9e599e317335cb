/* Where a message is. */
#pragma once

#include <stdint.h>

#define NO_MARK UINT64_MAX
#define NO_GAP (-1)
#define NO_RANK (-1)

struct position {
	uint64_t mark; /* its number among the log's messages, or NO_MARK if it is not in the log */
	uint64_t line; /* in its source, from 1; 0 if unknown */
	uint32_t source; /* as analysis_add_source() numbered it */
};
