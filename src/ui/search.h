/* Searching and filtering the log: the prompts, and the jumps to matches as they are found. */
#pragma once

#include "ui/log_pane.h"

struct ui;

/* Zeroed, it has not searched. */
struct search {
	bool backward;

	/* A jump to a match that the sweep has yet to reach. */
	int seeking; /* its direction, or 0 */
	struct place origin;
	bool takes_origin; /* a match there will do */

	/* What Esc at the prompt brings back. */
	struct viewpoint earlier_viewpoint;
	char *earlier_pattern;
};

void search_forward(struct ui *ui);
void search_backward(struct ui *ui);
void search_next_match(struct ui *ui);
void search_previous_match(struct ui *ui);
void search_filter(struct ui *ui);
bool search_is_set(struct ui *ui);

/* Stops a sweep, or else clears the search, or else the filters. */
void search_cancel(struct ui *ui);

/* Makes the awaited jump if it can. Call it after each view_work(), with what that returned. */
void search_work(struct ui *ui, bool sweeping);
void search_drop_jump(struct search *search);

/* Starts from the cursor, as earlier places mean nothing in an analysis that has been replaced. */
void search_rebase(struct ui *ui);

/* Leaves it zeroed. */
void search_free(struct search *search);
