#include "ui/help.h"

#include "ui/actions.h"
#include "ui/state.h"
#include "ui/widgets.h"

#define KEYS_WIDTH 16
#define COLUMN_WIDTH 55

/* With its title and the blank row after it. */
static int group_height(const struct action_group *group)
{
	int height = 2;

	for (const struct action *action = group->actions; action->keys; action++)
		height++;
	return height;
}

static void draw_group(struct canvas canvas, int x, int y, const struct action_group *group)
{
	canvas_put(canvas, x, y, ROLE_STRONG, group->title);
	for (const struct action *action = group->actions; action->keys; action++) {
		canvas_put(canvas, x + 1, ++y, ROLE_KEY, action->keys);
		canvas_put(canvas, x + 1 + KEYS_WIDTH, y, ROLE_TEXT, action->help);
	}
}

/* Puts each group in the column that is shortest so far. Returns the rows taken. */
static int draw_groups(struct canvas canvas)
{
	int heights[4] = { 0 }, tallest = 0;
	int count = LESSER(GREATER(canvas.area.width / COLUMN_WIDTH, 1), (int)COUNT_OF(heights));

	for (const struct action_group *group = action_groups; group->title; group++) {
		int column = 0;

		for (int i = 1; i < count; i++)
			if (heights[i] < heights[column])
				column = i;
		draw_group(canvas, column * (canvas.area.width / count), heights[column], group);
		heights[column] += group_height(group);
		tallest = GREATER(tallest, heights[column]);
	}
	return tallest - 1;
}

void help_draw(struct ui *ui, struct canvas canvas)
{
	struct canvas inside = widget_box(canvas, ROLE_FAINT, ROLE_TITLE, "Keys");
	int rows = draw_groups(canvas_part(inside, 0, 0, inside.area.width, 0));

	ui->page_rows = inside.area.height;
	ui->help.scroll = GREATER(LESSER(ui->help.scroll, rows - inside.area.height), 0);
	inside.scroll = ui->help.scroll;
	draw_groups(inside);
	widget_more(canvas, rows - inside.scroll - inside.area.height);
}

void help_toggle(struct ui *ui)
{
	ui->help = (struct help){ .is_open = !ui->help.is_open };
}

void help_move(struct ui *ui, int rows)
{
	ui->help.scroll = LESSER(GREATER(ui->help.scroll + rows, 0), MOVE_FAR);
}

void help_click(struct ui *ui, int x, int y)
{
	(void)x;
	(void)y;
	help_toggle(ui);
}
