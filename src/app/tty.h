/* The terminal on the loop: its input and signals, and lending it to the shell or an editor. */
#pragma once

#include <stdbool.h>
#include <uv.h>

struct tty;

struct tty_listener {
	void (*readable)(void *context);
	void (*repaint)(void *context);           /* it has been resized, or taken back */
	void (*leave)(void *context, int signal); /* SIGHUP for a lost terminal */
	void (*warn)(void *context, const char *text);
	void *context;
};

struct tty *tty_start(uv_loop_t *loop, int input, struct tty_listener listener);

/* The memory goes once the loop has run again. */
void tty_stop(struct tty *tty);

/* Stops our whole process group, as the terminal's driver would for Ctrl-Z. */
void tty_suspend(struct tty *tty);

/* The loop runs on meanwhile, so that the log is still followed and alerts still fire. */
void tty_lend_to_editor(struct tty *tty, char **argv);
bool tty_is_lent(const struct tty *tty);
