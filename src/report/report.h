/* A log's analysis as text for people and JSON for programs. Each call appends to `out`. */
#pragma once

#include "analysis/analysis.h"
#include "base/buffer.h"

#define REPORT_SCHEMA 1

struct json_t;

struct report_options {
	bool color, ascii;
	int columns;          /* of the terminal, or 0 for no wrapping */
	const char *log_path; /* where a job was recorded, or NULL */
	bool short_names;     /* rows name their file without its folder, if that tells two apart */
	const char *home;     /* shortened to ~ in a bug report, or NULL */
};

/* A few lines: outcome, cause, the user's line, advice, GPUs, alerts, last metrics. */
void report_summary(struct analysis *analysis, const struct report_options *options,
                    struct buffer *out);

/* One line, for a log among many: its name, outcome, last loss and cause. */
void report_line(struct analysis *analysis, const char *name, const struct report_options *options,
                 struct buffer *out);

/* One object on one line. */
void report_json(struct analysis *analysis, const struct report_options *options,
                 struct buffer *out);

/* One of that object's `runs`, with its settings. The caller owns the reference. */
struct json_t *report_run_object(struct analysis *analysis, const struct run *run);

/* A Markdown bug report, with well-known token formats masked. */
void report_markdown(struct analysis *analysis, const struct report_options *options,
                     struct buffer *out);

/* Which rule took a line of the first source, and why. False if there is no such line. */
bool report_explain(struct analysis *analysis, uint64_t line, struct buffer *out);
