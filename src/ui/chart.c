#include "ui/chart.h"

#include <math.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "ui/chart_scale.h"

#define COLUMNS_PER_TAG 28
#define TAGGED_FROM 6 /* rows, in a bare chart */
#define CROWDED 9     /* cells around one, itself included */
#define BRAILLE_BLANK 0x2800

struct spot {
	uint8_t dots;
	bool tagged;
	const struct curve *curve;
};

/* The dots of the curves, before they are drawn. */
struct raster {
	const struct chart_scale *scale;
	struct spot *spots; /* one for each cell */
};

int chart_column(const struct chart_axis *axis, const struct metric *metric, size_t bucket)
{
	return chart_dot_x(axis, series_place(metric, bucket, axis->unit)) / 2;
}

static bool is_behind(const struct curve *curve)
{
	return curve->role == ROLE_FAINT || curve->role == ROLE_MUTED;
}

static void put_dot(struct raster *raster, int x, int y, const struct curve *curve)
{
	static const uint8_t bits[4][2] = { { 1, 8 }, { 2, 16 }, { 4, 32 }, { 64, 128 } };

	if (y < 0 || y >= 4 * raster->scale->axis.area.height)
		return;

	struct spot *spot = &raster->spots[y / 4 * raster->scale->axis.area.width + x / 2];

	/* A cell has one colour, so a faint curve's dots or another run's would pass for these. */
	if (spot->curve && spot->curve != curve && (curve->tag || is_behind(spot->curve)))
		spot->dots = 0;
	spot->dots |= bits[y % 4][x % 2];
	spot->curve = curve;
}

static void put_line(struct raster *raster, int x, int y, int to_x, int to_y,
                     const struct curve *curve)
{
	int steps = GREATER(GREATER(abs(to_x - x), abs(to_y - y)), 1);

	for (int i = 0; i <= steps; i++)
		put_dot(raster, x + (int)lround((double)(to_x - x) * i / steps),
		        y + (int)lround((double)(to_y - y) * i / steps), curve);
}

/* Unsmoothed, each bucket is drawn from its least value to its greatest, to keep spikes. */
static void put_curve(struct raster *raster, const struct curve *curve, double smoothing)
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

		int x = chart_dot_x(&raster->scale->axis,
		                    series_place(metric, i, raster->scale->axis.unit)),
		    y = chart_dot_y(raster->scale, average / weight);

		put_line(raster, last_x < 0 ? x : last_x, last_x < 0 ? y : last_y, x, y, curve);
		if (smoothing == 0)
			put_line(raster, x, chart_dot_y(raster->scale, bucket->min), x,
			         chart_dot_y(raster->scale, bucket->max), curve);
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

static void draw_spots(struct canvas canvas, const struct raster *raster, const struct chart *chart)
{
	for (int i = 0; i < canvas.area.width * canvas.area.height; i++) {
		struct spot spot = raster->spots[i];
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
static int crowding(const struct raster *raster, int x, int y, const struct curve *curve)
{
	const struct rect *area = &raster->scale->axis.area;
	int count = 0;

	for (int row = GREATER(y - 1, 0); row <= LESSER(y + 1, area->height - 1); row++) {
		for (int column = GREATER(x - 1, 0); column <= LESSER(x + 1, area->width - 1);
		     column++) {
			const struct spot *spot = &raster->spots[row * area->width + column];

			count += spot->tagged ? CROWDED : spot->curve && spot->curve != curve;
		}
	}
	return count;
}

/* Puts a curve's letter where it is most alone among some columns, the later the better. */
static void tag_curve(struct raster *raster, const struct curve *curve, int from, int to)
{
	const struct rect *area = &raster->scale->axis.area;
	struct spot *best = NULL;
	int least = CROWDED;

	for (int x = to - 1; x >= from; x--) {
		for (int y = 0; y < area->height; y++) {
			struct spot *spot = &raster->spots[y * area->width + x];
			int crowd = spot->curve == curve ? crowding(raster, x, y, curve) : CROWDED;

			best = crowd < least ? spot : best;
			least = LESSER(least, crowd);
		}
	}
	if (best)
		best->tagged = true;
}

static void tag_curves(struct raster *raster, const struct chart *chart)
{
	int width = raster->scale->axis.area.width, parts = GREATER(width / COLUMNS_PER_TAG, 1);

	for (size_t i = 0; i < chart->count; i++)
		for (int part = 0; part < parts && chart->curves[i].tag; part++)
			tag_curve(raster, &chart->curves[i], width * part / parts,
			          width * (part + 1) / parts);
}

static void draw_non_finite(struct canvas canvas, const struct chart_scale *scale,
                            const struct curve *curve)
{
	const struct metric *metric = curve->metric;

	for (size_t i = 0; i < metric->bucket_count; i++)
		if (metric->buckets[i].non_finite)
			canvas_put(canvas, chart_column(&scale->axis, metric, i), 0,
			           curve->tag ? curve->role : ROLE_ERROR,
			           canvas.look->glyphs->not_finite);
}

static void draw_curves(struct canvas canvas, const struct chart_scale *scale,
                        const struct chart *chart, bool tagged)
{
	struct curve unsmoothed = { .role = ROLE_FAINT };
	struct raster raster = { scale, xcalloc((size_t)canvas.area.width * canvas.area.height,
		                                sizeof(struct spot)) };

	for (size_t i = 0; i < chart->count && chart->smoothing > 0; i++) {
		unsmoothed.metric = chart->curves[i].metric;
		if (!chart->curves[i].tag && !is_behind(&chart->curves[i]))
			put_curve(&raster, &unsmoothed, 0);
	}
	for (size_t i = chart->count; i--;)
		put_curve(&raster, &chart->curves[i], chart->smoothing);
	if (tagged)
		tag_curves(&raster, chart);
	draw_spots(canvas, &raster, chart);
	for (size_t i = 0; i < chart->count; i++)
		if (!is_behind(&chart->curves[i]))
			draw_non_finite(canvas, scale, &chart->curves[i]);
	free(raster.spots);
}

static void draw_cursor(struct canvas canvas, const struct chart_scale *scale,
                        const struct chart *chart)
{
	const struct metric *first = chart->curves[0].metric;
	int x = chart->of_runs
	                ? chart_column(&scale->axis, first, series_find(first, chart->cursor))
	                : chart_dot_x(&scale->axis, chart->cursor) / 2;

	for (int y = 0; y < canvas.area.height; y++)
		canvas_put(canvas, x, y, ROLE_MUTED, canvas.look->glyphs->down);
}

struct chart_axis chart_draw(struct canvas canvas, const struct chart *chart)
{
	struct canvas inside = canvas_part(canvas, CHART_LABEL_WIDTH, 0, canvas.area.width,
	                                   canvas.area.height - 2);
	struct chart_scale scale = chart_scale_fit(chart, inside.area);

	if (!inside.area.width || !inside.area.height || !chart->count)
		return scale.axis;
	chart_draw_axes(canvas, &scale, chart);
	if (isfinite(chart->cursor))
		draw_cursor(inside, &scale, chart);
	draw_curves(inside, &scale, chart, true);
	return scale.axis;
}

void chart_draw_bare(struct canvas canvas, const struct chart *chart)
{
	struct chart_scale scale = chart_scale_fit(chart, canvas.area);

	if (canvas.area.width && canvas.area.height)
		draw_curves(canvas, &scale, chart, canvas.area.height >= TAGGED_FROM);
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
