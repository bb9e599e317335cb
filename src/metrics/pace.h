/* Follows steps, epochs and silences, by the wall clock when live and else by the log's stamps. */
#pragma once

#include "base/bitmap.h"
#include "metrics/progress.h"
#include "scan/clock.h"

/* A count at a time. */
struct sample {
	int64_t time, count;
};

struct counter {
	int64_t value, total; /* -1 if unknown */
	struct sample older, newer, latest;
	bool restarts; /* it has gone back, as steps within epochs do */
};

struct pace {
	struct counter steps, epochs;
	bool has_step_lines; /* which say more than bars, some of which are of other work */
	bool epochs_from_zero;
	struct bitmap epoch_marks;
	int64_t first_stamp, last_stamp;
	int64_t now, started, ended; /* by the wall clock; 0 if unknown */
	int64_t last_output, longest_silence;
	int64_t stall_floor;
};

void pace_init(struct pace *pace);
void pace_free(struct pace *pace);

/* A total of 0 or less is unknown. */
void pace_add_step(struct pace *pace, int64_t step, int64_t steps, bool from_bar);
void pace_add_epoch(struct pace *pace, int64_t epoch, int64_t epochs, uint64_t mark);

/* Notes that output has arrived. */
void pace_hear(struct pace *pace);

void pace_report(const struct pace *pace, bool live, struct progress *progress);

/* Whether a live job has been silent for far longer than it ever was before. */
bool pace_stalled(const struct pace *pace);

/* A first date after bare times of day moves the scale, which is no time passing. */
static inline void pace_add_stamp(struct pace *pace, int64_t stamp, bool moves_scale)
{
	if (!pace->first_stamp || moves_scale)
		pace->first_stamp = stamp - (pace->last_stamp - pace->first_stamp);
	pace->last_stamp = stamp;
}

static inline int64_t pace_time(const struct pace *pace)
{
	return pace->now ? pace->now : pace->last_stamp;
}
