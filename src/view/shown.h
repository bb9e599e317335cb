/* How each mark is shown: as a row, in a fold, or not at all. */
#pragma once

#include "view/state.h"

enum show {
	SHOW_ROW = 1,
	SHOW_BLANK = 2, /* a row, unless it comes within a fold */
	SHOW_FOLDED = 4,
	SHOW_ANY = SHOW_ROW | SHOW_BLANK | SHOW_FOLDED,
	SHOW_WARNING = 8, /* besides SHOW_ROW */
	SHOW_RUN = 16,    /* a run's divider stands above it, however it is shown itself */
	SHOW_APART = 32,  /* likewise, a block begins or has ended */
};

/* Whether the filter, the period or the choice of one rank hides a mark. */
bool shown_is_filtered_out(const struct view *view, uint64_t mark);

/* A set of enum show, but for the last two; 0 if the mark is hidden. */
unsigned shown_ways(const struct view *view, uint64_t at);

/* The last two: what lies between a mark and the one before. */
unsigned shown_border(const struct view *view, uint64_t mark);

/* Whether, in a range, marks that are equal in the index are shown alike, errors aside. */
bool shown_is_even(const struct view *view, uint64_t from, uint64_t to);
