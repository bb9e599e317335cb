/* A bar that is too wide for its terminal may be wrapped between a metric's name and its value. */
#pragma once

#include "index/arrival.h"
#include "metrics/course.h"

#define WRAPPED_INDENT 16 /* the rest of a bar is set in further than this, under its column */

/* A name that a stream's message ended on. Zeroed, there is none. */
struct wrapped {
	char name[PAIR_NAME_MAX]; /* with its colon */
	uint64_t mark;
};

/* Takes a value that the stream's last message left a name for, and keeps any name left now. */
void wrapped_take(struct wrapped *wrapped, struct course *course, struct scanner *scanner,
                  const struct arrival *arrival);

/* Whether a message is a bar, or is set far enough in to be the rest of one. */
static inline bool wrapped_may_be(const struct message *message)
{
	return message_is_bar(message) ||
	       message->form.body - message->form.header_end > WRAPPED_INDENT;
}
