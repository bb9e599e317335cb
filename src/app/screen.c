#include "app/screen.h"

#include <signal.h>
#include <unistd.h>

#include "analysis/baseline_log.h"
#include "analysis/comparison.h"
#include "app/catalog_reader.h"
#include "app/editor.h"
#include "app/hooks.h"
#include "app/job_catalog.h"
#include "app/job_feed.h"
#include "app/job_stacks.h"
#include "app/report_file.h"
#include "app/rerun.h"
#include "app/tty.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/paths.h"
#include "ui/log_draw.h"
#include "ui/terminal.h"
#include "ui/ui.h"

#define FRAME_INTERVAL 50 /* milliseconds between redraws that no key asked for */

struct screen {
	const struct workspace *workspace;
	struct theme theme;
	struct workspace
		*retry; /* of a job run again, with its last try as the baseline; or NULL */

	/* While it is shown. */
	struct ui *ui;
	struct grid grid;
	struct catalog *catalog; /* or NULL; with one, the session is the screen's own */
	struct session *session; /* NULL while the catalog is listed */
	struct session_listener listener;
	struct catalog_reader *catalog_reader; /* while logs are compared */
	struct comparison *comparison;
	struct hooks *hooks;
	struct inspection *inspection; /* while one is under way */
	struct tty *tty;
	uv_timer_t frame;
	uv_idle_t work;
	uint64_t drawn_at;
	bool has_terminated; /* a second SIGTERM goes to all the job's processes */
	bool leaving;
	int result;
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

/* The result is 0, or the signal that ended the screen. */
static void leave(void *context, int result)
{
	struct screen *screen = context;

	screen->leaving = true;
	screen->result = result;
	uv_stop(screen->workspace->loop);
}

/* ---- Drawing ---- */

static void update_status(struct screen *screen)
{
	struct session_status from = { .percent = 100 };

	if (screen->session)
		from = session_status(screen->session);

	struct status status = {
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

	if (screen->catalog_reader)
		ui_await_logs(screen->ui, catalog_reader_awaited(screen->catalog_reader));
	ui_update(screen->ui, &status);
}

static void draw(struct screen *screen)
{
	uv_timer_stop(&screen->frame);
	if (tty_is_lent(screen->tty) || screen->leaving)
		return;
	update_status(screen);
	ui_draw(screen->ui, &screen->grid);
	terminal_show(&screen->grid);
	uv_update_time(screen->workspace->loop);
	screen->drawn_at = uv_now(screen->workspace->loop);
}

static void on_frame(uv_timer_t *timer)
{
	draw(timer->data);
}

static void draw_soon(struct screen *screen)
{
	uint64_t since = uv_now(screen->workspace->loop) - screen->drawn_at;

	if (!uv_is_active((uv_handle_t *)&screen->frame))
		uv_timer_start(&screen->frame, on_frame,
		               FRAME_INTERVAL - LESSER(since, FRAME_INTERVAL), 0);
}

static void on_work(uv_idle_t *idle)
{
	struct screen *screen = idle->data;

	update_status(screen);
	if (!ui_work(screen->ui))
		uv_idle_stop(idle);
	draw_soon(screen);
}

static void on_changed(void *context)
{
	struct screen *screen = context;

	uv_idle_start(&screen->work, on_work);
}

/* Draws at once, having made a start on any work that a key asked for. */
static void respond(struct screen *screen)
{
	on_work(&screen->work);
	on_changed(screen);
	draw(screen);
}

static void resize(void *context)
{
	struct screen *screen = context;
	int width, height;

	if (tty_is_lent(screen->tty))
		return;
	terminal_measure(&width, &height);
	grid_resize(&screen->grid, width, height);
	if (screen->session)
		session_resize(screen->session, height, log_job_columns(width));
	draw(screen);
}

/* ---- The session on show ---- */

static void on_replaced(void *context)
{
	struct screen *screen = context;

	ui_replace_analysis(screen->ui, session_analysis(screen->session));
	on_changed(screen);
}

static void on_ended(void *context)
{
	struct screen *screen = context;

	if (!tty_is_lent(screen->tty) && ((screen->workspace->options->leave && !screen->catalog) ||
	                                  ui_leaves_with_job(screen->ui)))
		leave(screen, 0);
	on_changed(screen);
}

static void ring(void *context)
{
	(void)context;
	terminal_bell();
}

static void on_hook_finished(void *context, const char *complaint)
{
	struct screen *screen = context;

	if (complaint)
		ui_tell(screen->ui, ROLE_WARNING, "%s", complaint);
}

static void attach(struct screen *screen, struct session *session)
{
	struct hooks_spec hooks = {
		.settings =
			session_status(session).has_watcher ? NULL : screen->workspace->settings,
		.listener = { NULL, screen->workspace->settings->bell ? ring : NULL,
		              on_hook_finished, screen },
	};

	screen->session = session;
	screen->has_terminated = false;
	screen->listener =
		(struct session_listener){ on_changed, on_replaced, on_ended, screen, NULL, NULL };
	session_listen(session, &screen->listener);
	screen->hooks = hooks_start(screen->workspace->loop, session, &hooks);
	ui_show_analysis(screen->ui, session_analysis(session));
}

static void detach(struct screen *screen)
{
	if (!screen->session)
		return;
	ui_show_analysis(screen->ui, NULL);
	inspection_cancel(screen->inspection);
	screen->inspection = NULL;
	hooks_stop(screen->hooks);
	session_unlisten(screen->session, &screen->listener);
	if (screen->catalog)
		session_free(screen->session);
	screen->session = NULL;
}

/* Takes the session over, in place of the list or of the last. */
static void switch_to(struct screen *screen, struct session *session)
{
	struct session *callers = screen->catalog ? NULL : screen->session;

	detach(screen);
	if (callers)
		session_free(callers);
	if (screen->catalog)
		catalog_stop(screen->catalog);
	attach(screen, session);
	resize(screen);
}

static void open_entry(struct screen *screen, size_t id)
{
	struct problem problem;
	struct session *session = catalog_open(screen->catalog, id, true, &problem);

	if (session)
		switch_to(screen, session);
	else
		ui_tell(screen->ui, ROLE_WARNING, "%s", problem.text);
}

static void close_entry(struct screen *screen)
{
	detach(screen);
	if (!screen->catalog_reader)
		catalog_start(screen->catalog, on_changed, screen);
}

/* ---- Comparing ---- */

static void on_log_read(void *context, size_t id, const char *name, struct analysis *analysis)
{
	struct screen *screen = context;

	comparison_take_log(screen->comparison, id, name, analysis);
	on_changed(screen);
}

static void on_log_failed(void *context, size_t id, const char *name, const char *why)
{
	struct screen *screen = context;

	comparison_take_failure(screen->comparison, id, name, why);
	on_changed(screen);
}

/* With no ids it is of all the catalog's logs, and the first page. */
static void begin_comparison(struct screen *screen, const size_t *ids, size_t count)
{
	catalog_stop(screen->catalog);
	screen->comparison = ui_show_comparison(screen->ui, count, !ids);
	screen->catalog_reader = catalog_reader_start(
		screen->workspace, screen->catalog, ids, count,
		(struct catalog_reader_listener){ on_log_read, on_log_failed, screen });
}

static void end_comparison(struct screen *screen)
{
	catalog_reader_free(screen->catalog_reader);
	screen->catalog_reader = NULL;
	catalog_start(screen->catalog, on_changed, screen);
}

/* ---- Jobs ---- */

static int shown_job(struct screen *screen)
{
	return (int)span_number(span_of(session_status(screen->session).job_name));
}

static void act_on_jobs(struct screen *screen, struct request request)
{
	bool removes = request.kind == REQUEST_REMOVE;
	struct problem problem;
	size_t done = 0;

	for (size_t i = 0; i < request.number; i++)
		done += !(removes ? job_catalog_remove : job_catalog_interrupt)(
			screen->catalog, request.entries[i], &problem);
	if (done < request.number)
		ui_tell(screen->ui, ROLE_WARNING, "%s", problem.text);
	else
		ui_tell(screen->ui, ROLE_TEXT, "%s %s.", removes ? "Removed" : "Sent SIGINT to",
		        format_count(done, "job").text);
	catalog_start(screen->catalog, on_changed, screen);
}

/* NULL if the last try cannot be read, which the user is told. */
static struct workspace *new_retry(struct screen *screen, int job)
{
	struct problem problem;
	struct baseline *baseline = rerun_baseline(screen->workspace, job, &problem);

	if (!baseline) {
		ui_tell(screen->ui, ROLE_WARNING, "There is nothing to compare with: %s",
		        problem.text);
		return NULL;
	}

	struct workspace *retry = xcalloc(1, sizeof(*retry));

	*retry = *screen->workspace;
	retry->baseline = baseline;
	return retry;
}

static void run_again(struct screen *screen, struct request request)
{
	int last_try = request.number ? (int)request.entries[0] : shown_job(screen);
	/* Before the new job can overwrite what the last one printed. */
	struct workspace *retry =
		request.kind == REQUEST_RERUN_COMPARED ? new_retry(screen, last_try) : NULL;
	struct problem problem;
	int job = rerun_start(last_try, &problem);
	struct session *session =
		job < 0 ? NULL
			: job_feed_attach(retry ? retry : screen->workspace, job, true, &problem);

	if (!session) {
		ui_tell(screen->ui, ROLE_WARNING, "%s", problem.text);
		free_retry(retry);
		return;
	}
	switch_to(screen, session);
	free_retry(screen->retry);
	screen->retry = retry;
}

/* ---- Keys ---- */

static void edit(struct screen *screen, const char *path, size_t line)
{
	struct editor_command command = { 0 };
	struct problem problem;

	if (editor_plan(&command, screen->session, path, line, &problem) < 0)
		ui_tell(screen->ui, ROLE_WARNING, "%s", problem.text);
	else
		tty_lend_to_editor(screen->tty, command.argv);
	editor_free_command(&command);
}

static void save_report(struct screen *screen)
{
	struct problem problem;
	char *name = report_file_save(screen->session, &problem);

	if (name)
		ui_tell(screen->ui, ROLE_TEXT,
		        "Saved %s. Check it for secrets before you share it.", name);
	else
		ui_tell(screen->ui, ROLE_WARNING, "%s", problem.text);
	free(name);
}

static void on_stacks(void *context, struct snapshot *snapshot)
{
	struct screen *screen = context;

	screen->inspection = NULL;
	ui_show_stacks(screen->ui, snapshot);
	snapshot_free(snapshot);
	on_changed(screen);
}

static void take_stacks(struct screen *screen)
{
	struct problem problem;

	if (!job_stacks_get(screen->workspace, shown_job(screen), &screen->inspection, on_stacks,
	                    screen, &problem))
		return;
	ui_show_stacks(screen->ui, NULL);
	ui_tell(screen->ui, ROLE_MUTED, "%s", problem.text);
}

static void signal_job(struct screen *screen, int number)
{
	struct session *session = screen->session;

	if (number == SIGTERM && !screen->has_terminated)
		session_terminate(session);
	else
		session_signal(session, number);
	screen->has_terminated |= number == SIGTERM;
	if (number != SIGCONT && session_status(session).job == JOB_STOPPED)
		session_signal(session, SIGCONT);
}

static void serve(struct screen *screen, struct request request)
{
	switch (request.kind) {
	case REQUEST_NONE:
		break;
	case REQUEST_QUIT:
		leave(screen, 0);
		break;
	case REQUEST_OPEN:
		open_entry(screen, request.number);
		break;
	case REQUEST_CLOSE:
		close_entry(screen);
		break;
	case REQUEST_SUSPEND:
		tty_suspend(screen->tty);
		break;
	case REQUEST_REPAINT:
		resize(screen);
		break;
	case REQUEST_SIGNAL:
		signal_job(screen, (int)request.number);
		break;
	case REQUEST_TYPE:
		session_type(screen->session, request.text);
		break;
	case REQUEST_EDIT:
		edit(screen, request.text.ptr, request.number);
		break;
	case REQUEST_COPY:
		terminal_copy(request.text);
		break;
	case REQUEST_REPORT:
		save_report(screen);
		break;
	case REQUEST_STACKS:
		take_stacks(screen);
		break;
	case REQUEST_COMPARE:
		begin_comparison(screen, request.entries, request.number);
		break;
	case REQUEST_END_COMPARISON:
		end_comparison(screen);
		break;
	case REQUEST_INTERRUPT:
	case REQUEST_REMOVE:
		act_on_jobs(screen, request);
		break;
	case REQUEST_RERUN:
	case REQUEST_RERUN_COMPARED:
		run_again(screen, request);
		break;
	}
}

static void on_readable(void *context)
{
	struct screen *screen = context;
	struct press press;

	for (bool first = true;
	     !screen->leaving && !tty_is_lent(screen->tty) && terminal_read(&press);
	     first = false) {
		update_status(screen);
		/* A key typed ahead must find things as it would have, had it come later. */
		if (!first && !press.pasted && !ui_takes_text(screen->ui)) {
			ui_work(screen->ui);
			ui_draw(screen->ui, &screen->grid);
		}
		serve(screen, ui_press(screen->ui, press));
	}
	if (!screen->leaving)
		respond(screen);
}

static void on_warning(void *context, const char *text)
{
	struct screen *screen = context;

	ui_tell(screen->ui, ROLE_WARNING, "%s", text);
}

/* ---- Showing ---- */

static int begin(struct screen *screen, struct problem *problem)
{
	const struct options *options = screen->workspace->options;
	struct preferences preferences = screen->workspace->settings->screen;
	struct terminal_traits traits;
	struct look look;
	bool color = options_color(options, true) && theme_has_color(&screen->theme);

	if (terminal_open(color, screen->workspace->settings->mouse, &traits, problem) < 0)
		return -1;
	preferences.raw = options->raw;
	preferences.period = options->period;
	look_init(&look, &screen->theme, traits.depth,
	          options->ascii || preferences.ascii || !traits.unicode);
	screen->ui = ui_new(&look, &preferences);
	uv_timer_init(screen->workspace->loop, &screen->frame);
	uv_idle_init(screen->workspace->loop, &screen->work);
	screen->frame.data = screen->work.data = screen;
	screen->tty =
		tty_start(screen->workspace->loop, traits.input,
	                  (struct tty_listener){ on_readable, resize, leave, on_warning, screen });
	return 0;
}

/* Says which session was last on show, if `last` is not NULL. */
static int show_until_left(struct screen *screen, struct session **last)
{
	uv_loop_t *loop = screen->workspace->loop;

	resize(screen);
	screen->drawn_at = 0; /* so that the first of the log is not kept waiting */
	while (!screen->leaving)
		uv_run(loop, UV_RUN_DEFAULT);

	if (last)
		*last = screen->session;
	detach(screen);
	catalog_reader_free(screen->catalog_reader);
	if (screen->catalog)
		catalog_stop(screen->catalog);
	terminal_release();
	tty_stop(screen->tty);
	uv_close((uv_handle_t *)&screen->frame, NULL);
	uv_close((uv_handle_t *)&screen->work, NULL);
	terminal_close();
	uv_run(loop, UV_RUN_NOWAIT);
	ui_free(screen->ui);
	grid_free(&screen->grid);
	return screen->result;
}

int screen_show_session(struct screen *screen, struct session **session, struct problem *problem)
{
	if (begin(screen, problem) < 0)
		return -1;
	attach(screen, *session);
	return show_until_left(screen, session);
}

int screen_show_catalog(struct screen *screen, struct catalog *catalog, struct problem *problem)
{
	if (begin(screen, problem) < 0)
		return -1;
	screen->catalog = catalog;
	ui_show_list(screen->ui, &catalog->data);
	if (screen->workspace->options->compare)
		begin_comparison(screen, NULL, catalog->data.count);
	else
		catalog_start(catalog, on_changed, screen);
	return show_until_left(screen, NULL);
}
