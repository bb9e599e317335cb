/* Runs a short command on the libuv loop, and collects what it prints. */
#pragma once

#include <uv.h>

#include "base/span.h"

struct query;

/* The text is lent for the call, after which the query is gone. */
typedef void query_done_fn(void *context, bool succeeded, struct span output, struct span errors);

/* Starts it, with no shell, and sets *query. Returns 0, or a libuv error and no call follows. */
int query_start(struct query **query, uv_loop_t *loop, const char *const *command,
                query_done_fn *done, void *context);

/* Ends the command. No call follows. */
void query_cancel(struct query *query);
