/*
 * Scalars written out as lines of a log, in the form that scan/pairs.h takes as it stands:
 *
 *     2025-01-02 03:04:05.123> step=40 "train/loss"=0.25 "train/lr"=0.001
 */
#pragma once

#include "base/buffer.h"

/* An empty one is zeroed but for its subfolder. The caller takes whole lines from `out`. */
struct scalar_lines {
	const char *subfolder; /* goes before every name, if it is not NULL or empty */
	struct buffer out;
	struct buffer counts, values; /* of the line in hand */
	size_t value_count;
	double time;
	uint64_t line_count;
};

/*
 * Says when the next values were taken: `counts` is like "epoch=3 step=40", and `time` is in
 * seconds since 1970, or 0. Values with the same counts share a line.
 */
void scalar_lines_move(struct scalar_lines *lines, struct span counts, double time);

/* The number is as strtod() reads it. */
void scalar_lines_add(struct scalar_lines *lines, struct span name, struct span number);

/* Adds a field that is no number. */
void scalar_lines_add_text(struct scalar_lines *lines, struct span name, struct span text);

/* Adds text as it is, after the line in hand. */
void scalar_lines_pass(struct scalar_lines *lines, struct span text);

/* Ends the line in hand. */
void scalar_lines_flush(struct scalar_lines *lines);

void scalar_lines_free(struct scalar_lines *lines);

/* Whether a column or a key of that name counts steps or epochs. */
bool scalar_is_count(struct span name);
