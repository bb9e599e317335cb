#include "metrics/courses.h"

#include <math.h>

#include "base/memory.h"
#include "metrics/columns.h"

/* What a job has counted to, whatever the section; 0 until it has. */
struct job_counts {
	int64_t epoch, step;
	bool has_epochs;
	double first_loss, last_loss;
};

struct stream_numbers {
	struct stream_count count;
	struct wrapped wrapped;
	struct columns *columns;
};

static struct job_counts *job_of(struct courses *courses, const struct arrival *arrival)
{
	RESERVE_CLEARED(courses->jobs, courses->job_capacity, arrival->source->job + 1);
	return &courses->jobs[arrival->source->job];
}

OUT_OF_LINE void courses_begin_section(struct courses *courses, const struct arrival *arrival)
{
	/* So a job that has a section has its counts too. */
	RESERVE_CLEARED(courses->jobs, courses->job_capacity, arrival->source->job + 1);
	sections_begin(&courses->sections, arrival->source->job, arrival->mark);
}

static inline struct course *current(struct courses *courses, const struct arrival *arrival)
{
	struct course *course = sections_latest(&courses->sections, arrival->source->job);

	if (course)
		return course;
	courses_begin_section(courses, arrival);
	return sections_latest(&courses->sections, arrival->source->job);
}

void courses_free(struct courses *courses)
{
	sections_free(&courses->sections);
	free(courses->jobs);
	for (size_t i = 0; i < courses->stream_capacity; i++)
		columns_free(courses->streams[i].columns);
	free(courses->streams);
	bitmap_free(&courses->epoch_marks);
}

/* ---- Time ---- */

void courses_set_time(struct courses *courses, int64_t now)
{
	for (size_t i = 0; i < courses->job_capacity && !courses->now; i++) {
		struct course *course = sections_latest(&courses->sections, i);

		if (course)
			course->pace.steps.older.time = course->pace.epochs.older.time = 0;
	}
	courses->now = now;
}

void courses_take_stamp(struct courses *courses, const struct arrival *arrival)
{
	struct pace *pace = &current(courses, arrival)->pace;
	int64_t stamp = arrival->source->clock.stamp;

	/* A first date after bare times of day moves the scale, which is no time passing. */
	if (arrival->first_date && pace->first_stamp)
		pace->first_stamp += stamp - pace->last_stamp;
	pace_add_stamp(pace, stamp);
}

/* ---- Counts and metrics ---- */

static int64_t whole(double value)
{
	return value >= 0 && value < 1e15 ? (int64_t)value : -1;
}

/* The message's first pair with a role, or NULL. */
static const struct pair *pair_for(const struct arrival *arrival, enum metric_role role)
{
	for (size_t i = 0; i < arrival->message->form.pair_count; i++)
		if (arrival->pairs[i].role == role)
			return &arrival->pairs[i];
	return NULL;
}

/* Ranks report a little apart, so a count has gone back only if it has lost half. */
static bool went_back(const struct pair *count, int64_t last)
{
	return count && whole(count->value) >= 0 && whole(count->value) < last &&
	       whole(count->value) <= (last + 1) / 2;
}

/* Whether the message is of a file of metrics, where each curve has a count of its own. */
static inline bool has_own_counts(const struct arrival *arrival)
{
	const struct form *form = &arrival->message->form;
	unsigned first_value = __builtin_ctzll(~(uint64_t)form->counts);

	return first_value < form->pair_count &&
	       pair_is_quoted(&arrival->pairs[first_value], message_text(arrival->message));
}

bool courses_start_over(struct courses *courses, const struct arrival *arrival, bool after_an_end)
{
	struct job_counts *job = job_of(courses, arrival);
	const struct pair *loss = pair_for(arrival, METRIC_LOSS);
	bool loss_is_back = loss && fabs(loss->value - job->first_loss) <
	                                    fabs(loss->value - job->last_loss) / 2;
	bool over = job->has_epochs ? went_back(pair_for(arrival, METRIC_EPOCH), job->epoch)
	                            : went_back(pair_for(arrival, METRIC_STEP), job->step) &&
	                                      (after_an_end || loss_is_back);

	if (over && has_own_counts(arrival))
		return false;
	if (over) {
		job->has_epochs = false;
		job->first_loss = 0;
	}
	return over;
}

