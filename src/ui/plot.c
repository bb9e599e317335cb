#include "ui/plot.h"

#include <math.h>

#include "ui/series.h"
#include "ui/state.h"
#include "ui/widgets.h"

#define LIST_MIN_WIDTH 76 /* of the page, below which the chart has it all */
#define NAME_LIMIT 22

struct choice {
	const struct metric *all[METRICS_MAX];
	size_t count;
	struct chart chart; /* has no curves only if there are no metrics */
};

static size_t find_pin(const struct plot *plot, const struct metric *metric)
{
	size_t i = 0;

	while (i < plot->pinned_count && plot->pinned[i] != metric->key)
		i++;
	return i;
}

static void add_curve(struct chart *chart, const struct metric *metric)
{
	chart->curves[chart->count] = (struct curve){ metric, role_series(chart->count), 0 };
	chart->count++;
}

/* The good run may have had other batches, so the two are matched by count and not by position. */
static void add_baseline(struct chart *chart, const struct metrics *baseline)
{
	const struct metric *selected = chart->curves[0].metric;
	const struct metric *good = baseline ? metric_named(baseline, selected->name) : NULL;

	if (!good || !good->bucket_count)
		return;
	chart->curves[chart->count++] = (struct curve){ good, ROLE_MUTED, 0 };
	chart_share_axis(chart, series_unit(good));
}

/* The selected metric, then its kin, the pinned ones and the baseline's. */
static void choose(struct ui *ui, struct choice *choice)
{
	const struct plot *plot = &ui->plot;
	struct chart *chart = &choice->chart;

	choice->count =
		metrics_notable(analysis_run_metrics(ui->analysis, ui_run(ui)), choice->all);
	*chart = (struct chart){ .logarithmic = plot->logarithmic,
		                 .smoothing = plot->smoothing,
		                 .cursor = plot->cursor };
	if (!choice->count)
		return;

	const struct metric *selected =
		choice->all[LESSER((size_t)plot->selection.row, choice->count - 1)];

	add_curve(chart, selected);
	for (size_t i = 0; i < choice->count && chart->count < SERIES_COUNT; i++) {
		const struct metric *metric = choice->all[i];

		if (metric != selected && (series_are_kin(metric->name, selected->name) ||
		                           find_pin(plot, metric) < plot->pinned_count))
			add_curve(chart, metric);
	}
	add_baseline(chart, analysis_baseline_metrics(ui->analysis));
}

/* The selected metric, or NULL. */
static const struct metric *selected_metric(struct ui *ui)
{
	struct choice choice;

	choose(ui, &choice);
	return choice.chart.curves[0].metric;
}

struct range {
	size_t from, to;
};

/* The buckets that share a column with the cursor's, or just the last if there is no cursor. */
static struct range cursor_range(const struct plot *plot, const struct metric *metric)
{
	size_t at = series_find(metric, plot->cursor);
	struct range range = { at, at + 1 };
	int column = chart_column(&plot->axis, metric, at);

	if (plot->cursor == PLOT_LATEST)
		return range;
	while (range.from && chart_column(&plot->axis, metric, range.from - 1) == column)
		range.from--;
	while (range.to < metric->bucket_count &&
	       chart_column(&plot->axis, metric, range.to) == column)
		range.to++;
	return range;
}

bool plot_has_metrics(struct ui *ui)
{
	const struct metric *notable[METRICS_MAX];

	return metrics_notable(analysis_run_metrics(ui->analysis, ui_run(ui)), notable) > 0;
}

void plot_open(struct ui *ui)
{
	if (plot_has_metrics(ui))
		ui->page = SCOPE_PLOT;
	else
		ui_tell(ui, ROLE_MUTED, "The log has no metrics to plot.");
}

void plot_open_metric(struct ui *ui, int number)
{
	ui->plot.selection.row = number;
	plot_open(ui);
}

void plot_move(struct ui *ui, int rows)
{
	struct choice choice;

	choose(ui, &choice);
	ui->plot.selection.count = (int)choice.count;
	selection_move(&ui->plot.selection, rows);
}

