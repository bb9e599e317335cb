/* The box in which metrics and settings are chosen as a list's columns. */
#pragma once

#include "ui/selection.h"

struct ui;

/* Zeroed, it is closed. */
struct chooser {
	bool is_open;
	char *wanted; /* or NULL for all */
	struct selection selection;
};

void chooser_open(struct ui *ui);
void chooser_close(struct ui *ui);
void chooser_toggle(struct ui *ui);
void chooser_search(struct ui *ui);
void chooser_draw(struct ui *ui, struct canvas canvas);
