/* Fits the columns of a table to a width. */
#pragma once

#include "ui/canvas.h"

/* One with no width is left out. */
struct column {
	int width;
	int spare;   /* when there is too little room, columns go in order of this; 0 stays */
	int stretch; /* how much more width it can use */
	bool right;  /* aligned */
	int x;
};

/* The width that the columns take, unstretched, without those more `spare` than the limit. */
int columns_width(const struct column *columns, size_t count, int spare_limit);

/* Places the columns, dropping and stretching them to suit the width. */
void columns_fit(struct column *columns, size_t count, int width);
void column_put(struct canvas canvas, const struct column *column, int y, enum role role,
                const char *string);
