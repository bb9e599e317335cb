#include "app/keyboard.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include "base/io.h"
#include "base/memory.h"

#define END_OF_FILE "\004"

struct keyboard {
	uv_poll_t poll;
	int fd;
	struct session *session;
	bool shared; /* a pager after us may be reading the terminal too */
	bool prompted, echo_hidden, hung_up;
};

static bool in_foreground(const struct keyboard *keyboard)
{
	return tcgetpgrp(keyboard->fd) == getpgrp();
}

static void hide_echo(struct keyboard *keyboard, bool hide)
{
	struct termios modes;

	if (hide == keyboard->echo_hidden || tcgetattr(keyboard->fd, &modes))
		return;
	modes.c_lflag = hide ? (modes.c_lflag & ~ECHO) | ECHONL : (modes.c_lflag | ECHO) & ~ECHONL;
	tcsetattr(keyboard->fd, TCSANOW, &modes);
	keyboard->echo_hidden = hide;
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
	struct keyboard *keyboard = poll->data;
	char line[4096];

	(void)events;
	keyboard->hung_up = status < 0;
	if (keyboard->hung_up || !in_foreground(keyboard)) {
		uv_poll_stop(poll);
		return;
	}

	ssize_t count = read(keyboard->fd, line, sizeof(line));

	if (count >= 0) {
		session_type(keyboard->session,
		             count ? (struct span){ line, count } : span_of(END_OF_FILE));
	} else if (errno != EAGAIN && errno != EINTR) {
		keyboard->hung_up = true;
		uv_poll_stop(poll);
	}
}

struct keyboard *keyboard_start(uv_loop_t *loop, struct session *session)
{
	/* A descriptor of our own, since libuv would leave the shell's non-blocking. */
	int fd = isatty(STDIN_FILENO) ? open("/dev/tty", O_RDWR | O_CLOEXEC) : -1;
	struct keyboard *keyboard = xcalloc(1, sizeof(*keyboard));
	struct stat output;

	if (fd < 0 || uv_poll_init(loop, &keyboard->poll, fd)) {
		io_close(&fd);
		free(keyboard);
		return NULL;
	}
	keyboard->poll.data = keyboard;
	keyboard->fd = fd;
	keyboard->session = session;
	keyboard->shared = !fstat(STDOUT_FILENO, &output) && S_ISFIFO(output.st_mode);
	keyboard_update(keyboard);
	return keyboard;
}

void keyboard_update(struct keyboard *keyboard)
{
	if (!keyboard || keyboard->hung_up)
		return;

	struct session_status status = session_status(keyboard->session);

	if (!in_foreground(keyboard) || (keyboard->shared && !status.waiting)) {
		uv_poll_stop(&keyboard->poll);
		keyboard->prompted = false;
		if (in_foreground(keyboard))
			hide_echo(keyboard, false);
		return;
	}
	hide_echo(keyboard, status.hides_input);
	if (status.waiting && !keyboard->prompted)
		io_write(keyboard->fd,
		         analysis_unfinished_line(session_analysis(keyboard->session)));
	keyboard->prompted = status.waiting;
	uv_poll_start(&keyboard->poll, UV_READABLE, on_readable);
}

static void on_closed(uv_handle_t *handle)
{
	struct keyboard *keyboard = handle->data;

	close(keyboard->fd);
	free(keyboard);
}

void keyboard_stop(struct keyboard *keyboard)
{
	if (!keyboard)
		return;
	hide_echo(keyboard, false);
	uv_close((uv_handle_t *)&keyboard->poll, on_closed);
}
