/* Runs the user's commands when a watched job or log ends or raises an alert. */
#pragma once

#include "app/session.h"
#include "app/settings.h"

struct hooks;

/* Told of each ending and alert, with NULL or with why its command could not be started. */
typedef void hooks_fired_fn(void *context, const char *complaint);

/*
 * Listens to the session. One that was over before it was opened fires nothing. Commands get
 * the verdict as JSON on standard input, and are never waited for. All the arguments must outlive
 * the hooks.
 */
struct hooks *hooks_start(uv_loop_t *loop, const struct settings *settings, struct session *session,
                          hooks_fired_fn *fired, void *context);
void hooks_stop(struct hooks *hooks);
