/* Reads the logs that are to be compared, a few at a time, and follows them if they are few. */
#pragma once

#include "app/catalog.h"

/* No more than this many logs are open at once. */
#define CATALOG_READER_OPEN_MAX 32

struct catalog_reader;

/* Each is told of a log again whenever it has changed. Neither may free the reader. */
struct catalog_reader_listener {
	void (*read)(void *context, size_t id, const char *name, struct analysis *analysis);
	void (*failed)(void *context, size_t id, const char *name, const char *why);
	void *context;
};

/* The ids are copied; NULL stands for all the catalog's, which must outlive the reader. */
struct catalog_reader *catalog_reader_start(const struct workspace *workspace,
                                            struct catalog *catalog, const size_t *ids,
                                            size_t count, struct catalog_reader_listener listener);

/* How many logs the listener has yet to hear of. */
size_t catalog_reader_awaited(const struct catalog_reader *reader);

/* It may be NULL. The memory goes once the loop has run again. */
void catalog_reader_free(struct catalog_reader *reader);
