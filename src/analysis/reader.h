/* Reads a run back: its marks, and the messages that they stand for. For view/ and report/. */
#pragma once

#include "analysis/analysis.h"
#include "analysis/incidents.h"
#include "scan/termtext.h"

uint64_t analysis_revision(const struct analysis *analysis);
const struct index *analysis_marks(const struct analysis *analysis);
const struct rules *analysis_rules(const struct analysis *analysis);
const struct bitmap *analysis_epoch_marks(const struct analysis *analysis);

/* Also takes NO_MARK, and the mark after the last for the unfinished line. */
struct position analysis_position(const struct analysis *analysis, uint64_t mark);

int analysis_rank_of(const struct analysis *analysis, struct mark mark);

/* The error that a MARK_ERROR or MARK_ERROR_PART belongs to; NULL for other marks. */
const struct incident *analysis_incident(const struct analysis *analysis, uint64_t mark);

/* Whether an error, which may be NULL, is the cause, or is what the cause explains. */
bool analysis_blames(struct analysis *analysis, const struct incident *incident);

/* Whether there is an unfinished line to show after the last mark. */
bool analysis_has_tail(const struct analysis *analysis);

struct reader;

/* The run must outlive the reader. */
struct reader *reader_new(struct analysis *analysis);
void reader_free(struct reader *reader);

struct passage {
	const struct message *message;
	const struct batch *batch;
	enum join join;
};

/*
 * Lends a mark's message until the next call. One that can no longer be read says so in its text.
 * The mark after the last is the unfinished line.
 */
struct passage reader_get(struct reader *reader, uint64_t mark);

/* Lends the message likewise, less the margin of the traceback that it may be part of. */
const struct message *reader_inner(struct reader *reader, uint64_t mark);

/* Lends the colours of the passage last got. */
const struct style_runs *reader_styles(struct reader *reader, struct passage passage);

/* For matching a passage's rule again. */
struct finder *reader_finder(struct reader *reader);
