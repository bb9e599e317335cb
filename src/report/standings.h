/* --compare away from the screen: runs best first, as a table or as JSON. */
#pragma once

#include "analysis/comparison.h"
#include "report/report.h"

/* Zeroed, it is empty. */
struct standings {
	struct comparison comparison;
	struct json_t *records; /* what --json says of each run, by "log.run"; NULL for a table */
};

void standings_init(struct standings *standings, bool as_json);
void standings_take_log(struct standings *standings, size_t log, const char *name,
                        struct analysis *analysis);

/* A table, or one object on a line for each run. */
void standings_report(struct standings *standings, const struct report_options *options,
                      struct buffer *out);

void standings_free(struct standings *standings);
