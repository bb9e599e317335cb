/* Reads a job's memory limits every second, on the libuv loop, and keeps their last minutes. */
#pragma once

#include <uv.h>

#include "recorder/job.h"

struct memory_watch;

/* The text of the "memory" alert, lent for the call; or NULL once, to withdraw it. */
typedef void memory_warning_fn(void *context, const char *text);

/* For a job on this host. Calls come only from the loop, which it does not keep alive. */
struct memory_watch *memory_watch_start(uv_loop_t *loop, pid_t job, memory_warning_fn *warn,
                                        void *context);

/*
 * Call it as the job ends. Gives what memory had to do with a SIGKILL, if there was one, to free;
 * or NULL. That is kept in the job's folder, from which memory_watch_recall() reads it.
 */
char *memory_watch_explain(struct memory_watch *watch, const struct job *job);
char *memory_watch_recall(const struct job *job);

/* No call follows. Takes NULL. */
void memory_watch_stop(struct memory_watch *watch);
