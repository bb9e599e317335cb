/* Passes on a message's numbers: to the metrics, to the pace, and as a sign of progress. */
#pragma once

#include "analysis/state.h"

void measures_take(struct analysis *analysis, const struct arrival *arrival,
                   const struct pair *pairs);

/* Takes pairs as metrics only, and watches the losses among them. */
void measures_take_values(struct analysis *analysis, const struct sighting *seen,
                          const struct pair *pairs, size_t count);

/* Includes the step of a bar's newest frame, which is always unfinished and so not yet taken. */
void measures_report(const struct analysis *analysis, struct progress *progress);
