/*
 * Text with its records turned into the lines that they carry, a slice at a time. Plain text passes
 * through and is not copied; so does a record that is broken.
 */
#pragma once

#include "base/store.h"
#include "records/record_format.h"

#define NOTEBOOK_SIZE_MAX (256 << 20)

struct transcriber;

/* With `lines_only`, it looks for JSON lines, and takes the input for no document or table. */
struct transcriber *transcriber_new(struct store input, const struct record_formats *formats,
                                    bool lines_only);
void transcriber_free(struct transcriber *self);

/*
 * Works on the first `size` bytes of the input until clock_ticks() reaches `until`. `settled` says
 * that no more are expected, so that nothing is held back. Returns 1 if there is more to do at
 * once, 0 if not, or -1 with a problem that is worded to follow the log's name.
 */
int transcriber_work(struct transcriber *self, uint64_t size, bool settled, int64_t until,
                     struct problem *problem);

/* Whether records were turned round, and then more came that belong before them. */
bool transcriber_outdated(const struct transcriber *self);

/* Why the text may hide something, or NULL. */
const char *transcriber_remark(const struct transcriber *self);

/* How much of the input it has read, and how much text there is. */
uint64_t transcriber_consumed(const struct transcriber *self);
uint64_t transcriber_size(const struct transcriber *self);

/* Like pread(), but returns a negative errno. */
ssize_t transcriber_read(struct transcriber *self, char *out, size_t size, uint64_t offset);
