/* Which process watches a job: the one that holds the lock in its folder. */
#pragma once

#include "app/job_status.h"
#include "app/options.h"
#include "recorder/job.h"

/* Under this name, the program takes --attach JOB to mean that it is to watch that job. */
#define WATCHER_NAME "tft-watcher"

/* Returns the lock's descriptor, to close. -1 if another process watches. */
int watcher_lock(const char *folder);

/* Whether a job on this host has work for a watcher, and none. Never call it holding the lock. */
bool watcher_is_wanted(const struct job *job, const struct job_status *status);
bool watcher_is_there(const struct job *job);

/* Starts one that reads as these options say. It is nobody's child, and leaves if not needed. */
void watcher_spawn(int job, const struct options *options);

/* For that process to call first. */
void watcher_detach(void);
