/* Words how a run's GPUs, libraries and versions differ from its baseline's. */
#pragma once

#include "analysis/state.h"

/* Adds to the verdict's changes. */
void changes_list(const struct analysis *analysis, struct verdict *verdict);
