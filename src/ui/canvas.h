/* Drawing on a grid of cells. Whatever falls outside a canvas is left out. */
#pragma once

#include "ui/look.h"
#include "ui/text.h"

struct rect {
	int x, y, width, height;
};

/* A zeroed grid is empty. It owns its cells. */
struct grid {
	struct cell *cells;
	int width, height;
	int caret_x, caret_y; /* where the terminal's cursor shows; hidden if caret_y is negative */
};

/* A view onto part of a grid, passed by value. Its row `scroll` is the area's first. */
struct canvas {
	struct grid *grid;
	const struct look *look;
	struct rect area;
	int scroll;
};

void grid_resize(struct grid *grid, int width, int height);
void grid_free(struct grid *grid);

static inline bool rect_has(struct rect rect, int x, int y)
{
	return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/* Blanks the grid, and returns a canvas for all of it. */
struct canvas canvas_begin(struct grid *grid, const struct look *look);
struct canvas canvas_part(struct canvas canvas, int x, int y, int width, int height);
bool canvas_shows(struct canvas canvas, int y);
void canvas_clear(struct canvas canvas);
void canvas_caret(struct canvas canvas, int x, int y);

/* Puts a role's style beneath a row, as for a cursor. */
void canvas_tint(struct canvas canvas, int y, enum role role);

/*
 * Each of these returns the column after what it drew, or would have drawn given room. Text that
 * runs past the edge ends in an ellipsis.
 */
int canvas_text(struct canvas canvas, int x, int y, const struct text *text, int from, int to);
int canvas_styled(struct canvas canvas, int x, int y, struct style style, const char *string);
int canvas_put(struct canvas canvas, int x, int y, enum role role, const char *string);
__attribute__((format(printf, 5, 6))) int canvas_print(struct canvas canvas, int x, int y,
                                                       enum role role, const char *format, ...);
int canvas_repeat(struct canvas canvas, int x, int y, enum role role, const char *glyph, int count);

/* Draws text that ends before column `end`, and returns where it starts. */
int canvas_right(struct canvas canvas, int end, int y, enum role role, const char *string);

/* Draws the end of text that is wider than `width`, as suits a path. */
void canvas_put_end(struct canvas canvas, int x, int y, enum role role, const char *string,
                    int width);

/* Wraps text into at most `limit` rows, and returns how many it took. */
int canvas_wrap(struct canvas canvas, int x, int y, const struct text *text, int limit);
int canvas_paragraph(struct canvas canvas, int x, int y, enum role role, const char *string,
                     int limit);
