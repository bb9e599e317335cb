/* Keeps each progress bar to one row when its frames come on separate lines. */
#pragma once

#include "index/index.h"

/* Zeroed, it knows of no bar. */
struct bars {
	struct bar {
		uint64_t key, mark;
		uint32_t label;
		float done;
		bool finished;
		bool is_inner; /* the cursor went back up from it */
	} table[256], finished[32];
	struct wiped {
		uint64_t first, end; /* the marks last wiped, from their first bar on */
		unsigned stream;
		bool is_redrawn;
	} wiped;
	struct bar *latest;
	uint64_t moved_up; /* 1 + the index's count when the cursor last went up */
};

/* Marks a frame, and tucks away the one that it follows. Returns whether it newly finishes. */
bool bars_add(struct bars *bars, struct index *index, uint64_t mark, const struct message *frame);

/* Says whether an indented line is the rest of the bar above it, in a display that redraws; if so
 * marks it.
 */
bool bars_take_wrapped(const struct bars *bars, struct index *index, uint64_t mark,
                       const struct message *message);

/* Sets a mark, and those of the lines onto which it has wrapped if it is a bar. */
void bars_set(struct index *index, uint64_t mark, enum mark_kind kind, unsigned value);

/* Notes that the cursor went up, to redraw the bars above it. */
static inline void bars_move_up(struct bars *bars, const struct index *index)
{
	bars->moved_up = index->count + 1;
}

/* Whether a blank line at this mark is only the spacing of bars being redrawn. */
bool bars_own_blank(const struct bars *bars, const struct index *index, uint64_t mark);

/* Tucks away the text that a bar had wrapped onto, when the last lines are wiped to redraw it. */
void bars_erase(struct bars *bars, struct index *index, unsigned stream, unsigned lines);
