/* Metrics that are printed as a table, with their names in a heading above them. */
#pragma once

#include "index/arrival.h"

#define COLUMNS_MAX 32

/* The heading that a stream printed last. NULL is none. */
struct columns;

/* A row's values, named in a text of their own. Lent until the next call on the columns. */
struct row_of_values {
	struct span names;
	const struct pair *pairs;
	size_t count;
	int64_t totals[COLUMNS_MAX]; /* for each pair, the 60 of "5/60", or -1 */
};

/* Takes a message that is a heading. */
void columns_begin(struct columns **columns, struct scanner *scanner,
                   const struct message *heading);

/* Returns whether a message is a row of the table. One that has had no rows for long is ended. */
bool columns_read(struct columns **columns, const struct message *message,
                  struct row_of_values *row);

void columns_free(struct columns *columns);
