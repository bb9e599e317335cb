/* Sessions on recorded jobs. Each call returns NULL with a problem, or a started session. */
#pragma once

#include "app/session.h"
#include "recorder/recorder.h"

/*
 * Watches a job that has just been started for this process. The session takes over the socket.
 * With `echoes`, the job's output is also written to standard output, as it is.
 */
struct session *job_feed_watch(const struct workspace *workspace, const struct recorder *recorder,
                               bool echoes, struct problem *problem);

/* Returns to a job. */
struct session *job_feed_attach(const struct workspace *workspace, int number, bool follow,
                                struct problem *problem);
