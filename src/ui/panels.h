/* Arranges the panels above the log, in bands, and passes keys to the one that has the focus. */
#pragma once

#include "ui/preferences.h"
#include "ui/selection.h"

#define NO_PANEL (-1)

struct ui;

struct panels {
	int focus; /* or NO_PANEL */
	bool hidden;
	struct selection selections[PANEL_COUNT];
	struct rect boxes[PANEL_COUNT]; /* as last drawn */
};

/* Returns the rows that they took from the top of the canvas. */
int panels_draw(struct ui *ui, struct canvas canvas);

bool panels_any(struct ui *ui);
void panels_toggle(struct ui *ui);
void panels_unfocus(struct ui *ui);
void panels_focus_next(struct ui *ui);
void panels_focus_previous(struct ui *ui);
void panels_move(struct ui *ui, int panel, int rows);

/* Each is for when a panel has the focus. */
bool panels_can_open(struct ui *ui);
void panels_open(struct ui *ui);

/* The panel at a point of the grid, or NO_PANEL. */
int panels_at(const struct ui *ui, int x, int y);

/* Returns whether there was a panel there. */
bool panels_click(struct ui *ui, int x, int y);
