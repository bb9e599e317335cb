/* Reads counts and metrics from messages into the sections of their jobs. */
#pragma once

#include "base/bitmap.h"
#include "metrics/sections.h"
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

	struct sections sections;
	struct job_counts *jobs;
	size_t job_capacity;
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

void courses_free(struct courses *courses);
