#include "app/tty.h"

#include <signal.h>
#include <unistd.h>

#include "app/editor.h"
#include "app/handle.h"
#include "base/memory.h"
#include "ui/terminal.h"

static const int watched[] = { SIGCONT, SIGWINCH, SIGINT, SIGQUIT, SIGTERM, SIGHUP };

struct tty {
	struct tty_listener listener;
	uv_poll_t input;
	uv_signal_t suspension, signals[COUNT_OF(watched)];
	uv_process_t *editor; /* which has the terminal; or NULL */
	size_t handles;
};

static void take_back(struct tty *tty)
{
	if (tty->editor)
		return;
	terminal_reclaim();
	tty->listener.repaint(tty->listener.context);
}

static void on_input(uv_poll_t *poll, int status, int events)
{
	struct tty *tty = poll->data;

	(void)events;
	if (status < 0 || terminal_is_lost())
		tty->listener.leave(tty->listener.context, SIGHUP);
	else
		tty->listener.readable(tty->listener.context);
}

/* ---- Signals ---- */

static void on_signal(uv_signal_t *handle, int number);

/* `whom` is as for kill(). */
static void suspend(struct tty *tty, pid_t whom)
{
	terminal_release();
	uv_signal_stop(&tty->suspension);
	kill(whom, SIGTSTP);
	uv_signal_start(&tty->suspension, on_signal, SIGTSTP);
	take_back(tty);
}

static void on_signal(uv_signal_t *handle, int number)
{
	struct tty *tty = handle->data;
	bool meant_for_editor = tty->editor && (number == SIGINT || number == SIGQUIT);

	if (number == SIGWINCH)
		tty->listener.repaint(tty->listener.context);
	else if (number == SIGTSTP)
		suspend(tty, getpid());
	else if (number == SIGCONT)
		take_back(tty);
	else if (!meant_for_editor)
		tty->listener.leave(tty->listener.context, number);
}

static void watch_signal(struct tty *tty, uv_signal_t *handle, int number)
{
	uv_signal_init(tty->input.loop, handle);
	handle->data = tty;
	uv_signal_start(handle, on_signal, number);
	tty->handles++;
}

void tty_suspend(struct tty *tty)
{
	suspend(tty, 0);
}

/* ---- The editor ---- */

static void end_editing(struct tty *tty, const char *warning)
{
	if (warning)
		tty->listener.warn(tty->listener.context, warning);
	uv_close((uv_handle_t *)tty->editor, handle_free);
	tty->editor = NULL;
	uv_poll_start(&tty->input, UV_READABLE, on_input);
	take_back(tty);
}

static void on_editor_exit(uv_process_t *process, int64_t status, int signal)
{
	struct problem problem;

	problem_set(&problem, "The editor ended with status %d.",
	            signal ? 128 + signal : (int)status);
	end_editing(process->data, status || signal ? problem.text : NULL);
}

void tty_lend_to_editor(struct tty *tty, char **argv)
{
	uv_poll_stop(&tty->input);
	terminal_release();
	tty->editor = xcalloc(1, sizeof(*tty->editor));

	int status = editor_start(tty->input.loop, tty->editor, argv, on_editor_exit);
	struct problem problem;

	tty->editor->data = tty;
	if (status < 0) {
		problem_set(&problem, "Cannot run %s: %s. Set $EDITOR.", *argv,
		            uv_strerror(status));
		end_editing(tty, problem.text);
	}
}

bool tty_is_lent(const struct tty *tty)
{
	return tty->editor;
}

/* ---- Starting and stopping ---- */

struct tty *tty_start(uv_loop_t *loop, int input, struct tty_listener listener)
{
	struct tty *tty = xcalloc(1, sizeof(*tty));

	tty->listener = listener;
	tty->handles = 1;
	uv_poll_init(loop, &tty->input, input);
	tty->input.data = tty;
	uv_poll_start(&tty->input, UV_READABLE, on_input);
	watch_signal(tty, &tty->suspension, SIGTSTP);
	for (size_t i = 0; i < COUNT_OF(watched); i++)
		watch_signal(tty, &tty->signals[i], watched[i]);
	return tty;
}

static void on_closed(uv_handle_t *handle)
{
	struct tty *tty = handle->data;

	if (!--tty->handles)
		free(tty);
}

void tty_stop(struct tty *tty)
{
	uv_close((uv_handle_t *)&tty->input, on_closed);
	uv_close((uv_handle_t *)&tty->suspension, on_closed);
	for (size_t i = 0; i < COUNT_OF(watched); i++)
		uv_close((uv_handle_t *)&tty->signals[i], on_closed);
	if (tty->editor)
		uv_close((uv_handle_t *)tty->editor, handle_free);
}
