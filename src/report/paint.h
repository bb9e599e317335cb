/* Colour for text output. Every escape sequence that tftail prints is made here. */
#pragma once

#include "base/buffer.h"
#include "base/style.h"
#include "verdict/verdict.h"

enum tone {
	TONE_PLAIN,
	TONE_FAINT,
	TONE_STRONG,
	TONE_GOOD,
	TONE_WARNING,
	TONE_BAD,
};

static inline enum tone tone_of_outcome(enum outcome outcome)
{
	return outcome == OUTCOME_FAILED ? TONE_BAD
	       : outcome == OUTCOME_OK   ? TONE_GOOD
	                                 : TONE_STRONG;
}

/* Without `color`, both add the text alone. */
void paint(struct buffer *out, bool color, enum tone tone, struct span text);
void paint_styled(struct buffer *out, bool color, struct span text, const struct style_run *runs,
                  size_t count);
