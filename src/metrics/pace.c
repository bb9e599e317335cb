#include "metrics/pace.h"

enum {
	RATE_WINDOW = 20 * 1000,
	RATE_SPAN_MIN = 500,
};

void pace_init(struct pace *pace)
{
	struct counter unknown = { .value = -1, .total = -1 };

	*pace = (struct pace){ .steps = unknown, .epochs = unknown };
}

static int64_t time_of(const struct pace *pace, int64_t now)
{
	return now ? now : pace->last_stamp;
}

/* The rate is measured from `older`, which trails by one to two windows. */
static void advance(struct counter *counter, int64_t value, int64_t total, int64_t time)
{
	struct timed_count sample = { time, value };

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

void pace_add_step(struct pace *pace, int64_t step, int64_t steps, bool from_bar, int64_t now)
{
	if (from_bar && pace->has_step_lines)
		return;
	pace->has_step_lines |= !from_bar && step > 0;
	advance(&pace->steps, step, steps, time_of(pace, now));
}

void pace_add_epoch(struct pace *pace, int64_t epoch, int64_t epochs, int64_t now)
{
	pace->epochs_from_zero |= epoch == 0;
	advance(&pace->epochs, epoch, epochs, time_of(pace, now));
}

static bool follows(const struct pace *pace, int64_t total)
{
	return !pace->has_step_lines &&
	       (pace->training_total <= 0 || total == pace->training_total);
}

bool pace_add_bar(struct pace *pace, int64_t done, int64_t total, int64_t now)
{
	pace->bar.done = done;
	pace->bar.total = total;
	if (!follows(pace, total))
		return false;
	pace_add_step(pace, done, total, true, now);
	return true;
}

void pace_follow_bar(struct pace *pace, bool on_bar, int64_t now)
{
	if (pace->bar.total == pace->training_total ||
	    (!on_bar && pace->bar.done >= pace->bar.total))
		return;
	pace->training_total = pace->bar.total;
	pace_add_step(pace, pace->bar.done, pace->bar.total, true, now);
}

void pace_preview(struct pace *pace, const struct message *frame)
{
	if (!message_is_bar(frame) || frame->form.is_chore || frame->bar.total <= 0 ||
	    frame->bar.total > 1e15 || frame->bar.done > 1e15 ||
	    !follows(pace, (int64_t)frame->bar.total))
		return;
	pace->steps.value = (int64_t)frame->bar.done;
	pace->steps.total = (int64_t)frame->bar.total;
}

void pace_append(struct pace *pace, const struct pace *later)
{
	bool trains = later->has_step_lines || (later->training_total > 0 && !pace->has_step_lines);

	if (later->steps.value >= 0 && (trains || follows(pace, later->steps.total)))
		pace->steps = later->steps;
	if (later->epochs.value >= 0)
		pace->epochs = later->epochs;
	pace->has_step_lines |= later->has_step_lines;
	pace->training_total =
		later->training_total > 0 ? later->training_total : pace->training_total;
	pace->epochs_from_zero |= later->epochs_from_zero;
	if (later->first_stamp) {
		pace_add_stamp(pace, later->first_stamp);
		pace_add_stamp(pace, later->last_stamp);
	}
}

static double time_left(const struct pace *pace, int64_t now)
{
	const struct counter *steps = &pace->steps, *epochs = &pace->epochs;
	double step_rate = rate_of(steps), epoch_rate = rate_of(epochs);
	double more_epochs = (double)GREATER(epochs->total - epochs->value, 0);
	bool by_steps = step_rate > 0 && steps->total > 0;

	if (epoch_rate > 0 && epochs->total > 0 && (steps->restarts || !by_steps))
		return GREATER((more_epochs + 1) / epoch_rate -
		                       (double)(time_of(pace, now) - epochs->latest.time),
		               more_epochs / epoch_rate);
	if (!by_steps)
		return -1;

	double more_steps = (double)GREATER(steps->total - steps->value, 0);

	if (steps->restarts || !pace->has_step_lines)
		more_steps += more_epochs * (double)steps->total;
	return more_steps / step_rate;
}

void pace_report(const struct pace *pace, bool live, int64_t now, struct progress *progress)
{
	double rate = rate_of(&pace->steps), left = live ? time_left(pace, now) : -1;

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
		.silence = -1,
	};
}
