/* The curves of runs that are compared: one metric large, and a grid of them all. */
#pragma once

#include "ui/compare_lineup.h"

/* The lineup must have a metric. */
void compare_draw_charts(const struct lineup *lineup, struct canvas canvas);

/* The number of the metric whose small chart is at a point of the screen, or -1. */
int compare_metric_at(const struct compare_page *page, int x, int y);
