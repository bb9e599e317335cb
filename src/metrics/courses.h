/*
 * A log's numbers. Where runs begin is settled only with hindsight, so each job's are kept in
 * sections, with a new section wherever one may. A run's course is its sections put together.
 */
#pragma once

#include "base/bitmap.h"
#include "metrics/wrapped.h"

/* How far a stream has counted. */
struct stream_count {
	bool known;
	int64_t step;
	int64_t round; /* how often its steps have begun again */
};

/* The caller zeroes it and sets the first member. */
struct courses {
	struct scanner *scanner;

	struct job_sections *jobs;
	size_t job_capacity;
	size_t closed_bytes, thinning; /* of the sections that later ones have followed */
	struct stream_numbers *streams;
	size_t stream_capacity;
	size_t table_count; /* how many streams are in a table */
	struct bitmap epoch_marks;
	int64_t now; /* by the wall clock, or 0 to go by the log's stamps */
};

/* Begins a section at a message that has yet to be taken. */
void courses_begin_section(struct courses *courses, const struct arrival *arrival);

/* From now on, rates go by the wall clock. */
void courses_set_time(struct courses *courses, int64_t now);

/* Takes the time of any message that has one. */
void courses_take_stamp(struct courses *courses, const struct arrival *arrival);

/* Takes the counts and metrics of a message that is no part of an error. */
void courses_take(struct courses *courses, const struct arrival *arrival);

/*
 * Whether a message that has yet to be taken counts from the start again, as a new run's would and
 * the next epoch's would not. Steps alone show that only `after_an_end`, or if the loss is back up.
 */
bool courses_start_over(struct courses *courses, const struct arrival *arrival, bool after_an_end);

/* Whether a message that has been taken is the last that its count announced, as is epoch 9/9. */
bool courses_are_complete(const struct courses *courses, const struct arrival *arrival);

struct stream_count courses_count_of(const struct courses *courses, const struct stream *stream);

/*
 * The course of a job's sections that begin from one mark up to another. It is lent: one section's
 * own, or else `joined`, which must be empty and which the caller frees.
 */
const struct course *courses_between(const struct courses *courses, uint32_t job, uint64_t from,
                                     uint64_t to, struct course *joined);

/* The same for all the sections of all jobs. */
const struct course *courses_whole(const struct courses *courses, struct course *joined);

void courses_free(struct courses *courses);
