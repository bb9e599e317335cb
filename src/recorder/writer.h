/*
 * Writes a job's log on a thread of its own, so that no disk can hold the job up. Output that
 * the disk does not take waits in memory; what a backlog cannot hold becomes a gap.
 */
#pragma once

#include "base/buffer.h"
#include "recorder/job_report.h"

struct writer;

/* The writer takes over the log. The rest stay the caller's, and must outlive it. */
struct writer_spec {
	int log, facts, folder;
	const char *log_path; /* if the user named it, else NULL */
	const char *folder_path;
	int wake;     /* is written a byte whenever the report changes */
	int patience; /* milliseconds that writer_add() may wait for a write in progress */
};

/* NULL, with errno, if the thread cannot be made. */
struct writer *writer_start(const struct writer_spec *spec);

void writer_add(struct writer *writer, struct span bytes);

/*
 * Files the ending, after all that was added so far, with more `facts`, which it takes over. Only
 * then does the report show it. Call it once.
 */
void writer_end(struct writer *writer, int code, int signal, struct buffer facts);

/* Fills in the parts of a report that concern the disk and the ending. */
void writer_report(struct writer *writer, struct job_report *report);

/* Waits for a last try at writing what is held, and frees the writer. */
void writer_stop(struct writer *writer);
