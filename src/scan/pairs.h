/* Finds `loss=0.25`, `'acc': '0.9'`, `step 5/60` and their kin in a message. */
#pragma once

#include "base/hash.h"
#include "scan/dataset.h"
#include "scan/roles.h"

#define PAIRS_MAX 255
#define PAIR_NAME_MAX 63

/* Of a name written as in "any name"=1, which is taken as it stands. */
#define QUOTED_NAME_MAX 200

struct pair {
	uint64_t key; /* from pair_key() */
	double value;
	uint16_t name, number; /* offsets in the message */
	uint8_t total; /* how far after the number its "/60" is, or 0; a score is divided by it */
	uint8_t name_len;
	uint8_t role : 3;
	uint8_t held_out : 2;   /* a dataset that only its line gives, as in "test: Loss: 1" */
	uint8_t rounded : 1;    /* as in 3.2e+4 */
	uint8_t has_power : 1;  /* as in 3e-05 */
	uint8_t is_unusual : 1; /* a digit in its name, as in top5, or a score over a total */
	uint8_t digits : 4, whole_digits : 4; /* digits is 0 unless the number is short */
};

static inline struct span pair_name(const struct pair *pair, struct span text)
{
	return (struct span){ text.ptr + pair->name, pair->name_len };
}

/* Whether it is written as in "any name"=1, as a file of metrics has its values. */
static inline bool pair_is_quoted(const struct pair *pair, struct span text)
{
	return pair->name + pair->name_len + 2 == pair->number &&
	       !memcmp(text.ptr + pair->number - 2, "\"=", 2);
}

static inline uint64_t pair_key(const struct pair *pair, struct span text)
{
	return hash_span(pair_name(pair, text), 0) + pair->held_out;
}

/*
 * Finds where the pairs are, from an offset in the text on; no digit's value matters to that.
 * Reloads the finder.
 */
size_t pairs_find(struct finder *finder, struct role_cache *cache, struct span text, size_t from,
                  struct pair out[PAIRS_MAX]);

/* Reads the values of pairs found in this text or in one that differs only in its digits. */
void pairs_read(struct span text, const struct pair *found, size_t count, struct pair *out);

/* The 60 of "5/60", or -1. */
int64_t pair_total(const struct pair *pair, struct span text);
