#include "app/shown_log.h"

#include <signal.h>
#include <unistd.h>

#include "app/editor.h"
#include "app/hooks.h"
#include "app/job_stacks.h"
#include "app/report_file.h"
#include "base/clock.h"
#include "base/memory.h"
#include "ui/terminal.h"

struct shown_log {
	const struct workspace *workspace;
	struct display *display;
	struct ui *ui;
	struct session *session;
	struct session_listener listener;
	struct hooks *hooks;
	struct inspection *inspection; /* while one is under way */
	bool leaves_at_end;
	bool has_terminated; /* a second SIGTERM goes to all the job's processes */
};

struct status shown_log_status(const struct shown_log *self)
{
	struct session_status from =
		self ? session_status(self->session) : (struct session_status){ .percent = 100 };

	return (struct status){
		.title = from.title,
		.notice = from.notice,
		.job_name = from.job_name,
		.live = from.job != JOB_NONE && from.job != JOB_ENDED,
		.pending = from.job == JOB_PENDING,
		.stopped = from.job == JOB_STOPPED,
		.controllable = from.controllable,
		.keyless = from.controllable && !from.has_terminal,
		.piped = from.piped,
		.in_pipeline = from.piped || !isatty(STDIN_FILENO),
		.waiting = from.waiting,
		.hides_input = from.hides_input,
		.rerun_folder = from.has_watcher && from.job_name && from.job == JOB_ENDED
		                        ? from.directory
		                        : NULL,
		.percent = from.percent,
		.now = clock_now(),
	};
}

int shown_log_job(const struct shown_log *self)
{
	const char *name = session_status(self->session).job_name;

	return name ? (int)span_number(span_of(name)) : -1;
}

/* ---- Keeping up ---- */

static void on_changed(void *context)
{
	struct shown_log *self = context;

	display_changed(self->display);
}

static void on_replaced(void *context)
{
	struct shown_log *self = context;

	ui_replace_analysis(self->ui, session_analysis(self->session));
	display_changed(self->display);
}

static void on_ended(void *context)
{
	struct shown_log *self = context;

	if (!display_is_lent(self->display) &&
	    (self->leaves_at_end || ui_leaves_with_job(self->ui)))
		display_leave(self->display);
	display_changed(self->display);
}

static void ring(void *context)
{
	(void)context;
	terminal_bell();
}

static void on_hook_finished(void *context, const char *complaint)
{
	struct shown_log *self = context;

	if (!complaint)
		return;
	ui_tell(self->ui, ROLE_WARNING, "%s", complaint);
	display_changed(self->display);
}

struct shown_log *shown_log_begin(const struct workspace *workspace, struct display *display,
                                  struct session *session, bool leaves_at_end)
{
	struct shown_log *self = xcalloc(1, sizeof(*self));
	struct hooks_spec hooks = {
		.settings = session_status(session).has_watcher ? NULL : workspace->settings,
		.listener = { .firing = workspace->settings->bell ? ring : NULL,
		              .finished = on_hook_finished,
		              .context = self },
	};

	*self = (struct shown_log){
		.workspace = workspace,
		.display = display,
		.ui = display_ui(display),
		.session = session,
		.listener = { .changed = on_changed,
		              .replaced = on_replaced,
		              .ended = on_ended,
		              .context = self },
		.leaves_at_end = leaves_at_end,
	};
	session_listen(session, &self->listener);
	self->hooks = hooks_start(workspace->loop, session, &hooks);
	ui_show_analysis(self->ui, session_analysis(session));
	return self;
}

void shown_log_end(struct shown_log *self)
{
	if (!self)
		return;
	ui_show_analysis(self->ui, NULL);
	inspection_cancel(self->inspection);
	hooks_stop(self->hooks);
	session_unlisten(self->session, &self->listener);
	free(self);
}

/* ---- Requests ---- */

void shown_log_signal(struct shown_log *self, int signal)
{
	if (signal == SIGTERM && !self->has_terminated)
		session_terminate(self->session);
	else
		session_signal(self->session, signal);
	self->has_terminated |= signal == SIGTERM;
	if (signal != SIGCONT && session_status(self->session).job == JOB_STOPPED)
		session_signal(self->session, SIGCONT);
}

void shown_log_edit(struct shown_log *self, const char *path, size_t line)
{
	struct editor_command command = { 0 };
	struct problem problem;

	if (editor_plan(&command, self->session, path, line, &problem) < 0)
		ui_tell(self->ui, ROLE_WARNING, "%s", problem.text);
	else
		display_lend_to_editor(self->display, command.argv);
	editor_free_command(&command);
}

void shown_log_report(struct shown_log *self)
{
	struct problem problem;
	char *name = report_file_save(self->session, &problem);

	if (name)
		ui_tell(self->ui, ROLE_TEXT, "Saved %s. Check it for secrets before you share it.",
		        name);
	else
		ui_tell(self->ui, ROLE_WARNING, "%s", problem.text);
	free(name);
}

static void on_stacks(void *context, struct snapshot *snapshot)
{
	struct shown_log *self = context;

	self->inspection = NULL;
	ui_show_stacks(self->ui, snapshot);
	snapshot_free(snapshot);
	display_changed(self->display);
}

void shown_log_stacks(struct shown_log *self)
{
	struct problem problem;

	if (!job_stacks_get(self->workspace, shown_log_job(self), &self->inspection, on_stacks,
	                    self, &problem))
		return;
	ui_show_stacks(self->ui, NULL);
	ui_tell(self->ui, ROLE_MUTED, "%s", problem.text);
}
