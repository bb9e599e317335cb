/* Rows of CSV. */
#pragma once

#include "records/object.h"

/* Each takes a row without its end, and gives what is the caller's to json_decref(). */

/* The names in a header, as a list of strings. NULL if the row is not a header. */
json_t *table_columns(struct span header);

/* A row as an object, with the columns for keys. NULL if it is broken, or does not fit them. */
json_t *table_row(json_t *columns, struct span row);

/* Whether a header could begin so. A prompt or "loading..." could not, and need not wait. */
bool table_may_be_header(struct span text);
