/* Takes a snapshot of a job on this host, on the libuv loop. It never pauses or signals the job. */
#pragma once

#include <uv.h>

#include "host/snapshot.h"

struct inspection;

/* The snapshot becomes the callee's, and the inspection is gone. */
typedef void inspection_done_fn(void *context, struct snapshot *snapshot);

/*
 * `done` follows on the loop, after half a second or so and within half a minute, whatever hangs;
 * until then the loop is kept alive, and the rules must last. The snapshot is also kept in
 * the job's folder, unless that has one already and there are no stacks to replace it with.
 */
struct inspection *inspection_start(uv_loop_t *loop, const struct rules *rules, pid_t job,
                                    const char *folder, inspection_done_fn *done, void *context);

/* No call follows. Takes NULL. */
void inspection_cancel(struct inspection *self);
