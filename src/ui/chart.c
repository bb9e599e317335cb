#include "ui/chart.h"

#include <math.h>

#include "base/buffer.h"
#include "base/format.h"
#include "base/memory.h"
#include "base/utf8.h"

#define LABEL_WIDTH 10
#define ROWS_PER_TICK 3 /* at least */
#define COLUMNS_PER_TICK 10
#define COLUMNS_PER_TAG 28
#define TAGGED_FROM 6 /* rows, in a bare chart */
#define CROWDED 9     /* cells around one, itself included */
#define OUTLYING 4    /* times as high as the median curve */
#define FAR_OFF 3     /* heights of the sheet */
#define COUNT_MAX 1e18
#define BRAILLE_BLANK 0x2800

struct spot {
	uint8_t dots;
	bool tagged;
	const struct curve *curve;
};

/* A cell is two dots wide and four high. Heights are values, or their logarithms. */
struct sheet {
	struct spot *spots;
	struct chart_axis axis;
	double low, high;
	bool logarithmic;
	bool cropped; /* some curve may leave it */
};

static int dot_x(const struct chart_axis *axis, double position)
{
	double fraction = series_fraction(position, axis->first, axis->last);

	return (int)lround(fraction * GREATER(2 * axis->area.width - 1, 0));
}

int chart_column(const struct chart_axis *axis, const struct metric *metric, size_t bucket)
{
	return dot_x(axis, series_place(metric, bucket, axis->unit)) / 2;
}

static double height_of(const struct sheet *sheet, double value)
{
	return sheet->logarithmic ? (value > 0 ? log10(value) : NAN) : value;
}

/* What has no logarithm lies on the floor. A value outside the range is a little way off the sheet.
 */
static int dot_y(const struct sheet *sheet, double value)
{
	double height = height_of(sheet, value);
	double fraction = isnan(height) ? 0 : series_fraction(height, sheet->low, sheet->high);

	if (sheet->cropped && (height > sheet->high || height < sheet->low))
		fraction = fmax(fmin((height - sheet->low) / (sheet->high - sheet->low), FAR_OFF),
		                -FAR_OFF);

	return (int)lround((1 - fraction) * (4 * sheet->axis.area.height - 1));
}

struct extent {
	double low, high;
};

static struct extent extent_of(const struct sheet *sheet, const struct metric *metric, size_t from)
{
	struct extent extent = { INFINITY, -INFINITY };

