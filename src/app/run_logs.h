/* The logs in which a session reads wandb's and Sacred's run folders, kept up as the runs go on. */
#pragma once

#include "app/feed.h"

/* Zeroed but for the session, it is empty. */
struct run_logs {
	struct session *session;
	struct run_log *items; /* of the runs that had not ended */
	size_t count, capacity;
};

/* A run that `is_alone` in the session ends that when it ends. 0, or -1 with a problem. */
int run_logs_add(struct run_logs *runs, const char *path, uint32_t job, bool is_alone,
                 struct problem *problem);

/* Takes what the runs have recorded since. Call it every second or so. */
void run_logs_update(struct run_logs *runs);

void run_logs_free(struct run_logs *runs);
