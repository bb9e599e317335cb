/*
 * Where runs begin is settled only with hindsight, so each job's numbers are kept in sections, with
 * a new section wherever one may. A run's course is its sections put together.
 */
#pragma once

#include "metrics/course.h"

struct section {
	uint64_t first_mark;
	struct course course;
	size_t bytes; /* 0 until it is closed */
};

struct job_sections {
	struct section **items;
	size_t count, capacity;
};

/* Zeroed, it is empty. */
struct sections {
	struct job_sections *jobs;
	size_t job_capacity;
	size_t closed_bytes, thinning; /* of the sections that later ones have followed */
};

/* Closes a job's open section and opens another, unless that began at this very mark. */
void sections_begin(struct sections *sections, uint32_t job_number, uint64_t mark);

/* The course of a job's open section; NULL if it has none yet. */
static inline struct course *sections_latest(const struct sections *sections, size_t job_number)
{
	if (job_number >= sections->job_capacity || !sections->jobs[job_number].count)
		return NULL;

	const struct job_sections *job = &sections->jobs[job_number];

	return &job->items[job->count - 1]->course;
}

/*
 * The course of a job's sections that begin from one mark up to another. It is lent: one section's
 * own, or else `joined`, which must be empty and which the caller frees.
 */
const struct course *sections_between(const struct sections *sections, uint32_t job, uint64_t from,
                                      uint64_t to, struct course *joined);

/* The same for all the sections of all jobs. */
const struct course *sections_whole(const struct sections *sections, struct course *joined);

void sections_free(struct sections *sections);
