#include "app/job_list.h"

#include <sys/stat.h>

#include "app/watcher_process.h"
#include "base/io.h"
#include "base/memory.h"
#include "recorder/store.h"
#include "report/redact.h"

static bool is_finished(const struct job_entry *entry)
{
	return entry->standing == JOB_IS_OVER || entry->standing == JOB_IS_LOST;
}

/* What is filed is newer than any status but the last. */
static void settle_outcome(struct job_entry *entry)
{
	const struct job_report *report = &entry->job.report;
	int exit_status = job_exit_status(report);

	if (!is_finished(entry))
		entry->status.outcome = OUTCOME_RUNNING;
	else if (!entry->status.is_final)
		entry->status.outcome = exit_status > 0                      ? OUTCOME_FAILED
		                        : !exit_status && !report->lingering ? OUTCOME_OK
		                                                             : OUTCOME_UNKNOWN;
}

static bool load_entry(struct job_entry *entry, int number, const struct options *options)
{
	struct job *job = &entry->job;
	struct problem ignored;
	struct stat log;

	*entry = (struct job_entry){ 0 };
	if (job_load(job, number, &ignored))
		return false;
	entry->standing = job_standing(job);
	entry->title = masked_copy(*job->command ? job->title : "(a pipe)");
	entry->size = stat(job->log, &log) ? 0 : log.st_size;
	for (int i = 0; i < JOB_OUTPUTS; i++)
		entry->size += job_output_size(&job->outputs[i]);
	job_status_load(&entry->status, job->folder);
	settle_outcome(entry);
	if (is_finished(entry))
		job_status_drop_live_alerts(&entry->status);
	if (entry->standing == JOB_IS_LIVE && watcher_is_wanted(job, &entry->status)) {
		job_status_drop_live_alerts(&entry->status);
		if (options)
			watcher_spawn(number, options);
	}
	return true;
}

static void free_entry(struct job_entry *entry)
{
	job_free(&entry->job);
	job_status_free(&entry->status);
	free(entry->title);
	*entry = (struct job_entry){ 0 };
}

/* The highest number is given out again once its job is removed. */
static bool is_current(const struct job_entry *entry, int number, bool is_last)
{
	return entry->job.report.number == number && entry->standing == JOB_IS_OVER && !is_last &&
	       (entry->status.is_final || !entry->job.is_watched);
}

void job_list_load(struct job_list *list, const struct options *options)
{
	struct job_list old = *list;
	size_t count;
	int *numbers = store_list(&count);

	*list = (struct job_list){ xcalloc(count + 1, sizeof(*list->entries)), 0 };
	for (size_t i = 0, at = 0; i < count; i++) {
		while (at < old.count && old.entries[at].job.report.number < numbers[i])
			at++;
		if (at < old.count &&
		    is_current(&old.entries[at], numbers[i], at + 1 == old.count)) {
			list->entries[list->count++] = old.entries[at];
			old.entries[at++] = (struct job_entry){ 0 };
		} else {
			list->count += load_entry(&list->entries[list->count], numbers[i], options);
		}
	}
	job_list_free(&old);
	free(numbers);
}

void job_list_free(struct job_list *list)
{
	for (size_t i = 0; i < list->count; i++)
		free_entry(&list->entries[i]);
	free(list->entries);
	*list = (struct job_list){ 0 };
}

void job_entry_take_verdict(struct job_entry *entry, struct session *session)
{
	entry->status.is_final = !session_status(session).failure;
	if (entry->status.is_final)
		job_status_take(&entry->status, session_analysis(session));
	/* Any other has just been given a watcher, or will be on its own host. */
	if (entry->status.is_final && !entry->job.is_watched)
		job_status_save(&entry->status, entry->job.folder);
}

const char *job_entry_word(const struct job_entry *entry)
{
	if (entry->standing == JOB_IS_LOST)
		return "lost";
	return entry->status.outcome == OUTCOME_UNKNOWN ? "ended"
	                                                : outcome_name(entry->status.outcome);
}

char *job_entry_state(const struct job_entry *entry)
{
	static const char *const remarks[][2] = { { "stall", "stalled" },
		                                  { "nan", "NaN" },
		                                  { "diverged", "diverged" } };
	const struct job_status *status = &entry->status;
	int exit_status = job_exit_status(&entry->job.report);
	struct buffer out = { 0 };

	buffer_puts(&out, job_entry_word(entry));
	if (entry->standing != JOB_IS_LOST && status->outcome == OUTCOME_FAILED && exit_status >= 0)
		buffer_printf(&out, " (%d)", exit_status);
	for (size_t i = 0; i < COUNT_OF(remarks); i++)
		if (job_status_alert(status, remarks[i][0]))
			buffer_printf(&out, ", %s", remarks[i][1]);
	if (job_status_alert(status, EARLIER_FAILURE))
		buffer_printf(&out, ", %zu of %zu runs failed", status->failed_count,
		              status->run_count);
	return buffer_take(&out);
}

/* A child that the job left behind may still be printing. */
bool job_entry_is_removable(const struct job_entry *entry)
{
	int socket = is_finished(entry) ? store_connect(entry->job.folder) : -1;
	bool answers = socket >= 0;

	io_close(&socket);
	return is_finished(entry) && !answers;
}
