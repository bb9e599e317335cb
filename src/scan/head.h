/* A message's head: the prefixes and headers before its body. */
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

struct head {
	struct layout layout;
	uint64_t hash; /* of its text, digits aside */
	uint32_t prefixes, headers;
};

/* Takes off those that are known by their first byte, as most are. The text is padded. */
void head_find(struct head *head, struct finder *finder, struct span text);

/* Takes off more, once the finder has been loaded with the rest of the text. Says if it did. */
bool head_extend(struct head *head, struct finder *finder, struct span text);

bool heads_are_equal(const struct head *a, const struct head *b);

/* Notes where the groups of the latest match lie in the text. */
void layout_note_groups(struct layout *layout, const struct matcher *matcher, struct span text);
