/*
 * Puts all metrics on one axis: steps taken since the run began. The log's own steps will not do,
 * as they start again with each epoch, and evaluation and data loading count theirs in between.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct pace;

struct moment {
	uint64_t position;   /* never decreases; values that no step tells apart share one */
	int64_t epoch, step; /* as the log gave them; -1 if it did not */
};

struct timeline {
	struct moment now;
	int64_t steps;  /* the total of the count that is followed */
	int64_t stride; /* the last move along it */
};

void timeline_init(struct timeline *timeline);

/* Moves on to a message with metrics. `has_step` says that the latest step is its own. */
void timeline_advance(struct timeline *timeline, const struct pace *pace, bool has_step);

/* Moves on by all of a later timeline. */
void timeline_append(struct timeline *timeline, const struct timeline *later);
