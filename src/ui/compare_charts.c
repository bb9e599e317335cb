#include "ui/compare_charts.h"

#include <math.h>

#include "ui/chart.h"
#include "ui/widgets.h"

#define GRID_FROM 76   /* columns of the page, below which one chart has it all */
#define SMALL_WIDTH 22 /* at least, as is the next */
#define SMALL_HEIGHT 5
#define AXES_WIDTH 36 /* that a chart needs to have axes, as is the next */
#define AXES_HEIGHT 8
#define CELL_SHAPE 4 /* columns to a row, in a chart that looks right */

static void add_curve(struct chart *chart, const struct lineup *lineup, size_t row,
                      const char *name)
{
	const struct metric *metric = metric_named(&lineup_entrant(lineup, row)->metrics, name);

	if (metric && metric->bucket_count && lineup->slots[row] != SLOT_HIDDEN &&
	    chart->count < CURVES_MAX)
		chart->curves[chart->count++] =
			(struct curve){ metric, lineup_role(lineup, row), lineup_tag(lineup, row) };
}

/* The run under the cursor is on top, and then the better above the worse. */
static void fill_chart(struct chart *chart, const struct lineup *lineup, const char *name)
{
	const struct compare_page *page = lineup->page;
	size_t chosen = (size_t)page->selection.row;

	*chart = (struct chart){ .logarithmic = page->logarithmic,
		                 .smoothing = page->smoothing,
		                 .cursor = INFINITY };
	add_curve(chart, lineup, chosen, name);
	for (size_t row = 0; row < lineup->count; row++)
		if (row != chosen)
			add_curve(chart, lineup, row, name);
	if (page->zoomed)
		chart->zoomed = LESSER((chart->count + 1) / 2, SERIES_COUNT / 2);
	chart_share_axis(chart, page->by_step ? SERIES_STEP : SERIES_EPOCH);
}

static void draw_chart(const struct lineup *lineup, struct canvas box, const char *name,
                       bool is_large)
{
	bool lit = !is_large && name == lineup->metric;
	struct chart chart;

	fill_chart(&chart, lineup, name);

	char *title = is_large ? chart_title(&chart, box.look, name) : xstrdup(name);
	struct canvas inside = widget_box(box, lit ? ROLE_FOCUS : ROLE_FAINT,
	                                  lit ? ROLE_FOCUS : ROLE_TITLE, title);

	if (is_large || (inside.area.width >= AXES_WIDTH && inside.area.height >= AXES_HEIGHT))
		chart_draw(inside, &chart);
	else
		chart_draw_bare(inside, &chart);
	free(title);
}

/* As many columns as make the charts largest, if all fit; else as many as fit. */
static int count_columns(struct rect area, int count)
{
	int most = GREATER(area.width / SMALL_WIDTH, 1), best = most, largest = 0;

	for (int columns = 1; columns <= most; columns++) {
		int height = area.height / ((count + columns - 1) / columns);
		int size = LESSER(area.width / columns, height * CELL_SHAPE);

		if (height >= SMALL_HEIGHT && size > largest) {
			best = columns;
			largest = size;
		}
	}
	return best;
}

/* It turns a page at a time, so as to hold the metric that is chosen. */
static void draw_grid(const struct lineup *lineup, struct canvas canvas)
{
	struct compare_page *page = lineup->page;
	const struct strings *names = &page->comparison.metrics;
	int width = canvas.area.width, height = canvas.area.height, count = (int)names->count;
	int columns = count_columns(canvas.area, count);
	int rows = LESSER((count + columns - 1) / columns, GREATER(height / SMALL_HEIGHT, 1));
	int first = (int)lineup->metric_number / (rows * columns) * (rows * columns);
	int shown = LESSER(rows * columns, count - first);

	page->grid.area = canvas.area;
	page->grid.columns = columns;
	page->grid.rows = rows;
	page->grid.first = (size_t)first;
	for (int i = 0; i < shown; i++) {
		int x = width * (i % columns) / columns, y = height * (i / columns) / rows;
		struct canvas box =
			canvas_part(canvas, x, y, width * (i % columns + 1) / columns - x,
		                    height * (i / columns + 1) / rows - y);

		draw_chart(lineup, box, names->items[first + i], false);
		if (i == shown - 1)
			widget_more(box, count - shown);
	}
}

void compare_draw_charts(const struct lineup *lineup, struct canvas canvas)
{
	int width = canvas.area.width, height = canvas.area.height, large = width;

	if (lineup->page->layout == LAYOUT_GRID)
		large = 0;
	else if (width >= GRID_FROM && lineup->page->comparison.metrics.count > 1)
		large = width - (width >= 5 * SMALL_WIDTH ? GREATER(2 * SMALL_WIDTH, width / 3)
		                                          : SMALL_WIDTH);
	if (large)
		draw_chart(lineup, canvas_part(canvas, 0, 0, large, height), lineup->metric, true);
	if (large < width)
		draw_grid(lineup, canvas_part(canvas, large, 0, width - large, height));
}

int compare_metric_at(const struct compare_page *page, int x, int y)
{
	struct rect area = page->grid.area;

	if (!rect_has(area, x, y))
		return -1;

	int column = ((x - area.x + 1) * page->grid.columns - 1) / area.width;
	int row = ((y - area.y + 1) * page->grid.rows - 1) / area.height;
	size_t number = page->grid.first + (size_t)row * page->grid.columns + column;

	return number < page->comparison.metrics.count ? (int)number : -1;
}
