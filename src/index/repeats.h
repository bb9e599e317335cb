/* Folds repetition that no rule knows, by changing marks after the fact. */
#pragma once

#include "index/index.h"

#define CYCLE_MAX 4
#define STRETCH_MIN 30
#define STRETCH_SHAPES 8
#define STRETCH_KEPT 3

/* Zeroed, it has seen nothing. */
struct repeats {
	/* The latest lines, newest first, and how many in a row matched that many lines back. */
	struct {
		uint64_t exact, mark;
	} recent[CYCLE_MAX];
	uint32_t streaks[CYCLE_MAX];

	struct {
		uint64_t exact, mark;
	} from_ranks[256];

	uint32_t shapes[STRETCH_SHAPES];
	struct tally {
		uint64_t count, latest;
		uint64_t kept[STRETCH_KEPT];
		uint8_t oldest;
	} tallies[STRETCH_SHAPES];
	uint64_t length; /* of the stretch: the sum of the tallies */
	uint64_t waiting[STRETCH_MIN];
	size_t waiting_count;
};

/* Folds a line that repeats its neighbours exactly, or another rank's. Returns whether it did. */
bool repeats_fold_exact(struct repeats *repeats, struct index *index, uint64_t mark,
                        const struct message *message);

/* Adds a line to the stretch. It is shown for now, and may fold when more of its shape come. */
void repeats_add_shape(struct repeats *repeats, struct index *index, uint64_t mark, uint32_t shape);

/* Notes a line that must stay, so that those around it are not neighbours. */
void repeats_interrupt(struct repeats *repeats);
