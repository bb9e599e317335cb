/* Rows by their times: those within a period, and those that came after a long wait. */
#pragma once

#include "view/state.h"

/* Starts the period's sweep again if its ends have moved, as they may while a log grows. */
void times_refresh(struct view *view);

/* The tests of the two sweeps. Each must be given the marks in order. */
bool times_in_period(struct view *view, struct passage passage);
bool times_is_slow(struct view *view, struct passage passage);

/* Sets a row's gap, and whether that is slow. A fold's is all the time that it covers. */
void times_note_gap(struct view *view, struct row *row, uint64_t end);
