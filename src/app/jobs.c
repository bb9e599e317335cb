#include "app/jobs.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

#include "app/console.h"
#include "base/clock.h"
#include "base/format.h"
#include "base/io.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "recorder/job.h"
#include "recorder/store.h"
#include "report/redact.h"

#define DAY_MS (24 * 60 * 60 * 1000LL)
#define COMMAND_WIDTH 200

struct listing {
	struct job job;
	enum job_standing standing;
	uint64_t size;
	int64_t last_active;
};

typedef void visit_fn(const struct listing *listing, void *context);

/* Folders that are half made, or of a later format, are passed over. */
static void visit_jobs(visit_fn *visit, void *context)
{
	size_t count;
	int *numbers = store_list(&count);

	for (size_t i = 0; i < count; i++) {
		struct listing listing = { 0 };
		struct problem ignored;
		struct stat status;

		if (job_load(&listing.job, numbers[i], &ignored))
			continue;
		listing.standing = job_standing(&listing.job);
		listing.last_active = job_last_active(&listing.job);
		listing.size = stat(listing.job.log, &status) ? 0 : status.st_size;
		for (int output = 0; output < JOB_OUTPUTS; output++)
			listing.size += job_output_size(&listing.job.outputs[output]);
		visit(&listing, context);
		job_free(&listing.job);
	}
	free(numbers);
}

static struct label outcome_of(const struct listing *listing)
{
	int status = job_exit_status(&listing->job.report);
	struct label label;

	if (listing->standing == JOB_IS_OVER && status > 0)
		snprintf(label.text, sizeof(label.text), "failed (%d)", status);
	else
		snprintf(label.text, sizeof(label.text), "%s",
		         listing->standing == JOB_IS_LOST          ? "lost"
		         : listing->standing != JOB_IS_OVER        ? "running"
		         : status || listing->job.report.lingering ? "ended"
		                                                   : "ok");
	return label;
}

static void add_row(const struct listing *listing, void *context)
{
	const struct job *job = &listing->job;
	struct buffer *out = context;
	char *masked = masked_copy(*job->command ? job->command : "(a pipe)");
	struct span command = span_of(masked);

	if (!out->len)
		buffer_printf(out, "%5s  %-12s  %7s  %10s  %s\n", "JOB", "OUTCOME", "AGE", "LOG",
		              "COMMAND");
	buffer_printf(out, "%5" PRId64 "  %-12s  %7s  %10s  ", job->report.number,
	              outcome_of(listing).text,
	              format_duration(GREATER(clock_now() - job->started, 0)).text,
	              format_bytes(listing->size).text);
	buffer_add_safe(out, utf8_cut(command, COMMAND_WIDTH));
	buffer_puts(out, command.len > COMMAND_WIDTH ? "..." : "");
	if (listing->standing == JOB_IS_ELSEWHERE) {
		buffer_puts(out, "  # on ");
		buffer_add_safe(out, span_of(job->host));
	}
	buffer_putc(out, '\n');
	free(masked);
}

int jobs_list(const struct options *options)
{
	struct buffer out = { 0 };

	if (options_want_output(options))
		return console_complain("--jobs prints only its table; use --attach JOB for more");
	visit_jobs(add_row, &out);
	if (!out.len)
		buffer_puts(&out, "No job has been recorded.\n");
	return console_print(&out);
}

struct pruning {
	int64_t before;
	uint64_t removed, kept;
	int status;
};

/* A child that the job left behind may still be printing. */
static bool is_still_recording(const struct job *job)
{
	int socket = store_connect(job->folder);
	bool answers = socket >= 0;

	io_close(&socket);
	return answers;
}

static void prune_job(const struct listing *listing, void *context)
{
	struct pruning *pruning = context;
	bool finished = listing->standing == JOB_IS_OVER || listing->standing == JOB_IS_LOST;

	if (!finished || listing->last_active > pruning->before ||
	    is_still_recording(&listing->job)) {
		pruning->kept++;
		return;
	}

	int result = store_remove(listing->job.folder);

	if (result)
		pruning->status =
			console_complain("%s: %s", listing->job.folder, strerror(-result));
	else
		pruning->removed++;
}

int jobs_prune(const struct options *options)
{
	int64_t days =
		options->operand_count ? span_number(span_of(options->operands[0])) : PRUNE_DAYS;
	struct pruning pruning = { .before = clock_now() - days * DAY_MS };
	struct buffer out = { 0 };

	visit_jobs(prune_job, &pruning);
	buffer_printf(&out, "Removed %s that finished over %s ago, and kept %s.\n",
	              format_count(pruning.removed, "job").text, format_count(days, "day").text,
	              format_count(pruning.kept, "job").text);

	int status = console_print(&out);

	return pruning.status ? pruning.status : status;
}
