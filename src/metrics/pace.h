/* Follows steps and epochs, by the wall clock when live and else by the log's stamps. */
#pragma once

#include "metrics/progress.h"
#include "scan/message.h"

/* A count at a time. */
struct timed_count {
	int64_t time, count;
};

struct counter {
	int64_t value, total; /* -1 if unknown */
	struct timed_count older, newer, latest;
	bool restarts; /* it has gone back, as steps within epochs do */
};

struct pace {
	struct counter steps, epochs;
	bool has_step_lines; /* which say more than bars, some of which are of other work */
	bool epochs_from_zero;
	int64_t first_stamp, last_stamp; /* 0 if there are none */
};

void pace_init(struct pace *pace);

/* A total of 0 or less is unknown. `now` is by the wall clock, or 0 to go by the stamps. */
void pace_add_step(struct pace *pace, int64_t step, int64_t steps, bool from_bar, int64_t now);
void pace_add_epoch(struct pace *pace, int64_t epoch, int64_t epochs, int64_t now);

/* Shows the step of a message that has not been taken, if it is a bar. */
void pace_preview(struct pace *pace, const struct message *frame);

/* Takes over whatever a later part of the same run knows. */
void pace_append(struct pace *pace, const struct pace *later);

/* Leaves `silence` unknown. */
void pace_report(const struct pace *pace, bool live, int64_t now, struct progress *progress);

static inline void pace_add_stamp(struct pace *pace, int64_t stamp)
{
	if (!pace->first_stamp)
		pace->first_stamp = stamp;
	pace->last_stamp = stamp;
}
