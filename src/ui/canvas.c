#include "ui/canvas.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/utf8.h"

void grid_resize(struct grid *grid, int width, int height)
{
	free(grid->cells);
	*grid = (struct grid){ .width = GREATER(width, 1), .height = GREATER(height, 1) };
	grid->cells = xcalloc((size_t)grid->width * grid->height, sizeof(*grid->cells));
}

void grid_free(struct grid *grid)
{
	free(grid->cells);
	*grid = (struct grid){ 0 };
}

struct canvas canvas_begin(struct grid *grid, const struct look *look)
{
	struct canvas canvas = { grid, look, { 0, 0, grid->width, grid->height }, 0 };
	struct cell blank = { .code = ' ', .style = look->styles[ROLE_TEXT] };

	for (int i = 0; i < grid->width * grid->height; i++)
		grid->cells[i] = blank;
	grid->caret_y = -1;
	return canvas;
}

struct canvas canvas_part(struct canvas canvas, int x, int y, int width, int height)
{
	struct rect whole = canvas.area;

	x = LESSER(GREATER(x, 0), whole.width);
	y = LESSER(GREATER(y, 0), whole.height);
	canvas.area =
		(struct rect){ whole.x + x, whole.y + y, GREATER(LESSER(width, whole.width - x), 0),
		               GREATER(LESSER(height, whole.height - y), 0) };
	canvas.scroll = 0;
	return canvas;
}

bool canvas_shows(struct canvas canvas, int y)
{
	return y >= canvas.scroll && y - canvas.scroll < canvas.area.height;
}

static struct cell *grid_row(struct canvas canvas, int y)
{
	return canvas.grid->cells +
	       (size_t)(canvas.area.y + y - canvas.scroll) * canvas.grid->width;
}

static void blank_cell(struct cell *cell)
{
	*cell = (struct cell){ .code = ' ', .style = cell->style };
}

/* Overwriting either half of a wide character blanks the other. */
static void put_cell(struct canvas canvas, int x, int y, struct cell cell, bool wide)
{
	struct cell *row = grid_row(canvas, y);
	int at = canvas.area.x + x, after = at + 1 + wide;

	if (!row[at].code)
		blank_cell(&row[at - 1]);
	if (after < canvas.grid->width && !row[after].code)
		blank_cell(&row[after]);
	cell.style = style_over(cell.style, canvas.look->styles[ROLE_TEXT]);
	row[at] = cell;
	if (wide)
		row[at + 1] = (struct cell){ .style = cell.style };
}

static void put_glyph(struct canvas canvas, int x, int y, struct style style, const char *glyph)
{
	struct cell cell = { .style = style };

	utf8_decode(span_of(glyph), &cell.code);
	if (x >= 0 && x < canvas.area.width && canvas_shows(canvas, y))
		put_cell(canvas, x, y, cell, false);
}

void canvas_clear(struct canvas canvas)
{
	for (int y = 0; y < canvas.area.height; y++)
		canvas_repeat(canvas, 0, canvas.scroll + y, ROLE_TEXT, " ", canvas.area.width);
}

void canvas_caret(struct canvas canvas, int x, int y)
{
	if (x >= 0 && x < canvas.area.width && canvas_shows(canvas, y)) {
		canvas.grid->caret_x = canvas.area.x + x;
		canvas.grid->caret_y = canvas.area.y + y - canvas.scroll;
	}
}

void canvas_tint(struct canvas canvas, int y, enum role role)
{
	struct style tint = canvas.look->styles[role], page = canvas.look->styles[ROLE_TEXT];

	if (!canvas_shows(canvas, y))
		return;
	for (int x = 0; x < canvas.area.width; x++) {
		struct style *style = &grid_row(canvas, y)[canvas.area.x + x].style;

		if (tint.attributes & STYLE_REVERSE) {
			/* Reversed colours would be a patchwork, so only emphasis is kept. */
			uint32_t kept = style->attributes & (STYLE_BOLD | STYLE_UNDERLINE);

			*style = style_over(tint, page);
			style->attributes |= kept;
		} else if (style->background == page.background &&
		           !(style->attributes & STYLE_REVERSE)) {
			style->background = tint.background ? tint.background : page.background;
			if (style->foreground == page.foreground && tint.foreground)
				style->foreground = tint.foreground;
			style->attributes |= tint.attributes;
		}
	}
}

