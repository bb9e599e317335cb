/* Keeps sources supplied with scanned batches, reading ahead for other threads if there is much. */
#pragma once

#include "index/source.h"

struct supply {
	struct scanner *scanner;
	struct pipeline *pipeline;
	struct portion *spare;
	size_t sources;    /* being read together */
	size_t ahead;      /* portions, of each of them */
	size_t bytes_most; /* in a portion */
};

/* The scanner is the calling thread's, and must outlive the supply. */
void supply_init(struct supply *supply, struct scanner *scanner);

/* Also frees the sources' portions. */
void supply_free(struct supply *supply, struct source *const *sources, size_t count);

/* Says which sources are to be read now. Beside a running job, it starts at most one thread. */
void supply_plan(struct supply *supply, struct source *const *sources, size_t count,
                 bool beside_a_job);

/*
 * Replaces a source's batch with its next, or with NULL if there is none for now. Returns 0 or a
 * read's negative errno; what was read before that still comes.
 */
int supply_next(struct supply *supply, struct source *source);

/* Gives back the memory of portions that are not in use. */
void supply_rest(struct supply *supply);
