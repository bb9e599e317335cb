/* What each rank last did. */
#pragma once

#include "base/bitmap.h"
#include "base/format.h"
#include "index/position.h"

enum rank_state {
	RANK_ACTIVE,  /* nothing is known against it */
	RANK_FAILED,  /* it has an error of its own, or was killed */
	RANK_VICTIM,  /* it complained of another */
	RANK_SUSPECT, /* it went silent first, or fell behind, before a hang */
};

/* Unknown numbers are -1. */
struct rank {
	int number;
	char host[64]; /* or empty */
	int64_t step;
	int64_t round;      /* how often its steps have begun again */
	int64_t lag;        /* milliseconds from its last output to the latest of any rank */
	uint64_t last_mark; /* NO_MARK if it printed nothing */
	enum rank_state state;
};

/* By number. Empty unless the run has several ranks. */
struct ranks {
	struct rank *items;
	size_t count;
};

/* "rank 2", "ranks 0-3, 6", "40 ranks" if the list would not fit, or nothing for an empty set. */
struct label ranks_name(const struct bitmap *numbers);
