/* The page that lists a log's runs, and the keys that move between them. */
#pragma once

#include "ui/widgets.h"

struct ui;

void runs_page_open(struct ui *ui);
void runs_page_draw(struct ui *ui, struct canvas canvas);

/* Shows the selected run in the log. */
void runs_page_choose(struct ui *ui);

void runs_next(struct ui *ui);
void runs_previous(struct ui *ui);

bool has_runs(struct ui *ui);