bool courses_are_complete(const struct courses *courses, const struct arrival *arrival)
{
	const struct pace *pace = &sections_latest(&courses->sections, arrival->source->job)->pace;

	if (pace->epochs.total > 0)
		return pace->epochs.value + pace->epochs_from_zero >= pace->epochs.total;
	return pace->has_step_lines && pace->epochs.value < 0 && pace->steps.total > 0 &&
	       pace->steps.value + 1 >= pace->steps.total;
}

static struct stream_numbers *numbers_of(struct courses *courses, const struct stream *stream)
{
	RESERVE_CLEARED(courses->streams, courses->stream_capacity, stream->id + 1U);
	return &courses->streams[stream->id];
}

struct stream_count courses_count_of(const struct courses *courses, const struct stream *stream)
{
	return stream->id < courses->stream_capacity ? courses->streams[stream->id].count
	                                             : (struct stream_count){ 0 };
}

static void count_for_stream(struct courses *courses, const struct arrival *arrival, int64_t step)
{
	struct stream_count *count = &numbers_of(courses, arrival->stream)->count;

	*count = (struct stream_count){ true, step, count->round + (step < count->step) };
}

/* Returns whether it is a step. */
static inline bool take_count(struct courses *courses, struct pace *pace,
                              const struct arrival *arrival, const struct pair *pair, int64_t total)
{
	struct job_counts *job = &courses->jobs[arrival->source->job];
	int64_t value = whole(pair->value);

	if (pair->role == METRIC_STEP && pair->rounded && message_is_bar(arrival->message)) {
		/* tqdm rounds what it is given to three digits, so its own count says more. */
		pace->has_step_lines = false;
		return false;
	}
	/* A step with a fraction is the time that one took. */
	if (value < 0 ||
	    (pair->role == METRIC_STEP && !pair->rounded && (double)value != pair->value))
		return false;
	if (pair->role == METRIC_STEP) {
		pace_add_step(pace, value, total, false, courses->now);
		count_for_stream(courses, arrival, value);
		job->step = value;
		return true;
	}
	if (value != pace->epochs.value) {
		bitmap_put(&courses->epoch_marks, arrival->mark, true);
		/* The last bar of one epoch says nothing of the next. */
		if (total > 0 && pace->steps.value > 0 && !arrival->message->form.has_result)
			pace_add_step(pace, 0, -1, true, courses->now);
	}
	pace_add_epoch(pace, value, total, courses->now);
	job->epoch = value;
	job->has_epochs = true;
	return false;
}

/* Returns whether the message is a bar that gave a step. */
static bool take_bar(struct courses *courses, struct pace *pace, const struct arrival *arrival)
{
	const struct message *message = arrival->message;

	if (!message_is_bar(message) || message->bar.done < 0 || pace->has_step_lines)
		return false;
	count_for_stream(courses, arrival, whole(message->bar.done));
	return !message->form.is_chore && pace_add_bar(pace, whole(message->bar.done),
	                                               whole(message->bar.total), courses->now);
}

static bool has_training_loss(const struct course *course, const struct pair *pairs, size_t count)
{
	for (const struct pair *pair = pairs; pair < pairs + count; pair++) {
		const struct metric *loss = pair->role == METRIC_LOSS
		                                    ? metrics_find(&course->metrics, pair->key)
		                                    : NULL;

		if (loss && !dataset_is_held_out(loss->dataset))
			return true;
	}
	return false;
}

/* Takes a message's pairs, whose names are in `text`, once its counts have been taken. */
static inline void take_values(struct courses *courses, struct course *course,
                               const struct arrival *arrival, struct span text,
                               const struct pair *pairs, size_t count)
{
	const struct message *message = arrival->message;
	struct sighting seen = { text,
		                 arrival->mark,
		                 arrival->stream->rank,
		                 message_is_bar(message),
		                 &course->timeline.now,
		                 message_is_finished_bar(message),
		                 message_is_progress(message) };
	struct pace *pace = &course->pace;

	course_add_values(course, &seen, pairs, count);
	if (pace->bar.total != pace->training_total && has_training_loss(course, pairs, count))
		pace_follow_bar(pace, seen.on_bar, courses->now);
}

