/* What a line must hold for a rule to be worth trying on it. */
#pragma once

#include "base/string_list.h"

/* Any one of them is enough. Literals are as bytes_fold() writes them. */
struct triggers {
	struct strings in_body, in_header;
	uint8_t first_bytes[32]; /* a bit for each */
};

struct rule;

/* Adds those of one of the patterns that its `match` lists. The rule's other fields must be set. */
void triggers_add(struct rule *rule, const char *alternative);
void triggers_free(struct triggers *triggers);
