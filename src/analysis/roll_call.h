/* Works out what each rank last did. */
#pragma once

#include "analysis/cause.h"

/* Fills the run's ranks. `failed` is a rank known to have failed, or NO_RANK. */
void roll_call_take(struct analysis *analysis, const struct suspect *suspects, size_t count,
                    int failed);
