#include "metrics/courses.h"

#include <math.h>

#include "base/memory.h"
#include "metrics/columns.h"

enum {
	CLOSED_BYTES_MAX =
		4 << 20, /* for all closed sections: past it they are thinned, then joined */
	THINNING_MAX = 7,
	LATEST_SECTIONS_KEPT = 100,
	THINNING_OF_JOINED = 2,
};

struct section {
	uint64_t first_mark;
	struct course course;
	size_t bytes; /* 0 until it is closed */
};

struct job_sections {
	struct section **sections;
	size_t count, capacity;
	/* What the job has counted to, whatever the section; 0 until it has. */
	int64_t epoch, step;
	bool has_epochs;
	double first_loss, last_loss;
};

struct stream_numbers {
	struct stream_count count;
	struct wrapped wrapped;
	struct columns *columns;
};

/* ---- Sections ---- */

static struct job_sections *job_of(struct courses *courses, const struct arrival *arrival)
{
	RESERVE_CLEARED(courses->jobs, courses->job_capacity, arrival->source->job + 1);
	return &courses->jobs[arrival->source->job];
}

static void close_section(struct courses *courses, struct section *section, size_t thinning)
{
	courses->closed_bytes -= section->bytes;
	section->bytes = sizeof(*section) + metrics_thin(&section->course.metrics, thinning);
	courses->closed_bytes += section->bytes;
}

static void thin_further(struct courses *courses)
{
	courses->thinning++;
	for (size_t job = 0; job < courses->job_capacity; job++)
		for (size_t i = 0; i < courses->jobs[job].count; i++)
			if (courses->jobs[job].sections[i]->bytes)
				close_section(courses, courses->jobs[job].sections[i],
				              courses->thinning);
}

/* The same section takes in all that follow, so it gets more room than the others. */
static void join_an_older_section(struct courses *courses, struct job_sections *job)
{
	size_t at = job->count - LATEST_SECTIONS_KEPT;
	struct section *section = job->sections[at], *before = job->sections[at - 1];

	before->course.metrics.thinning = THINNING_OF_JOINED;
	course_append(&before->course, &section->course);
	close_section(courses, before, THINNING_OF_JOINED);
	courses->closed_bytes -= section->bytes;
	course_free(&section->course);
	free(section);
	memmove(job->sections + at, job->sections + at + 1,
	        (--job->count - at) * sizeof(struct section *));
}

void courses_begin_section(struct courses *courses, const struct arrival *arrival)
{
	struct job_sections *job = job_of(courses, arrival);

	if (job->count && job->sections[job->count - 1]->first_mark == arrival->mark)
		return;
	if (job->count)
		close_section(courses, job->sections[job->count - 1], courses->thinning);
	while (courses->closed_bytes > CLOSED_BYTES_MAX && courses->thinning < THINNING_MAX)
		thin_further(courses);
	if (courses->closed_bytes > CLOSED_BYTES_MAX && job->count > LATEST_SECTIONS_KEPT)
		join_an_older_section(courses, job);

	struct section *section = xcalloc(1, sizeof(*section));

	section->first_mark = arrival->mark;
	course_init(&section->course);
	RESERVE(job->sections, job->capacity, job->count + 1);
	job->sections[job->count++] = section;
}

static struct course *current(struct courses *courses, const struct arrival *arrival)
{
	struct job_sections *job = job_of(courses, arrival);

	if (!job->count)
		courses_begin_section(courses, arrival);
	return &job->sections[job->count - 1]->course;
}

static const struct course *with_section(const struct course *so_far, const struct section *section,
                                         struct course *joined)
{
	if (!so_far)
		return &section->course;
	if (so_far != joined)
		course_append(joined, so_far);
	course_append(joined, &section->course);
	return joined;
}

/* The first of a job's sections that begins at a mark or later. */
static size_t section_from(const struct job_sections *job, uint64_t mark)
{
	size_t low = 0;

	for (size_t high = job->count; low < high;) {
		size_t middle = low + (high - low) / 2;

		if (job->sections[middle]->first_mark < mark)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

const struct course *courses_between(const struct courses *courses, uint32_t job, uint64_t from,
                                     uint64_t to, struct course *joined)
{
	const struct course *course = NULL;

	if (job >= courses->job_capacity)
		return joined;

	const struct job_sections *own = &courses->jobs[job];

	for (size_t i = section_from(own, from);
	     i < own->count && own->sections[i]->first_mark < to; i++)
		course = with_section(course, own->sections[i], joined);
	return course ? course : joined;
}

const struct course *courses_whole(const struct courses *courses, struct course *joined)
{
	const struct course *course = NULL;

	for (size_t job = 0; job < courses->job_capacity; job++)
		for (size_t i = 0; i < courses->jobs[job].count; i++)
			course = with_section(course, courses->jobs[job].sections[i], joined);
	return course ? course : joined;
}

void courses_free(struct courses *courses)
{
	for (size_t job = 0; job < courses->job_capacity; job++) {
		for (size_t i = 0; i < courses->jobs[job].count; i++) {
			course_free(&courses->jobs[job].sections[i]->course);
			free(courses->jobs[job].sections[i]);
		}
		free(courses->jobs[job].sections);
	}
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
		const struct job_sections *job = &courses->jobs[i];
		struct pace *pace = job->count ? &job->sections[job->count - 1]->course.pace : NULL;

		if (pace)
			pace->steps.older.time = pace->epochs.older.time = 0;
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
static bool has_own_counts(const struct arrival *arrival)
{
	const struct form *form = &arrival->message->form;
	unsigned first_value = __builtin_ctzll(~(uint64_t)form->counts);

	return first_value < form->pair_count &&
	       pair_is_quoted(&arrival->pairs[first_value], message_text(arrival->message));
}

bool courses_start_over(struct courses *courses, const struct arrival *arrival, bool after_an_end)
{
	struct job_sections *job = job_of(courses, arrival);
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
	const struct job_sections *job = &courses->jobs[arrival->source->job];
	const struct pace *pace = &job->sections[job->count - 1]->course.pace;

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
	struct job_sections *job = &courses->jobs[arrival->source->job];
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
	struct job_sections *job = &courses->jobs[arrival->source->job];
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
static void take_scalars(struct courses *courses, const struct arrival *arrival)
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
static bool take_table(struct courses *courses, const struct arrival *arrival)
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
