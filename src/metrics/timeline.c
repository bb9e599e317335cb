#include "metrics/timeline.h"

#include "metrics/pace.h"

void timeline_init(struct timeline *timeline)
{
	*timeline = (struct timeline){ .now = { .epoch = -1, .step = -1 }, .stride = 1 };
}

/* A small step back is only a rank that is late to report. */
static int64_t steps_taken(const struct timeline *timeline, int64_t step, bool new_epoch)
{
	int64_t last = timeline->now.step;

	if (step > last)
		return step - GREATER(last, 0);
	if (step == last)
		return new_epoch ? timeline->stride : 0;
	return new_epoch || step <= last / 2 ? GREATER(step, 1) : 0;
}

void timeline_advance(struct timeline *timeline, const struct pace *pace, bool has_step)
{
	const struct counter *steps = &pace->steps;
	struct moment *now = &timeline->now;
	bool new_epoch = pace->epochs.value != now->epoch;

	now->epoch = pace->epochs.value;
	if (steps->value < 0 || !(has_step || now->step < 0 || steps->total == timeline->steps)) {
		now->position += new_epoch && now->step < 0;
		return;
	}

	int64_t taken = steps_taken(timeline, steps->value, new_epoch);

	if (taken || now->step < 0)
		now->step = steps->value;
	now->position += taken;
	timeline->stride = taken ? taken : timeline->stride;
	timeline->steps = steps->total;
}

void timeline_append(struct timeline *timeline, const struct timeline *later)
{
	uint64_t position = timeline->now.position + later->now.position;

	*timeline = *later;
	timeline->now.position = position;
}
