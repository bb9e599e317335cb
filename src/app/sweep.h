/* Reads the logs that are to be compared, a few at a time, and follows them if they are few. */
#pragma once

#include "app/catalog.h"

/* No more than this many logs are open at once. */
#define SWEEP_OPEN_MAX 32

struct sweep;

/* Each is told of a log again whenever it has changed. Neither may free the sweep. */
struct sweep_listener {
	void (*read)(void *context, size_t id, const char *name, struct analysis *analysis);
	void (*failed)(void *context, size_t id, const char *name, const char *why);
	void *context;
};

/* The ids are copied; NULL stands for all the catalog's, which must outlive the sweep. */
struct sweep *sweep_start(const struct workspace *workspace, struct catalog *catalog,
                          const size_t *ids, size_t count, struct sweep_listener listener);

/* How many logs the listener has yet to hear of. */
size_t sweep_awaited(const struct sweep *sweep);

/* It may be NULL. The memory goes once the loop has run again. */
void sweep_free(struct sweep *sweep);
