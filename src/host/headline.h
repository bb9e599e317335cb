/* Merged stacks in a few words. The caller frees each result. */
#pragma once

#include "host/groups.h"

/* "ranks 0, 2-7", "pid 4242", "4 workers of rank 1", "thread reader of rank 0". */
char *headline_who(const struct group *group);

/* "rank 1 at train.py:4 in load_batch; ranks 0, 2-7 wait in backward". NULL with no stacks. */
char *headline_of(const struct groups *groups);
