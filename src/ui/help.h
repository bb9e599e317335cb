/* The page of keys, which lies over any other. */
#pragma once

#include "ui/canvas.h"

struct ui;

/* Zeroed, it is closed. */
struct help {
	bool is_open;
	int scroll;
};

void help_toggle(struct ui *ui);
void help_draw(struct ui *ui, struct canvas canvas);
void help_move(struct ui *ui, int rows);
void help_click(struct ui *ui, int x, int y);
