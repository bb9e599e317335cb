/* Output that waits in memory for the disk. Past BACKLOG_LIMIT the oldest of it is dropped. */
#pragma once

#include "base/span.h"
#include "recorder/job_report.h"

#define BACKLOG_USUAL (256 << 10)
#define BACKLOG_LIMIT (64 << 20)

/*
 * Not a struct buffer, since running out of memory must not be fatal here. Others may read
 * `dropped` and `reason`.
 */
struct backlog {
	char *bytes;
	size_t start, end, capacity;
	uint64_t dropped; /* just before these bytes */
	enum disk_trouble reason;
};

struct backlog backlog_new(void);
void backlog_free(struct backlog *backlog);

size_t backlog_length(const struct backlog *backlog);
struct span backlog_span(const struct backlog *backlog);

/* `reason` is why bytes are dropped, should any be. */
void backlog_add(struct backlog *backlog, struct span bytes, enum disk_trouble reason);

/* Keeps the newest bytes, from a newline on, so that a gap does not join two half lines. */
void backlog_shed(struct backlog *backlog, size_t keep, enum disk_trouble reason);

/* Takes bytes that have been written off its front. */
void backlog_consume(struct backlog *backlog, size_t count);

/* Returns `dropped`, and starts that count again. */
uint64_t backlog_take_dropped(struct backlog *backlog);

/* Moves a later backlog onto its end, and keeps the newest bytes of the two, with no gap in them.
 */
void backlog_join(struct backlog *backlog, struct backlog *later, size_t keep,
                  enum disk_trouble reason);

/* Empties it, and gives back what it took beyond the usual. */
void backlog_clear(struct backlog *backlog);
