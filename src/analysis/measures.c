#include "analysis/measures.h"

#include <math.h>

#include "base/format.h"
#include "base/memory.h"

static int64_t whole(double value)
{
	return value >= 0 && value < 1e15 ? (int64_t)value : -1;
}

static void note_step(struct stream *stream, int64_t step)
{
	stream->round += step < stream->step;
	stream->step = step;
}

static void take_count(struct analysis *analysis, const struct arrival *arrival,
                       const struct pair *pair)
{
	struct span text = message_text(arrival->message);
	int64_t value = whole(pair->value);
	int64_t total = pair->total ? span_number(span_from(text, pair->number + pair->total)) : -1;

	if (value < 0)
		return;
	if (pair->role == METRIC_EPOCH) {
		/* The last bar of one epoch says nothing of the next. */
		if (total > 0 && value != analysis->pace.epochs.value &&
		    analysis->pace.steps.value > 0 && !arrival->message->form.has_result)
			pace_add_step(&analysis->pace, 0, -1, true);
		pace_add_epoch(&analysis->pace, value, total, arrival->mark);
	} else {
		pace_add_step(&analysis->pace, value, total, false);
		note_step(arrival->stream, value);
	}
}

static void raise_not_finite(struct analysis *analysis, const struct sighting *seen,
                             const struct pair *pair)
{
	const struct pace *pace = &analysis->pace;
	struct buffer text = { 0 };

	buffer_printf(&text, "%.*s first became %s", (int)pair->name_len,
	              seen->text.ptr + pair->name, format_value(pair->value).text);
	if (pace->epochs.value >= 0)
		buffer_printf(&text, " in epoch %lld", (long long)pace->epochs.value);
	if (pace->steps.value >= 0)
		buffer_printf(&text, " at step %lld", (long long)pace->steps.value);
	analysis->not_finite = (struct alert){ "nan", buffer_take(&text), { .mark = seen->mark } };
}

/* A loss that was never finite before, and now is, was only a placeholder until the first step. */
static void check_loss(struct analysis *analysis, const struct sighting *seen,
                       const struct pair *pair)
{
	const struct metric *loss = metrics_find(&analysis->metrics, pair->key);

	if (isfinite(pair->value) && analysis->placeholder == pair->key) {
		free(analysis->not_finite.text);
		analysis->not_finite.text = NULL;
		analysis->placeholder = 0;
	} else if (!isfinite(pair->value) && !analysis->not_finite.text) {
		raise_not_finite(analysis, seen, pair);
		analysis->placeholder = loss && isnan(loss->min) ? pair->key : 0;
	}
}

static void note_progress(struct analysis *analysis, const struct arrival *arrival)
{
	const struct message *message = arrival->message;
	struct activity *activity = &arrival->stream->activity;

	analysis->last_progress = arrival->mark + 1;
	arrival->source->progress++;
	activity->progress++;
	if (message->time.milliseconds) {
		activity->stamped++;
		activity->stamp = arrival->source->clock.stamp;
	} else if (message->form.level) {
		activity->logged++;
	}
}

/* Returns whether the message gave a step. */
static bool take_counts(struct analysis *analysis, const struct arrival *arrival,
                        const struct pair *pairs)
{
	const struct message *message = arrival->message;
	bool has_step = false;

	for (unsigned counts = message->form.counts; counts; counts &= counts - 1) {
		const struct pair *pair = &pairs[__builtin_ctz(counts)];

		take_count(analysis, arrival, pair);
		has_step |= pair->role == METRIC_STEP;
	}
	if (!message_is_bar(message) || message->bar.done < 0 || analysis->pace.has_step_lines)
		return has_step;
	pace_add_step(&analysis->pace, whole(message->bar.done), whole(message->bar.total), true);
	note_step(arrival->stream, whole(message->bar.done));
	return true;
}

void measures_take_values(struct analysis *analysis, const struct sighting *seen,
                          const struct pair *pairs, size_t count)
{
	if (metrics_add(&analysis->metrics, pairs, count, seen) && !analysis->placeholder)
		return;
	for (size_t i = 0; i < count; i++)
		if (pairs[i].role == METRIC_LOSS)
			check_loss(analysis, seen, &pairs[i]);
}

void measures_take(struct analysis *analysis, const struct arrival *arrival,
                   const struct pair *pairs)
{
	const struct message *message = arrival->message;
	const struct form *form = &message->form;
	bool has_step = take_counts(analysis, arrival, pairs), progress = message_is_bar(message);
	struct sighting seen = { message_text(message),   arrival->mark,
		                 arrival->stream->rank,   progress,
		                 &analysis->timeline.now, message_is_finished_bar(message) };

	if (form->has_result)
		timeline_advance(&analysis->timeline, &analysis->pace, has_step);
	measures_take_values(analysis, &seen, pairs, form->pair_count);
	progress |= form->counts || form->has_result;
	if (rule_means(message->form.rule, MEANS_SUCCESS)) {
		arrival->stream->activity.successes++;
		analysis->last_success = arrival->mark + 1;
		if (form->rule->as == SUCCESS_EXIT)
			arrival->source->good_exit = arrival->mark;
		progress = true;
	}
	if (progress)
		note_progress(analysis, arrival);
}

void measures_report(const struct analysis *analysis, struct progress *progress)
{
	const struct message *frame = analysis->tail.source ? analysis->tail.batch.messages : NULL;
	struct pace pace = analysis->pace;

	if (frame && message_is_bar(frame) && frame->bar.total > 0 && !pace.has_step_lines) {
		pace.steps.value = whole(frame->bar.done);
		pace.steps.total = whole(frame->bar.total);
	}
	pace_report(&pace, analysis->live, progress);
}
