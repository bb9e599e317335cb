/* Finds `loss=0.25`, `'acc': '0.9'`, `step 5/60` and their kin in a message. */
#pragma once

#include "base/span.h"

#define PAIRS_MAX 96
#define PAIR_NAME_MAX 63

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

struct pair {
	uint64_t key; /* the hash of the name */
	double value;
	uint16_t name, number; /* offsets in the message */
	uint8_t total; /* how far after the number its "/60" is, or 0; a score is divided by it */
	uint8_t name_len;
	uint8_t role : 3;
	uint8_t name_has_digit : 1, has_power : 1; /* as in top5, and as in 3e-05 */
	uint8_t digits : 4, whole_digits : 4;      /* digits is 0 unless the number is short */
};

/* The roles of names seen lately. Zeroed, it is empty. */
struct role_cache {
	uint64_t keys[1024];
	uint8_t roles[1024];
};

/*
 * Finds where the pairs are, from an offset in the text on; no digit's value matters to that.
 * Reloads the finder.
 */
size_t pairs_find(struct finder *finder, struct role_cache *cache, struct span text, size_t from,
                  struct pair out[PAIRS_MAX]);

/* Reads the values of pairs found in this text or in one that differs only in its digits. */
void pairs_read(struct span text, const struct pair *found, size_t count, struct pair *out);
