/* Works out which ranks the others were waiting for, in a job that hung. */
#pragma once

#include "verdict/ranks.h"

struct stragglers {
	int first;          /* NO_RANK if none stands out */
	struct label names; /* "rank 2", "ranks 8-15" */
	char *text;         /* why; the caller's to free, or NULL */
};

/* Marks as suspect the ranks that fell behind, or the one that went silent. */
struct stragglers stragglers_find(struct ranks *ranks);
