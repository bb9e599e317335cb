/* Runs the user's commands when a watched job or log ends or raises an alert. */
#pragma once

#include "app/job_status.h"
#include "app/session.h"
#include "app/settings.h"
#include "recorder/job.h"

#define HOOK_ALERT "hook" /* the kind that tells of a command's failure, and itself fires none */

struct hooks;

/* Any may be NULL. */
struct hooks_listener {
	bool (*holds_alerts)(void *context); /* as more is about to be known of them */
	void (*firing)(void *context);       /* before a command starts, or would if one were set */
	void (*finished)(void *context, const char *complaint); /* NULL if it went well */
	void *context;
};

struct hooks_spec {
	const struct settings *settings; /* or NULL, to run no commands */
	/* For a job's watcher, else NULL. What has fired is noted in the status. */
	const struct job *job;
	struct job_status *status;
	struct hooks_listener listener;
};

/*
 * Listens to the session. Unless it has a job, one that was over before it was opened fires
 * nothing. Commands get the verdict as JSON on standard input. What the spec points to must outlive
 * the hooks.
 */
struct hooks *hooks_start(uv_loop_t *loop, struct session *session, const struct hooks_spec *spec);

/* Looks for alerts. Without a job, it does so by itself whenever the session changes. */
void hooks_check(struct hooks *hooks);

/* Whether a command is running, and has not yet been given up on. */
bool hooks_are_busy(const struct hooks *hooks);

/* Commands that are running are left to run. */
void hooks_stop(struct hooks *hooks);
