/* The ways in which names and values are written down. Each reader adds to `out`. */
#pragma once

#include "facts/config.h"

/* A dict, a JSON object, or an object as Python prints it: Name(key=value, ...). */
struct literal {
	struct span lead, type; /* the text before it, and its Name; either may be empty */
	struct span text;       /* from its bracket on */
};

/* Finds the first in a line, which may go on in later ones. */
bool notation_find_literal(struct span line, struct literal *literal);

/* How many more brackets a line opens than it closes. */
int notation_depth(struct span line);

/* Reads a literal's text, whole or not, with `path` before each name. */
void notation_read_literal(struct span text, struct span path, struct config *out);

/* Reads "a=1 b=2" or "a: 1, b: 2", wherever in a line. Returns the offset of the first. */
size_t notation_read_pairs(struct span line, struct config *out);

/* Reads a command line's "--name value", "--flag" and "name=value". */
void notation_read_command(struct span command, struct config *out);

/* A quick test, false only if none of the others would find anything in a line. */
bool notation_may_name(struct span line);

/*
 * Splits a line that is one "name: value", "name = value", "name ..... value" or row of a table.
 * The value may be empty.
 */
bool notation_split(struct span line, struct span *name, struct span *value);

/* Adds a value less its quotes, with `path` and a dot before its name. */
void notation_add(struct config *out, struct span path, struct span name, struct span value);
