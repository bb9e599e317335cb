/* Where a chart's values fall among its dots, and the axes that say so. */
#pragma once

#include "ui/chart.h"

#define CHART_LABEL_WIDTH 10 /* columns to the left of the curves */

/* Heights are values, or their logarithms. */
struct chart_scale {
	struct chart_axis axis;
	double low, high;
	bool logarithmic;
	bool cropped; /* some curve may leave the area */
};

struct chart_scale chart_scale_fit(const struct chart *chart, struct rect area);

/* A cell is two dots wide and four high. If the scale is cropped, y may be outside the area. */
int chart_dot_x(const struct chart_axis *axis, double position);
int chart_dot_y(const struct chart_scale *scale, double value);

/* The canvas is the scale's area with room for labels: to its left, and two rows below. */
void chart_draw_axes(struct canvas canvas, const struct chart_scale *scale,
                     const struct chart *chart);
