/* The full-screen viewer: puts a log or a list on the display, and goes from one to another. */
#pragma once

#include "app/catalog.h"
#include "app/session.h"
#include "base/platform.h"

struct screen;

/*
 * Loads the theme and checks all that can be wrong, without touching the terminal, so that a
 * mistake is reported before a job starts. The workspace must outlive the screen. NULL with a
 * problem.
 */
struct screen *screen_new(const struct workspace *workspace, struct problem *problem);
void screen_free(struct screen *screen);

/* The size that a job is to begin with. */
struct window screen_first_window(void);

/*
 * Each takes the terminal, runs the loop until the user leaves, and restores the terminal. The
 * session or catalog stays the caller's, who must free it before the screen; a job that is run
 * again replaces the session. Returns 0, the number of the signal that ended it (SIGHUP for a lost
 * terminal), or -1 with a problem if the terminal cannot be used.
 */
int screen_show_session(struct screen *screen, struct session **session, struct problem *problem);
int screen_show_catalog(struct screen *screen, struct catalog *catalog, struct problem *problem);
