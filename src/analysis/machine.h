/* Whether a run died of its machine rather than of its code, and on which host. */
#pragma once

#include "analysis/analysis.h"

/*
 * Whether a failed run's cause is a fault of hardware or the network. If so, *host is the host that
 * the log names for it, to free, or NULL.
 */
bool machine_is_to_blame(struct analysis *analysis, const struct run *run, char **host);
