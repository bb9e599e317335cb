#include "app/jobs.h"

#include <inttypes.h>

#include "app/console.h"
#include "app/job_feed.h"
#include "app/job_identity.h"
#include "app/job_list.h"
#include "base/clock.h"
#include "base/format.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "recorder/store.h"
#include "report/redact.h"

#define PRUNE_DAYS 7
#define DAY_MS (24 * 60 * 60 * 1000LL)
#define COMMAND_WIDTH 200
#define STATE_WIDTH 12 /* at least */

/* ---- The table ---- */

static void add_row(const struct job_entry *entry, int state_width, struct buffer *out)
{
	const struct job *job = &entry->job;
	char *state = job_entry_state(entry), *name = job->name ? masked_copy(job->name) : NULL;
	struct span title = span_of(entry->title);

	buffer_printf(out, "%5" PRId64 "  %-*s  %7s  %10s  %s%s", job->report.number, state_width,
	              state, format_duration(GREATER(clock_now() - job->started, 0)).text,
	              format_bytes(entry->size).text, name ? name : "", name ? ": " : "");
	buffer_add(out, utf8_cut(title, COMMAND_WIDTH));
	buffer_puts(out, title.len > COMMAND_WIDTH ? "..." : "");
	if (entry->standing == JOB_IS_ELSEWHERE) {
		buffer_puts(out, "  # on ");
		buffer_add_safe(out, span_of(job->host));
	}
	buffer_putc(out, '\n');
	free(name);
	free(state);
}

int jobs_list(const struct options *options)
{
	struct job_list list = { 0 };
	struct buffer out = { 0 };
	int state_width = STATE_WIDTH;

	if (options_want_output(options))
		return console_complain("--jobs takes only --json; use --attach JOB for more");
	job_list_load(&list, options);
	for (size_t i = 0; i < list.count; i++) {
		char *state = job_entry_state(&list.entries[i]);

		state_width = GREATER(state_width, (int)strlen(state));
		free(state);
	}
	if (list.count)
		buffer_printf(&out, "%5s  %-*s  %7s  %10s  %s\n", "JOB", state_width, "OUTCOME",
		              "AGE", "LOG", "COMMAND");
	else
		buffer_puts(&out, "No job has been recorded.\n");
	for (size_t i = 0; i < list.count; i++)
		add_row(&list.entries[i], state_width, &out);
	job_list_free(&list);
	return console_print(&out);
}

/* ---- JSON ---- */

static void judge(const struct workspace *workspace, struct job_entry *entry)
{
	struct problem ignored;
	struct session *session =
		job_feed_attach(workspace, (int)entry->job.report.number, false, &ignored);

	if (!session)
		return;
	while (session_status(session).job != JOB_ENDED)
		uv_run(workspace->loop, UV_RUN_ONCE);
	job_entry_take_verdict(entry, session);
	session_free(session);
}

static json_t *time_or_null(int64_t time)
{
	return count_or_null(time > 0 ? time / 1000 : -1);
}

static void add_object(const struct job_entry *entry, struct buffer *out)
{
	const struct job_report *report = &entry->job.report;
	json_t *object = job_identity(&entry->job);
	char *state = job_entry_state(entry);
	json_t *exit = job_exit_status(report) < 0
	                       ? json_null()
	                       : json_pack("{so so}", "code", count_or_null(report->code), "signal",
	                                   count_or_null(report->signal));

	json_object_update_new(object,
	                       json_pack("{ss ss so so so sI}", "title", entry->title, "state",
	                                 state, "started", time_or_null(entry->job.started),
	                                 "ended", time_or_null(report->ended), "exit", exit,
	                                 "bytes", (json_int_t)entry->size));
	json_object_update_new(object, job_status_verdict(&entry->status));

	char *text = xchecked(json_dumps(object, JSON_REAL_PRECISION(7)));

	buffer_printf(out, "%s\n", text);
	free(text);
	free(state);
	json_decref(object);
}

int jobs_list_json(const struct workspace *workspace)
{
	struct job_list list = { 0 };
	struct buffer out = { 0 };

	job_list_load(&list, workspace->options);
	for (size_t i = 0; i < list.count; i++) {
		struct job_entry *entry = &list.entries[i];

		if (entry->standing == JOB_IS_OVER && !entry->status.is_final)
			judge(workspace, entry);
		add_object(entry, &out);
	}
	job_list_free(&list);
	return console_print(&out);
}

/* ---- Pruning ---- */

int jobs_prune(const struct options *options)
{
	int64_t days =
		options->operand_count ? span_number(span_of(options->operands[0])) : PRUNE_DAYS;
	struct job_list list = { 0 };
	struct buffer out = { 0 };
	size_t removed = 0;
	int failure = 0;

	job_list_load(&list, NULL);
	for (size_t i = 0; i < list.count; i++) {
		const struct job *job = &list.entries[i].job;

		if (job_last_active(job) > clock_now() - days * DAY_MS ||
		    !job_entry_is_removable(&list.entries[i]))
			continue;

		int result = store_remove(job->folder);

		if (result)
			failure = console_complain("%s: %s", job->folder, strerror(-result));
		removed += !result;
	}
	buffer_printf(&out, "Removed %s that finished over %s ago, and kept %s.\n",
	              format_count(removed, "job").text, format_count(days, "day").text,
	              format_count(list.count - removed, "job").text);
	job_list_free(&list);

	int status = console_print(&out);

	return failure ? failure : status;
}
