/* The keys that no pane or page has a file for: moving, folding, acting on a row, and leaving. */
#pragma once

#include "base/span.h"

struct ui;

void command_down(struct ui *ui);
void command_up(struct ui *ui);
void command_page_down(struct ui *ui);
void command_page_up(struct ui *ui);
void command_half_down(struct ui *ui);
void command_half_up(struct ui *ui);
void command_start(struct ui *ui);
void command_end(struct ui *ui);
void command_left(struct ui *ui);
void command_right(struct ui *ui);
void command_follow(struct ui *ui);

void command_all_errors(struct ui *ui);
void command_all_folds(struct ui *ui);
void command_raw(struct ui *ui);
void command_shape(struct ui *ui);
void command_rank(struct ui *ui);
void command_gaps(struct ui *ui);
void command_wrap(struct ui *ui);

void command_edit(struct ui *ui);
void command_copy(struct ui *ui);
void command_report(struct ui *ui);

void command_back(struct ui *ui);
void command_leave(struct ui *ui);
void command_suspend(struct ui *ui);
void command_repaint(struct ui *ui);

/* Whether leaving goes back to a list, rather than out of the program. */
bool command_leads_back(const struct ui *ui);

/* Whether each key is worth a hint. */
bool command_has_errors(struct ui *ui);
bool command_can_toggle(struct ui *ui);
bool command_can_edit(struct ui *ui);
bool command_can_follow(struct ui *ui);
