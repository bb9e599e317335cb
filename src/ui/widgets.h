/* Parts that several panels and pages share. */
#pragma once

#include "metrics/progress.h"
#include "ui/canvas.h"
#include "verdict/verdict.h"

/* Draws a border with a title set into it, and returns the inside, less a margin. */
struct canvas widget_box(struct canvas canvas, enum role border, enum role title_role,
                         const char *title);

/* Says in a box's lower border how many rows are out of sight, if any. */
void widget_more(struct canvas box, int rows);

/* A box, cleared and centred, around an inside of the given size. */
struct canvas widget_popup(struct canvas canvas, int width, int height, const char *title);

/* Each returns the column after it. */
int widget_meter(struct canvas canvas, int x, int y, int width, double fraction, enum role role);
int widget_hint(struct canvas canvas, int x, int y, const char *key, const char *meaning);

/* One column of a sparkline, `rows` high from row `y` down, for a fraction from 0 to 1. */
void widget_spark(struct canvas canvas, int x, int y, int rows, double fraction, enum role role);

/* Of the whole run, or negative if unknown. Steps are within the epoch, when both have totals. */
double progress_fraction(const struct progress *progress);

enum role outcome_role(enum outcome outcome);
const char *outcome_glyph(const struct glyphs *glyphs, enum outcome outcome);
