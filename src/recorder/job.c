#include "recorder/job.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/io.h"
#include "base/memory.h"
#include "base/paths.h"
#include "base/split.h"
#include "recorder/store.h"

#define FACTS_LIMIT (16 << 20)
#define HEARTBEATS_MISSED 15                       /* which allows for clocks that differ */
#define LONGEST_SILENCE_MS (24 * 60 * 60 * 1000LL) /* of a recorder that has no heartbeat */

const char *disk_trouble_name(int64_t trouble)
{
	return trouble == DISK_FULL ? "full" : trouble == DISK_STALLED ? "stalled" : "failing";
}

static const char *this_host(struct utsname *system)
{
	return uname(system) < 0 ? "" : system->nodename;
}

/* ---- Writing ---- */

static void note_text(struct buffer *out, const char *key, const char *text)
{
	buffer_printf(out, "%s ", key);
	for (; *text; text++) {
		if (*text == '\n' || *text == '\\')
			buffer_putc(out, '\\');
		buffer_putc(out, *text == '\n' ? 'n' : *text);
	}
	buffer_putc(out, '\n');
}

static void note_path(struct buffer *out, const char *key, const char *path)
{
	char *absolute = paths_absolute(path);

	note_text(out, key, absolute);
	free(absolute);
}

void job_note_number(struct buffer *out, const char *key, int64_t number)
{
	buffer_printf(out, "%s %" PRId64 "\n", key, number);
}

void job_note_log(struct buffer *out, const char *log)
{
	note_path(out, "log", log);
}

void job_note_start(struct buffer *out, char *const *command, const char *name, const char *log)
{
	struct utsname system;

	job_note_number(out, "tftail-job", JOB_FORMAT);
	note_text(out, "host", this_host(&system));
	note_path(out, "directory", ".");
	if (name)
		note_text(out, "name", name);
	if (command)
		job_note_number(out, "watched", 1);
	for (; command && *command; command++)
		note_text(out, "argument", *command);
	if (log)
		job_note_log(out, log);
	job_note_number(out, "heartbeat", JOB_HEARTBEAT_MS);
	job_note_number(out, "recorder", getpid());
	job_note_number(out, "started", clock_now());
}

void job_note_outputs(struct buffer *out, const struct job_output outputs[JOB_OUTPUTS])
{
	job_note_number(out, "terminal", 0);
	for (int i = 0; i < JOB_OUTPUTS; i++) {
		char *key = xprintf("file %d %" PRIu64, i + 1, outputs[i].start);

		if (outputs[i].place == OUTPUT_IN_FILE)
			note_text(out, key, outputs[i].path);
		else if (outputs[i].place == OUTPUT_IN_LOG)
			job_note_number(out, "copied", i + 1);
		free(key);
	}
}

void job_note_output_ends(struct buffer *out, const struct job_output outputs[JOB_OUTPUTS])
{
	for (int i = 0; i < JOB_OUTPUTS; i++)
		if (outputs[i].place == OUTPUT_IN_FILE && outputs[i].end != OUTPUT_UNENDED)
			buffer_printf(out, "file-end %d %" PRIu64 " %" PRIu32 "\n", i + 1,
			              outputs[i].end, outputs[i].checksum);
}

void job_note_gap(struct buffer *out, uint64_t offset, uint64_t bytes, uint64_t line,
                  enum disk_trouble reason)
{
	buffer_printf(out, "gap %" PRIu64 " %" PRIu64 " %" PRIu64 " %s\n", offset, bytes, line,
	              disk_trouble_name(reason));
}

/* ---- Reading ---- */

static void read_text(char **out, struct span text)
{
	struct buffer plain = { 0 };

	for (size_t i = 0; i < text.len; i++) {
		bool escaped = text.ptr[i] == '\\' && i + 1 < text.len;

		i += escaped;
		buffer_putc(&plain, escaped && text.ptr[i] == 'n' ? '\n' : text.ptr[i]);
	}
	free(*out);
	*out = buffer_take(&plain);
}

