/* The file that a job is recorded in. It leaves the job room, and survives being deleted. */
#pragma once

#include "base/span.h"
#include "recorder/job_report.h"

struct log_file {
	int fd;
	uint64_t size, lines;
	uint64_t allowance; /* what may be written before the disk is asked again */
	char *path;         /* where it is, or NULL if the user did not name it */
	char *wanted;       /* where it was deleted from, or NULL */
	const char *folder;
};

/* Takes over fd, which must be readable too. `path` is NULL for the log in the job's `folder`. */
struct log_file log_file_new(int fd, const char *path, const char *folder);
void log_file_free(struct log_file *file);

/* Takes what it could write off the front of `bytes`. Returns why that was not all. */
enum disk_trouble log_file_write(struct log_file *file, struct span *bytes);

/*
 * Looks whether the file has been renamed or deleted, as by a job that clears its output folder,
 * and returns whether its path has changed. A deleted one goes on as a copy in the job's folder.
 */
bool log_file_follow(struct log_file *file);

/* Copies a deleted file back, if its name is free. Only for when the job can no longer mind. */
void log_file_put_back(const struct log_file *file);
