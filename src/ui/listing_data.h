/* What a list shows: an archive's jobs, the recorded jobs, a log's runs, or their causes. */
#pragma once

#include "analysis/synopsis.h"

enum listing_kind {
	LISTING_ARCHIVE,
	LISTING_JOBS,
	LISTING_RUNS,
	LISTING_CAUSES,
};

/* Its text is safe to show. */
struct listing_entry {
	size_t id; /* by which requests name it, and which it keeps as the list changes */
	const char *name;
	const struct synopsis *synopsis; /* NULL until it is judged */
	uint64_t size;                   /* bytes; or a run's lines, or a cause's failures */
	int64_t began, modified;         /* milliseconds since 1970, or 0 */
	const char *note;                /* a line more for when it is selected, or NULL */

	/* Only of a recorded job. */
	const char *command; /* NULL for a pipe */
	const struct progress *progress;
	const double *curve; /* of its main score */
	size_t curve_length;
	bool is_live, can_interrupt, can_remove;
};

/* Whoever changes the entries, or anything that they point to, raises the revision. */
struct listing_data {
	enum listing_kind kind;
	const char *title;
	struct listing_entry *entries;
	size_t count;
	uint64_t revision;
};
