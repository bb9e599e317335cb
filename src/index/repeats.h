/* Folds lines that say exactly what their neighbours, or other ranks, have just said. */
#pragma once

#include "index/index.h"

#define CYCLE_MAX 4

/* Zeroed, it has seen nothing. */
struct repeats {
	/* The latest lines, newest first, and how many in a row matched that many lines back. */
	struct past_line {
		uint64_t exact, mark;
	} recent[CYCLE_MAX];
	uint32_t streaks[CYCLE_MAX];

	struct past_line from_ranks[256];
};

/* Folds a line that repeats its neighbours exactly, or another rank's. Returns whether it did. */
bool repeats_fold_exact(struct repeats *repeats, struct index *index, uint64_t mark,
                        const struct message *message);

/* Notes a line that must stay, so that those around it are not neighbours. */
void repeats_interrupt(struct repeats *repeats);
