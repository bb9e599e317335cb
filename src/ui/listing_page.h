/* The pages that are lists, and the keys that they share. */
#pragma once

#include "ui/listing.h"

struct ui;

/* The list on the page, brought up to date. */
struct listing *listing_page_shown(struct ui *ui);

void listing_page_draw(struct ui *ui, struct canvas canvas);
void listing_page_move(struct ui *ui, int rows);
void listing_page_click(struct ui *ui, int x, int y);

/* Goes to the archive or the jobs. */
void listing_page_return(struct ui *ui);

void listing_choose(struct ui *ui);
void listing_search(struct ui *ui);
void listing_escape(struct ui *ui);
void listing_sort_next(struct ui *ui);
void listing_sort_previous(struct ui *ui);
void listing_sort_best(struct ui *ui);
void listing_reverse(struct ui *ui);
void listing_mark(struct ui *ui);
void listing_mark_all(struct ui *ui);
void listing_compare(struct ui *ui);
void listing_show_causes(struct ui *ui);

/* Each asks first. They act on the marked jobs, or else on the selected one. */
void listing_interrupt(struct ui *ui);
void listing_remove(struct ui *ui);

/* Acts on the selected job alone. */
void listing_run_again(struct ui *ui);

bool listing_has_entries(struct ui *ui);
bool listing_has_failures(struct ui *ui);
bool listing_has_figures(struct ui *ui);
bool listing_has_score(struct ui *ui);
bool listing_has_marks(struct ui *ui);
bool listing_can_interrupt(struct ui *ui);
bool listing_can_remove(struct ui *ui);
bool listing_can_run_again(struct ui *ui);
