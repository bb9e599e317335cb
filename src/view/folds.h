/*
 * How marks group into folds. A fold runs from a folded mark to the next shown one, and may hold
 * millions, so whole chunks are passed over by their summaries.
 */
#pragma once

#include "view/shown.h"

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

/* The first mark in [from, to), or the last before `before`, shown in such a way; or NO_MARK. */
uint64_t folds_find(struct view *view, uint64_t from, uint64_t to, unsigned ways);
uint64_t folds_find_back(struct view *view, uint64_t before, unsigned ways);

/* Whether a mark lies within a fold. */
bool folds_around(struct view *view, uint64_t mark, struct fold *fold);

bool fold_is_open(const struct view *view, struct fold fold);
void fold_set_open(struct view *view, struct fold fold, bool open);
void fold_contents(struct view *view, struct fold fold, struct contents *contents);

/* Whether it holds one repeat and so saves no rows. Its row is then that message. */
bool fold_is_pointless(struct view *view, struct fold fold);
