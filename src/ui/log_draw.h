/* Draws the log pane: gutters, rows and scrollbar. */
#pragma once

#include "ui/canvas.h"

struct ui;

void log_draw(struct ui *ui, struct canvas canvas);

/* How many columns of a job's rows show whole on a screen that wide. */
int log_job_columns(int width);