static void add_quoted(struct buffer *command, const char *word)
{
	bool quote = !*word || strpbrk(word, " \t\n\"'\\$`!&|;<>()[]{}*?#~");

	buffer_printf(command, "%s%s", command->len ? " " : "", quote ? "'" : "");
	for (const char *at = word; *at; at++) {
		if (*at == '\'')
			buffer_puts(command, "'\\''");
		else
			buffer_putc(command, *at == '\n' ? ' ' : *at);
	}
	buffer_puts(command, quote ? "'" : "");
}

static char *join_arguments(const struct strings *words, bool is_title)
{
	struct buffer text = { 0 };

	for (size_t i = 0; i < words->count; i++) {
		const char *word = words->items[i];

		add_quoted(&text, is_title && !i && *word == '/' ? paths_base(word) : word);
	}
	return buffer_take(&text);
}

static void read_argument(struct job *job, struct span escaped)
{
	char *word = NULL;

	read_text(&word, escaped);
	strings_add(&job->arguments, word);
}

static void read_log(struct job *job, struct span escaped)
{
	read_text(&job->log, escaped);
	if (!job->named_log)
		job->named_log = xstrdup(job->log);
}

static void read_gap(struct job_report *report, struct span words)
{
	span_take(&words, " ");

	int64_t bytes = span_number(span_take(&words, " "));

	report->gaps++;
	if (bytes > 0 && bytes < INT64_MAX - report->lost)
		report->lost += bytes;
	report->gap_line = span_number(span_take(&words, " "));
	report->gap_reason = DISK_FULL;
	while (report->gap_reason < DISK_FAILED &&
	       !span_is(words, disk_trouble_name(report->gap_reason)))
		report->gap_reason++;
}

static uint64_t take_number(struct span *words)
{
	int64_t number = span_number(span_take(words, " "));

	return GREATER(number, 0);
}

static void read_output(struct job *job, struct span key, struct span words)
{
	struct job_output *output = &job->outputs[take_number(&words) == STDERR_FILENO];

	if (span_is(key, "copied")) {
		output->place = OUTPUT_IN_LOG;
	} else if (span_is(key, "file")) {
		output->place = OUTPUT_IN_FILE;
		output->start = take_number(&words);
		output->end = OUTPUT_UNENDED;
		read_text(&output->path, words);
	} else {
		output->end = take_number(&words);
		output->checksum = (uint32_t)take_number(&words);
	}
}

static void read_fact(struct job *job, struct span key, struct span value)
{
	if (span_is(key, "host"))
		read_text(&job->host, value);
	else if (span_is(key, "directory"))
		read_text(&job->directory, value);
	else if (span_is(key, "log"))
		read_log(job, value);
	else if (span_is(key, "argument"))
		read_argument(job, value);
	else if (span_is(key, "name"))
		read_text(&job->name, value);
	else if (span_is(key, "watched"))
		job->is_watched = true;
	else if (span_is(key, "recorder"))
		job->recorder = (int)span_number(value);
	else if (span_is(key, "started"))
		job->started = span_number(value);
	else if (span_is(key, "pid"))
		job->report.pid = span_number(value);
	else if (span_is(key, "terminal"))
		job->has_terminal = span_number(value) > 0;
	else if (span_is(key, "heartbeat"))
		job->has_heartbeat = true;
	else if (span_is_among(key, " copied file file-end "))
		read_output(job, key, value);
	else if (span_is(key, "gap"))
		read_gap(&job->report, value);
	else if (span_is(key, "rescued"))
		job->report.rescued = span_number(value);
	else if (span_is(key, "lingering"))
		job->report.lingering = span_number(value) > 0;
	else if (span_is(key, "exit"))
		job->report.code = span_number(value);
	else if (span_is(key, "signal"))
		job->report.signal = span_number(value);
	else if (span_is(key, "ended"))
		job->report.ended = span_number(value);
}

