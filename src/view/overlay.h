/*
 * What the verdict lays over the marks: alerts stand out, an error that only repeats another of its
 * run folds, runs are divided, and earlier ones fold to their errors and last results.
 */
#pragma once

#include "analysis/analysis.h"
#include "errors/incidents.h"

/* Zeroed, it changes nothing. */
struct overlay {
	bool divides_runs, folds_earlier;
	struct bitmap toggled; /* the first mark of each run that the user has opened or closed */

	uint64_t signature; /* of what the rest was made from */
	struct bitmap alerts, echoes, results, starts;
	bool *folded; /* by run; NULL if none is */
};

/* Each takes effect at the next refresh. */
void overlay_show_runs(struct overlay *overlay, bool divided, bool earlier_folded);
void overlay_toggle_run(struct overlay *overlay, const struct run *run);

/* Catches up with the verdict and those. Returns whether anything changed. */
bool overlay_refresh(struct overlay *overlay, struct analysis *analysis);

/* A mark as it is to be shown. */
struct mark overlay_mark(const struct overlay *overlay, struct analysis *analysis, uint64_t at,
                         struct mark mark);

/* Whether a range is within one run, and but for errors has no mark that is singled out. */
bool overlay_is_even(const struct overlay *overlay, uint64_t from, uint64_t to);

bool overlay_folds(const struct overlay *overlay, struct analysis *analysis, const struct run *run);

/* Whether a mark is in one of so many folded runs that its divider must stand for its folds. */
bool overlay_is_terse(const struct overlay *overlay, struct analysis *analysis, uint64_t at);

void overlay_free(struct overlay *overlay);
