/* A header's time. */
#pragma once

#include <stdint.h>

/* Parts that it lacks are 0. */
struct written_time {
	uint32_t milliseconds; /* since midnight, plus one */
	uint16_t year;
	uint8_t month, day;
};
