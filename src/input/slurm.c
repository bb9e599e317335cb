#include "input/slurm.h"

#include <stdio.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/split.h"
#include "base/utf8.h"

#define NOT_AN_ARRAY_TASK "4294967294"
#define PADDING_MAX 10

/* One job, or one task of an array. */
struct task {
	struct span id, array_id, array_index, state, reason, user, host, directory, name;
	struct span output, errors, restarts, sluid;
	struct span component; /* its number in a heterogeneous job */
};

static const char *const final_states[] = { "COMPLETED",     "FAILED",    "TIMEOUT",
	                                    "OUT_OF_MEMORY", "CANCELLED", "NODE_FAIL",
	                                    "BOOT_FAIL",     "DEADLINE",  "PREEMPTED" };

static const char waiting_states[] =
	" PENDING REQUEUED REQUEUE_FED REQUEUE_HOLD SPECIAL_EXIT RESV_DEL_HOLD EXPEDITING ";

bool slurm_read_id(const char *text, struct slurm_id *id)
{
	struct span cluster = span_of(text), job = span_take(&cluster, ";");
	size_t digits = span_skip_digits(job, 0), end = digits;

	if (digits + 1 < job.len && strchr("_+", job.ptr[digits]))
		end = span_skip_digits(job, digits + 1);
	if (!digits || end != job.len || span_ends_with(span_of(text), ";") ||
	    job.len >= sizeof(id->job) || cluster.len >= sizeof(id->cluster))
		return false;
	for (size_t i = 0; i < cluster.len; i++)
		if (!is_word(cluster.ptr[i]) && (!i || !strchr(".-", cluster.ptr[i])))
			return false;
	if (text[digits] == '+' && span_number(span_from(job, digits + 1)))
		job.len = digits;
	SET_TEXT(id->job, job);
	SET_TEXT(id->cluster, cluster);
	return true;
}

bool slurm_is_job_id(const char *text)
{
	return slurm_read_id(text, &(struct slurm_id){ 0 });
}

enum slurm_refusal slurm_read_refusal(struct span errors)
{
	while (errors.len) {
		struct span line = span_take(&errors, "\n");

		if (span_ends_with(line, "Invalid job id specified") ||
		    (span_starts_with(line, "Job ") && span_ends_with(line, " not found")) ||
		    span_ends_with(line, " is disabled"))
			return SLURM_NO_SUCH_JOB;
		if (span_contains(line, "Invalid field"))
			return SLURM_NO_SUCH_FIELD;
	}
	return SLURM_OUT_OF_ORDER;
}

/* ---- File names ---- */

static struct span pattern_value(const struct task *task, char letter)
{
	struct span index = task->array_index.len ? task->array_index : span_of(NOT_AN_ARRAY_TASK);

	switch (letter) {
	case 'j':
	case 'J':
		return task->id;
	case 'A':
		return task->array_id.len ? task->array_id : task->id;
	case 'a':
		return index;
	case 'b':
		return span_from(index, index.len - 1);
	case 'r':
		return task->restarts.len ? task->restarts : span_of("0");
	case 'S':
		return task->sluid.len ? task->sluid : (struct span){ NULL, 0 };
	case 'u':
		return task->user;
	case 'x':
		return task->name;
	case 'N':
		return task->host;
	case 'n':
	case 't':
		return span_of("0");
	case 's':
		return span_of("batch");
	case '%':
		return span_of("%");
	default:
		return (struct span){ NULL, 0 };
	}
}

/*
 * scontrol fills in some of sbatch's % patterns, by version, and sacct fills in none.
 * A backslash anywhere turns them off.
 */
