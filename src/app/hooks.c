#include "app/hooks.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "app/job_identity.h"
#include "base/memory.h"
#include "base/paths.h"
#include "base/split.h"
#include "report/redact.h"
#include "report/report.h"

#define PATIENCE_SECONDS 30

struct command {
	uv_process_t process;
	uv_timer_t deadline;
	int handles;
	struct hooks *hooks;
	const char *setting, *program;
	struct command *next;
};

struct hooks {
	uv_loop_t *loop;
	struct session *session;
	struct hooks_spec spec;
	struct session_listener listener;
	struct job_status own_status;
	bool live;                /* seen to be running, and not yet seen to end */
	struct command *commands; /* that are waited for */
};

/* ---- Commands ---- */

static void on_closed(uv_handle_t *handle)
{
	struct command *command = handle->data;

	if (!--command->handles)
		free(command);
}

static void forget(struct command *command)
{
	struct command **link = &command->hooks->commands;

	while (*link != command)
		link = &(*link)->next;
	*link = command->next;
	uv_close((uv_handle_t *)&command->process, on_closed);
	uv_close((uv_handle_t *)&command->deadline, on_closed);
}

static void finish(struct command *command, const char *complaint)
{
	struct hooks_listener listener = command->hooks->spec.listener;

	forget(command);
	if (listener.finished)
		listener.finished(listener.context, complaint);
}

static void on_command_exit(uv_process_t *process, int64_t status, int signal)
{
	struct command *command = process->data;
	struct problem problem;

	problem_set(&problem, "%s: %s failed with status %d", command->setting, command->program,
	            signal ? 128 + signal : (int)status);
	finish(command, status || signal ? problem.text : NULL);
}

/* It is not killed, since it may be copying a checkpoint. */
static void on_command_late(uv_timer_t *timer)
{
	struct command *command = timer->data;
	struct problem problem;

	problem_set(&problem, "%s: %s had not finished after %d seconds", command->setting,
	            command->program, PATIENCE_SECONDS);
	finish(command, problem.text);
}

/* A file rather than a pipe, so that a command that reads slowly or never holds nothing up. */
static FILE *verdict_file(struct hooks *hooks, json_t *identity)
{
	struct report_options options = { .log_path = session_status(hooks->session).log_path };
	struct buffer text = { 0 };
	FILE *file = paths_open_temporary();

	report_json(session_analysis(hooks->session), &options, &text);

	json_t *root = json_loads(buffer_string(&text), 0, NULL);

	mask_json(root);
	json_object_set(root, "job", identity);
	if (file && (json_dumpf(root, file, JSON_REAL_PRECISION(15)) || fputc('\n', file) < 0 ||
	             fseek(file, 0, SEEK_SET) < 0)) {
		fclose(file);
		file = NULL;
	}
	json_decref(root);
	buffer_free(&text);
	return file;
}

static void add_variable(struct strings *variables, const char *key, const json_t *value)
{
	char *text = json_is_integer(value)
	                     ? xprintf("TFTAIL_%s=%d", key, (int)json_integer_value(value))
	                     : xprintf("TFTAIL_%s=%s", key,
	                               json_is_string(value) ? json_string_value(value) : "");

	for (char *at = text; *at != '='; at++)
		*at = (char)toupper(*at);
	strings_add(variables, text);
}

/* As when a hook has started this job. */
static bool sets_one_of(const char *assignment, const struct strings *variables)
{
	for (size_t i = 0; i < variables->count; i++)
		if (!strncmp(assignment, variables->items[i], strcspn(assignment, "=") + 1))
			return true;
	return false;
}

/* Nothing that the log said goes in, since it would be a step from a shell. */
static char **make_environment(struct hooks *hooks, json_t *identity, struct strings *ours)
{
	json_t *outcome = json_string(
		outcome_name(analysis_verdict(session_analysis(hooks->session))->outcome));
	size_t inherited = 0, count = 0;

	add_variable(ours, "outcome", outcome);
	json_decref(outcome);
	for (void *at = json_object_iter(identity); at; at = json_object_iter_next(identity, at))
		add_variable(ours, json_object_iter_key(at), json_object_iter_value(at));
	while (environ[inherited])
		inherited++;

	char **all = xcalloc(inherited + ours->count + 1, sizeof(*all));

	for (size_t i = 0; i < inherited; i++)
		if (!sets_one_of(environ[i], ours))
			all[count++] = environ[i];
	for (size_t i = 0; i < ours->count; i++)
		all[count++] = ours->items[i];
	return all;
}

/* Returns 0 or a negative errno. The process must be closed either way. */
static int spawn(struct hooks *hooks, uv_process_t *process, char **argv)
{
	const struct job *job = hooks->spec.job;
	json_t *identity = job ? job_identity(job) : json_null();
	FILE *input = verdict_file(hooks, identity);
	struct strings variables = { 0 };
	/* With nowhere to put the verdict, the environment still tells how it went. */
	uv_stdio_container_t stdio[3] = { { input ? UV_INHERIT_FD : UV_IGNORE,
		                            .data.fd = input ? fileno(input) : -1 } };
	uv_process_options_t options = {
		.file = *argv,
		.args = argv,
		.env = make_environment(hooks, identity, &variables),
		.cwd = job && !access(job->directory, X_OK) ? job->directory : NULL,
		.flags = UV_PROCESS_DETACHED,
		.stdio = stdio,
		.stdio_count = COUNT_OF(stdio),
		.exit_cb = on_command_exit,
	};
	int status = uv_spawn(hooks->loop, process, &options);

	if (input)
		fclose(input);
	free(options.env);
	strings_free(&variables);
	json_decref(identity);
	return status;
}

