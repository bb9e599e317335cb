/* Fits a list's columns to the screen, and draws it. */
#pragma once

#include "ui/listing.h"

struct ui;

/* The banner is a line to stand above the headings, or NULL. */
void listing_draw(struct ui *ui, struct listing *listing, const char *banner, struct canvas canvas);

/* The column whose heading is at a point of the grid, or NULL. */
const struct list_column *listing_heading_at(const struct listing *listing, int x, int y);
