/* The ui on the user's terminal: keys, frames and slices of work, on the libuv loop. */
#pragma once

#include "app/workspace.h"
#include "ui/theme.h"
#include "ui/ui.h"

struct display;

struct display_listener {
	void (*update)(void *context); /* before the ui draws, works or takes a key */
	void (*serve)(void *context, struct request request); /* any that is not for the terminal */
	void (*resized)(void *context, int rows, int columns);
	void *context;
};

/* Takes the terminal. Show something in the ui before running. NULL with a problem. */
struct display *display_open(const struct workspace *workspace, const struct theme *theme,
                             struct display_listener listener, struct problem *problem);

/* Lent until the display is closed. */
struct ui *display_ui(struct display *display);

/* Runs the loop until the user leaves. Returns 0, or the signal that ended it. */
int display_run(struct display *display);
void display_leave(struct display *display);

/* Gives the terminal back. */
void display_close(struct display *display);

/* Says that what is shown may have changed, so that it is soon drawn. */
void display_changed(struct display *display);

/* Measures the terminal, and draws all of it now. */
void display_repaint(struct display *display);

/* The loop runs on while an editor has the terminal. */
void display_lend_to_editor(struct display *display, char **argv);
bool display_is_lent(const struct display *display);
