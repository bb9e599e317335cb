/*
 * Reads a run's settings from its first messages. They are read again from the log when they are
 * asked for, by which time it is known where the run begins, and so indexing pays nothing for them.
 */
#pragma once

#include "facts/config.h"
#include "index/reader.h"

/* One job's marks from `first` up to `end`. */
struct stretch {
	uint32_t job;
	uint64_t first, end;
	bool ended;          /* no more will come */
	const char *command; /* that ran it, or NULL */
};

/* Zeroed, it has read nothing. */
struct preamble {
	struct config config;
	struct stretch read;
	bool whole; /* later marks would change nothing */
};

/* Lends the settings until the next call, which costs nothing if they cannot have changed. */
const struct config *preamble_read(struct preamble *preamble, const struct loader *loader,
                                   struct reader *reader, struct stretch run);

void preamble_free(struct preamble *preamble);
