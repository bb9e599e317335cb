/* The rows inside an open error: its messages, the user's frames, and folds of all the rest. */
#pragma once

#include "view/state.h"

struct outline_row {
	enum row_kind kind; /* ROW_MESSAGE, ROW_FRAME, ROW_CODE, ROW_FRAMES or ROW_NOISE */
	uint64_t mark, end; /* a fold holds the error's marks from one up to the other */
	bool in_fold;
};

struct outline {
	const struct incident *incident;
	uint64_t changes;
	struct outline_row *rows;
	size_t count, capacity;
};

/* Lends the outline of the error at a MARK_ERROR, until another is asked for. */
const struct outline *outline_of(struct view *view, uint64_t mark);

/* How many rows follow the one for this mark because it is an open error. */
size_t outline_rows_shown(struct view *view, uint64_t mark);

bool outline_fold_is_open(const struct view *view, const struct outline_row *row);
void outline_set_open(struct view *view, uint64_t mark, bool open);

/* What one of an error's marks is to it; TRACE_FOREIGN if it is not one of them. */
enum trace_role outline_role(const struct view *view, const struct incident *incident,
                             uint64_t mark);

void outline_free(struct outline *outline);
