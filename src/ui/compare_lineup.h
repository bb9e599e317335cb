/* The runs of a comparison as they stand on the page: in order, each with its letter and colour. */
#pragma once

#include "ui/compare_page.h"

struct lineup {
	struct compare_page *page;
	size_t *order; /* entrants' numbers, best first */
	size_t count;
	const char *metric; /* that is shown large; NULL if there is none */
	size_t metric_number;
	const char *judge; /* that they are ranked by, or NULL */
	int *slots;        /* by row: a series' number, or one of these */
};

enum {
	SLOT_NONE = -1, /* there are more runs than colours */
	SLOT_HIDDEN = -2,
};

/* Also puts the cursor on the run that it was on. It is valid until the comparison changes. */
struct lineup lineup_make(struct compare_page *page);
void lineup_free(struct lineup *lineup);

const struct entrant *lineup_entrant(const struct lineup *lineup, size_t row);

/* A row with no slot has a letter and a colour only under the cursor; else 0, and faint. */
char lineup_tag(const struct lineup *lineup, size_t row);
enum role lineup_role(const struct lineup *lineup, size_t row);

/* Where a run is among the hidden ones, or else how many those are. */
size_t compare_find_hidden(const struct compare_page *page, const struct entrant *entrant);
