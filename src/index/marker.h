/* Decides how each message that is no part of an error is shown: as it is, or in which fold. */
#pragma once

#include "base/hash_set.h"
#include "index/bars.h"
#include "index/blocks.h"
#include "index/continuation.h"
#include "index/loops.h"
#include "index/repeats.h"

/* The caller zeroes it and sets the first four members; either set of shapes may be NULL. */
struct marker {
	struct index *index;
	struct finder *finder;
	const struct hash_set *baseline_shapes; /* which fold */
	struct hash_set *shapes_seen;           /* filled, for a log that is to be a baseline */

	struct repeats repeats;
	struct loops loops;
	struct blocks blocks;
	struct bars bars;
	struct hash_set warnings;
	unsigned blanks;                    /* in a row */
	struct continuation *continuations; /* by stream */
	size_t continuation_capacity;
};

void marker_take_blank(struct marker *marker, const struct arrival *arrival);

/* Marks the rest of a message that was cut as its start was. */
void marker_take_rest(struct marker *marker, const struct arrival *arrival);

/* Whether the message before it in its source was folded as a repeat. */
bool marker_follows_repeat(const struct marker *marker, const struct arrival *arrival);

/* Folds one more copy of such a message. */
void marker_take_copy(struct marker *marker, const struct arrival *arrival);

/* Says whether a message continues its stream's last one, and if so marks it. */
enum continued marker_continue(struct marker *marker, struct finder *finder,
                               const struct arrival *arrival);

/* Marks a message that stands alone. */
void marker_take(struct marker *marker, const struct arrival *arrival);

/* Notes a part of an error, which ends whatever its stream was saying. */
void marker_interrupt(struct marker *marker, const struct arrival *arrival);

void marker_free(struct marker *marker);