static void take_numbers(struct courses *courses, const struct arrival *arrival)
{
	const struct message *message = arrival->message;
	struct course *course = current(courses, arrival);
	struct job_counts *job = &courses->jobs[arrival->source->job];
	bool has_step = false;

	for (unsigned counts = message->form.counts; counts; counts &= counts - 1) {
		const struct pair *pair = &arrival->pairs[__builtin_ctz(counts)];

		has_step |= take_count(courses, &course->pace, arrival, pair,
		                       pair->total ? pair_total(pair, message_text(message)) : -1);
	}
	has_step |= take_bar(courses, &course->pace, arrival);

	const struct pair *loss =
		message->form.has_result && has_step ? pair_for(arrival, METRIC_LOSS) : NULL;

	if (message->form.has_result)
		timeline_advance(&course->timeline, &course->pace, has_step);
	take_values(courses, course, arrival, message_text(message), arrival->pairs,
	            message->form.pair_count);
	if (message_is_progress(message))
		course->last_progress = arrival->mark + 1;
	if (loss) {
		job->first_loss = job->first_loss != 0 ? job->first_loss : loss->value;
		job->last_loss = loss->value;
	}
}

/* Its values lie where its own counts say, and the run has come as far as any curve has. */
static OUT_OF_LINE void take_scalars(struct courses *courses, const struct arrival *arrival)
{
	const struct pair *epoch = pair_for(arrival, METRIC_EPOCH),
			  *step = pair_for(arrival, METRIC_STEP);
	struct course *course = current(courses, arrival);
	struct moment now = { .epoch = epoch ? whole(epoch->value) : -1,
		              .step = step ? whole(step->value) : -1 };

	if (epoch && now.epoch > course->pace.epochs.value)
		take_count(courses, &course->pace, arrival, epoch, -1);
	if (step && now.step > course->pace.steps.value)
		take_count(courses, &course->pace, arrival, step, -1);
	now.position = step || epoch ? GREATER(step ? now.step : now.epoch, 0)
	                             : (int64_t)course->timeline.now.position + 1;
	course->timeline.now = now;
	take_values(courses, course, arrival, message_text(arrival->message), arrival->pairs,
	            arrival->message->form.pair_count);
	course->last_progress = arrival->mark + 1;
}

static void take_row(struct courses *courses, const struct arrival *arrival,
                     const struct row_of_values *row)
{
	struct course *course = current(courses, arrival);
	bool has_step = false;

	for (size_t i = 0; i < row->count; i++)
		if (metric_is_count(row->pairs[i].role))
			has_step |= take_count(courses, &course->pace, arrival, &row->pairs[i],
			                       row->totals[i]);
	has_step |= take_bar(courses, &course->pace, arrival);
	timeline_advance(&course->timeline, &course->pace, has_step);
	take_values(courses, course, arrival, row->names, row->pairs, row->count);
	course->last_progress = arrival->mark + 1;
}

/* Returns whether the message is a row of a table. */
static OUT_OF_LINE bool take_table(struct courses *courses, const struct arrival *arrival)
{
	struct columns **columns = &numbers_of(courses, arrival->stream)->columns;
	struct row_of_values row;
	bool is_row = false;

	courses->table_count -= *columns != NULL;
	if (arrival->message->form.is_heading)
		columns_begin(columns, courses->scanner, arrival->message);
	else if (*columns && (is_row = columns_read(columns, arrival->message, &row)))
		take_row(courses, arrival, &row);
	courses->table_count += *columns != NULL;
	return is_row;
}

void courses_take(struct courses *courses, const struct arrival *arrival)
{
	if ((courses->table_count || arrival->message->form.is_heading) &&
	    take_table(courses, arrival))
		return;
	if (has_own_counts(arrival))
		take_scalars(courses, arrival);
	else if (arrival->message->form.pair_count || message_is_bar(arrival->message))
		take_numbers(courses, arrival);
	if (wrapped_may_be(arrival->message))
		wrapped_take(&numbers_of(courses, arrival->stream)->wrapped,
		             current(courses, arrival), courses->scanner, arrival);
}
