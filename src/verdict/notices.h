/* Gathers the matches of rules that raise an alert, establish a fact, or give a clue. */
#pragma once

#include "errors/incidents.h"
#include "facts/software.h"

/* Past this many, the older half is forgotten. */
#define NOTICES_MAX 4096

/* A rule's first match in what may be a run; for a clue, its latest burst. */
struct notice {
	const struct rule *rule;
	char *text, *plain_text; /* of an alert; the second is for when no library is missing */
	char *headline, *advice; /* of a clue */
	uint64_t mark;
	uint32_t job;
	int rank;
	struct occasion occasion;
};

/* Zeroed, it is empty. */
struct notices {
	struct notice *items;
	size_t count, capacity;
	uint16_t latest[RULES_MAX]; /* 1 + the index of each rule's */
};

static inline bool notices_want(const struct rule *rule)
{
	return rule->alert || rule->sets || rule->means == MEANS_CLUE;
}

/* Takes in a message that such a rule took. */
void notices_take(struct notices *notices, struct finder *finder, const struct rule *rule,
                  const struct arrival *arrival, struct occasion occasion);

/* The text of its alert if the facts established in its run raise it, else NULL. The caller frees
 * it. */
char *notice_alert_text(const struct notice *notice, uint64_t established,
                        const struct software *software);

void notices_free(struct notices *notices);
