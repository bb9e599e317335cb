/* The page that lists errors, alerts and warnings. A new error or alert makes it anew. */
#pragma once

#include "ui/selection.h"
#include "view/view.h"

struct ui;
struct finding;

/* Zeroed, it is empty. */
struct findings {
	struct finding *items; /* errors, then alerts, then warnings, each in the log's order */
	size_t count, capacity;
	size_t troubles; /* how many errors and alerts the verdict had */
	struct selection selection;
	struct place reached; /* by the gathering of warnings */
	bool gathering;
};

void findings_open(struct ui *ui);

/* Gathers a few more warnings. Returns whether any may be left. */
bool findings_work(struct ui *ui);

void findings_draw(struct ui *ui, struct canvas canvas);
void findings_move(struct ui *ui, int rows);
void findings_click(struct ui *ui, int x, int y);

/* Shows the selected one in the log. */
void findings_choose(struct ui *ui);

/* Leaves the list zeroed. */
void findings_free(struct findings *findings);
