/* An analysis of logs held in memory, for tests. */
#pragma once

#include "analysis/analysis.h"
#include "base/buffer.h"
#include "view/view.h"

#define SAMPLE_SOURCES 8

struct sample {
	struct analysis *analysis;
	struct buffer logs[SAMPLE_SOURCES];
	uint32_t job;       /* of the sources that are added next */
	struct buffer text; /* what the last call below returned */
};

/* The shipped rules, loaded once. */
const struct rules *shipped_rules(void);

/* One with no sources. `rules` may be NULL for the shipped ones. */
struct sample *sample_new(const struct rules *rules, const struct baseline *baseline);
int sample_add_source(struct sample *sample, const char *name);

/* Appends to a source without indexing, and with. */
void sample_append(struct sample *sample, int source, struct span bytes);
void sample_write(struct sample *sample, const char *bytes);

/* One of a whole log, "run.log". */
struct sample *sample_of(const char *log);
struct sample *sample_of_bytes(struct span log);

/* Each is lent until the next. Rows are as --print words them in ASCII. */
const char *sample_print(struct sample *sample);
const char *sample_rows(struct sample *sample, struct view *view);
const char *sample_json(struct sample *sample);

/* "outcome | headline | path:line | rank N", less the parts that it lacks. */
const char *sample_verdict(struct sample *sample);

/* "1 failed, 5 ok": each run's first line and outcome. */
const char *sample_runs(struct sample *sample);

source_read_fn sample_read; /* from the struct buffer that is its context */

void sample_free(struct sample *sample);

/* Each alert on a line of its own, as "kind@line: text". */
const char *sample_alerts(struct sample *sample);
