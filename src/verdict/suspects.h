/* The errors of one run, each with its evidence and its fate. */
#pragma once

#include "verdict/ending.h"
#include "verdict/fate.h"
#include "verdict/sequels.h"
#include "verdict/signs.h"

/* All that is known of one run. Its signs and errors are in the log's order. */
struct run_history {
	const struct sign *signs;
	size_t sign_count;
	const struct incident *const *incidents;
	size_t incident_count;
	const struct sequels *sequels;
	uint64_t end_mark, first_result;
	bool live, unbuffered;

	/* Only the last run may have these. The two errors are no part of the log's own. */
	const struct incident *complaint, *bad_ending;
	bool exited_0;
	const char *command;
};

struct suspect {
	const struct incident *incident;
	uint64_t evidence;
	const struct fate_row *row;
	uint64_t count; /* with its echoes, as is the next */
	struct bitmap ranks;
};

struct suspects {
	struct suspect *items; /* in the log's order */
	size_t count;
	const struct incident **echoes; /* the same errors again, for which those stand */
	size_t echo_count;
};

struct suspects suspects_of(const struct run_history *run);
void suspects_free(struct suspects *suspects);

static inline bool suspect_is_fatal(const struct suspect *suspect, enum meaning means)
{
	return suspect->row->fate == FATE_FATAL && incident_meaning(suspect->incident) == means;
}
