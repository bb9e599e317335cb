/* Curves in braille dots, with axes. */
#pragma once

#include "metrics/metrics.h"
#include "ui/canvas.h"

struct chart {
	/* Each has a bucket at least. The first is drawn on top, and is counted along the axis. */
	const struct metric *series[SERIES_COUNT];
	size_t count;
	bool logarithmic;
	double smoothing; /* the weight of earlier values, from 0 to under 1 */
	double cursor;    /* as series_position() gives it, or infinite for none */
};

/* How positions were laid along the grid. */
struct chart_axis {
	struct rect area;
	double first, last;
};

struct chart_axis chart_draw(struct canvas canvas, const struct chart *chart);

/* The column of the axis, from 0, in which a bucket falls. */
int chart_column(const struct chart_axis *axis, const struct metric *metric, size_t bucket);
