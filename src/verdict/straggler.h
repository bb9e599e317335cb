/* Works out which ranks the others were waiting for, in a job that hung. */
#pragma once

#include "verdict/ranks.h"
#include "verdict/verdict.h"

struct stragglers {
	int first;          /* NO_RANK if none stands out */
	struct label names; /* "rank 2", "ranks 8-15" */
};

/*
 * Marks as suspect the ranks that fell behind, or the one that went silent. If there are any, words
 * that as an alert, whose text the caller frees.
 */
struct stragglers stragglers_find(struct ranks *ranks, struct alert *alert);
