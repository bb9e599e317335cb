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
	struct {
		int64_t done, total;
	} bar;                  /* the latest */
	int64_t training_total; /* of the bar that a training loss came with; 0 until one has */
	bool epochs_from_zero;
	int64_t first_stamp, last_stamp; /* 0 if there are none */
};

void pace_init(struct pace *pace);

/* A total of 0 or less is unknown. `now` is by the wall clock, or 0 to go by the stamps. */
void pace_add_step(struct pace *pace, int64_t step, int64_t steps, bool from_bar, int64_t now);
void pace_add_epoch(struct pace *pace, int64_t epoch, int64_t epochs, int64_t now);

/* Takes a frame of a bar. Returns false if it counts other work, such as evaluation, beside
 * training. */
bool pace_add_bar(struct pace *pace, int64_t done, int64_t total, int64_t now);

/* A training loss has come, `on_bar` or after it, so that the latest bar is the one to follow. */
void pace_follow_bar(struct pace *pace, bool on_bar, int64_t now);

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
