/* A table of metrics by epoch or step, as Keras's and Lightning's CSV loggers write it. */
#pragma once

#include <jansson.h>

#include "base/bitmap.h"
#include "base/problem.h"
#include "scalars/lines.h"
#include "scalars/window.h"

/* A zeroed one is empty. */
struct history {
	json_t *columns;       /* their names */
	uint64_t header;       /* its offset; a title may come before it */
	struct bitmap numeric; /* the columns that have held a number */
	char separator;
	char decimal_mark; /* 0 until a cell has shown it */
	uint64_t line;
	bool after_return, in_long_line, is_passing, lacked_end;
	bool was_torn; /* a last line was taken without its end, and then more of it came */
};

/* Whether a file starts with such a table and a whole row. Free the history either way. */
bool history_begin(struct history *history, struct span head, bool is_all);

/*
 * Reads the line at an offset, and moves past it. One that is no row is passed on as it is. Returns
 * 1, or 0 if the line has not ended and `settled` is false. A cell that cannot be read sets
 * `remark`.
 */
int history_next(struct history *history, struct byte_window *window, uint64_t *offset,
                 bool settled, struct scalar_lines *lines, struct problem *remark);

void history_free(struct history *history);
