/*
 * Decides which messages count. A bar drawn a thousand times in one line is one entry of the
 * index; reading the log back makes the same decisions, to find that entry's text.
 */
#pragma once

#include "scan/message.h"

enum join {
	JOIN_LINE,       /* it counts, and is the first of its line to do so */
	JOIN_GLUED,      /* it counts, and follows the one before without a break */
	JOIN_MORE,       /* it counts, and is more of the one before, which was cut */
	JOIN_OVERWRITES, /* it counts, and was drawn over the one before */
	JOIN_REDRAWS,    /* it takes the place of the one before */
	JOIN_NOTHING,    /* it only erased or ended the line */
};

/* Zeroed, it is at the start of a line. */
struct joiner {
	uint32_t shape, label;
	uint8_t end;
	bool in_line; /* a message of this line has counted */
	bool bar, finished, plain;
};

enum join joiner_step_within_line(struct joiner *joiner, const struct message *message);

static inline enum join joiner_step(struct joiner *joiner, const struct message *message)
{
	if (!joiner->in_line && message->end == END_LINE)
		return JOIN_LINE;
	return joiner_step_within_line(joiner, message);
}
