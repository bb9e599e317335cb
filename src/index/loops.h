/*
 * Folds the middle turns of loops, by changing marks after the fact.
 *
 * No period is looked for. Any kind of line that keeps coming marks off turns, and once it has done
 * so for long enough, each new turn folds the one before. Inner and outer loops are then only kinds
 * of different pace. A line folds only if its kind is in sight both before and after it.
 */
#pragma once

#include "index/index.h"
#include "index/kinds.h"

#define LOOP_ENDS 3       /* the fewest lines that stay at each end */
#define IN_SIGHT_MAX 2048 /* lines that may yet fold; earlier ones stay */
#define PACES 24

enum loop_role {
	LOOP_PLAIN,
	LOOP_IN_BLOCK, /* it makes a loop only if there are too many for a table of results */
	LOOP_WARNS,    /* it folds only if its kind is common */
	LOOP_FRAME,    /* a bar's frame, which is no line of its own */
};

/* Zeroed, it has seen nothing. */
struct loops {
	struct kinds kinds;
	uint64_t lines, repeats; /* so far: all, and those of a known kind */
	uint64_t runs[2];        /* the last marks at which one may have started, newest first */
	uint64_t slow[PACES];    /* the last line whose kind had been away for 2^n lines or more */

	/* By kind: its streak, the turns that it has marked off without a break. */
	struct streak {
		uint64_t line, repeats; /* the two counts at its last line */
		uint64_t first_line, first_repeats;
		uint64_t marks[LOOP_ENDS]; /* of its last lines, newest first */
		uint64_t folded_to; /* the first mark that it has not passed; 0 in its first turn */
		uint64_t first_passed,
			end_passed; /* around its lines that wait for it to come again */
		uint64_t longest;   /* of its turns, in marks */
		uint32_t gap, turns;
		bool is_loop;
	} streaks[KINDS_MAX];

	struct sighted {
		uint64_t mark;
		uint16_t kind;
		uint8_t role;
		bool finished; /* of a frame */
		bool passed;   /* its turn has been folded */
	} in_sight[IN_SIGHT_MAX];
	size_t sighted, dropped_at;
};

/* Adds a line, which is shown for now. `text` may be empty if its words must match exactly. */
void loops_add(struct loops *loops, struct index *index, uint64_t mark, uint32_t shape,
               struct span text, enum loop_role role);

/* Notes that another run may start at a mark. */
void loops_begin_run(struct loops *loops, uint64_t mark);