	for (size_t i = from; i < metric->bucket_count; i++) {
		const struct bucket *bucket = &metric->buckets[i];
		double bottom = height_of(sheet, bucket->min), top = height_of(sheet, bucket->max);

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

/* A run whose loss blew up would flatten all the others, so it leaves by the top unless it is the
 * first. */
static void lower_ceiling(struct sheet *sheet, struct extent *extents, size_t count)
{
	double first = extents[0].high;

	qsort(extents, count, sizeof(*extents), compare_highs);

	double usual = extents[count / 2].high - sheet->low;

	while (usual > 0 && extents[count - 1].high - sheet->low > OUTLYING * usual)
		count--;
	sheet->high = fmax(first, extents[count - 1].high);
}

static void find_ranges(struct sheet *sheet, const struct chart *chart)
{
	struct extent extents[CURVES_MAX];
	struct chart_axis *axis = &sheet->axis;

	axis->unit = chart->of_runs ? chart->unit : SERIES_TAKEN;
	sheet->logarithmic = chart->logarithmic;
	sheet->cropped = chart->count && (chart->zoomed || chart->curves[0].tag);
	sheet->low = axis->first = INFINITY;
	sheet->high = -INFINITY;
	for (size_t i = 0; i < chart->count; i++) {
		const struct metric *metric = chart->curves[i].metric;

		axis->first = fmin(axis->first, series_place(metric, 0, axis->unit));
		axis->last = fmax(axis->last,
		                  series_place(metric, metric->bucket_count - 1, axis->unit));
		extents[i] = extent_of(sheet, metric, chart->zoomed ? metric->bucket_count / 2 : 0);
		if (chart->zoomed && i >= chart->zoomed)
			continue;
		sheet->low = fmin(sheet->low, extents[i].low);
		sheet->high = fmax(sheet->high, extents[i].high);
	}
	if (chart->count && !chart->zoomed && chart->curves[0].tag &&
	    chart->curves[0].metric->role != METRIC_SCORE)
		lower_ceiling(sheet, extents, chart->count);
}

static bool is_behind(const struct curve *curve)
{
	return curve->role == ROLE_FAINT || curve->role == ROLE_MUTED;
}

static void put_dot(struct sheet *sheet, int x, int y, const struct curve *curve)
{
	static const uint8_t bits[4][2] = { { 1, 8 }, { 2, 16 }, { 4, 32 }, { 64, 128 } };

	if (y < 0 || y >= 4 * sheet->axis.area.height)
		return;

	struct spot *spot = &sheet->spots[y / 4 * sheet->axis.area.width + x / 2];

	/* A cell has one colour, so a faint curve's dots, or another run's, would pass for this
	 * one's. */
	if (spot->curve && spot->curve != curve && (curve->tag || is_behind(spot->curve)))
		spot->dots = 0;
	spot->dots |= bits[y % 4][x % 2];
	spot->curve = curve;
}

static void put_line(struct sheet *sheet, int x, int y, int to_x, int to_y,
                     const struct curve *curve)
{
	int steps = GREATER(GREATER(abs(to_x - x), abs(to_y - y)), 1);

	for (int i = 0; i <= steps; i++)
		put_dot(sheet, x + (int)lround((double)(to_x - x) * i / steps),
		        y + (int)lround((double)(to_y - y) * i / steps), curve);
}

/* Unsmoothed, each bucket is drawn from its least value to its greatest, to keep spikes. */
static void put_curve(struct sheet *sheet, const struct curve *curve, double smoothing)
{
	const struct metric *metric = curve->metric;
	double average = 0, weight = 0;
	int last_x = -1, last_y = 0;

	for (size_t i = 0; i < metric->bucket_count; i++) {
		const struct bucket *bucket = &metric->buckets[i];

		if (!bucket->finite) {
			last_x = -1;
			continue;
		}
		average = smoothing * average + (1 - smoothing) * bucket_mean(bucket);
		weight = smoothing * weight + (1 - smoothing);

		int x = dot_x(&sheet->axis, series_place(metric, i, sheet->axis.unit)),
		    y = dot_y(sheet, average / weight);

		put_line(sheet, last_x < 0 ? x : last_x, last_x < 0 ? y : last_y, x, y, curve);
		if (smoothing == 0)
			put_line(sheet, x, dot_y(sheet, bucket->min), x, dot_y(sheet, bucket->max),
			         curve);
		last_x = x;
		last_y = y;
	}
}

static char ascii_dot(const struct curve *curve)
{
	if (curve->tag)
		return (char)(curve->tag | 0x20);
	if (is_behind(curve))
		return curve->role == ROLE_FAINT ? '.' : ':';
	return "*+o#@%=~"[curve->role - ROLE_SERIES];
}

/* The first run stands out, even where there is no colour. */
static struct style style_of(const struct look *look, const struct chart *chart,
                             const struct curve *curve)
{
	struct style style = look->styles[curve->role];

	if (curve->tag && curve == chart->curves)
		style.attributes = STYLE_BOLD;
	else if (curve->tag && !style.foreground && !look->styles[ROLE_SERIES].foreground)
		style.attributes = STYLE_DIM;
	return style;
}

static void draw_spots(struct canvas canvas, const struct sheet *sheet, const struct chart *chart)
{
	for (int i = 0; i < canvas.area.width * canvas.area.height; i++) {
		struct spot spot = sheet->spots[i];
		char glyph[5] = { 0 };

		if (!spot.dots)
			continue;
		if (spot.tagged ||
		    (canvas.look->ascii && spot.curve == chart->curves && spot.curve->tag))
			*glyph = spot.curve->tag;
		else if (canvas.look->ascii)
			*glyph = ascii_dot(spot.curve);
		else
			utf8_write(BRAILLE_BLANK + spot.dots, glyph);
		canvas_styled(canvas, i % canvas.area.width, i / canvas.area.width,
		              style_of(canvas.look, chart, spot.curve), glyph);
	}
}

/* How many cells near one are others' curves. A letter beside it is as bad as all of them. */
static int crowding(const struct sheet *sheet, int x, int y, const struct curve *curve)
{
	const struct rect *area = &sheet->axis.area;
	int count = 0;

	for (int row = GREATER(y - 1, 0); row <= LESSER(y + 1, area->height - 1); row++) {
		for (int column = GREATER(x - 1, 0); column <= LESSER(x + 1, area->width - 1);
		     column++) {
			const struct spot *spot = &sheet->spots[row * area->width + column];

			count += spot->tagged ? CROWDED : spot->curve && spot->curve != curve;
		}
	}
	return count;
}

/* Puts a curve's letter where it is most alone among some columns, the later the better. */
static void tag_curve(struct sheet *sheet, const struct curve *curve, int from, int to)
{
	const struct rect *area = &sheet->axis.area;
	struct spot *best = NULL;
	int least = CROWDED;

	for (int x = to - 1; x >= from; x--) {
		for (int y = 0; y < area->height; y++) {
			struct spot *spot = &sheet->spots[y * area->width + x];
			int crowd = spot->curve == curve ? crowding(sheet, x, y, curve) : CROWDED;

			best = crowd < least ? spot : best;
			least = LESSER(least, crowd);
		}
	}
	if (best)
		best->tagged = true;
}

static void tag_curves(struct sheet *sheet, const struct chart *chart)
{
	int width = sheet->axis.area.width, parts = GREATER(width / COLUMNS_PER_TAG, 1);

	for (size_t i = 0; i < chart->count; i++)
		for (int part = 0; part < parts && chart->curves[i].tag; part++)
			tag_curve(sheet, &chart->curves[i], width * part / parts,
			          width * (part + 1) / parts);
}

static void draw_non_finite(struct canvas canvas, const struct sheet *sheet,
                            const struct curve *curve)
{
	const struct metric *metric = curve->metric;

	for (size_t i = 0; i < metric->bucket_count; i++)
		if (metric->buckets[i].non_finite)
			canvas_put(canvas, chart_column(&sheet->axis, metric, i), 0,
			           curve->tag ? curve->role : ROLE_ERROR,
			           canvas.look->glyphs->not_finite);
}

/* The least of 1, 2, 5, 10 and so on, up or down, that is no less than a positive number. */
static double round_step(double least)
{
	double power = pow(10, floor(log10(least))), digit = least / power;

	return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static void draw_value_tick(struct canvas canvas, const struct sheet *sheet, double value)
{
	const struct glyphs *glyphs = canvas.look->glyphs;
	int y = dot_y(sheet, value) / 4;

	canvas_repeat(canvas, 0, y, ROLE_TEXT, " ", LABEL_WIDTH);
	canvas_right(canvas, LABEL_WIDTH - 2, y, ROLE_MUTED, format_value(value).text);
	canvas_put(canvas, LABEL_WIDTH - 1, y, ROLE_FAINT, glyphs->axis_tick);
	for (int x = LABEL_WIDTH + 2; x < canvas.area.width; x += 4)
		canvas_put(canvas, x, y, ROLE_FAINT, glyphs->dot);
}

static void draw_even_ticks(struct canvas canvas, const struct sheet *sheet, double low,
                            double high, int ticks)
{
	double step = low < high ? round_step(high / ticks - low / ticks) : 0;

	if (low == high)
		draw_value_tick(canvas, sheet, low);
	for (int i = 0; i <= ticks && step > 0 && isfinite(step); i++) {
		double value = (ceil(low / step) + i) * step;

		if (value <= high)
			draw_value_tick(canvas, sheet, value);
	}
}

/* At powers of ten, and at twice and five times them if there is room. */
static void draw_decade_ticks(struct canvas canvas, const struct sheet *sheet, int ticks)
{
	static const double digits[] = { 1, 2, 5 };
	double decades = sheet->high - sheet->low;
	size_t count = 3 * decades <= ticks ? COUNT_OF(digits) : 1;

	for (int power = (int)floor(sheet->low); power <= sheet->high;
	     power += (int)ceil(decades / ticks)) {
		for (size_t i = 0; i < count; i++) {
			double height = power + log10(digits[i]);

			if (height >= sheet->low && height <= sheet->high)
				draw_value_tick(canvas, sheet, digits[i] * pow(10, power));
		}
	}
}

static void draw_value_axis(struct canvas canvas, const struct sheet *sheet)
{
	int height = sheet->axis.area.height, ticks = GREATER(height / ROWS_PER_TICK, 4);

	for (int y = 0; y < height; y++)
		canvas_put(canvas, LABEL_WIDTH - 1, y, ROLE_FAINT, canvas.look->glyphs->down);
	if (sheet->low > sheet->high)
		return;
	if (!sheet->logarithmic)
		draw_even_ticks(canvas, sheet, sheet->low, sheet->high, ticks);
	else if (sheet->high - sheet->low >= 1)
		draw_decade_ticks(canvas, sheet, ticks);
	else
		draw_even_ticks(canvas, sheet, pow(10, sheet->low), pow(10, sheet->high), ticks);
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

static void draw_count_axis(struct canvas canvas, const struct sheet *sheet,
                            const struct chart *chart)
{
	static const char *const names[] = { "epoch", "step", "value", "step" };
	const struct glyphs *glyphs = canvas.look->glyphs;
	const struct metric *metric = chart->curves[0].metric;
	int width = sheet->axis.area.width, y = sheet->axis.area.height,
	    free_from = LABEL_WIDTH - 1;
	enum series_unit unit = chart->of_runs ? chart->unit : series_unit(metric);
	int64_t first = chart->of_runs ? (int64_t)ceil(fmin(sheet->axis.first, COUNT_MAX))
	                               : series_count(metric, 0, unit);
	int64_t last = chart->of_runs ? (int64_t)fmin(sheet->axis.last, COUNT_MAX)
	                              : series_count(metric, metric->bucket_count - 1, unit);

	first = GREATER(first, 0);

	int64_t step =
		(int64_t)round_step(fmax((double)(last - first) * COLUMNS_PER_TICK / width, 1));

	canvas_put(canvas, LABEL_WIDTH - 1, y, ROLE_FAINT, glyphs->axis_corner);
	canvas_repeat(canvas, LABEL_WIDTH, y, ROLE_FAINT, glyphs->across, width);
	canvas_right(canvas, LABEL_WIDTH - 2, y + 1, ROLE_MUTED, names[unit]);
	for (int64_t count = (first + step - 1) / step * step; count <= last; count += step) {
		struct label label = format_count(count, "");
		double place = chart->of_runs ? (double)count : position_of(metric, unit, count);
		int x = LABEL_WIDTH + dot_x(&sheet->axis, place) / 2;
		int len = (int)strlen(label.text),
		    start = LESSER(x - len / 2, canvas.area.width - len);

		if (start >= free_from) {
			canvas_put(canvas, x, y, ROLE_FAINT, glyphs->axis_notch);
			free_from = canvas_put(canvas, start, y + 1, ROLE_MUTED, label.text) + 2;
		}
	}
}

static void draw_curves(struct canvas canvas, struct sheet *sheet, const struct chart *chart,
                        bool tagged)
{
	struct curve unsmoothed = { .role = ROLE_FAINT };

	sheet->spots =
		xcalloc((size_t)canvas.area.width * canvas.area.height, sizeof(*sheet->spots));
	for (size_t i = 0; i < chart->count && chart->smoothing > 0; i++) {
		unsmoothed.metric = chart->curves[i].metric;
		if (!chart->curves[i].tag && !is_behind(&chart->curves[i]))
			put_curve(sheet, &unsmoothed, 0);
	}
	for (size_t i = chart->count; i--;)
		put_curve(sheet, &chart->curves[i], chart->smoothing);
	if (tagged)
		tag_curves(sheet, chart);
	draw_spots(canvas, sheet, chart);
	for (size_t i = 0; i < chart->count; i++)
		if (!is_behind(&chart->curves[i]))
			draw_non_finite(canvas, sheet, &chart->curves[i]);
	free(sheet->spots);
}

static void draw_cursor(struct canvas canvas, const struct sheet *sheet, const struct chart *chart)
{
	const struct metric *first = chart->curves[0].metric;
	int x = chart->of_runs
	                ? chart_column(&sheet->axis, first, series_find(first, chart->cursor))
	                : dot_x(&sheet->axis, chart->cursor) / 2;

	for (int y = 0; y < canvas.area.height; y++)
		canvas_put(canvas, x, y, ROLE_MUTED, canvas.look->glyphs->down);
}

struct chart_axis chart_draw(struct canvas canvas, const struct chart *chart)
{
	struct canvas inside =
		canvas_part(canvas, LABEL_WIDTH, 0, canvas.area.width, canvas.area.height - 2);
	struct sheet sheet = { .axis.area = inside.area };

	find_ranges(&sheet, chart);
	if (!inside.area.width || !inside.area.height || !chart->count)
		return sheet.axis;
	draw_value_axis(canvas, &sheet);
	draw_count_axis(canvas, &sheet, chart);
	if (isfinite(chart->cursor))
		draw_cursor(inside, &sheet, chart);
	draw_curves(inside, &sheet, chart, true);
	return sheet.axis;
}

void chart_draw_bare(struct canvas canvas, const struct chart *chart)
{
	struct sheet sheet = { .axis.area = canvas.area };

	find_ranges(&sheet, chart);
	if (canvas.area.width && canvas.area.height)
		draw_curves(canvas, &sheet, chart, canvas.area.height >= TAGGED_FROM);
}

void chart_share_axis(struct chart *chart, enum series_unit wanted)
{
	const struct metric *metrics[CURVES_MAX] = { 0 };

	for (size_t i = 0; i < chart->count; i++)
		metrics[i] = chart->curves[i].metric;
	chart->of_runs = true;
	chart->unit = series_shared_unit(metrics, chart->count, wanted);
}

char *chart_title(const struct chart *chart, const struct look *look, const char *name)
{
	struct buffer title = { 0 };

	buffer_puts(&title, name);
	if (chart->zoomed)
		buffer_printf(&title, " %s zoomed", look->glyphs->dot);
	if (chart->logarithmic)
		buffer_printf(&title, " %s log scale", look->glyphs->dot);
	if (chart->smoothing > 0)
		buffer_printf(&title, " %s smoothed %g", look->glyphs->dot, chart->smoothing);
	return buffer_take(&title);
}

double chart_next_smoothing(double smoothing)
{
	static const double smoothings[] = { 0.6, 0.9, 0.97 };

	for (size_t i = 0; i < COUNT_OF(smoothings); i++)
		if (smoothings[i] > smoothing)
			return smoothings[i];
	return 0;
}
