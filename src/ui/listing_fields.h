/* The kinds of column that a list can have, and what each makes of an entry. */
#pragma once

#include "ui/listing_data.h"
#include "ui/look.h"

#define CURVE_WIDTH 8
#define SETTING_WIDTH 12 /* that a setting is sure of, and that any number is made to fit */

enum list_field {
	LIST_JOB,
	LIST_RUN,
	LIST_NAME,
	LIST_OUTCOME,
	LIST_AGE,
	LIST_DURATION,
	LIST_SIZE,
	LIST_LINES,
	LIST_PROGRESS,
	LIST_MAIN_LAST, /* each entry's own main score, whatever its name */
	LIST_CURVE,
	LIST_SETTING,
	LIST_MAIN_BEST,
	LIST_BEST,
	LIST_LAST,
	LIST_COUNT,
	LIST_FIRST_DATE,
	LIST_LAST_DATE,
	LIST_CAUSE,
};

struct list_column {
	enum list_field field;
	const char *name; /* of its setting or metric, else NULL */
};

/* What a cell is sorted by, least first: the group, the number, then the text. */
struct list_key {
	bool is_blank;
	const char *group, *text; /* may be NULL */
	double number;
};

struct list_cell {
	enum role role;
	const char *text; /* lent by the entry; if NULL, it is in `words` */
	char words[128];
};

struct list_key list_key_of(struct list_column column, const struct listing_entry *entry);

/* A blank cell has no text. A curve's is left to be drawn. */
struct list_cell list_cell_of(struct list_column column, const struct listing_entry *entry,
                              const struct glyphs *glyphs, int64_t now);

struct list_cell list_outcome_cell(const struct synopsis *synopsis, const struct glyphs *glyphs);
struct list_cell list_heading_of(struct list_column column, enum listing_kind kind);
bool list_is_right_aligned(struct list_column column);

static inline const char *list_cell_text(const struct list_cell *cell)
{
	return cell->text ? cell->text : cell->words;
}

static inline bool list_columns_match(struct list_column a, struct list_column b)
{
	return a.field == b.field && a.name == b.name;
}
