/*
 * The work that is done once for a job, however many viewers it has: reading its GPUs and memory,
 * taking its stacks when it stalls, running hooks, and keeping its status in its folder.
 */
#pragma once

#include "app/feed.h"
#include "recorder/job.h"

struct watcher;

/* NULL if another process watches the job. The arguments must outlive the watcher. */
struct watcher *watcher_start(const struct workspace *workspace, struct session *session,
                              const struct job *job);

/* Call it every second. */
void watcher_tick(struct watcher *self);

void watcher_keep_gpus(struct watcher *self, const struct gpu_reading *readings, size_t count);

/* Call it as the job ends, before the session is told. */
void watcher_job_ended(struct watcher *self);

/* Whether it is waiting for a hook. */
bool watcher_is_busy(const struct watcher *self);

/* Starts another if the job goes on. Takes NULL. */
void watcher_stop(struct watcher *self);
