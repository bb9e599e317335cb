/*
 * A margin is text that no rule knows and that stands before every line of a traceback, as some
 * collector or launcher put it there. It is learnt from what stands before the first line.
 */
#pragma once

#include "scan/scanner.h"

/* Zeroed, there is none. */
struct margin {
	char *text;
	bool confirmed; /* a second line had it too */
};

/* Takes it from the message that a traceback's first line is glued to. Keeps a copy. */
void margin_propose(struct margin *margin, const struct message *before);

/* Confirms or forgets a proposed margin, by the message that came next. */
void margin_try(struct margin *margin, const struct message *next);

/*
 * The message as it would be with no margin, numbers aside: `inner`, filled in and sharing the
 * message's text, or the message itself if it lacks the margin. `inner` has no pairs to read.
 */
const struct message *margin_strip(const struct margin *margin, struct scanner *scanner,
                                   const struct message *message, struct message *inner);

void margin_free(struct margin *margin);