void plot_pin(struct ui *ui)
{
	struct plot *plot = &ui->plot;
	const struct metric *metric = selected_metric(ui);

	if (!metric)
		return;

	size_t pin = find_pin(plot, metric);

	if (pin < plot->pinned_count)
		plot->pinned[pin] = plot->pinned[--plot->pinned_count];
	else if (plot->pinned_count < SERIES_COUNT)
		plot->pinned[plot->pinned_count++] = metric->key;
	else
		ui_tell(ui, ROLE_MUTED, "At most %d metrics can be kept.", SERIES_COUNT);
}

void plot_toggle_scale(struct ui *ui)
{
	ui->plot.logarithmic = !ui->plot.logarithmic;
}

void plot_smooth(struct ui *ui)
{
	ui->plot.smoothing = chart_next_smoothing(ui->plot.smoothing);
}

void plot_earlier(struct ui *ui)
{
	const struct metric *metric = selected_metric(ui);

	if (metric)
		ui->plot.cursor = series_position(
			metric, GREATER(cursor_range(&ui->plot, metric).from, 1) - 1);
}

void plot_later(struct ui *ui)
{
	const struct metric *metric = selected_metric(ui);

	if (!metric)
		return;

	size_t next = cursor_range(&ui->plot, metric).to;

	ui->plot.cursor = next < metric->bucket_count ? series_position(metric, next) : PLOT_LATEST;
}

void plot_first(struct ui *ui)
{
	const struct metric *metric = selected_metric(ui);

	if (metric)
		ui->plot.cursor = series_position(metric, 0);
}

void plot_latest(struct ui *ui)
{
	ui->plot.cursor = PLOT_LATEST;
}

void plot_click(struct ui *ui, int x, int y)
{
	struct plot *plot = &ui->plot;
	const struct metric *metric = selected_metric(ui);

	if (selection_click(&plot->selection, x, y))
		plot_pin(ui);
	if (!metric || !rect_has(plot->axis.area, x, y))
		return;
	for (size_t i = 0; i < metric->bucket_count; i++)
		if (!i || chart_column(&plot->axis, metric, i) <= x - plot->axis.area.x)
			plot->cursor = series_position(metric, i);
}

/* Of the values under the cursor, the one that stands out most. */
static uint64_t telling_mark(const struct plot *plot, const struct metric *metric)
{
	struct range range = cursor_range(plot, metric);
	struct bucket bucket = series_merge(metric, range.from, range.to);
	double mean = bucket_mean(&bucket);

	if (plot->cursor == PLOT_LATEST)
		return metric->last_mark;
	for (size_t i = range.from; i < range.to; i++)
		if (metric->buckets[i].non_finite)
			return metric->buckets[i].first_mark;
	return bucket.max - mean >= mean - bucket.min ? bucket.max_mark : bucket.min_mark;
}

void plot_show_line(struct ui *ui)
{
	const struct metric *metric = selected_metric(ui);

	if (metric)
		log_show_mark(ui, telling_mark(&ui->plot, metric));
}

static int list_width(const struct choice *choice)
{
	int width = (int)strlen("Metrics");

	for (size_t i = 0; i < choice->count; i++)
		width = GREATER(width, text_width(choice->all[i]->name));
	return LESSER(width, NAME_LIMIT) + 6;
}

static void draw_list(struct plot *plot, struct canvas box, const struct choice *choice)
{
	const struct glyphs *glyphs = box.look->glyphs;
	struct canvas inside = widget_box(box, ROLE_FAINT, ROLE_TITLE, "Metrics");

	inside = selection_fit(&plot->selection, (int)choice->count, inside);
	for (int y = inside.scroll; y < (int)choice->count && canvas_shows(inside, y); y++) {
		const struct metric *metric = choice->all[y];
		bool pinned = find_pin(plot, metric) < plot->pinned_count;
		enum role role = ROLE_MUTED;

		for (size_t i = 0; i < choice->chart.count; i++)
			if (choice->chart.curves[i].metric == metric)
				role = role_series(i);
		if (pinned || role != ROLE_MUTED)
			canvas_put(inside, 0, y, role, pinned ? glyphs->mark : glyphs->running);
		canvas_put(inside, 2, y, role, metric->name);
	}
	canvas_tint(inside, plot->selection.row, ROLE_CURSOR);
	widget_more(box, (int)choice->count - inside.scroll - inside.area.height);
}

