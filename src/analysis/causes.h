/* The failures of many jobs, grouped by their cause. */
#pragma once

#include "analysis/synopsis.h"

struct failure {
	const struct synopsis *synopsis; /* which has a cause */
	int64_t when;                    /* milliseconds since 1970 */
	size_t id;                       /* the caller's */
	uint64_t key;                    /* filled in by causes_group() */
};

/* A host, and how many failures of hardware or the network it had. It is NULL if none stands out.
 */
struct host_tally {
	const char *host;
	size_t count, total;
};

struct cause_group {
	const struct failure *failures; /* oldest first */
	size_t count;
	struct host_tally suspect; /* among this group's failures, if it is the suspect of all */
};

struct causes {
	struct cause_group *groups; /* largest first */
	size_t count;
	struct host_tally suspect;
};

/* Equal for headlines that differ only in numbers or paths. Never 0. */
uint64_t cause_key(const char *headline);

/* Reorders the failures, which the result points into. Free its groups with free(). */
struct causes causes_group(struct failure *failures, size_t count);

/* "box7 had 5 of the 7 failures of hardware or the network". The caller frees it. */
char *host_tally_describe(struct host_tally tally);

static inline const struct failure *cause_group_latest(const struct cause_group *group)
{
	return &group->failures[group->count - 1];
}
