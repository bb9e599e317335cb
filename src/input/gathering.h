/* The files of metrics at a path as one text. Each is a log, whose lines are added in turn. */
#pragma once

#include "input/log.h"

struct gathering;

/* The path is a folder, a file, or nothing yet. It reads nothing until it is polled. */
struct gathering *gathering_new(const char *path, const struct reading *reading, unsigned flags);
void gathering_free(struct gathering *self);

/* Each is as its namesake in log.h. With `follow`, a poll looks for new files and bytes. */
enum log_event gathering_poll(struct gathering *self, bool follow);
void gathering_expect_end(struct gathering *self);

/* It is `missing` while there are no files. */
struct log_state gathering_state(const struct gathering *self);

/* Like pread(), but returns a negative errno. */
ssize_t gathering_read(struct gathering *self, char *out, size_t size, uint64_t offset);
