/* A viewer's side of a job's watcher: shows what it has seen, and starts one if need be. */
#pragma once

#include "app/feed.h"
#include "app/job_status.h"
#include "recorder/job.h"

/* Zeroed but for the first three, which must outlive it. */
struct watcher_link {
	const struct workspace *workspace;
	struct session *session;
	const struct job *job;
	struct job_status status;
	int64_t next_spawn; /* by clock_ticks() */
	int spawn_count;
};

/* Call it at first, and then every second. */
void watcher_link_update(struct watcher_link *link);

/* Call it as the job ends, before the session is told. */
void watcher_link_job_ended(struct watcher_link *link);

/* Whether a watcher is still at work. It takes in that one's latest news. */
bool watcher_link_is_busy(struct watcher_link *link);

void watcher_link_free(struct watcher_link *link);
