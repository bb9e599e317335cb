/* Takes a message apart with the rules: the slow path, whose results the memo keeps. */
#pragma once

#include "rules/finder.h"
#include "scan/message.h"

/* A part of the text. It is absent if len is 0. */
struct slot {
	uint16_t at, len;
};

/* A form, and where to read the numbers that vary. */
struct layout {
	struct form form;
	struct slot rank, stream;
	struct slot year, month, day, clock;
	struct slot label, done, total, percent;
};

/* Lays out the first message of cleaned text, which is padded and at most UINT16_MAX bytes. */
void layout_find(struct finder *finder, struct role_cache *roles, struct span text,
                 struct layout *layout, struct pair pairs[PAIRS_MAX]);

/* Fills in a message from text that has this layout, all but its offset, end and pairs. */
void layout_read(const struct layout *layout, const char *text, struct message *message);

/* Equal for texts that differ only in words that hold digits, and in the spacing around those. */
uint32_t layout_shape(struct span text);
