/* Curves in braille dots, with axes. */
#pragma once

#include "ui/canvas.h"
#include "ui/series.h"

#define CURVES_MAX 64

struct curve {
	const struct metric *metric; /* with a bucket at least */
	enum role role;              /* a faint or muted one stays behind the others */
	char tag; /* a letter that is set along it, so that it is known without colour; or 0 */
};

struct chart {
	struct curve curves[CURVES_MAX]; /* the first is drawn on top */
	size_t count;
	/*
	 * Curves of one run lie along its timeline, which is labelled as suits the first. Those of
	 * several lie along a unit that they share.
	 */
	bool of_runs;
	enum series_unit unit;
	size_t zoomed; /* if not 0, the scale fits the later halves of that many curves */
	bool logarithmic;
	double smoothing; /* the weight of earlier values, from 0 to under 1 */
	double cursor;    /* on the first curve, as series_position() gives it; infinite for none */
};

/* How places were laid along the grid. */
struct chart_axis {
	struct rect area;
	enum series_unit unit;
	double first, last;
};

/* Makes it a chart of several runs, in the unit that is wanted if all its curves have that. */
void chart_share_axis(struct chart *chart, enum series_unit wanted);

/* Adds its scale and smoothing, if any, to a name. The caller frees the result. */
char *chart_title(const struct chart *chart, const struct look *look, const char *name);

/* The smoothing that follows one in a cycle from none to much. */
double chart_next_smoothing(double smoothing);

struct chart_axis chart_draw(struct canvas canvas, const struct chart *chart);

/* The curves alone, for where there is little room. */
void chart_draw_bare(struct canvas canvas, const struct chart *chart);

/* The column of the axis, from 0, in which a bucket falls. */
int chart_column(const struct chart_axis *axis, const struct metric *metric, size_t bucket);
