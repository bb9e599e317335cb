#include "app/display.h"

#include "app/tty.h"
#include "base/clock.h"
#include "base/memory.h"
#include "ui/terminal.h"

/* Milliseconds between redraws that no key asked for. */
#define FRAME_INTERVAL 50
#define FRAME_INTERVAL_MAX 1000

/* A log of thousands of runs is slow to judge, and reading it must not wait on that each time. */
#define RESTS_PER_FRAME 6

struct display {
	uv_loop_t *loop;
	struct display_listener listener;
	struct ui *ui;
	struct grid grid;
	struct tty *tty;
	uv_timer_t frame;
	uv_idle_t work;
	uint64_t drawn_at, interval;
	bool leaving;
	int signal; /* that ended it, or 0 */
};

struct ui *display_ui(struct display *display)
{
	return display->ui;
}

static void leave(void *context, int signal)
{
	struct display *display = context;

	display->leaving = true;
	display->signal = signal;
	uv_stop(display->loop);
}

void display_leave(struct display *display)
{
	leave(display, 0);
}

void display_lend_to_editor(struct display *display, char **argv)
{
	tty_lend_to_editor(display->tty, argv);
}

bool display_is_lent(const struct display *display)
{
	return tty_is_lent(display->tty);
}

/* ---- Drawing ---- */

static void update(struct display *display)
{
	display->listener.update(display->listener.context);
}

static void draw(struct display *display)
{
	uv_timer_stop(&display->frame);
	if (display_is_lent(display) || display->leaving)
		return;
	update(display);
	ui_draw(display->ui, &display->grid);
	terminal_show(&display->grid);
	uv_update_time(display->loop);
	display->drawn_at = uv_now(display->loop);
}

static void on_idle(uv_idle_t *idle);

/* Does a slice of the ui's work, and goes on when the loop is idle if there is more. */
static void work(struct display *display)
{
	update(display);
	if (ui_work(display->ui))
		uv_idle_start(&display->work, on_idle);
	else
		uv_idle_stop(&display->work);
}

static void on_frame(uv_timer_t *timer)
{
	struct display *display = timer->data;
	int64_t began = clock_ticks();

	work(display);
	draw(display);

	uint64_t rest = RESTS_PER_FRAME * (clock_ticks() - began);

	display->interval = LESSER(GREATER(rest, FRAME_INTERVAL), FRAME_INTERVAL_MAX);
}

void display_changed(struct display *display)
{
	uint64_t since = uv_now(display->loop) - display->drawn_at;

	if (!uv_is_active((uv_handle_t *)&display->frame))
		uv_timer_start(&display->frame, on_frame,
		               display->interval - LESSER(since, display->interval), 0);
}

static void on_idle(uv_idle_t *idle)
{
	work(idle->data);
	display_changed(idle->data);
}

void display_repaint(struct display *display)
{
	int width, height;

	if (display_is_lent(display))
		return;
	terminal_measure(&width, &height);
	grid_resize(&display->grid, width, height);
	display->listener.resized(display->listener.context, height, width);
	work(display);
	draw(display);
}

static void on_repaint(void *context)
{
	display_repaint(context);
}

static void on_warning(void *context, const char *text)
{
	ui_tell(display_ui(context), ROLE_WARNING, "%s", text);
}

/* ---- Keys ---- */

static void serve(struct display *display, struct request request)
{
	if (request.kind == REQUEST_QUIT)
		display_leave(display);
	else if (request.kind == REQUEST_SUSPEND)
		tty_suspend(display->tty);
	else if (request.kind == REQUEST_REPAINT)
		display_repaint(display);
	else if (request.kind == REQUEST_COPY)
		terminal_copy(request.text);
	else if (request.kind != REQUEST_NONE)
		display->listener.serve(display->listener.context, request);
}

static void on_readable(void *context)
{
	struct display *display = context;
	struct press press;

	for (bool first = true;
	     !display->leaving && !display_is_lent(display) && terminal_read(&press);
	     first = false) {
		update(display);
		/* A command typed ahead must find things as it would have, had it come later. */
		if (!first && !press.pasted && !ui_takes_text(display->ui)) {
			ui_work(display->ui);
			ui_draw(display->ui, &display->grid);
		}
		serve(display, ui_press(display->ui, press));
	}
	if (display->leaving)
		return;
	/* The answer to a key is drawn at once, with a start made on any work that it asked for. */
	work(display);
	draw(display);
}

/* ---- Its life ---- */

struct display *display_open(const struct workspace *workspace, const struct theme *theme,
                             struct display_listener listener, struct problem *problem)
{
	const struct options *options = workspace->options;
	struct preferences preferences = workspace->settings->screen;
	struct terminal_traits traits = { 0 };
	struct look look;
	bool color = options_color(options, true) && theme_has_color(theme);

	if (terminal_open(color, workspace->settings->mouse, &traits, problem) < 0)
		return NULL;
	preferences.raw = options->raw;
	preferences.period = options->period;
	look_init(&look, theme, traits.depth,
	          options->ascii || preferences.ascii || !traits.unicode);

	struct display *display = xcalloc(1, sizeof(*display));

	display->loop = workspace->loop;
	display->listener = listener;
	display->interval = FRAME_INTERVAL;
	display->ui = ui_new(&look, &preferences);
	uv_timer_init(display->loop, &display->frame);
	uv_idle_init(display->loop, &display->work);
	display->frame.data = display->work.data = display;
	display->tty = tty_start(
		display->loop, traits.input,
		(struct tty_listener){ on_readable, on_repaint, leave, on_warning, display });
	return display;
}

int display_run(struct display *display)
{
	display_repaint(display);
	display->drawn_at = 0; /* so that the first of the log is not kept waiting */
	while (!display->leaving)
		uv_run(display->loop, UV_RUN_DEFAULT);
	return display->signal;
}

void display_close(struct display *display)
{
	terminal_release();
	tty_stop(display->tty);
	uv_close((uv_handle_t *)&display->frame, NULL);
	uv_close((uv_handle_t *)&display->work, NULL);
	terminal_close();
	uv_run(display->loop, UV_RUN_NOWAIT);
	ui_free(display->ui);
	grid_free(&display->grid);
	free(display);
}
