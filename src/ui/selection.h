/* Which row of a list is selected, and which is shown first. */
#pragma once

#include "ui/canvas.h"

/* Zeroed, it is at the top. */
struct selection {
	int row, first;
	int count;        /* of rows, as last drawn */
	int padding;      /* lines that each row takes beyond its own; only if all are in sight */
	struct rect area; /* as last drawn */
};

/* Keeps the row within `count` and within sight, and returns the canvas, scrolled to suit. */
struct canvas selection_fit(struct selection *selection, int count, struct canvas canvas);
void selection_move(struct selection *selection, int rows);

/* Selects the row at a point of the grid. Returns whether it was selected already. */
bool selection_click(struct selection *selection, int x, int y);
