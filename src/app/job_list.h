/* The recorded jobs, with what is known of each from its folder. No log is read. */
#pragma once

#include "app/job_status.h"
#include "app/session.h"
#include "recorder/job.h"

struct job_entry {
	struct job job;
	enum job_standing standing;
	/* If no watcher has left one, it is empty but for an outcome from the exit status. */
	struct job_status status;
	char *title;   /* masked and safe to show, without its name */
	uint64_t size; /* of its output */
};

/* A zeroed list is empty. */
struct job_list {
	struct job_entry *entries; /* oldest first */
	size_t count;
};

/*
 * Reads the store, or reads it again: then only the jobs that may have changed are looked at, and
 * earlier entries are no longer valid. Folders that are half made, or of a later format, are passed
 * over. With `options`, a job that has lost its watcher is given another.
 */
void job_list_load(struct job_list *list, const struct options *options);
void job_list_free(struct job_list *list);

/* For a job that is over and has no final status: takes that from a session that has ended. */
void job_entry_take_verdict(struct job_entry *entry, struct session *session);

/* "running", "ok", "failed", "ended" or "lost". */
const char *job_entry_word(const struct job_entry *entry);

/* That word with remarks: "running, stalled", "ok, 1 of 4 runs failed", "failed (1)". To free. */
char *job_entry_state(const struct job_entry *entry);

/* Whether the job is over and nothing is still being recorded, so that it may be removed. */
bool job_entry_is_removable(const struct job_entry *entry);
