/* Where one run of a job ends and the next begins: one ordered table over its signs and errors. */
#pragma once

#include "verdict/sequels.h"
#include "verdict/signs.h"

struct cut_row {
	const char *name;
	uint32_t needs, forbids;
	enum {
		CUT_NOT,
		CUT_AT_START,    /* at the first sign of a start since the last run's end */
		CUT_AFTER_DEATH, /* straight after that run's last failure */
	} where;
	const char *reason;
};

extern const struct cut_row cut_rows[];
extern const size_t cut_row_count;

struct cut {
	uint64_t mark; /* the first of the new run */
	const struct cut_row *row;
};

struct cuts {
	struct cut *items;
	size_t count, capacity;
};

/* All that is known of one job. Its errors are in the log's order. */
struct job_history {
	const struct job_signs *signs;
	const struct incident *const *incidents;
	size_t incident_count;
	const struct sequels *sequels;
	bool unbuffered, live;
};

/* The caller frees the items. */
struct cuts cuts_find(const struct job_history *job);