static int draw_reading(const struct plot *plot, struct canvas canvas, int x, size_t number,
                        const struct metric *metric)
{
	struct range range = cursor_range(plot, metric);
	struct bucket bucket = series_merge(metric, range.from, range.to);
	double value = plot->cursor == PLOT_LATEST ? metric->last
	               : bucket.non_finite         ? NAN
	                                           : bucket_mean(&bucket);

	x = canvas_put(canvas, x, 0, role_series(number), metric->name);
	x = canvas_put(canvas, x + 1, 0, isfinite(value) ? ROLE_STRONG : ROLE_ERROR,
	               format_value(value).text);
	if (plot->cursor != PLOT_LATEST && bucket.min < bucket.max)
		x = canvas_print(canvas, x, 0, ROLE_MUTED, " (%s to %s)",
		                 format_value(bucket.min).text, format_value(bucket.max).text);
	return x + 3;
}

/* What the good run had at the same point. */
static int draw_baseline_reading(struct canvas canvas, int x, const struct chart *chart,
                                 const struct metric *good, size_t bucket)
{
	double place = series_place(chart->curves[0].metric, bucket, chart->unit);
	double value = series_value_at(good, place, chart->unit);

	x = canvas_put(canvas, x, 0, ROLE_MUTED, "baseline");
	if (chart->count > 2)
		x = canvas_put(canvas, x + 1, 0, ROLE_MUTED, good->name);
	return (isnan(value) ? x
	                     : canvas_put(canvas, x + 1, 0, ROLE_TEXT, format_value(value).text)) +
	       3;
}

static void draw_readings(const struct plot *plot, struct canvas canvas, const struct chart *chart)
{
	const struct metric *first = chart->curves[0].metric;
	size_t at = cursor_range(plot, first).from;
	struct moment when = first->buckets[at].start;
	int x = 0;

	for (size_t i = 0; i < chart->count; i++)
		x = chart->curves[i].role == ROLE_MUTED
		            ? draw_baseline_reading(canvas, x, chart, chart->curves[i].metric, at)
		            : draw_reading(plot, canvas, x, i, chart->curves[i].metric);
	/* The last value of a long run is later than the start of its bucket. */
	if (plot->cursor == PLOT_LATEST && first->bucket_size > 1)
		return;
	if (when.epoch >= 0)
		x = canvas_print(canvas, x, 0, ROLE_MUTED, "epoch %s  ",
		                 format_count(when.epoch, "").text);
	if (when.step >= 0)
		canvas_print(canvas, x, 0, ROLE_MUTED, "step %s", format_count(when.step, "").text);
	else if (when.epoch < 0)
		canvas_print(canvas, x, 0, ROLE_MUTED, "value %s",
		             format_count(series_count(first, at, SERIES_VALUE), "").text);
}

static struct canvas draw_frame(struct canvas box, const struct chart *chart)
{
	char *title = chart_title(chart, box.look, chart->curves[0].metric->name);
	struct canvas inside = widget_box(box, ROLE_FAINT, ROLE_TITLE, title);

	free(title);
	return inside;
}

void plot_draw(struct ui *ui, struct canvas canvas)
{
	struct plot *plot = &ui->plot;
	struct choice choice;

	choose(ui, &choice);
	plot->selection.area = (struct rect){ 0 };
	if (!choice.count) {
		canvas_put(canvas, 1, 0, ROLE_MUTED, "The log has no metrics to plot.");
		return;
	}

	int left =
		canvas.area.width >= LIST_MIN_WIDTH && choice.count > 1 ? list_width(&choice) : 0;
	struct canvas inside = draw_frame(
		canvas_part(canvas, left, 0, canvas.area.width, canvas.area.height), &choice.chart);

	if (left)
		draw_list(plot, canvas_part(canvas, 0, 0, left, canvas.area.height), &choice);
	plot->axis = chart_draw(canvas_part(inside, 0, 1, inside.area.width, inside.area.height),
	                        &choice.chart);
	draw_readings(plot, inside, &choice.chart);
}
