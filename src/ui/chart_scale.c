#include "ui/chart_scale.h"

#include <math.h>

#include "base/format.h"
#include "base/memory.h"

#define ROWS_PER_TICK 3 /* at least */
#define COLUMNS_PER_TICK 10
#define OUTLYING 4 /* times as high as the median curve */
#define FAR_OFF 3  /* heights of the chart */
#define COUNT_MAX 1e18

int chart_dot_x(const struct chart_axis *axis, double position)
{
	double fraction = series_fraction(position, axis->first, axis->last);

	return (int)lround(fraction * GREATER(2 * axis->area.width - 1, 0));
}

static double height_of(const struct chart_scale *scale, double value)
{
	return scale->logarithmic ? (value > 0 ? log10(value) : NAN) : value;
}

/* What has no logarithm lies on the floor. A value out of range is a little way outside. */
int chart_dot_y(const struct chart_scale *scale, double value)
{
	double height = height_of(scale, value);
	double fraction = isnan(height) ? 0 : series_fraction(height, scale->low, scale->high);

	if (scale->cropped && (height > scale->high || height < scale->low))
		fraction = fmax(fmin((height - scale->low) / (scale->high - scale->low), FAR_OFF),
		                -FAR_OFF);

	return (int)lround((1 - fraction) * (4 * scale->axis.area.height - 1));
}

struct extent {
	double low, high;
};

static struct extent extent_of(const struct chart_scale *scale, const struct metric *metric,
                               size_t from)
{
	struct extent extent = { INFINITY, -INFINITY };

	for (size_t i = from; i < metric->bucket_count; i++) {
		const struct bucket *bucket = &metric->buckets[i];
		double bottom = height_of(scale, bucket->min), top = height_of(scale, bucket->max);

		if (bucket->finite)
			extent = (struct extent){ fmin(extent.low, fmin(bottom, top)),
				                  fmax(extent.high, top) };
	}
	return extent;
}

static int compare_highs(const void *left, const void *right)
{
	const struct extent *a = left, *b = right;

	return (a->high > b->high) - (a->high < b->high);
}

/* A loss that blew up would flatten the others, so it leaves by the top unless it is the first. */
static void lower_ceiling(struct chart_scale *scale, struct extent *extents, size_t count)
{
	double first = extents[0].high;

	qsort(extents, count, sizeof(*extents), compare_highs);

	double usual = extents[count / 2].high - scale->low;

	while (usual > 0 && extents[count - 1].high - scale->low > OUTLYING * usual)
		count--;
	scale->high = fmax(first, extents[count - 1].high);
}

static void find_ranges(struct chart_scale *scale, const struct chart *chart)
{
	struct extent extents[CURVES_MAX];
	struct chart_axis *axis = &scale->axis;

	axis->unit = chart->of_runs ? chart->unit : SERIES_TAKEN;
	scale->logarithmic = chart->logarithmic;
	scale->cropped = chart->count && (chart->zoomed || chart->curves[0].tag);
	scale->low = axis->first = INFINITY;
	scale->high = -INFINITY;
	for (size_t i = 0; i < chart->count; i++) {
		const struct metric *metric = chart->curves[i].metric;

		axis->first = fmin(axis->first, series_place(metric, 0, axis->unit));
		axis->last = fmax(axis->last,
		                  series_place(metric, metric->bucket_count - 1, axis->unit));
		extents[i] = extent_of(scale, metric, chart->zoomed ? metric->bucket_count / 2 : 0);
		if (chart->zoomed && i >= chart->zoomed)
			continue;
		scale->low = fmin(scale->low, extents[i].low);
		scale->high = fmax(scale->high, extents[i].high);
	}
	if (chart->count && !chart->zoomed && chart->curves[0].tag &&
	    chart->curves[0].metric->role != METRIC_SCORE)
		lower_ceiling(scale, extents, chart->count);
}

struct chart_scale chart_scale_fit(const struct chart *chart, struct rect area)
{
	struct chart_scale scale = { .axis.area = area };

	find_ranges(&scale, chart);
	return scale;
}

/* ---- The axes ---- */

