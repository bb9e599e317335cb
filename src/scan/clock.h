/*
 * Turns headers' times into milliseconds on one scale. Years are often left out, so the scale
 * starts at the New Year before the first date, and missing parts are taken from earlier stamps.
 */
#pragma once

#include "scan/message.h"

#define NO_STAMP 0

/* Zeroed, it has seen nothing. */
struct clock {
	int64_t stamp; /* the latest */
	int64_t midnight;
	uint8_t month, day;
	bool leap;
};

void clock_change_day(struct clock *clock, struct written_time time);

/* `time` must have a time of day. */
static inline int64_t clock_stamp(struct clock *clock, struct written_time time)
{
	if (!time.month || time.month != clock->month || time.day != clock->day)
		clock_change_day(clock, time);
	return clock->stamp = clock->midnight + time.milliseconds;
}
