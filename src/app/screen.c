#include "app/screen.h"

#include <unistd.h>

#include "analysis/baseline_log.h"
#include "app/job_feed.h"
#include "app/rerun.h"
#include "app/shown_list.h"
#include "app/shown_log.h"
#include "base/memory.h"
#include "base/paths.h"
#include "ui/log_draw.h"

struct screen {
	const struct workspace *workspace;
	struct theme theme;
	struct workspace *retry; /* of a job run again with its last try as the baseline, or NULL */

	/* While it is shown. */
	struct display *display;
	struct shown_list *list; /* or NULL; with one, the session is the screen's own */
	struct session *session; /* NULL, as is the next, while the list is in front */
	struct shown_log *log;
};

struct screen *screen_new(const struct workspace *workspace, struct problem *problem)
{
	struct screen *screen = xcalloc(1, sizeof(*screen));
	const char *name =
		workspace->options->theme ? workspace->options->theme : workspace->settings->theme;
	char *folder = paths_config("themes");
	int status = theme_load(&screen->theme, name ? name : theme_default(), folder, problem);

	free(folder);
	if (status < 0) {
		free(screen);
		return NULL;
	}
	screen->workspace = workspace;
	return screen;
}

struct window screen_first_window(void)
{
	struct window window = { 24, 80 };

	platform_get_window(STDOUT_FILENO, &window);
	window.columns = log_job_columns(window.columns);
	return window;
}

static void free_retry(struct workspace *retry)
{
	if (retry)
		baseline_free(retry->baseline);
	free(retry);
}

void screen_free(struct screen *screen)
{
	free_retry(screen->retry);
	free(screen);
}

/* ---- Going from one log to another ---- */

static void show_log(struct screen *screen, struct session *session)
{
	screen->session = session;
	screen->log = shown_log_begin(screen->workspace, screen->display, session,
	                              screen->workspace->options->leave && !screen->list);
}

static void close_log(struct screen *screen)
{
	shown_log_end(screen->log);
	if (screen->session)
		session_free(screen->session);
	screen->log = NULL;
	screen->session = NULL;
}

/* Takes the session over, in place of the list or of the last. Does nothing with NULL. */
static void switch_to(struct screen *screen, struct session *session)
{
	if (!session)
		return;
	close_log(screen);
	if (screen->list)
		shown_list_pause(screen->list);
	show_log(screen, session);
	display_repaint(screen->display);
}

/* NULL if the last try cannot be read, which the user is told. */
static struct workspace *new_retry(struct screen *screen, int job)
{
	struct problem problem;
	struct baseline *baseline = rerun_baseline(screen->workspace, job, &problem);

	if (!baseline) {
		ui_tell(display_ui(screen->display), ROLE_WARNING,
		        "There is nothing to compare with: %s", problem.text);
		return NULL;
	}

	struct workspace *retry = xcalloc(1, sizeof(*retry));

	*retry = *screen->workspace;
	retry->baseline = baseline;
	return retry;
}

static void run_again(struct screen *screen, struct request request)
{
	int last_try = request.number ? (int)request.entries[0] : shown_log_job(screen->log);
	/* Before the new job can overwrite what the last one printed. */
	struct workspace *retry =
		request.kind == REQUEST_RERUN_COMPARED ? new_retry(screen, last_try) : NULL;
	struct problem problem;
	int job = rerun_start(last_try, &problem);
	struct session *session =
		job < 0 ? NULL
			: job_feed_attach(retry ? retry : screen->workspace, job, true, &problem);

	if (!session) {
		ui_tell(display_ui(screen->display), ROLE_WARNING, "%s", problem.text);
		free_retry(retry);
		return;
	}
	switch_to(screen, session);
	free_retry(screen->retry);
	screen->retry = retry;
}

/* ---- What the display asks ---- */

static void serve(void *context, struct request request)
{
	struct screen *screen = context;

	switch (request.kind) {
	case REQUEST_OPEN:
		switch_to(screen, shown_list_open(screen->list, request.number));
		break;
	case REQUEST_CLOSE:
		close_log(screen);
		shown_list_resume(screen->list);
		break;
	case REQUEST_RERUN:
	case REQUEST_RERUN_COMPARED:
		run_again(screen, request);
		break;
	case REQUEST_SIGNAL:
		shown_log_signal(screen->log, (int)request.number);
		break;
	case REQUEST_TYPE:
		session_type(screen->session, request.text);
		break;
	case REQUEST_EDIT:
		shown_log_edit(screen->log, request.text.ptr, request.number);
		break;
	case REQUEST_REPORT:
		shown_log_report(screen->log);
		break;
	case REQUEST_STACKS:
		shown_log_stacks(screen->log);
		break;
	case REQUEST_COMPARE:
		shown_list_compare(screen->list, request.entries, request.number);
		break;
	case REQUEST_END_COMPARISON:
		shown_list_end_comparison(screen->list);
		break;
	case REQUEST_INTERRUPT:
		shown_list_interrupt(screen->list, request.entries, request.number);
		break;
	case REQUEST_REMOVE:
		shown_list_remove(screen->list, request.entries, request.number);
		break;
	default:
		break;
	}
}

static void update(void *context)
{
	struct screen *screen = context;
	struct status status = shown_log_status(screen->log);

	ui_update(display_ui(screen->display), &status);
}

static void on_resized(void *context, int rows, int columns)
{
	struct screen *screen = context;

	if (screen->session)
		session_resize(screen->session, rows, log_job_columns(columns));
}

/* ---- Showing ---- */

static bool open_display(struct screen *screen, struct problem *problem)
{
	screen->display = display_open(
		screen->workspace, &screen->theme,
		(struct display_listener){ update, serve, on_resized, screen }, problem);
	return screen->display;
}

int screen_show_session(struct screen *screen, struct session **session, struct problem *problem)
{
	if (!open_display(screen, problem))
		return -1;
	show_log(screen, *session);

	int signal = display_run(screen->display);

	*session = screen->session;
	shown_log_end(screen->log);
	display_close(screen->display);
	return signal;
}

int screen_show_catalog(struct screen *screen, struct catalog *catalog, struct problem *problem)
{
	if (!open_display(screen, problem))
		return -1;
	screen->list = shown_list_begin(screen->workspace, screen->display, catalog);

	int signal = display_run(screen->display);

	close_log(screen);
	shown_list_end(screen->list);
	display_close(screen->display);
	return signal;
}
