#include "metrics/sections.h"

#include "base/memory.h"

enum {
	/* For all closed sections: past it they are thinned, then joined. */
	CLOSED_BYTES_MAX = 4 << 20,
	THINNING_MAX = 7,
	LATEST_SECTIONS_KEPT = 100,
	THINNING_OF_JOINED = 2,
};

static void close_section(struct sections *sections, struct section *section, size_t thinning)
{
	sections->closed_bytes -= section->bytes;
	section->bytes = sizeof(*section) + metrics_thin(&section->course.metrics, thinning);
	sections->closed_bytes += section->bytes;
}

static void thin_further(struct sections *sections)
{
	sections->thinning++;
	for (size_t job = 0; job < sections->job_capacity; job++)
		for (size_t i = 0; i < sections->jobs[job].count; i++)
			if (sections->jobs[job].items[i]->bytes)
				close_section(sections, sections->jobs[job].items[i],
				              sections->thinning);
}

/* The same section takes in all that follow, so it gets more room than the others. */
static void join_an_older_section(struct sections *sections, struct job_sections *job)
{
	size_t at = job->count - LATEST_SECTIONS_KEPT;
	struct section *section = job->items[at], *before = job->items[at - 1];

	before->course.metrics.thinning = THINNING_OF_JOINED;
	course_append(&before->course, &section->course);
	close_section(sections, before, THINNING_OF_JOINED);
	sections->closed_bytes -= section->bytes;
	course_free(&section->course);
	free(section);
	memmove(job->items + at, job->items + at + 1,
	        (--job->count - at) * sizeof(struct section *));
}

void sections_begin(struct sections *sections, uint32_t job_number, uint64_t mark)
{
	RESERVE_CLEARED(sections->jobs, sections->job_capacity, job_number + 1);

	struct job_sections *job = &sections->jobs[job_number];

	if (job->count && job->items[job->count - 1]->first_mark == mark)
		return;
	if (job->count)
		close_section(sections, job->items[job->count - 1], sections->thinning);
	while (sections->closed_bytes > CLOSED_BYTES_MAX && sections->thinning < THINNING_MAX)
		thin_further(sections);
	if (sections->closed_bytes > CLOSED_BYTES_MAX && job->count > LATEST_SECTIONS_KEPT)
		join_an_older_section(sections, job);

	struct section *section = xcalloc(1, sizeof(*section));

	section->first_mark = mark;
	course_init(&section->course);
	RESERVE(job->items, job->capacity, job->count + 1);
	job->items[job->count++] = section;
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

		if (job->items[middle]->first_mark < mark)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

const struct course *sections_between(const struct sections *sections, uint32_t job, uint64_t from,
                                      uint64_t to, struct course *joined)
{
	const struct course *course = NULL;

	if (job >= sections->job_capacity)
		return joined;

	const struct job_sections *own = &sections->jobs[job];

	for (size_t i = section_from(own, from); i < own->count && own->items[i]->first_mark < to;
	     i++)
		course = with_section(course, own->items[i], joined);
	return course ? course : joined;
}

const struct course *sections_whole(const struct sections *sections, struct course *joined)
{
	const struct course *course = NULL;

	for (size_t job = 0; job < sections->job_capacity; job++)
		for (size_t i = 0; i < sections->jobs[job].count; i++)
			course = with_section(course, sections->jobs[job].items[i], joined);
	return course ? course : joined;
}

void sections_free(struct sections *sections)
{
	for (size_t job = 0; job < sections->job_capacity; job++) {
		for (size_t i = 0; i < sections->jobs[job].count; i++) {
			course_free(&sections->jobs[job].items[i]->course);
			free(sections->jobs[job].items[i]);
		}
		free(sections->jobs[job].items);
	}
	free(sections->jobs);
}
