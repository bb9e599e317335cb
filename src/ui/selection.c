#include "ui/selection.h"

void selection_move(struct selection *selection, int rows)
{
	selection->row = GREATER(LESSER(selection->row + rows, selection->count - 1), 0);
}

struct canvas selection_fit(struct selection *selection, int count, struct canvas canvas)
{
	int height = canvas.area.height;

	selection->count = count;
	selection->area = canvas.area;
	selection_move(selection, 0);
	selection->first = GREATER(selection->first, selection->row - height + 1);
	selection->first = LESSER(selection->first, LESSER(selection->row, count - height));
	selection->first = GREATER(selection->first, 0);
	canvas.scroll = selection->first;
	return canvas;
}

bool selection_click(struct selection *selection, int x, int y)
{
	int row = selection->first + (y - selection->area.y) / (1 + selection->padding);

	if (!rect_has(selection->area, x, y) || row >= selection->count)
		return false;
	if (row == selection->row)
		return true;
	selection->row = row;
	return false;
}
