/* Cuts stored text into units, each of which may be a record, however the text arrives. */
#pragma once

#include "base/span.h"

/* How records lie in a file. */
enum container {
	CONTAINER_UNDECIDED, /* more text is needed */
	CONTAINER_LINES,     /* plain text, any line of which may be a JSON record */
	CONTAINER_CRI,
	CONTAINER_TABLE,
	CONTAINER_LIST,         /* JSON objects, within [ ] or one after another */
	CONTAINER_WRAPPED_LIST, /* a list that is a member of an object */
	CONTAINER_NOTEBOOK,
};

enum unit_kind {
	UNIT_UNFINISHED, /* ask again, with the same text and more */
	UNIT_PLAIN,
	UNIT_SYNTAX, /* what only holds the records together */
	UNIT_RECORD, /* if it turns out to be one */
};

struct unit {
	enum unit_kind kind;
	size_t len; /* with the end of its line, if it is one */
};

/* A new one is zeroed but for its container. */
struct cutter {
	enum container container;
	size_t seen; /* of an unfinished unit */
	size_t depth, wrapper_depth;
	bool in_line;   /* the next unit does not begin a line */
	bool in_list;   /* and not in what wraps it */
	bool unwrapped; /* nothing more is taken for the wrapper */
	bool in_string, escaped;
};

/* The unit that non-empty text starts with. The next call's text starts after it. */
struct unit cutter_next(struct cutter *cutter, struct span text);

/* What an unfinished unit would be if it ended here. */
enum unit_kind cutter_guess(const struct cutter *cutter, struct span text);

/* Goes on after an unfinished unit, as if it had ended. */
void cutter_drop(struct cutter *cutter);

/* After a broken record the structure cannot be trusted, so only punctuation is left out. */
void cutter_distrust(struct cutter *cutter);
