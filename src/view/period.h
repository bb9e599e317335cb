/* Times as people type them, and where they fall in a log. */
#pragma once

#include "base/span.h"
#include "scan/written_time.h"

struct source;

/* Zeroed, it is none. */
struct given_time {
	struct written_time time; /* of its start; the date, or its year, may be left out */
	const char *text;         /* as it was typed; lent */
	uint32_t length;          /* in milliseconds: "14:30" lasts a minute, and a date a day */
};

/* From the start of one given time to the end of another. Either may be none. */
struct period {
	struct given_time since, until;
};

/* The same on a source's clock, both ends included. */
struct stamps {
	int64_t first, last;
};

/* Takes "14:30", "14:30:05.25", "2025-03-01", "03-01", or a date and then a time. */
bool given_time_parse(const char *typed, struct given_time *given);

/* Whether a source has times, and dates if the given time has one. */
bool given_time_applies(struct given_time given, const struct source *source);

/*
 * The stamp at which a given time that applies starts. A time of day is taken on the day that is
 * nearest the stamp `near`, unless another day is within the log or nearer to it.
 */
int64_t given_time_stamp(struct given_time given, const struct source *source, int64_t near);

/* A time of day is the first such in the log, or after `since`. What does not apply is no limit. */
struct stamps period_stamps(struct period period, const struct source *source);

static inline bool period_is_set(struct period period)
{
	return period.since.length || period.until.length;
}
