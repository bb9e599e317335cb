/* The keys that go to a place in the log. Those for the next or previous go round its ends. */
#pragma once

struct ui;

/* Asks for a line number, a percentage or a time. */
void goto_line(struct ui *ui);

void goto_next_error(struct ui *ui);
void goto_previous_error(struct ui *ui);
void goto_next_warning(struct ui *ui);
void goto_previous_warning(struct ui *ui);
void goto_next_epoch(struct ui *ui);
void goto_previous_epoch(struct ui *ui);
void goto_next_marked(struct ui *ui);
void goto_previous_marked(struct ui *ui);
void goto_cause(struct ui *ui);

/* Says that a jump forwards (1) or backwards (-1) has gone round. */
void goto_tell_wrapped(struct ui *ui, int direction);
