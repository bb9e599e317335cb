/* Gives the lines that continue a message the same mark as that message. */
#pragma once

#include "index/arrival.h"

/* A stream's message whose following lines may belong to it. Zeroed, there is none. */
struct continuation {
	const struct rule *rule, *header; /* either may be NULL */
	struct mark mark;                 /* what they become */
	int left;
	uint64_t first_unsure; /* of the lines since that may yet prove to be part of it */
	int unsure_left;
};

enum continued {
	CONTINUED_NOT,
	CONTINUED_BY_RULE, /* the pattern that took it is the finder's latest match */
	CONTINUED_BY_CODE, /* the line of code that closes a Python warning */
};

/* Notes a message that has been given its own mark. */
void continuation_await(struct continuation *continuation, const struct index *index,
                        const struct arrival *arrival);

/* Says whether a message continues the one awaited, and if so marks it. */
enum continued continuation_take(struct continuation *continuation, struct index *index,
                                 struct finder *finder, const struct arrival *arrival);