static int read_facts(struct job *job, struct span text, struct problem *problem)
{
	struct span first = span_take(&text, "\n");

	if (!span_is(span_take(&first, " "), "tftail-job") || span_number(first) != JOB_FORMAT)
		return problem_set(problem, "%s is not in a format that this tftail knows",
		                   job->folder);
	/* A line with no newline is still being written. */
	while (memchr(text.ptr, '\n', text.len)) {
		struct span line = span_take(&text, "\n"), key = span_take(&line, " ");

		read_fact(job, key, line);
	}
	job->command = join_arguments(&job->arguments, false);
	job->title = join_arguments(&job->arguments, true);
	if (job->has_terminal)
		job->outputs[0].place = OUTPUT_IN_LOG;
	job->has_terminal &= *job->command != 0;
	return 0;
}

int job_load_folder(struct job *job, const char *folder, int number, struct problem *problem)
{
	*job = (struct job){ .folder = xstrdup(folder),
		             .has_terminal = true,
		             .log = paths_join(folder, JOB_LOG),
		             .host = xstrdup(""),
		             .directory = xstrdup(""),
		             .report = JOB_REPORT_EMPTY };
	job->report.number = number;

	struct buffer text = { 0 };
	char *path = paths_join(folder, JOB_FACTS);
	int result = buffer_add_file(&text, path, FACTS_LIMIT);

	if (result == -ENOENT)
		result = problem_set(problem, "there is no job %d; see tftail --jobs", number);
	else if (result)
		result = problem_set(problem, "%s: %s", path, strerror(-result));
	else
		result = read_facts(job, buffer_span(&text), problem);
	if (result)
		job_free(job);
	buffer_free(&text);
	free(path);
	return result;
}

int job_load(struct job *job, int number, struct problem *problem)
{
	char *folder = store_folder(number, problem);
	int result = folder ? job_load_folder(job, folder, number, problem) : -1;

	free(folder);
	return result;
}

void job_free(struct job *job)
{
	for (int i = 0; i < JOB_OUTPUTS; i++)
		free(job->outputs[i].path);
	free(job->folder);
	free(job->log);
	free(job->named_log);
	free(job->host);
	free(job->directory);
	free(job->command);
	free(job->title);
	free(job->name);
	strings_free(&job->arguments);
}

void job_refresh(struct job *job)
{
	struct problem ignored;
	struct job fresh;

	if (job_load_folder(&fresh, job->folder, (int)job->report.number, &ignored))
		return;
	job_free(job);
	*job = fresh;
}

static int64_t modified(const char *path)
{
	struct stat status;

	return stat(path, &status) ? 0 : clock_milliseconds(status.st_mtim);
}

int64_t job_last_active(const struct job *job)
{
	char *facts = paths_join(job->folder, JOB_FACTS);
	int64_t alive =
		job->report.ended && !job->report.lingering ? job->report.ended : modified(facts);
	int64_t wrote = modified(job->log);

	free(facts);
	return GREATER(alive, wrote);
}

static bool has_fallen_silent(const struct job *job)
{
	return clock_now() - job_last_active(job) >
	       (job->has_heartbeat ? (int64_t)HEARTBEATS_MISSED * JOB_HEARTBEAT_MS
	                           : LONGEST_SILENCE_MS);
}

bool job_is_here(const struct job *job)
{
	struct utsname system;

	return !strcmp(job->host, this_host(&system));
}

bool job_recorder_lives(const struct job *job)
{
	int fd = store_connect(job->folder);
	bool answers = fd >= 0 || fd == -EAGAIN;

	/* Some file systems cannot hold a socket. */
	if (fd == -ENOENT)
		return job->recorder > 0 && !kill(job->recorder, 0);
	io_close(&fd);
	return answers;
}

enum job_standing job_standing(struct job *job)
{
	bool is_here = job_is_here(job);

	if (job->report.ended && !job->report.lingering)
		return JOB_IS_OVER;
	if (is_here ? job_recorder_lives(job) : !has_fallen_silent(job))
		return is_here ? JOB_IS_LIVE : JOB_IS_ELSEWHERE;
	/* It may have ended since the file was read. */
	job_refresh(job);
	return job->report.ended ? JOB_IS_OVER : JOB_IS_LOST;
}

int job_exit_status(const struct job_report *report)
{
	return (int)(report->signal > 0 ? 128 + report->signal % 128 : report->code);
}
