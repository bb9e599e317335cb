/* The page that compares runs: their curves overlaid, above a table that is also the legend. */
#pragma once

#include "analysis/comparison.h"
#include "ui/selection.h"
#include "ui/series.h"

struct ui;

enum compare_layout {
	LAYOUT_ONE, /* one metric large, and the others beside it */
	LAYOUT_GRID,
	LAYOUT_TABLE,
	LAYOUT_COUNT,
};

/* Entrants move as others arrive, so they are remembered by these. */
struct run_id {
	size_t log, run;
};

/* Zeroed, it is closed. */
struct compare_page {
	struct comparison comparison;
	bool open;
	size_t awaited;    /* logs that have yet to be read */
	bool is_first;     /* it was the first page, so that leaving it quits */
	uint64_t revision; /* of the analysis, if its runs are of the log on show */

	enum compare_layout layout;
	char *metric; /* that is shown large; NULL for the one that runs are judged by */
	bool by_step, logarithmic, zoomed;
	double smoothing;
	struct selection selection;
	struct run_id chosen; /* under the cursor, which stays on the best until `has_moved` */
	bool has_moved;
	struct run_id *hidden;
	size_t hidden_count, hidden_capacity;
	size_t first_setting; /* that is shown, as the table scrolls sideways */
	bool more_settings;   /* than fitted, as last drawn */
	struct {
		struct rect area;
		int columns, rows;
		size_t first;
	} grid; /* as last drawn */

	size_t wanted_run; /* 1 + the run to go to once the log that was asked for is read, or 0 */
};

/* See ui_show_comparison() and ui_await_logs(). */
struct comparison *compare_open_logs(struct ui *ui, size_t logs, bool is_first);
void compare_await_logs(struct ui *ui, size_t count);

/* Compares runs of the log on show, by their numbers in its verdict. */
void compare_open_runs(struct ui *ui, const size_t *runs, size_t count);

/* Goes back to the comparison of the list's logs, if there is one. */
void compare_return(struct ui *ui);

/* Keeps up with the log on show. */
void compare_update(struct ui *ui);

/* The page of the log on show, or else that of the list. */
struct compare_page *compare_page_of(struct ui *ui);
void compare_page_free(struct compare_page *page);

void compare_draw(struct ui *ui, struct canvas canvas);
void compare_move(struct ui *ui, int rows);
void compare_click(struct ui *ui, int x, int y);

void compare_next_metric(struct ui *ui);
void compare_previous_metric(struct ui *ui);
void compare_next_layout(struct ui *ui);
void compare_toggle_unit(struct ui *ui);
void compare_toggle_scale(struct ui *ui);
void compare_toggle_zoom(struct ui *ui);
void compare_smooth(struct ui *ui);
void compare_toggle_run(struct ui *ui);
void compare_left(struct ui *ui);
void compare_right(struct ui *ui);
void compare_choose(struct ui *ui);
void compare_close(struct ui *ui);

bool compare_has_metrics(struct ui *ui);
bool compare_has_curves(struct ui *ui);
bool compare_can_scroll(struct ui *ui);
