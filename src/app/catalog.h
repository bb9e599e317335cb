/* What stands behind a list on the screen: an archive, or the recorded jobs. */
#pragma once

#include "app/session.h"
#include "ui/listing_data.h"

/* The first member of each kind of catalog. */
struct catalog {
	struct listing_data data;
	void (*start)(struct catalog *catalog);
	void (*stop)(struct catalog *catalog);
	struct session *(*open)(struct catalog *catalog, size_t id, bool follow,
	                        struct problem *problem);
	void (*free)(struct catalog *catalog);

	void (*changed)(void *context);
	void *context;
};

/* Keeps the data up to date, in slices on the loop, with a call to `changed` after each. */
void catalog_start(struct catalog *catalog, void (*changed)(void *context), void *context);

/* Stops that, so that an open log has the processor. */
void catalog_stop(struct catalog *catalog);

/* The caller frees the session. NULL with a problem if it cannot be read. */
struct session *catalog_open(struct catalog *catalog, size_t id, bool follow,
                             struct problem *problem);

/* Lent until the catalog next changes. NULL if no entry has that id. */
const char *catalog_name(const struct catalog *catalog, size_t id);

/* The memory goes once the loop has run again. */
void catalog_free(struct catalog *catalog);

/* For a catalog to call when it has changed its data. */
void catalog_announce(struct catalog *catalog);
