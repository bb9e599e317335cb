/* The command line. One table, options.def, feeds parsing, --help and the shells' completions. */
#pragma once

#include "base/buffer.h"
#include "base/problem.h"
#include "view/period.h"

#define RULE_FILES_MAX 64

enum color_when {
	COLOR_AUTO,
	COLOR_ALWAYS,
	COLOR_NEVER,
};

/* Strings are lent by argv, and are NULL when their option was not given. */
struct options {
	bool print, summary, json, report, causes, compare;
	const char *explain;
	bool raw, follow, no_follow, ascii;
	bool leave; /* close the screen when the input ends */
	bool pty;   /* give a command a terminal, even without the screen */
	bool attach, jobs, prune, stacks;
	bool merge, list; /* take several logs as one job, or as many */
	bool help, version;
	const char *name, *log, *baseline, *metrics, *encoding, *slurm, *theme;
	const char *since, *until;
	struct period period; /* read from those */
	enum color_when color;
	const char *rules[RULE_FILES_MAX];
	size_t rule_count;

	char **operands; /* ends with NULL */
	size_t operand_count;
	bool is_command; /* the operands are a command and its arguments */
};

/* Returns 0, or -1 with a problem. May reorder argv, but never a command's own arguments. */
int options_parse(struct options *options, int argc, char **argv, struct problem *problem);

void options_help(struct buffer *out);

/* Whether a word is a number, as of a job, rather than a name. */
bool options_is_number(const char *word);

/* Whether text or JSON was asked for, in place of the screen. */
bool options_want_output(const struct options *options);

/* Whether to use colour, given --color and NO_COLOR, on a terminal or elsewhere. */
bool options_color(const struct options *options, bool terminal);
