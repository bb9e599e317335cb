/* Rows of CSV, whose fields a spreadsheet may have parted with semicolons or tabs instead. */
#pragma once

#include "records/object.h"

#define TABLE_SEPARATORS ",;\t"

struct table {
	json_t *columns; /* their names; the owner's to json_decref() */
	char separator;
};

/* A row's fields as an array of strings, for the caller to json_decref(). NULL if it is broken. */
json_t *table_split(struct span row, char separator);

/* Rows come without their ends. Returns false, leaving no columns, if this one is no header. */
bool table_begin(struct table *table, struct span header);

/* A row as an object, for the caller to json_decref(). NULL if it is broken, or does not fit. */
json_t *table_row(const struct table *table, struct span row);

/* Whether a header could begin so. A prompt or "loading..." could not, and need not wait. */
bool table_may_be_header(struct span text);
