/* A list as a table: its columns, the rows that are wanted, their order, and their marks. */
#pragma once

#include "base/bitmap.h"
#include "ui/columns.h"
#include "ui/listing_figures.h"
#include "ui/selection.h"

#define LISTING_COLUMNS_MAX (FIGURES_SHOWN_MAX + 8)

struct listing_row {
	const struct listing_entry *entry;
	size_t id; /* the entry's, which outlives it */
	struct list_key key;
	int direction;
};

struct listing_tally {
	size_t running, troubled, failed, ok, unread;
};

/* Zeroed, it has no data. */
struct listing {
	const struct listing_data *data;
	uint64_t revision; /* of the data, when the rest was worked out */
	struct listing_tally tally;

	struct figures figures;
	struct list_column columns[LISTING_COLUMNS_MAX]; /* none is blank all the way down */
	size_t column_count;
	struct column places[LISTING_COLUMNS_MAX]; /* as last drawn */

	struct listing_row *rows;
	size_t count;
	struct list_column order;
	bool reversed;
	char *wanted;          /* text, or NULL for all */
	uint64_t wanted_cause; /* its cause_key(), or 0 for all */
	struct bitmap marks;   /* by id */
	size_t mark_count;
	struct selection selection;
};

/* The data must outlive the listing. */
void listing_init(struct listing *listing, const struct listing_data *data);
void listing_free(struct listing *listing);

/* Catches up with the data. Call it before anything else that reads the rows. */
void listing_refresh(struct listing *listing);

/* Works out the rows and columns again, after a change to what is wanted or shown. */
void listing_arrange(struct listing *listing);

/* Each limits the rows: to those that hold a text, or failed of a cause. "" or 0 lifts that. */
void listing_keep_text(struct listing *listing, const char *text);
void listing_keep_cause(struct listing *listing, uint64_t key);

void listing_sort_by(struct listing *listing, struct list_column order, bool reversed);

/* NULL if there are no rows. */
const struct listing_entry *listing_selected(const struct listing *listing);

void listing_select(struct listing *listing, size_t id);
void listing_set_mark(struct listing *listing, size_t id, bool is_marked);
void listing_unmark_all(struct listing *listing);

/* Whether text holds a part, in any case unless the part has a capital. The text may be NULL. */
bool listing_matches(const char *text, const char *part);
