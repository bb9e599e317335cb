/* The page of curves: which metrics, on what scale, and a cursor that leads back to the log. */
#pragma once

#include <math.h>

#include "ui/chart.h"
#include "ui/selection.h"

#define PLOT_LATEST INFINITY

struct ui;

struct plot {
	struct selection selection;    /* among the notable metrics */
	uint64_t pinned[SERIES_COUNT]; /* their keys */
	size_t pinned_count;
	bool logarithmic;
	double smoothing;
	double cursor;          /* as series_position() gives it, or PLOT_LATEST */
	struct chart_axis axis; /* as last drawn */
};

bool plot_has_metrics(struct ui *ui);
void plot_open(struct ui *ui);
void plot_open_metric(struct ui *ui, int number);
void plot_draw(struct ui *ui, struct canvas canvas);
void plot_click(struct ui *ui, int x, int y);

/* Selects a metric further down or up the list. */
void plot_move(struct ui *ui, int rows);
void plot_pin(struct ui *ui);
void plot_toggle_scale(struct ui *ui);
void plot_smooth(struct ui *ui);

void plot_earlier(struct ui *ui);
void plot_later(struct ui *ui);
void plot_first(struct ui *ui);
void plot_latest(struct ui *ui);
void plot_show_line(struct ui *ui);