int canvas_text(struct canvas canvas, int x, int y, const struct text *text, int from, int to)
{
	to = LESSER(to, text->width);

	int end = x + GREATER(to - from, 0), width = canvas.area.width;

	if (!canvas_shows(canvas, y) || x >= width || from >= to)
		return end;
	for (int at = GREATER(x, 0); at < LESSER(end, width); at++) {
		int column = from + at - x;
		struct cell cell = text->cells[column];
		bool wide = column + 1 < text->width && !text->cells[column + 1].code;
		bool whole = cell.code && (!wide || at + 1 < LESSER(end, width));

		if (!whole)
			blank_cell(&cell);
		put_cell(canvas, at, y, cell, whole && wide);
		at += whole && wide;
	}
	if (end > width)
		put_glyph(canvas, width - 1, y, text->cells[GREATER(from + width - 1 - x, 0)].style,
		          canvas.look->glyphs->more);
	return end;
}

int canvas_styled(struct canvas canvas, int x, int y, struct style style, const char *string)
{
	struct text text = { 0 };

	text_add(&text, style, span_of(string));
	x = canvas_text(canvas, x, y, &text, 0, text.width);
	text_free(&text);
	return x;
}

int canvas_put(struct canvas canvas, int x, int y, enum role role, const char *string)
{
	return canvas_styled(canvas, x, y, canvas.look->styles[role], string);
}

int canvas_print(struct canvas canvas, int x, int y, enum role role, const char *format, ...)
{
	struct buffer string = { 0 };
	va_list args;

	va_start(args, format);
	buffer_vprintf(&string, format, args);
	va_end(args);
	x = canvas_put(canvas, x, y, role, buffer_string(&string));
	buffer_free(&string);
	return x;
}

int canvas_repeat(struct canvas canvas, int x, int y, enum role role, const char *glyph, int count)
{
	for (; count > 0; count--)
		put_glyph(canvas, x++, y, canvas.look->styles[role], glyph);
	return x;
}

int canvas_right(struct canvas canvas, int end, int y, enum role role, const char *string)
{
	int x = end - text_width(string);

	canvas_put(canvas, x, y, role, string);
	return x;
}

void canvas_put_end(struct canvas canvas, int x, int y, enum role role, const char *string,
                    int width)
{
	struct text text = { 0 };
	int from = 0;

	text_add(&text, canvas.look->styles[role], span_of(string));
	if (text.width > width) {
		from = text.width - width + 1;
		x = canvas_repeat(canvas, x, y, role, canvas.look->glyphs->more, width > 0);
	}
	canvas_text(canvas, x, y, &text, from, text.width);
	text_free(&text);
}

int canvas_wrap(struct canvas canvas, int x, int y, const struct text *text, int limit)
{
	int rows = 0;

	for (int from = 0; from < text->width && rows < limit; rows++) {
		int to = rows + 1 == limit ? text->width
		                           : text_break(text, from, canvas.area.width - x);

		canvas_text(canvas, x, y + rows, text, from, to);
		for (from = to; from < text->width && text->cells[from].code == ' ';)
			from++;
	}
	return rows;
}

int canvas_paragraph(struct canvas canvas, int x, int y, enum role role, const char *string,
                     int limit)
{
	struct text text = { 0 };

	text_add(&text, canvas.look->styles[role], span_of(string));

	int rows = canvas_wrap(canvas, x, y, &text, limit);

	text_free(&text);
	return rows;
}
