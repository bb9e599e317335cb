/* What a job's exit status, or its scheduler's word, says of it. */
#pragma once

#include "analysis/state.h"

/* Neither holds while the ending is unknown. */
bool ending_is_bad(const struct ending *ending);
bool ending_is_good(const struct ending *ending);

/*
 * Words a bad ending as one more error, whose trace the caller frees. Rules say what that wording
 * means, and give advice.
 */
void ending_describe(struct analysis *analysis, struct incident *incident);
