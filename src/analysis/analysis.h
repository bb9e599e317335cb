/*
 * All that is known of one log: its sources, read once into an index, and the runs that they hold.
 *
 * It knows no files and no clock: it reads through a callback and is told the time. What it lends
 * is valid until the next call that changes it, and all its text is safe to show.
 */
#pragma once

#include "base/gpu_reading.h"
#include "facts/config.h"
#include "facts/gpus.h"
#include "facts/software.h"
#include "index/source_spec.h"
#include "metrics/metrics.h"
#include "metrics/progress.h"
#include "rules/rules.h"
#include "verdict/verdict.h"

struct analysis;
struct baseline;
struct hash_set;
struct index;
struct mark;
struct reader;

/* The rules, and the baseline if not NULL, must outlive the analysis. */
struct analysis *analysis_new(const struct rules *rules, const struct baseline *baseline);
void analysis_free(struct analysis *analysis);

/* ---- Giving it the log ---- */

/* Returns the source's number, from 0, or -EMFILE past SOURCES_MAX. */
int analysis_add_source(struct analysis *analysis, const struct source_spec *spec);

/* Says how many bytes can be read. A source never shrinks: make a new analysis for that. */
void analysis_grow_source(struct analysis *analysis, int source, uint64_t size);

/*
 * Lends an analysis for files of metrics that go with the log, to add sources to. It is indexed
 * with this one, whose last run gains its curves and its alerts; its lines are no rows, and no
 * evidence.
 */
struct analysis *analysis_beside(struct analysis *analysis);

/* Forgets those files, as when they have been written anew. */
void analysis_drop_beside(struct analysis *analysis);

/*
 * Indexes about `budget` more bytes (a MiB takes a few milliseconds), merging each job's sources by
 * their timestamps. Returns 1 if more is left, 0 if not, or a read's negative errno; that source is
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

/* These three copy their text. */
void analysis_set_ending(struct analysis *analysis, const struct ending *ending, int64_t ended);

/* The job's words, joined by spaces. They tell whose exit status the job's is. */
void analysis_set_command(struct analysis *analysis, const char *command);

/* Where the job was started, which advice on a relative path names. */
void analysis_set_directory(struct analysis *analysis, const char *directory);

/* What is known of memory before the end. It becomes the advice if the cause is a SIGKILL. */
void analysis_explain_kill(struct analysis *analysis, const char *advice);

/* Says that the job wrote to a terminal, so that its lines came in the order of their printing. */
void analysis_set_unbuffered(struct analysis *analysis);

/* For joining a live job late: when it last wrote, or 0 to leave that; and its longest pause. */
void analysis_recall_silence(struct analysis *analysis, int64_t last_output, int64_t longest);
int64_t analysis_longest_pause(const struct analysis *analysis);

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
	uint32_t sources, sources_with_text;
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
const struct ranks *analysis_ranks(struct analysis *analysis);

/* The metrics of the whole log, and the progress of its last run. */
const struct metrics *analysis_metrics(struct analysis *analysis);
const struct progress *analysis_progress(struct analysis *analysis);

/* Those of one of the verdict's runs. Each is lent until it is asked of another run. */
const struct metrics *analysis_run_metrics(struct analysis *analysis, const struct run *run);
const struct progress *analysis_run_progress(struct analysis *analysis, const struct run *run);

/* The settings that a run printed, with secrets masked. Lent in the same way. */
const struct config *analysis_run_config(struct analysis *analysis, const struct run *run);

/* The run that holds a mark; the last for NO_MARK. */
const struct run *analysis_run_at(struct analysis *analysis, uint64_t mark);

/* ---- Reading it back, for view/ and report/ ---- */

uint64_t analysis_revision(const struct analysis *analysis);
const struct index *analysis_marks(const struct analysis *analysis);
const struct rules *analysis_rules(const struct analysis *analysis);
const struct bitmap *analysis_epoch_marks(const struct analysis *analysis);
int analysis_rank_of(const struct analysis *analysis, struct mark mark);

/* The caller frees it, before the analysis. */
struct reader *analysis_new_reader(struct analysis *analysis);

/* Also takes NO_MARK, and the mark after the last for the unfinished line. */
struct position analysis_position(const struct analysis *analysis, uint64_t mark);

/* The first mark of a line, or of the source's last line; NO_MARK if the source has none. */
uint64_t analysis_find_line(const struct analysis *analysis, uint32_t source, uint64_t line);

/* The error that a MARK_ERROR or MARK_ERROR_PART belongs to; NULL for other marks. */
const struct incident *analysis_incident(const struct analysis *analysis, uint64_t mark);

/* How the verdict lists the error that starts at a mark; NULL if it does not. */
const struct error *analysis_error_at(struct analysis *analysis, uint64_t mark);

/* Whether there is an unfinished line to show after the last mark. */
bool analysis_shows_unfinished(const struct analysis *analysis);

/* ---- Comparing with a good run ---- */

/* From now on, adds the shapes of its lines to a set, which must outlive it. */
void analysis_collect_shapes(struct analysis *analysis, struct hash_set *shapes);

/* NULL if it has no baseline. */
const struct metrics *analysis_baseline_metrics(const struct analysis *analysis);
