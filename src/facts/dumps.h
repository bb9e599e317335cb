/*
 * Finds the settings among one stream's messages. Results and settings are written alike, so a
 * dump counts only if something says that it is of settings, or its names do.
 */
#pragma once

#include "base/buffer.h"
#include "facts/config.h"
#include "scan/message.h"

#define SECTIONS_DEEP 8

/* The caller zeroes it and sets the first member. */
struct dumps {
	struct config *out; /* masked; the first value of a name stands */
	bool worked;        /* training has begun */
	bool announced;     /* by a heading just before the lines in hand */

	/* Lines of names and values. */
	struct config lines;
	size_t sure;        /* how many of them come before any that may be a result */
	size_t last_plain;  /* and up to the last that cannot be one */
	struct buffer path; /* of the sections that are open */
	struct {
		size_t indent, path_len;
	} sections[SECTIONS_DEEP];
	size_t section_count;
	struct buffer list; /* the innermost section's items */

	/* A literal whose brackets are still open. */
	struct buffer literal, literal_path;
	int depth;
	bool literal_announced, literal_has_results, cut;
};

void dumps_take(struct dumps *dumps, const struct message *message);

/* Takes a command line, or any line that ends in one. */
void dumps_take_command(struct config *out, struct span command);

/* Ends the dump in hand, and frees all but `out`. */
void dumps_finish(struct dumps *dumps);
