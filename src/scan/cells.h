/* The cells of a line of a printed table. */
#pragma once

#include "scan/roles.h"

/* What parts cells. Each also takes what the ones before it do. */
enum cells_by {
	CELLS_BY_RULES, /* upright lines */
	CELLS_BY_GAPS,  /* a tab, or two spaces */
	CELLS_BY_BLANKS,
};

/* The length of the upright line at an offset, or 0. */
size_t cells_rule_at(struct span text, size_t at);

/* Takes the first cell off the text. It is trimmed, and empty only at the end. */
struct span cells_next(struct span *text, enum cells_by by);

/* What is left of a line without the bar that follows its cells, as in YOLO's tables. */
struct span cells_before_bar(struct span text);

/* Whether the padded text is a row of names, with a result, a step or an epoch among them. Reloads
 * the finder. */
bool cells_are_heading(struct finder *finder, struct role_cache *cache, struct span text);
