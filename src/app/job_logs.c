#include "app/job_logs.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/console.h"
#include "base/format.h"
#include "base/io.h"
#include "base/memory.h"
#include "base/paths.h"

struct opening {
	struct session *session;
	const struct job *job;
	bool is_ours;
	const char *name;
	struct problem *problem;
};

static int open_recorded(struct job_logs *logs, const struct opening *how)
{
	const char *path = how->job->log;
	bool is_pipe = !*how->job->command;
	/* The recorder writes to one file: another of that name is not this job's output. */
	unsigned flags = LOG_ONE_FILE | (is_pipe ? 0 : LOG_PLAIN);

	/* A job may begin by clearing the folder that holds its log, which is then moved. */
	if (how->is_ours && !is_pipe)
		flags |= LOG_MAY_WAIT;
	if (!logs->recorded)
		logs->recorded = session_add_log(how->session, path, how->name ? how->name : path,
		                                 flags, 0, how->problem);
	return logs->recorded ? 0 : -1;
}

/* Our own job's file is read through its descriptor, as it may have no name. */
static int open_file(struct job_logs *logs, const struct opening *how, int index)
{
	const struct job_output *output = &how->job->outputs[index];
	const char *path = !how->is_ours ? output->path : index ? "/dev/fd/2" : "/dev/fd/1";

	if (!how->is_ours && !job_output_is_intact(output)) {
		buffer_puts(&logs->missing, "The job wrote to ");
		buffer_add_safe(&logs->missing, span_of(output->path));
		buffer_puts(&logs->missing, ", which has since been removed or overwritten. ");
		return 0;
	}
	logs->files[index] = session_add_log(how->session, path, output->path,
	                                     LOG_ONE_FILE | LOG_PLAIN, 0, how->problem);
	if (!logs->files[index])
		return -1;
	log_set_range(logs->files[index], output->start, output->end);
	return 0;
}

int job_logs_open(struct job_logs *logs, struct session *session, const struct job *job,
                  bool is_ours, const char *name, struct problem *problem)
{
	struct opening how = { session, job, is_ours, name, problem };
	const char *last = job->log;

	logs->recorded_at = xstrdup(job->log);
	for (int i = 0; i < JOB_OUTPUTS; i++) {
		enum output_place place = job->outputs[i].place;

		if (place == OUTPUT_NOWHERE)
			continue;
		last = place == OUTPUT_IN_LOG ? job->log : job->outputs[i].path;
		if (!is_ours && console_writes_to(last))
			return problem_set(problem, "%s is also the output", last);
		if (place == OUTPUT_IN_LOG ? open_recorded(logs, &how) : open_file(logs, &how, i))
			return -1;
	}
	/* A makeshift folder is gone by the time that anyone reads of it. */
	if (job->report.number || !span_starts_with(span_of(last), job->folder))
		logs->path = safe_copy(last);
	return logs->files[0] || logs->files[1] ? 0 : open_recorded(logs, &how);
}

void job_logs_free(struct job_logs *logs)
{
	buffer_free(&logs->missing);
	free(logs->recorded_at);
	free(logs->path);
}

void job_logs_follow(struct job_logs *logs, const struct job *job)
{
	if (!logs->recorded || !strcmp(logs->recorded_at, job->log))
		return;
	xreplace(&logs->recorded_at, span_of(job->log));
	free(logs->path);
	logs->path = safe_copy(job->log);
	log_relocate(logs->recorded, job->log);
}

static bool is_empty(const struct job *job, const struct job_output *output)
{
	struct stat status;

	if (output->place == OUTPUT_IN_FILE)
		return output->end == output->start;
	return output->place == OUTPUT_IN_LOG && !stat(job->log, &status) && !status.st_size;
}

void job_logs_end(struct job_logs *logs, const struct job *job)
{
	const struct job_output *out = &job->outputs[0], *errors = &job->outputs[1];

	/* The user is told of standard error's log, unless only the other has anything to read. */
	if (logs->files[0] && is_empty(job, errors) && !is_empty(job, out)) {
		free(logs->path);
		logs->path = safe_copy(out->path);
	}
	for (int i = 0; i < JOB_OUTPUTS; i++)
		if (logs->files[i])
			log_set_range(logs->files[i], job->outputs[i].start, job->outputs[i].end);
	if (job->report.rescued > 0 && logs->recorded) {
		char *path = paths_join(job->folder, JOB_RESERVE);

		log_continue(logs->recorded, path);
		free(path);
	}
}

void job_logs_describe_gap(const struct job_logs *logs, const struct job *job, struct buffer *out)
{
	const struct job_report *report = &job->report;

	buffer_add(out, buffer_span(&logs->missing));
	if (report->lost && !report->gaps)
		buffer_printf(out, "The last %s of output were not recorded. ",
		              format_bytes(report->lost).text);
	if (report->trouble)
		buffer_printf(out,
		              "The log's disk is %s%s. The job runs on, and its latest output is "
		              "held in memory. ",
		              disk_trouble_name(report->trouble),
		              report->trouble == DISK_FULL ? ", or nearly" : "");
	if (report->gaps)
		buffer_printf(out,
		              "%s of output could not be recorded as the disk was %s: %s, %s"
		              "after line %" PRId64 ". ",
		              format_bytes(report->lost).text,
		              disk_trouble_name(report->gap_reason),
		              format_count(report->gaps, "gap").text,
		              report->gaps > 1 ? "the last " : "", report->gap_line);
	if (report->rescued > 0)
		buffer_printf(out, "The last %s did not fit in the log, and are in %s/%s. ",
		              format_bytes(report->rescued).text, job->folder, JOB_RESERVE);
	out->len -= out->len > 0;
}

/* Returns the offset that it reached. */
static uint64_t echo_file(const char *path, uint64_t offset)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	char bytes[16 << 10];

	for (struct span some; (some = io_sample(fd, bytes, sizeof(bytes), offset)).len;
	     offset += some.len)
		io_write(STDOUT_FILENO, some);
	io_close(&fd);
	return offset;
}

void job_logs_echo(struct job_logs *logs, const struct job *job, bool is_last)
{
	logs->echoed = echo_file(job->log, logs->echoed);
	if (is_last && job->report.rescued > 0) {
		char *path = paths_join(job->folder, JOB_RESERVE);

		echo_file(path, 0);
		free(path);
	}
}
