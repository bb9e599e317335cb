/*
 * One run: its logs, read once into an index, and all that is known from them.
 *
 * A run knows no files and no clock: it reads through a callback and is told the time. What it
 * lends is valid until the next call that changes it, and all its text is safe to show.
 */
#pragma once

#include <sys/types.h>

#include "base/gpu_reading.h"
#include "facts/gpus.h"
#include "facts/software.h"
#include "metrics/metrics.h"
#include "metrics/progress.h"
#include "rules/rules.h"
#include "verdict/ranks.h"
#include "verdict/verdict.h"

#define SOURCES_MAX 4096

struct analysis;
struct baseline;

/* Like pread(): the count, or a negative errno. Only called on the caller's own thread. */
typedef ssize_t source_read_fn(void *context, char *out, size_t size, uint64_t offset);

struct source_spec {
	const char *name; /* copied; a rank is taken from it if it names one */
	source_read_fn *read;
	void *context;  /* must outlive the run */
	uint64_t start; /* past 0, reading begins at the next line, and line numbers are unknown */
};

/* How the job ended. Unknown numbers are -1. */
struct ending {
	int code, signal;
	const char *state; /* a scheduler's word for it, such as TIMEOUT; copied; may be NULL */
};

/* The rules, and the baseline if not NULL, must outlive the run. */
struct analysis *analysis_new(const struct rules *rules, const struct baseline *baseline);
void analysis_free(struct analysis *analysis);

/* ---- Feeding it ---- */

/* Returns the source's number, from 0, or -EMFILE past SOURCES_MAX. */
int analysis_add_source(struct analysis *analysis, const struct source_spec *spec);

/* Says how many bytes can be read. A source never shrinks: make a new run for that. */
void analysis_grow_source(struct analysis *analysis, int source, uint64_t size);

/*
 * Indexes about `budget` more bytes (a MiB takes a few milliseconds), merging sources by their
 * timestamps. Returns 1 if more is left, 0 if not, or a read's negative errno; that source is
 * tried again after its next analysis_grow_source().
 */
int analysis_index(struct analysis *analysis, uint64_t budget);

/*
 * Says that the input has been quiet for a second or so: open errors are closed, and a last
 * line with no newline is taken if it is a bar or an error. More may still follow.
 */
void analysis_settle(struct analysis *analysis);

/* Says that the input has ended, or long been still: last lines are taken as they are. */
void analysis_finish(struct analysis *analysis);

/*
 * Gives the time in milliseconds since 1970. Call it before indexing live output and every
 * second or so, but not while catching up on old output: rates and stalls rest on it.
 */
void analysis_set_time(struct analysis *analysis, int64_t now);

/* Whether the job is alive or the log growing; `started` is when the job began, or 0. */
void analysis_set_live(struct analysis *analysis, bool live, int64_t started);
void analysis_set_ending(struct analysis *analysis, const struct ending *ending, int64_t ended);

/* Says that the job wrote to a terminal, so that its lines came in the order of their printing. */
void analysis_set_unbuffered(struct analysis *analysis);

/* The least silence, in seconds, that counts as a stall; 0 turns the alert off. */
void analysis_set_stall_floor(struct analysis *analysis, int seconds);

/* Raises an alert that the log cannot show, such as "gap", or with NULL text withdraws it. */
void analysis_set_alert(struct analysis *analysis, const char *kind, const char *text);

/* Adds one round of readings from this host's driver. Raises and withdraws "gpu-idle". */
void analysis_observe_gpus(struct analysis *analysis, const struct gpu_reading *readings,
                           size_t count);

/* ---- What is known ---- */

struct analysis_extent {
	uint64_t lines, marks;
	uint64_t bytes_indexed, bytes;
	uint32_t sources;
	bool partial;      /* made from the end of a log only */
	bool indexing;     /* analysis_index() has more to do */
	uint64_t revision; /* changes whenever anything else may have */
};

struct analysis_extent analysis_extent(const struct analysis *analysis);
uint32_t analysis_source_count(const struct analysis *analysis);
const char *analysis_source_name(const struct analysis *analysis, uint32_t source);

/* The last line if it has no newline yet and is no bar, such as a prompt; else empty. */
struct span analysis_unfinished_line(const struct analysis *analysis);

const struct verdict *analysis_verdict(struct analysis *analysis);
const struct gpus *analysis_gpus(const struct analysis *analysis);
const struct software *analysis_software(const struct analysis *analysis);
const struct metrics *analysis_metrics(const struct analysis *analysis);
const struct progress *analysis_progress(struct analysis *analysis);
const struct ranks *analysis_ranks(struct analysis *analysis);

/* ---- Comparing with a good run ---- */

/* Reads a whole log of `size` bytes and keeps its line shapes and facts. NULL if a read fails. */
struct baseline *baseline_new(const struct rules *rules, const struct source_spec *spec,
                              uint64_t size);
void baseline_free(struct baseline *baseline);
