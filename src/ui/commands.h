/* The actions that belong to no one pane or page, and the tests of when a key is worth a hint. */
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

void command_next_error(struct ui *ui);
void command_previous_error(struct ui *ui);
void command_next_warning(struct ui *ui);
void command_previous_warning(struct ui *ui);
void command_next_epoch(struct ui *ui);
void command_previous_epoch(struct ui *ui);
void command_next_mark(struct ui *ui);
void command_previous_mark(struct ui *ui);
void command_cause(struct ui *ui);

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

void command_help(struct ui *ui);
void command_back(struct ui *ui);
void command_leave(struct ui *ui);
void command_suspend(struct ui *ui);
void command_repaint(struct ui *ui);

/* Whether leaving goes back to a list, rather than out of the program. */
bool leads_back(const struct ui *ui);

bool has_errors(struct ui *ui);
bool has_metrics(struct ui *ui);
bool has_search(struct ui *ui);
bool can_toggle(struct ui *ui);
bool can_edit(struct ui *ui);
bool can_follow(struct ui *ui);
bool can_type(struct ui *ui);
bool can_signal(struct ui *ui);
bool can_resume(struct ui *ui);
bool can_run_again(struct ui *ui);
