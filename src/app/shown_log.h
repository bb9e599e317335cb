/* A session on the display: keeps the ui up with it, and does what the ui asks of it and its job.
 */
#pragma once

#include "app/display.h"
#include "app/session.h"

struct shown_log;

/* The session stays the caller's. With `leaves_at_end`, its end also ends the display. */
struct shown_log *shown_log_begin(const struct workspace *workspace, struct display *display,
                                  struct session *session, bool leaves_at_end);

/* The ui goes back to its list. Takes NULL. */
void shown_log_end(struct shown_log *self);

/* For ui_update(). With NULL, it is that of no log. */
struct status shown_log_status(const struct shown_log *self);

/* The number of the recorded job, or -1. */
int shown_log_job(const struct shown_log *self);

/* Each carries out the request of that name. */
void shown_log_signal(struct shown_log *self, int signal);
void shown_log_edit(struct shown_log *self, const char *path, size_t line);
void shown_log_report(struct shown_log *self);
void shown_log_stacks(struct shown_log *self);
