/* Where the reader is in the log. The top of the pane is worked out from the cursor. */
#pragma once

#include "base/bitmap.h"
#include "ui/canvas.h"
#include "ui/source_labels.h"
#include "view/view.h"

struct ui;

enum anchor {
	ANCHOR_CAUSE, /* the cause if the log has one, else the end */
	ANCHOR_END,
	ANCHOR_NONE,
};

/* A zeroed pane is ready for a new log. */
struct log_pane {
	struct place cursor;
	int line; /* of the pane, where the cursor's row starts; negative if that is above it */
	int left; /* columns scrolled sideways */
	enum anchor anchor;
	bool empty, following;
	struct bitmap marked;

	/* As last drawn. */
	struct rect area;
	int text_x, text_width;
	struct place *shown; /* for each line */
	size_t shown_count, shown_capacity;
	bool shows_start, shows_end, cut_right;
	struct source_labels labels;
	struct text scratch;
};

/* Enough to put the pane back as it was. */
struct viewpoint {
	struct place cursor;
	int line, left;
	enum anchor anchor;
};

/* Leaves the pane zeroed. */
void log_pane_free(struct log_pane *log);

/* Brings the cursor up to date with the view, the anchor and the pane's size. */
void log_settle(struct ui *ui);

/* The first row on show, and how many of its lines are above the pane. The pane must be settled. */
struct place log_top(struct ui *ui, int *skipped);

/* The cursor's row, lent as by view_row(). False if the pane is empty. */
bool log_cursor_row(struct ui *ui, struct row *row);

struct viewpoint log_viewpoint(const struct log_pane *log);
void log_restore(struct log_pane *log, struct viewpoint viewpoint);
void log_anchor(struct log_pane *log, enum anchor anchor);
void log_scroll_home(struct log_pane *log); /* sideways */

void log_move(struct ui *ui, int rows, bool scroll);
void log_move_sideways(struct ui *ui, int direction);
void log_click(struct ui *ui, int x, int y);

/* Goes to a row, from any page, scrolling only if it or what it holds is out of sight. */
void log_show(struct ui *ui, struct place place);
void log_show_mark(struct ui *ui, uint64_t mark);

/* The same, and each also scrolls: the row to the top, or sideways to the search's match in it. */
void log_show_at_top(struct ui *ui, struct place place);
void log_show_match(struct ui *ui, struct place place);

/* Marks the cursor's row for the reader to come back to, or unmarks it. */
void log_toggle_marked(struct ui *ui);

/* Opens or closes the cursor's row. */
void log_toggle(struct ui *ui);

/* Says that this many messages have come in front of those known so far. */
void log_shift(struct ui *ui, uint64_t marks);