static void expand(const struct task *task, struct span pattern, struct buffer *out)
{
	bool is_literal = memchr(pattern.ptr, '\\', pattern.len);

	for (size_t i = 0; i < pattern.len; i++) {
		size_t letter = i + 1;
		struct span value = { NULL, 0 };

		while (letter < pattern.len && is_digit(pattern.ptr[letter]))
			letter++;
		if (pattern.ptr[i] == '\\')
			continue;
		if (pattern.ptr[i] == '%' && !is_literal && letter < pattern.len)
			value = pattern_value(task, pattern.ptr[letter]);
		if (!value.ptr) {
			buffer_putc(out, pattern.ptr[i]);
			continue;
		}

		int64_t width = strchr("jJAabrnt", pattern.ptr[letter])
		                        ? span_number(span_slice(pattern, i + 1, letter))
		                        : 0;

		for (width = LESSER(width, PADDING_MAX); width > (int64_t)value.len; width--)
			buffer_putc(out, '0');
		buffer_add(out, value);
		i = letter;
	}
}

static void add_log(struct path_list *logs, const struct task *task, struct span pattern)
{
	struct buffer path = { 0 };

	if (!pattern.len || span_is(pattern, "/dev/null") || span_is(pattern, "(null)"))
		return;
	if (pattern.ptr[0] != '/')
		buffer_printf(&path, "%.*s/", SPAN_ARGS(task->directory));
	expand(task, pattern, &path);

	bool known = false;

	for (size_t i = 0; i < logs->count && !known; i++)
		known = !strcmp(logs->items[i], buffer_string(&path));
	if (!known)
		path_list_add(logs, buffer_string(&path));
	buffer_free(&path);
}

/* Moves the logs that a task has just added into order: scontrol lists the latest task first. */
static void place_logs(struct slurm_job *job, size_t from, int64_t index)
{
	RESERVE(job->log_tasks, job->log_task_capacity, job->logs.count);
	for (; from < job->logs.count; from++) {
		char *path = job->logs.items[from];
		size_t at = from;

		for (; at && job->log_tasks[at - 1] > index; at--) {
			job->logs.items[at] = job->logs.items[at - 1];
			job->log_tasks[at] = job->log_tasks[at - 1];
		}
		job->logs.items[at] = path;
		job->log_tasks[at] = index;
	}
}

/* ---- Tasks ---- */

static enum slurm_phase phase_of(struct span state)
{
	for (size_t i = 0; i < COUNT_OF(final_states); i++)
		if (span_is(state, final_states[i]))
			return SLURM_ENDED;
	if (span_is(state, "REVOKED"))
		return SLURM_ELSEWHERE;
	return span_is_among(state, waiting_states) ? SLURM_PENDING : SLURM_RUNNING;
}

static void note_wait(struct slurm_job *job, const struct task *task)
{
	struct span state = span_is(task->state, "PENDING") ? span_of("") : task->state;
	struct span reason = span_is(task->reason, "None") ? span_of("") : task->reason;

	snprintf(job->reason, sizeof(job->reason), "%.*s%s%.*s", SPAN_ARGS(state),
	         state.len && reason.len ? ", " : "", SPAN_ARGS(reason));
}

static void add_task(struct slurm_job *job, const struct task *task)
{
	if (!task->id.len || !task->state.len)
		return;

	enum slurm_phase phase = phase_of(task->state);
	int64_t index = span_number(task->array_index);
	size_t known = job->logs.count;

	job->phase = GREATER(job->phase, phase);
	job->is_array |= task->array_index.len > 0;
	if (task->directory.len)
		xreplace(&job->directory, task->directory);
	if (phase == SLURM_PENDING)
		note_wait(job, task);
	if (phase == SLURM_ENDED && (!*job->state || !strcmp(job->state, "COMPLETED"))) {
		SET_TEXT(job->state, task->state);
		job->state_task = index;
	}
	/*
	 * A job that never had a node wrote nothing, and a file of that name is another job's. One
	 * that was held for its exit status has had one, and its log says why.
	 */
	if ((phase == SLURM_PENDING || phase == SLURM_ELSEWHERE || !task->host.len) &&
	    !span_is(task->state, "SPECIAL_EXIT"))
		return;

	struct path_list *logs =
		span_number(task->component) > 0 ? &job->possible_logs : &job->logs;

	add_log(logs, task, task->output);
	add_log(logs, task, task->errors);
	place_logs(job, known, index);
}

