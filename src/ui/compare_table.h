/* The table of runs that are compared: outcome, best scores, and the settings that differ. */
#pragma once

#include "ui/compare_lineup.h"

/* Its rows that are no run's: two borders and the headings. */
#define COMPARE_TABLE_FRAME 3

void compare_draw_table(const struct lineup *lineup, struct canvas box);
