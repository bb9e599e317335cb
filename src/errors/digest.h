/* What an error says: its most telling line, its distinct lines, and the user's frame. */
#pragma once

#include "errors/exception.h"
#include "errors/frame.h"
#include "rules/finder.h"

#define DIGEST_LINES_MAX 40
/* Left in advice, between braces, for the verdict to fill in. */
#define ADVICE_FOLDER "job_folder"

#define DIGEST_LINE_BYTES 1500

/* How a line relates to what the error said before. */
enum relation {
	RELATION_SAME,   /* more of the same exception's message */
	RELATION_NESTED, /* the exception of a worker's traceback, quoted in the message */
	RELATION_CAUSED, /* raised from the one before, or its sibling in a group */
	RELATION_MENDS, /* the line before again, with another of the pieces that it was cut into */
	RELATION_CONTEXT, /* raised while the one before was being handled */
};

/* Owns its text. Zeroed, it has no headline yet. */
struct digest {
	char *headline, *type, *advice;
	const struct rule *rule; /* what the error means, or NULL if no rule knows it */
	struct buffer message;
	struct frame frame, defined_at;
	int merit;
	bool vague;        /* the headline waits for a better line */
	bool reworded;     /* the headline is its rule's wording, not a line of the log */
	bool handled;      /* a line of it says that it is not fatal */
	bool last_led;     /* the latest line became the headline */
	size_t last_start; /* of that line in the message */
	uint64_t seen[DIGEST_LINES_MAX];
	size_t seen_count;
};

enum said {
	SAID_BEFORE,
	SAID_NEW,
	SAID_HEADLINE,
};

/*
 * Takes a line of the error's message. `rule` may be NULL, or else is the finder's latest match.
 * `frame` is the deepest of the user's in the traceback that led to the line.
 */
enum said digest_add(struct digest *digest, struct finder *finder, const struct exception *line,
                     const struct rule *rule, enum relation relation, const struct frame *frame);

void digest_free(struct digest *digest);
