#include "ui/columns.h"

#define COLUMN_GAP 2

int columns_width(const struct column *columns, size_t count, int spare_limit)
{
	int width = 0;

	for (size_t i = 0; i < count; i++)
		if (columns[i].width && columns[i].spare <= spare_limit)
			width += columns[i].width + (width ? COLUMN_GAP : 0);
	return width;
}

/* Narrows the widest of the columns that must stay. */
static void squeeze(struct column *columns, size_t count, int excess)
{
	struct column *widest = columns;

	for (size_t i = 1; i < count; i++)
		if (columns[i].width > widest->width)
			widest = &columns[i];
	widest->width = GREATER(widest->width - excess, LESSER(widest->width, 4));
}

void columns_fit(struct column *columns, size_t count, int width)
{
	int limit = 0, x = 0;
	size_t stretching = 0;

	for (size_t i = 0; i < count; i++)
		limit = GREATER(limit, columns[i].spare);
	while (limit && columns_width(columns, count, limit) > width)
		limit--;
	for (size_t i = 0; i < count; i++) {
		if (columns[i].spare > limit)
			columns[i].width = 0;
		stretching += columns[i].width && columns[i].stretch;
	}

	int left = width - columns_width(columns, count, limit);

	if (left < 0)
		squeeze(columns, count, -left);
	for (size_t i = 0; i < count; i++) {
		if (columns[i].width && columns[i].stretch && left > 0 && stretching) {
			int more = LESSER(columns[i].stretch, left / (int)stretching);

			columns[i].width += more;
			left -= more;
			stretching--;
		}
		columns[i].x = x;
		x += columns[i].width ? columns[i].width + COLUMN_GAP : 0;
	}
}

void column_put(struct canvas canvas, const struct column *column, int y, enum role role,
                const char *string)
{
	int indent = column->right ? GREATER(column->width - text_width(string), 0) : 0;

	canvas.area.width = LESSER(canvas.area.width, column->x + column->width);
	if (column->width)
		canvas_put(canvas, column->x + indent, y, role, string);
}
