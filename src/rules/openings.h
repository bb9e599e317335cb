/*
 * Remembers which patterns the first few bytes of a text rule out. Lines that differ still open
 * alike, so most prefixes and headers that share their first byte need never be tried on them.
 */
#pragma once

#include "rules/pattern.h"

#define OPENING_BYTES 15

/* Zeroed, it is empty. */
struct openings {
	uint64_t
		slots[512]; /* a hash of an opening and a pattern; the low bits say what is known */
};

struct opening {
	struct span text;
	uint64_t hash;
};

/* The text must be valid UTF-8, and longer than OPENING_BYTES. */
struct opening opening_of(struct span text);

/* True only if the pattern matches no text that opens so. Overwrites the matcher's latest match. */
bool openings_rule_out(struct openings *openings, struct matcher *matcher, struct pattern *pattern,
                       const struct opening *opening);
