/* Each metric's latest value, its best, and a sparkline of the whole run. */
#include <math.h>

#include "ui/columns.h"
#include "ui/panel.h"
#include "ui/series.h"
#include "ui/state.h"
#include "ui/widgets.h"

#define NAME_LIMIT 20
#define VALUE_WIDTH 7
#define SPARK_LEAST 8

enum {
	COLUMN_NAME,
	COLUMN_LAST,
	COLUMN_SPARK,
	COLUMN_BEST,
	COLUMN_COUNT,
};

struct table {
	const struct metric *metrics[METRICS_MAX];
	size_t count;
	struct column columns[COLUMN_COUNT];
};

static bool has_best(const struct metric *metric)
{
	return metric_is_result(metric->role) && !isnan(metric->min);
}

static void plan(struct ui *ui, struct table *table)
{
	int name = 0, last = VALUE_WIDTH, best = 0;

	table->count =
		metrics_notable(analysis_run_metrics(ui->analysis, ui_run(ui)), table->metrics);
	for (size_t i = 0; i < table->count; i++) {
		const struct metric *metric = table->metrics[i];

		name = GREATER(name, text_width(metric->name));
		last = GREATER(last, (int)strlen(format_value(metric->last).text));
		if (has_best(metric))
			best = GREATER(best,
			               GREATER((int)strlen(format_value(metric_best(metric)).text),
			                       VALUE_WIDTH));
	}
	table->columns[COLUMN_NAME] =
		(struct column){ .width = LESSER(name, NAME_LIMIT),
		                 .stretch = LESSER(GREATER(name - NAME_LIMIT, 0), NAME_LIMIT) };
	table->columns[COLUMN_LAST] = (struct column){ .width = last, .right = true };
	table->columns[COLUMN_SPARK] = (struct column){ .width = SPARK_LEAST, .stretch = MOVE_FAR };
	table->columns[COLUMN_BEST] = (struct column){
		.width = best ? best + (int)strlen("best ") : 0, .spare = 1, .right = true
	};
}

static bool measure(struct ui *ui, struct panel_needs *needs)
{
	struct table table;

	plan(ui, &table);
	*needs = (struct panel_needs){
		.title = "Metrics",
		.least = columns_width(table.columns, COLUMN_COUNT, 0),
		.wanted = columns_width(table.columns, COLUMN_COUNT, 1) + SPARK_LEAST,
		.stretch = 1,
		.most_rows = 8,
	};
	return table.count > 0;
}

/* The values that one of `width` cells stands for. Few values take several cells each. */
static struct bucket cell_bucket(const struct metric *metric, int cell, int width)
{
	size_t from = metric->bucket_count * cell / width;

	return series_merge(metric, from,
	                    GREATER(metric->bucket_count * (cell + 1) / width, from + 1));
}

/* A cell shows its worst value, so that a spike is never averaged away. */
static double worst(const struct metric *metric, const struct bucket *bucket)
{
	return metric->role == METRIC_SCORE ? bucket->min : bucket->max;
}

static void draw_sparkline(struct canvas canvas, const struct column *column, int number, int pitch,
                           const struct metric *metric)
{
	double low = INFINITY, high = -INFINITY;
	int y = number * pitch;

	for (int cell = 0; cell < column->width; cell++) {
		struct bucket bucket = cell_bucket(metric, cell, column->width);

		if (bucket.finite) {
			low = fmin(low, worst(metric, &bucket));
			high = fmax(high, worst(metric, &bucket));
		}
	}
	for (int cell = 0; cell < column->width; cell++) {
		struct bucket bucket = cell_bucket(metric, cell, column->width);

		if (bucket.non_finite)
			canvas_put(canvas, column->x + cell, y, ROLE_ERROR,
			           canvas.look->glyphs->not_finite);
		else
			widget_spark(canvas, column->x + cell, y, pitch,
			             low < high ? series_fraction(worst(metric, &bucket), low, high)
			                        : 0,
			             role_series((size_t)number));
	}
}

static void draw_metric(struct canvas canvas, const struct column *columns, int number, int pitch,
                        const struct metric *metric)
{
	int y = number * pitch + pitch / 2;

	column_put(canvas, &columns[COLUMN_NAME], y, ROLE_TEXT, metric->name);
	column_put(canvas, &columns[COLUMN_LAST], y,
	           isfinite(metric->last) ? ROLE_STRONG : ROLE_ERROR,
	           format_value(metric->last).text);
	if (metric->bucket_count)
		draw_sparkline(canvas, &columns[COLUMN_SPARK], number, pitch, metric);
	if (has_best(metric) && columns[COLUMN_BEST].width) {
		canvas_put(canvas, columns[COLUMN_BEST].x, y, ROLE_MUTED, "best");
		column_put(canvas, &columns[COLUMN_BEST], y, ROLE_TEXT,
		           format_value(metric_best(metric)).text);
	}
}

static int draw(struct ui *ui, struct canvas canvas)
{
	int pitch = 1 + ui->panels.selections[PANEL_METRICS].padding;
	struct table table;

	plan(ui, &table);
	columns_fit(table.columns, COLUMN_COUNT, canvas.area.width);
	for (int i = 0; i < (int)table.count; i++)
		if (canvas_shows(canvas, i * pitch))
			draw_metric(canvas, table.columns, i, pitch, table.metrics[i]);
	return (int)table.count;
}

const struct panel metrics_panel = { measure, draw, plot_open_metric, true, 2 };