/* The least of 1, 2, 5, 10 and so on, up or down, that is no less than a positive number. */
static double round_step(double least)
{
	double power = pow(10, floor(log10(least))), digit = least / power;

	return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static void draw_value_tick(struct canvas canvas, const struct chart_scale *scale, double value)
{
	const struct glyphs *glyphs = canvas.look->glyphs;
	int y = chart_dot_y(scale, value) / 4;

	canvas_repeat(canvas, 0, y, ROLE_TEXT, " ", CHART_LABEL_WIDTH);
	canvas_right(canvas, CHART_LABEL_WIDTH - 2, y, ROLE_MUTED, format_value(value).text);
	canvas_put(canvas, CHART_LABEL_WIDTH - 1, y, ROLE_FAINT, glyphs->axis_tick);
	for (int x = CHART_LABEL_WIDTH + 2; x < canvas.area.width; x += 4)
		canvas_put(canvas, x, y, ROLE_FAINT, glyphs->dot);
}

static void draw_even_ticks(struct canvas canvas, const struct chart_scale *scale, double low,
                            double high, int ticks)
{
	double step = low < high ? round_step(high / ticks - low / ticks) : 0;

	if (low == high)
		draw_value_tick(canvas, scale, low);
	for (int i = 0; i <= ticks && step > 0 && isfinite(step); i++) {
		double value = (ceil(low / step) + i) * step;

		if (value <= high)
			draw_value_tick(canvas, scale, value);
	}
}

/* At powers of ten, and at twice and five times them if there is room. */
static void draw_decade_ticks(struct canvas canvas, const struct chart_scale *scale, int ticks)
{
	static const double digits[] = { 1, 2, 5 };
	double decades = scale->high - scale->low;
	size_t count = 3 * decades <= ticks ? COUNT_OF(digits) : 1;

	for (int power = (int)floor(scale->low); power <= scale->high;
	     power += (int)ceil(decades / ticks)) {
		for (size_t i = 0; i < count; i++) {
			double height = power + log10(digits[i]);

			if (height >= scale->low && height <= scale->high)
				draw_value_tick(canvas, scale, digits[i] * pow(10, power));
		}
	}
}

static void draw_value_axis(struct canvas canvas, const struct chart_scale *scale)
{
	int height = scale->axis.area.height, ticks = GREATER(height / ROWS_PER_TICK, 4);

	for (int y = 0; y < height; y++)
		canvas_put(canvas, CHART_LABEL_WIDTH - 1, y, ROLE_FAINT, canvas.look->glyphs->down);
	if (scale->low > scale->high)
		return;
	if (!scale->logarithmic)
		draw_even_ticks(canvas, scale, scale->low, scale->high, ticks);
	else if (scale->high - scale->low >= 1)
		draw_decade_ticks(canvas, scale, ticks);
	else
		draw_even_ticks(canvas, scale, pow(10, scale->low), pow(10, scale->high), ticks);
}

/* Where a count ends: at the last bucket that has it, or between those on either side. */
static double position_of(const struct metric *metric, enum series_unit unit, int64_t count)
{
	size_t at = 0;

	while (at + 1 < metric->bucket_count && series_count(metric, at + 1, unit) <= count)
		at++;

	double position = series_position(metric, at);
	int64_t here = series_count(metric, at, unit);

	if (here == count)
		return position;
	return position + (series_position(metric, at + 1) - position) * (double)(count - here) /
	                          (double)(series_count(metric, at + 1, unit) - here);
}

static void draw_count_axis(struct canvas canvas, const struct chart_scale *scale,
                            const struct chart *chart)
{
	static const char *const names[] = { "epoch", "step", "value", "step" };
	const struct glyphs *glyphs = canvas.look->glyphs;
	const struct metric *metric = chart->curves[0].metric;
	int width = scale->axis.area.width, y = scale->axis.area.height,
	    free_from = CHART_LABEL_WIDTH - 1;
	enum series_unit unit = chart->of_runs ? chart->unit : series_unit(metric);
	int64_t first = chart->of_runs ? (int64_t)ceil(fmin(scale->axis.first, COUNT_MAX))
	                               : series_count(metric, 0, unit);
	int64_t last = chart->of_runs ? (int64_t)fmin(scale->axis.last, COUNT_MAX)
	                              : series_count(metric, metric->bucket_count - 1, unit);

	first = GREATER(first, 0);

	int64_t step =
		(int64_t)round_step(fmax((double)(last - first) * COLUMNS_PER_TICK / width, 1));

	canvas_put(canvas, CHART_LABEL_WIDTH - 1, y, ROLE_FAINT, glyphs->axis_corner);
	canvas_repeat(canvas, CHART_LABEL_WIDTH, y, ROLE_FAINT, glyphs->across, width);
	canvas_right(canvas, CHART_LABEL_WIDTH - 2, y + 1, ROLE_MUTED, names[unit]);
	for (int64_t count = (first + step - 1) / step * step; count <= last; count += step) {
		struct label label = format_count(count, "");
		double place = chart->of_runs ? (double)count : position_of(metric, unit, count);
		int x = CHART_LABEL_WIDTH + chart_dot_x(&scale->axis, place) / 2;
		int len = (int)strlen(label.text),
		    start = LESSER(x - len / 2, canvas.area.width - len);

		if (start >= free_from) {
			canvas_put(canvas, x, y, ROLE_FAINT, glyphs->axis_notch);
			free_from = canvas_put(canvas, start, y + 1, ROLE_MUTED, label.text) + 2;
		}
	}
}

void chart_draw_axes(struct canvas canvas, const struct chart_scale *scale,
                     const struct chart *chart)
{
	draw_value_axis(canvas, scale);
	draw_count_axis(canvas, scale, chart);
}
