/* A number in a cell, as a program wrote it or as a spreadsheet wrote it again. */
#pragma once

#include "base/span.h"

#define FIGURE_MAX 400

/* A number as strtod() reads it. The text is empty if there is none. */
struct figure {
	char text[FIGURE_MAX + 16];
};

/* `decimal_mark` is '.' or ','. The other, a space or an apostrophe may part thousands. */
struct figure figure_read(struct span cell, char decimal_mark);

/* The decimal mark without which the cell is no number; 0 for "12", "1,234" and "text". */
char figure_decimal_mark(struct span cell);
