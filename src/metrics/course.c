#include "metrics/course.h"

#include <math.h>

#include "base/buffer.h"
#include "base/format.h"
#include "base/memory.h"

/* A loss has diverged at FAR times its first value for SOME readings, or at once at VERY_FAR. */
enum {
	FAR = 20,
	SOME = 3,
	VERY_FAR = 10000,
	LARGE = 10, /* losses that start near zero, as in reinforcement learning, grow by nature */
};

void course_init(struct course *course)
{
	*course = (struct course){ 0 };
	pace_init(&course->pace);
	timeline_init(&course->timeline);
}

void course_free(struct course *course)
{
	metrics_free(&course->metrics);
	free(course->not_finite.text);
}

static void add_moment(struct buffer *text, int64_t epoch, int64_t step)
{
	if (epoch >= 0)
		buffer_printf(text, " in epoch %lld", (long long)epoch);
	if (step >= 0)
		buffer_printf(text, " at step %lld", (long long)step);
}

/* A loss that was never finite before, and now is, was only a placeholder until the first step. */
static void check_loss(struct course *course, const struct sighting *seen, const struct pair *pair)
{
	if (isfinite(pair->value) && course->placeholder == pair->key) {
		free(course->not_finite.text);
		course->not_finite.text = NULL;
		course->placeholder = 0;
	} else if (!isfinite(pair->value) && !course->not_finite.text) {
		const struct metric *loss = metrics_find(&course->metrics, pair->key);
		struct buffer text = { 0 };

		buffer_printf(&text, "%.*s first became %s", (int)pair->name_len,
		              seen->text.ptr + pair->name, format_value(pair->value).text);
		add_moment(&text, course->pace.epochs.value, course->pace.steps.value);
		course->not_finite = (struct symptom){ buffer_take(&text), seen->mark };
		course->placeholder = loss && isnan(loss->min) ? pair->key : 0;
	}
}

void course_add_values(struct course *course, const struct sighting *seen, const struct pair *pairs,
                       size_t count)
{
	if (metrics_add(&course->metrics, pairs, count, seen) && !course->placeholder)
		return;
	for (size_t i = 0; i < count; i++)
		if (pairs[i].role == METRIC_LOSS)
			check_loss(course, seen, &pairs[i]);
}

void course_append(struct course *course, const struct course *later)
{
	metrics_append(&course->metrics, &later->metrics, course->timeline.now.position);
	timeline_append(&course->timeline, &later->timeline);
	pace_append(&course->pace, &later->pace);
	course->last_progress = GREATER(course->last_progress, later->last_progress);
	if (!course->not_finite.text && later->not_finite.text)
		course->not_finite =
			(struct symptom){ xstrdup(later->not_finite.text), later->not_finite.mark };
}

void course_add_beside(struct course *course, const struct course *beside, uint64_t mark)
{
	metrics_add_beside(&course->metrics, &beside->metrics, mark);
	if (course->pace.steps.value >= 0 || course->pace.epochs.value >= 0)
		return;
	course->pace.steps = beside->pace.steps;
	course->pace.epochs = beside->pace.epochs;
	course->pace.epochs_from_zero = beside->pace.epochs_from_zero;
	course->pace.has_step_lines = beside->pace.has_step_lines;
}

/* Whether the count began again about a bucket, as when a later stage of a job trains with another
 * loss. */
static bool begins_stage(const struct metric *loss, size_t at)
{
	for (size_t i = GREATER(at, 1); i <= at + 1 && i < loss->bucket_count; i++) {
		struct moment earlier = loss->buckets[i - 1].start, later = loss->buckets[i].start;

		if (later.epoch < earlier.epoch)
			return true;
	}
	return false;
}

/* The bucket from which a loss has stayed far above its first value, or NULL. */
static const struct bucket *explosion_of(const struct metric *loss, bool is_main)
{
	/* One term of a loss, such as an entropy or a penalty, may well grow as the whole falls. */
	double limit = fmax((is_main ? FAR : VERY_FAR) * loss->first, LARGE);
	size_t from = loss->bucket_count;
	uint64_t readings = 0;

	if (loss->role != METRIC_LOSS || !(loss->min >= 0) || !isfinite(loss->last) ||
	    loss->last < limit || !from)
		return NULL;
	while (from && loss->buckets[from - 1].min >= limit)
		readings += loss->buckets[--from].finite;
	if (readings < SOME && loss->last < VERY_FAR * loss->first)
		return NULL;
	from -= from && loss->buckets[from - 1].max >= limit;
	return from < loss->bucket_count && !begins_stage(loss, from) ? &loss->buckets[from] : NULL;
}

struct symptom course_divergence(const struct course *course)
{
	const struct metric *trained = metrics_main_loss(&course->metrics, false),
			    *held_out = metrics_main_loss(&course->metrics, true);

	for (size_t i = 0; i < course->metrics.count; i++) {
		const struct metric *loss = &course->metrics.items[i];
		const struct bucket *explosion =
			explosion_of(loss, loss == trained || loss == held_out);
		struct buffer text = { 0 };

		if (!explosion)
			continue;
		buffer_printf(&text, "%s exploded", loss->name);
		add_moment(&text, explosion->start.epoch, explosion->start.step);
		buffer_printf(&text, ": it began at %s and is now %s",
		              format_value(loss->first).text, format_value(loss->last).text);
		return (struct symptom){ buffer_take(&text), explosion->max_mark };
	}
	return (struct symptom){ 0 };
}
