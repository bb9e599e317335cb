#include "metrics/pace.h"

enum {
	RATE_WINDOW = 20 * 1000,
	RATE_SPAN_MIN = 500,
	STALL_FLOOR = 120 * 1000,
	STALL_FACTOR = 5,
};

void pace_init(struct pace *pace)
{
	struct counter unknown = { .value = -1, .total = -1 };

	*pace = (struct pace){ .steps = unknown, .epochs = unknown, .stall_floor = STALL_FLOOR };
}

void pace_free(struct pace *pace)
{
	bitmap_free(&pace->epoch_marks);
}

/* The rate is measured from `older`, which trails by one to two windows. */
static void advance(struct counter *counter, int64_t value, int64_t total, int64_t time)
{
	struct sample sample = { time, value };

	counter->restarts |= value < counter->value;
	if (value < counter->value || !counter->older.time || time < counter->latest.time ||
	    (total > 0 && total != counter->total))
		counter->older = counter->newer = sample;
	if (time - counter->newer.time > RATE_WINDOW && value > counter->newer.count) {
		counter->older = counter->newer;
		counter->newer = sample;
	}
	if (value != counter->value)
		counter->latest = sample;
	counter->value = value;
	if (total > 0 || value > counter->total)
		counter->total = total > 0 ? total : -1;
}

/* In counts a millisecond, or 0. */
static double rate_of(const struct counter *counter)
{
	int64_t span = counter->latest.time - counter->older.time;
	int64_t gained = counter->latest.count - counter->older.count;

	return counter->older.time && span >= RATE_SPAN_MIN && gained > 0
	               ? (double)gained / (double)span
	               : 0;
}

void pace_add_step(struct pace *pace, int64_t step, int64_t steps, bool from_bar)
{
	if (from_bar && pace->has_step_lines)
		return;
	pace->has_step_lines |= !from_bar && step > 0;
	advance(&pace->steps, step, steps, pace_time(pace));
}

void pace_add_epoch(struct pace *pace, int64_t epoch, int64_t epochs, uint64_t mark)
{
	if (epoch != pace->epochs.value)
		bitmap_put(&pace->epoch_marks, mark, true);
	pace->epochs_from_zero |= epoch == 0;
	advance(&pace->epochs, epoch, epochs, pace_time(pace));
}

void pace_hear(struct pace *pace)
{
	if (pace->last_output)
		pace->longest_silence =
			GREATER(pace->longest_silence, pace->now - pace->last_output);
	pace->last_output = pace->now;
}

static double time_left(const struct pace *pace)
{
	const struct counter *steps = &pace->steps, *epochs = &pace->epochs;
	double step_rate = rate_of(steps), epoch_rate = rate_of(epochs);
	double more_epochs = (double)GREATER(epochs->total - epochs->value, 0);
	bool by_steps = step_rate > 0 && steps->total > 0;

	if (epoch_rate > 0 && epochs->total > 0 && (steps->restarts || !by_steps))
		return GREATER((more_epochs + 1) / epoch_rate -
		                       (double)(pace_time(pace) - epochs->latest.time),
		               more_epochs / epoch_rate);
	if (!by_steps)
		return -1;

	double more_steps = (double)GREATER(steps->total - steps->value, 0);

	if (steps->restarts || !pace->has_step_lines)
		more_steps += more_epochs * (double)steps->total;
	return more_steps / step_rate;
}

void pace_report(const struct pace *pace, bool live, struct progress *progress)
{
	double rate = rate_of(&pace->steps), left = live ? time_left(pace) : -1;
	int64_t until = pace->ended ? pace->ended : pace->now;

	*progress = (struct progress){
		.epoch = pace->epochs.value,
		.epochs = pace->epochs.total,
		.epochs_from_zero = pace->epochs_from_zero,
		.step = pace->steps.value,
		.steps = pace->steps.total,
		.rate = rate > 0 ? rate * 1000 : -1,
		.elapsed = pace->last_stamp > pace->first_stamp
		                   ? pace->last_stamp - pace->first_stamp
		                   : -1,
		.left = left < 1e15 ? (int64_t)left : -1,
		.silence = live && pace->last_output ? pace->now - pace->last_output : -1,
	};
	if (pace->started && until >= pace->started)
		progress->elapsed = until - pace->started;
}

bool pace_stalled(const struct pace *pace)
{
	return pace->stall_floor && pace->last_output &&
	       pace->now - pace->last_output >
	               GREATER(pace->stall_floor, STALL_FACTOR * pace->longest_silence);
}
