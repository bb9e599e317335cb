#include "app/job_identity.h"

#include "app/options.h"
#include "recorder/store.h"
#include "report/redact.h"

/* The latest job of a name, or with NULL the latest command that runs here. -1 if none. */
static int find_latest(const char *name)
{
	size_t count;
	int *numbers = store_list(&count), found = -1;

	while (count-- && found < 0) {
		struct problem ignored;
		struct job job;

		if (job_load(&job, numbers[count], &ignored))
			continue;
		if (name ? job.name && !strcmp(job.name, name)
		         : *job.command && job_standing(&job) == JOB_IS_LIVE)
			found = numbers[count];
		job_free(&job);
	}
	free(numbers);
	return found;
}

int job_find(const char *word, struct problem *problem)
{
	if (!word)
		return store_latest(problem);
	if (options_is_number(word))
		return (int)span_number(span_of(word));

	int found = find_latest(word);

	return found < 0 ? problem_set(problem, "no job is named '%s'; see tftail --jobs", word)
	                 : found;
}

int job_find_running(struct problem *problem)
{
	int found = find_latest(NULL);

	return found < 0 ? store_latest(problem) : found;
}

static json_t *masked_or_null(const char *text)
{
	char *masked = text && *text ? masked_copy(text) : NULL;
	json_t *value = masked ? json_string(masked) : json_null();

	free(masked);
	return value;
}

json_t *job_identity(const struct job *job)
{
	return json_pack("{so so so so so so}", "number",
	                 job->report.number ? json_integer(job->report.number) : json_null(),
	                 "name", masked_or_null(job->name), "command", masked_or_null(job->command),
	                 "host", masked_or_null(job->host), "directory",
	                 masked_or_null(job->directory), "folder", masked_or_null(job->folder));
}
