/* Turns what a program sent to a terminal into the text that was seen. */
#pragma once

#include "base/span.h"
#include "base/style.h"

/* An invalid byte becomes U+FFFD, so text can grow by this factor. */
#define TERMTEXT_GROWTH 3

/* A zeroed list is empty. Its owner frees `items`. */
struct style_runs {
	struct style_run *items;
	size_t count, capacity;
};

struct cleaned {
	size_t len;
	bool moves_up;        /* it had a cursor-up sequence, as redrawn bars do */
	uint8_t erased_lines; /* above its own, which it went up to wipe */
};

/*
 * Cleans bytes that hold no \n or \r: applies backspaces, and drops escape sequences and controls
 * other than tab. The result is valid UTF-8. If `styles` is not NULL, it is set to the colours.
 */
struct cleaned termtext_clean(struct span raw, char *out, struct style_runs *styles);