static void read_short_field(struct task *task, struct span key, struct span value)
{
	if (span_is(key, "JobId"))
		task->id = value;
	else if (span_is(key, "ArrayJobId"))
		task->array_id = value;
	else if (span_is(key, "ArrayTaskId"))
		task->array_index = value;
	else if (span_is(key, "JobState"))
		task->state = value;
	else if (span_is(key, "Reason"))
		task->reason = value;
	else if (span_is(key, "UserId"))
		task->user = span_take(&value, "(");
	else if (span_is(key, "BatchHost"))
		task->host = value;
	else if (span_is(key, "Restarts"))
		task->restarts = value;
	else if (span_is(key, "SLUID"))
		task->sluid = value;
	else if (span_is(key, "HetJobOffset"))
		task->component = value;
}

/* Values that may hold spaces take the rest of their line. */
static struct span *long_field(struct task *task, struct span key, struct span *unwanted)
{
	return span_is(key, "JobName")   ? &task->name
	       : span_is(key, "WorkDir") ? &task->directory
	       : span_is(key, "StdOut")  ? &task->output
	       : span_is(key, "StdErr")  ? &task->errors
	       : span_is(key, "Command") || span_ends_with(key, "Comment") ||
	                       span_is(key, "SubmitLine")
	               ? unwanted
	               : NULL;
}

void slurm_parse_scontrol(struct span text, struct slurm_job *job)
{
	struct task task = { .reason = span_of("") };

	while (text.len) {
		struct span line = span_take(&text, "\n"), unwanted;

		if (span_starts_with(line, "JobId=")) {
			add_task(job, &task);
			task = (struct task){ .reason = span_of("") };
		}
		while ((line = span_trim(line)).len) {
			struct span key = span_take(&line, "= ");
			struct span *field = long_field(&task, key, &unwanted);

			if (field)
				*field = span_take(&line, "\n");
			else
				read_short_field(&task, key, span_take(&line, " "));
		}
	}
	add_task(job, &task);
}

/* The first of "rack[2-3]node[07,09],gpu1" is rack2node07. */
static void write_first_host(struct span hosts, struct buffer *out)
{
	while (hosts.len && *hosts.ptr != ',') {
		if (*hosts.ptr == '[') {
			struct span numbers = span_from(span_take(&hosts, "]"), 1);

			buffer_add(out, span_take(&numbers, ",-"));
		} else {
			buffer_putc(out, *hosts.ptr);
			hosts = span_from(hosts, 1);
		}
	}
}

static void add_account(struct slurm_job *job, struct span line)
{
	struct span id, state, hosts;
	struct task task = { .reason = span_of("") };
	struct span *fields[] = { &task.id,       &id,          &state,
		                  &task.user,     &hosts,       &task.directory,
		                  &task.name,     &task.output, &task.errors,
		                  &task.restarts, &task.sluid };
	struct buffer host = { 0 };

	for (size_t i = 0; i < COUNT_OF(fields); i++)
		*fields[i] = span_take(&line, SLURM_SACCT_DELIMITER);
	if (memchr(id.ptr, '_', id.len)) {
		task.array_id = span_take(&id, "_");
		task.array_index = id;
	} else {
		span_take(&id, "+");
		task.component = id;
	}
	task.state = span_take(&state, " +"); /* "CANCELLED by 1000" */
	if (!span_starts_with(hosts, "None"))
		write_first_host(hosts, &host);
	task.host = buffer_span(&host);
	if (!task.output.len && task.id.len) {
		task.output = span_of(task.array_index.len ? "slurm-%A_%a.out" : "slurm-%j.out");
		job->logs_guessed |= span_number(task.component) <= 0;
	}
	add_task(job, &task);
	buffer_free(&host);
}

void slurm_parse_sacct(struct span text, struct slurm_job *job)
{
	while (text.len)
		add_account(job, span_take(&text, "\n"));
}

void slurm_job_free(struct slurm_job *job)
{
	free(job->directory);
	free(job->log_tasks);
	path_list_free(&job->logs);
	path_list_free(&job->possible_logs);
	*job = (struct slurm_job){ 0 };
}
