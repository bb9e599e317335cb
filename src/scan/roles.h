/* What the rules say that a number's name means. */
#pragma once

#include "base/span.h"

struct finder;

/* In the order of a metric rule's `as`. */
enum metric_role {
	METRIC_OTHER,   /* a name that no rule knows */
	METRIC_LOSS,    /* lower is better, and it must stay finite */
	METRIC_ERROR,   /* lower is better */
	METRIC_SCORE,   /* higher is better */
	METRIC_NEUTRAL, /* a learning rate, a norm, a speed */
	METRIC_EPOCH,
	METRIC_STEP,
	METRIC_QUALIFIER, /* no metric, but part of the next word's name, as in "test loss" */
	METRIC_NONE,      /* no metric, though a number follows it, as in "cuda:0" */
};

static inline bool metric_is_count(enum metric_role role)
{
	return role == METRIC_EPOCH || role == METRIC_STEP;
}

static inline bool metric_is_result(enum metric_role role)
{
	return role >= METRIC_LOSS && role <= METRIC_SCORE;
}

/* The roles of names seen lately. Zeroed, it is empty. */
struct role_cache {
	struct role_entry {
		uint64_t tag : 56, role : 8;
	} entries[512][2];
};

/* The name is padded, as a message's text is. May reload the finder. */
enum metric_role role_of_name(struct finder *finder, struct role_cache *cache, struct span name);

bool name_has_digit(struct span name);
