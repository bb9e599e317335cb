/* Picks, among a run's errors, the one that ended it, and the message at the root of that. */
#pragma once

#include "analysis/fate.h"
#include "analysis/state.h"

/* An error and how it stands. */
struct suspect {
	const struct incident *incident;
	enum fate fate;
};

/* Suspects are in the log's order. NULL if none is fatal. */
const struct incident *cause_choose(const struct suspect *suspects, size_t count);

/* An error or a clue whose rule says that it explains the cause, or NULL. */
const struct incident *cause_root(struct finder *finder, const struct suspect *suspects,
                                  size_t count, const struct incident *cause);
const struct notice *cause_clue(struct analysis *analysis, const struct incident *cause);

/* The rank that the cause came from, going by its prefix, its words or its launcher's. */
int cause_rank(const struct suspect *suspects, size_t count, const struct incident *cause);
