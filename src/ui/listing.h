/* The page that lists an archive's logs. */
#pragma once

#include "ui/ui.h"
#include "ui/widgets.h"

enum listing_column {
	LISTING_NAME,
	LISTING_AGE,
	LISTING_SIZE,
	LISTING_OUTCOME,
	LISTING_LOSS,
	LISTING_CAUSE,
	LISTING_COLUMNS,
};

struct listing_row;

/* Zeroed, it has no archive. */
struct listing {
	struct listing_data data;
	struct listing_row *rows; /* those wanted, in order */
	size_t count;
	size_t unread; /* when the rows were last arranged */
	enum listing_column order;
	bool reversed;
	char *wanted; /* or NULL for all */
	struct selection selection;
	struct column columns[LISTING_COLUMNS]; /* as last drawn */
};

struct listing_tally {
	size_t failed, ok, unread;
};

struct listing_tally listing_tally(const struct listing *listing);

void listing_draw(struct ui *ui, struct canvas canvas);
void listing_move(struct ui *ui, int rows);
void listing_click(struct ui *ui, int x, int y);
void listing_choose(struct ui *ui);
void listing_search(struct ui *ui);
void listing_show_all(struct ui *ui);
void listing_sort(struct ui *ui);
void listing_reverse(struct ui *ui);
void listing_free(struct listing *listing);
