/* What a panel has to provide. There is one file for each. */
#pragma once

#include "ui/canvas.h"

struct ui;

/* Widths are of the inside. */
struct panel_needs {
	char title[64];
	enum role role; /* of the border and title; ROLE_TEXT for the usual ones */
	int least, wanted;
	int stretch;   /* its share of the width that is left over */
	int most_rows; /* that it may take from the log unless it has the focus */
};

struct panel {
	/* False if it has nothing to say. */
	bool (*measure)(struct ui *ui, struct panel_needs *needs);

	/* Returns its rows, seen or not. A canvas with no height asks how many it would like. */
	int (*draw)(struct ui *ui, struct canvas canvas);

	/* Acts on Enter; may be NULL. */
	void (*open)(struct ui *ui, int row);

	bool has_cursor;  /* it is a list of things to open, rather than text to scroll */
	int most_padding; /* spare lines that each row can use beyond its own */
};

extern const struct panel cause_panel, metrics_panel, gpu_panel, ranks_panel;
