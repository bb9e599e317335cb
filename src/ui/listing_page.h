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

void listing_page_choose(struct ui *ui);
void listing_page_search(struct ui *ui);
void listing_page_escape(struct ui *ui);
void listing_page_sort_next(struct ui *ui);
void listing_page_sort_previous(struct ui *ui);
void listing_page_sort_best(struct ui *ui);
void listing_page_reverse(struct ui *ui);
void listing_page_mark(struct ui *ui);
void listing_page_mark_all(struct ui *ui);
void listing_page_compare(struct ui *ui);
void listing_page_show_causes(struct ui *ui);

/* Each asks first. They act on the marked jobs, or else on the selected one. */
void listing_page_interrupt(struct ui *ui);
void listing_page_remove(struct ui *ui);

/* Acts on the selected job alone. */
void listing_page_run_again(struct ui *ui);

bool listing_page_has_entries(struct ui *ui);
bool listing_page_has_failures(struct ui *ui);
bool listing_page_has_figures(struct ui *ui);
bool listing_page_has_score(struct ui *ui);
bool listing_page_has_marks(struct ui *ui);
bool listing_page_can_interrupt(struct ui *ui);
bool listing_page_can_remove(struct ui *ui);
bool listing_page_can_run_again(struct ui *ui);
