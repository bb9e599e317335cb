/* Picks, among a run's errors, the one that ended it, and the message at the root of that. */
#pragma once

#include "verdict/notices.h"
#include "verdict/suspects.h"

/* All are NULL if no error is fatal. */
struct cause {
	const struct suspect *error;
	const char *reason; /* for choosing it, if there was a choice */
	/* At most one of these explains it. */
	const struct suspect *root;
	const struct notice *clue;
};

/* The notices are the run's own. */
struct cause cause_find(struct finder *finder, const struct suspects *suspects,
                        const struct notice *const *notices, size_t notice_count,
                        uint64_t steps_taken);

/* The rank that an error came from, going by its prefix, its words or its launcher's report. */
int cause_rank(const struct suspects *suspects, const struct suspect *error);
