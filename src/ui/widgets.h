/* Parts that several panels and pages share. */
#pragma once

#include "metrics/progress.h"
#include "ui/canvas.h"
#include "verdict/verdict.h"

/* Draws a border with a title set into it, and returns the inside, less a margin. */
struct canvas widget_box(struct canvas canvas, enum role border, enum role title_role,
                         const char *title);

/* Says in a box's lower border how many rows are out of sight, if any. */
void widget_more(struct canvas box, int rows);

/* A box, cleared and centred, around an inside of the given size. */
struct canvas widget_popup(struct canvas canvas, int width, int height, const char *title);

/* Each returns the column after it. */
int widget_meter(struct canvas canvas, int x, int y, int width, double fraction, enum role role);
int widget_hint(struct canvas canvas, int x, int y, const char *key, const char *meaning);

/* One column of a sparkline, `rows` high from row `y` down, for a fraction from 0 to 1. */
void widget_spark(struct canvas canvas, int x, int y, int rows, double fraction, enum role role);

/* Of the whole run, or negative if unknown. Steps are within the epoch, when both have totals. */
double progress_fraction(const struct progress *progress);

enum role outcome_role(enum outcome outcome);
const char *outcome_glyph(const struct glyphs *glyphs, enum outcome outcome);

/* A column of a table. One with no width is left out. */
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

/* Which row of a list is selected, and which is shown first. A zeroed one is at the top. */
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
