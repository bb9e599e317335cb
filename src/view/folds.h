/*
 * Which marks are shown, and how the rest group into folds. A fold runs from a folded mark to the
 * next shown one, and may hold millions, so whole chunks are passed over by their summaries.
 */
#pragma once

#include "view/state.h"

enum show {
	SHOW_ROW = 1,
	SHOW_BLANK = 2, /* a row, unless it comes within a fold */
	SHOW_FOLDED = 4,
	SHOW_ANY = SHOW_ROW | SHOW_BLANK | SHOW_FOLDED,
	SHOW_WARNING = 8, /* besides SHOW_ROW */
	SHOW_RUN = 16,    /* a rule stands above it, however it is shown itself */
	SHOW_APART = 32,  /* likewise, a block begins or has ended */
};

struct fold {
	uint64_t first, end;
};

struct contents {
	uint64_t lines, messages;
	uint64_t tags[TAG_COUNT];
};

struct folds *folds_new(void);
void folds_free(struct folds *folds);

/* Says that marks in a range may now be shown differently. */
void folds_forget(struct view *view, uint64_t from, uint64_t to);

/* Whether the filter, or the choice of one rank, hides a mark. */
bool folds_filter_out(const struct view *view, uint64_t mark);

/* A set of enum show, but for the last two; 0 if the mark is hidden. */
unsigned folds_show(const struct view *view, uint64_t mark);

/* The first mark in [from, to), or the last before `before`, shown in one of the ways; or NO_MARK.
 */
uint64_t folds_find(struct view *view, uint64_t from, uint64_t to, unsigned ways);
uint64_t folds_find_back(struct view *view, uint64_t before, unsigned ways);

/* Whether a mark lies within a fold. */
bool folds_around(struct view *view, uint64_t mark, struct fold *fold);

bool fold_is_open(const struct view *view, struct fold fold);
void fold_set_open(struct view *view, struct fold fold, bool open);
void fold_contents(struct view *view, struct fold fold, struct contents *contents);

/* Whether it holds one repeat and so saves no rows. Its row is then that message. */
bool fold_is_pointless(struct view *view, struct fold fold);
