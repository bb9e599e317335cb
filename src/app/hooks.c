#include "app/hooks.h"

#include <errno.h>
#include <stdio.h>

#include "base/hash.h"
#include "base/memory.h"
#include "report/redact.h"
#include "report/report.h"

#define ALERT_KINDS_MAX 32

struct command {
	uv_process_t process;
	struct command *next;
};

struct hooks {
	uv_loop_t *loop;
	const struct settings *settings;
	struct session *session;
	struct session_listener listener;
	hooks_fired_fn *fired;
	void *context;

	bool live;                       /* seen to be running, and not yet seen to end */
	uint64_t kinds[ALERT_KINDS_MAX]; /* hashes, of the alerts that stand */
	size_t kind_count;
	struct command *commands; /* that have been started */
};

static void on_closed(uv_handle_t *handle)
{
	free(handle);
}

static void forget(struct hooks *hooks, struct command *command)
{
	struct command **link = &hooks->commands;

	while (*link != command)
		link = &(*link)->next;
	*link = command->next;
	uv_close((uv_handle_t *)&command->process, on_closed);
}

static void on_command_exit(uv_process_t *process, int64_t status, int signal)
{
	(void)status;
	(void)signal;
	forget(process->data, (struct command *)process);
}

/* A file rather than a pipe, so that a command that reads slowly or never holds nothing up. */
static FILE *verdict_file(struct hooks *hooks)
{
	struct report_options options = { .log_path = session_status(hooks->session).log_path };
	struct buffer json = { 0 };
	FILE *file = tmpfile();

	report_json(session_analysis(hooks->session), &options, &json);
	mask_json(&json);
	if (file && (fputs(buffer_string(&json), file) < 0 || fseek(file, 0, SEEK_SET) < 0)) {
		fclose(file);
		file = NULL;
	}
	buffer_free(&json);
	return file;
}

/* Returns 0 or a negative errno. */
static int start_command(struct hooks *hooks, char **argv)
{
	FILE *input = verdict_file(hooks);

	if (!input)
		return -errno;

	struct command *command = xcalloc(1, sizeof(*command));
	uv_stdio_container_t stdio[3] = { { UV_INHERIT_FD, .data.fd = fileno(input) } };
	uv_process_options_t options = {
		.file = *argv,
		.args = argv,
		.flags = UV_PROCESS_DETACHED,
		.stdio = stdio,
		.stdio_count = COUNT_OF(stdio),
		.exit_cb = on_command_exit,
	};
	int status = uv_spawn(hooks->loop, &command->process, &options);

	fclose(input);
	uv_unref((uv_handle_t *)&command->process);
	command->process.data = hooks;
	command->next = hooks->commands;
	hooks->commands = command;
	if (status < 0)
		forget(hooks, command);
	return status;
}

static void fire(struct hooks *hooks, const char *setting, char **argv)
{
	int status = argv ? start_command(hooks, argv) : 0;
	struct problem problem;

	if (status < 0)
		problem_set(&problem, "%s: cannot run %s: %s", setting, *argv, strerror(-status));
	hooks->fired(hooks->context, status < 0 ? problem.text : NULL);
}

/* Returns whether an alert stands whose kind did not before. */
static bool note_alerts(struct hooks *hooks, const struct verdict *verdict)
{
	uint64_t kinds[ALERT_KINDS_MAX];
	size_t count = LESSER(verdict->alert_count, ALERT_KINDS_MAX);
	bool fresh = false;

	for (size_t i = 0; i < count; i++) {
		bool known = false;

		kinds[i] = hash_span(span_of(verdict->alerts[i].kind), 0);
		for (size_t j = 0; j < hooks->kind_count; j++)
			known |= hooks->kinds[j] == kinds[i];
		fresh |= !known;
	}
	memcpy(hooks->kinds, kinds, count * sizeof(*kinds));
	hooks->kind_count = count;
	return fresh;
}

static void check(struct hooks *hooks, bool ended)
{
	struct session_status status = session_status(hooks->session);

	if (status.percent < 100 && !ended)
		return;

	const struct verdict *verdict = analysis_verdict(session_analysis(hooks->session));

	/* Files have no job to end, so their verdict has to tell. */
	if (status.job == JOB_NONE) {
		hooks->live |= verdict->outcome == OUTCOME_RUNNING;
		ended = verdict->outcome == OUTCOME_OK || verdict->outcome == OUTCOME_FAILED;
	}
	if (note_alerts(hooks, verdict) && hooks->live)
		fire(hooks, "on-alert", hooks->settings->on_alert);
	if (ended && hooks->live) {
		hooks->live = false;
		fire(hooks, "on-end", hooks->settings->on_end);
	}
}

static void on_changed(void *context)
{
	check(context, false);
}

static void on_ended(void *context)
{
	check(context, true);
}

struct hooks *hooks_start(uv_loop_t *loop, const struct settings *settings, struct session *session,
                          hooks_fired_fn *fired, void *context)
{
	struct hooks *hooks = xcalloc(1, sizeof(*hooks));
	struct session_status status = session_status(session);

	*hooks = (struct hooks){
		.loop = loop,
		.settings = settings,
		.session = session,
		.listener.context = hooks,
		.fired = fired,
		.context = context,
		.live = status.job != JOB_NONE && status.watched_live,
	};
	if (settings->bell || settings->on_end || settings->on_alert) {
		hooks->listener.changed = on_changed;
		hooks->listener.ended = on_ended;
	}
	session_listen(session, &hooks->listener);
	return hooks;
}

void hooks_stop(struct hooks *hooks)
{
	session_unlisten(hooks->session, &hooks->listener);
	while (hooks->commands)
		forget(hooks, hooks->commands);
	free(hooks);
}