static void start_command(struct hooks *hooks, const char *setting, char **argv)
{
	struct command *command = xcalloc(1, sizeof(*command));
	int status = spawn(hooks, &command->process, argv);
	struct problem problem;

	uv_timer_init(hooks->loop, &command->deadline);
	uv_update_time(hooks->loop);
	uv_timer_start(&command->deadline, on_command_late, PATIENCE_SECONDS * 1000ULL, 0);
	command->process.data = command->deadline.data = command;
	command->handles = 2;
	command->hooks = hooks;
	command->setting = setting;
	command->program = *argv;
	command->next = hooks->commands;
	hooks->commands = command;
	if (status < 0) {
		problem_set(&problem, "%s: cannot run %s: %s", setting, *argv, strerror(-status));
		finish(command, problem.text);
	}
}

/* ---- When they fire ---- */

static void fire(struct hooks *hooks, bool is_end)
{
	const struct settings *settings = hooks->spec.settings;
	char **argv = !settings ? NULL : is_end ? settings->on_end : settings->on_alert;

	if (hooks->spec.listener.firing)
		hooks->spec.listener.firing(hooks->spec.listener.context);
	if (argv)
		start_command(hooks, is_end ? "on-end" : "on-alert", argv);
}

/* Returns whether an alert stands whose kind did not before. */
static bool note_alerts(struct job_status *status, const struct verdict *verdict)
{
	struct buffer kinds = { 0 };
	bool fresh = false;

	buffer_putc(&kinds, ' ');
	for (size_t i = 0; i < verdict->alert_count; i++) {
		const char *kind = verdict->alerts[i].kind;

		buffer_printf(&kinds, "%s ", kind);
		fresh |= strcmp(kind, HOOK_ALERT) != 0 &&
		         !(status->alerted && span_is_among(span_of(kind), status->alerted));
	}
	free(status->alerted);
	status->alerted = buffer_take(&kinds);
	return fresh;
}

static void check(struct hooks *hooks, bool ended)
{
	struct session_status status = session_status(hooks->session);
	const struct hooks_listener *listener = &hooks->spec.listener;

	if (!ended && (status.percent < 100 ||
	               (listener->holds_alerts && listener->holds_alerts(listener->context))))
		return;

	const struct verdict *verdict = analysis_verdict(session_analysis(hooks->session));

	/* Files have no job to end, so their verdict has to tell. */
	if (status.job == JOB_NONE) {
		hooks->live |= verdict->outcome == OUTCOME_RUNNING;
		ended = verdict->outcome == OUTCOME_OK || verdict->outcome == OUTCOME_FAILED;
	}
	/* The session may end before a job does, whose next watcher then takes over. */
	ended &= !hooks->spec.job || verdict->outcome != OUTCOME_RUNNING;
	if (note_alerts(hooks->spec.status, verdict) && hooks->live)
		fire(hooks, false);
	if (ended && hooks->live) {
		hooks->live = false;
		hooks->spec.status->has_ended = true;
		fire(hooks, true);
	}
}

void hooks_check(struct hooks *hooks)
{
	check(hooks, false);
}

static void on_changed(void *context)
{
	check(context, false);
}

static void on_ended(void *context)
{
	check(context, true);
}

struct hooks *hooks_start(uv_loop_t *loop, struct session *session, const struct hooks_spec *spec)
{
	struct hooks *hooks = xcalloc(1, sizeof(*hooks));
	struct session_status status = session_status(session);
	const struct settings *settings = spec->settings;
	bool has_commands = settings && (settings->on_end || settings->on_alert);

	*hooks = (struct hooks){
		.loop = loop,
		.session = session,
		.spec = *spec,
		.listener.context = hooks,
		.live = spec->job ? !spec->status->has_ended
		                  : status.job != JOB_NONE && status.watched_live,
	};
	if (!spec->status)
		hooks->spec.status = &hooks->own_status;
	/* A watcher calls hooks_check() at its own pace, as a verdict takes time from the job. */
	if (has_commands || spec->listener.firing) {
		hooks->listener.changed = spec->job ? NULL : on_changed;
		hooks->listener.ended = on_ended;
	}
	session_listen(session, &hooks->listener);
	return hooks;
}

bool hooks_are_busy(const struct hooks *hooks)
{
	return hooks->commands;
}

void hooks_stop(struct hooks *hooks)
{
	session_unlisten(hooks->session, &hooks->listener);
	while (hooks->commands)
		forget(hooks->commands);
	job_status_free(&hooks->own_status);
	free(hooks);
}
