/* Scans batches on other threads, and on the caller's when it would otherwise wait. */
#pragma once

#include "scan/scanner.h"

struct pipeline;

/* The caller owns it, and leaves it alone from its submission until it has been awaited. */
struct scan_task {
	struct batch batch;
	struct scan_task *queued_next;
	bool scanned;
};

/* It has no threads at first. */
struct pipeline *pipeline_new(const struct rules *rules);

/* Tasks that have not been awaited are the caller's again, scanned or not. */
void pipeline_free(struct pipeline *pipeline);

/* Starts threads until there are this many, or as many as it can have. */
void pipeline_grow(struct pipeline *pipeline, size_t threads);

void pipeline_submit(struct pipeline *pipeline, struct scan_task *task);

/* Scans with the caller's scanner until a task has been scanned. */
void pipeline_await(struct pipeline *pipeline, struct scan_task *task, struct scanner *scanner);
