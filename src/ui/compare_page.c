#include "ui/compare_page.h"

#include "ui/chart.h"
#include "ui/compare_charts.h"
#include "ui/compare_table.h"
#include "ui/job_control.h"
#include "ui/listing_page.h"
#include "ui/state.h"

#define CHART_LEAST 7      /* rows, without which the table has the page */
#define FULL_CURVES_MAX 32 /* logs; twice as many have curves half as fine */
#define THINNING_MAX 4

struct compare_page *compare_page_of(struct ui *ui)
{
	return ui->analysis ? &ui->compared_runs : &ui->compared_logs;
}

void compare_page_free(struct compare_page *page)
{
	comparison_free(&page->comparison);
	free(page->metric);
	free(page->hidden);
	*page = (struct compare_page){ 0 };
}

static struct compare_page *open_page(struct ui *ui, size_t count)
{
	struct compare_page *page = compare_page_of(ui);
	size_t *thinning = &page->comparison.thinning;

	compare_page_free(page);
	while (*thinning < THINNING_MAX && count >> *thinning > FULL_CURVES_MAX)
		++*thinning;
	page->open = true;
	ui->page = SCOPE_COMPARE;
	return page;
}

struct comparison *compare_open_logs(struct ui *ui, size_t logs, bool is_first)
{
	struct compare_page *page = open_page(ui, logs);

	page->awaited = logs;
	page->is_first = is_first;
	return &page->comparison;
}

void compare_await_logs(struct ui *ui, size_t count)
{
	ui->compared_logs.awaited = count;
}

static void take_run(struct ui *ui, size_t run)
{
	if (run < analysis_verdict(ui->analysis)->run_count)
		comparison_take_run(&ui->compared_runs.comparison, 0, "run", ui->analysis, run);
}

void compare_open_runs(struct ui *ui, const size_t *runs, size_t count)
{
	open_page(ui, count)->revision = analysis_revision(ui->analysis);
	for (size_t i = 0; i < count; i++)
		take_run(ui, runs[i]);
}

void compare_return(struct ui *ui)
{
	ui->compared_logs.wanted_run = 0;
	if (ui->compared_logs.open)
		ui->page = SCOPE_COMPARE;
}

void compare_update(struct ui *ui)
{
	struct compare_page *page = &ui->compared_runs;
	size_t wanted = ui->compared_logs.wanted_run;

	if (wanted && !ui_is_indexing(ui)) {
		ui->compared_logs.wanted_run = 0;
		/* A log opens at its last run anyway, and there at the cause. */
		if (wanted < analysis_verdict(ui->analysis)->run_count)
			runs_show(ui, wanted - 1);
	}
	if (ui->page != SCOPE_COMPARE || page->revision == analysis_revision(ui->analysis))
		return;
	page->revision = analysis_revision(ui->analysis);
	for (size_t i = 0; i < page->comparison.count; i++)
		if (page->comparison.entrants[i].synopsis.outcome == OUTCOME_RUNNING ||
		    i + 1 == page->comparison.count)
			take_run(ui, page->comparison.entrants[i].run);
}

void compare_draw(struct ui *ui, struct canvas canvas)
{
	struct compare_page *page = compare_page_of(ui);
	struct lineup lineup = lineup_make(page);
	int width = canvas.area.width, height = canvas.area.height;
	int rows =
		LESSER((int)lineup.count, GREATER(height / 2 - COMPARE_TABLE_FRAME, SERIES_COUNT));
	int top = height - rows - COMPARE_TABLE_FRAME;

	page->grid.area = (struct rect){ 0 };
	if (!lineup.metric || page->layout == LAYOUT_TABLE || top < CHART_LEAST)
		top = 0;
	if (top)
		compare_draw_charts(&lineup, canvas_part(canvas, 0, 0, width, top));
	if (lineup.count)
		compare_draw_table(&lineup, canvas_part(canvas, 0, top, width, height - top));
	ui->page_rows = GREATER(page->selection.area.height, 1);
	lineup_free(&lineup);
}

/* ---- Keys ---- */

/* The run under the cursor, or NULL. */
static const struct entrant *chosen_entrant(struct compare_page *page)
{
	struct lineup lineup = lineup_make(page);
	const struct entrant *entrant =
		lineup.count ? lineup_entrant(&lineup, (size_t)page->selection.row) : NULL;

	lineup_free(&lineup);
	return entrant;
}

/* From now on the cursor stays with the run that it is on, whatever the order. */
static void hold_cursor(struct compare_page *page)
{
	page->has_moved = false;

	const struct entrant *entrant = chosen_entrant(page);

	page->has_moved = entrant;
	if (entrant)
		page->chosen = (struct run_id){ entrant->log, entrant->run };
}

void compare_move(struct ui *ui, int rows)
{
	selection_move(&compare_page_of(ui)->selection, rows);
	hold_cursor(compare_page_of(ui));
}

static void show_metric(struct compare_page *page, size_t number)
{
	xreplace(&page->metric, span_of(page->comparison.metrics.items[number]));
}

void compare_click(struct ui *ui, int x, int y)
{
	struct compare_page *page = compare_page_of(ui);
	int metric = compare_metric_at(page, x, y);

	if (metric >= 0)
		show_metric(page, (size_t)metric);
	else if (selection_click(&page->selection, x, y))
		compare_choose(ui);
	else if (rect_has(page->selection.area, x, y))
		hold_cursor(page);
}

static void step_metric(struct compare_page *page, bool forwards)
{
	struct lineup lineup = lineup_make(page);
	size_t count = page->comparison.metrics.count;

	if (count)
		show_metric(page, (lineup.metric_number + (forwards ? 1 : count - 1)) % count);
	lineup_free(&lineup);
}

void compare_next_metric(struct ui *ui)
{
	step_metric(compare_page_of(ui), true);
}

void compare_previous_metric(struct ui *ui)
{
	step_metric(compare_page_of(ui), false);
}

void compare_next_layout(struct ui *ui)
{
	struct compare_page *page = compare_page_of(ui);

	page->layout = (page->layout + 1) % LAYOUT_COUNT;
}

void compare_toggle_unit(struct ui *ui)
{
	compare_page_of(ui)->by_step ^= true;
}

void compare_toggle_scale(struct ui *ui)
{
	compare_page_of(ui)->logarithmic ^= true;
}

void compare_toggle_zoom(struct ui *ui)
{
	compare_page_of(ui)->zoomed ^= true;
}

void compare_smooth(struct ui *ui)
{
	struct compare_page *page = compare_page_of(ui);

	page->smoothing = chart_next_smoothing(page->smoothing);
}

void compare_toggle_run(struct ui *ui)
{
	struct compare_page *page = compare_page_of(ui);
	const struct entrant *entrant = chosen_entrant(page);

	if (!entrant)
		return;

	size_t at = compare_find_hidden(page, entrant);

	RESERVE(page->hidden, page->hidden_capacity, page->hidden_count + 1);
	if (at < page->hidden_count)
		page->hidden[at] = page->hidden[--page->hidden_count];
	else
		page->hidden[page->hidden_count++] = (struct run_id){ entrant->log, entrant->run };
}

void compare_left(struct ui *ui)
{
	struct compare_page *page = compare_page_of(ui);

	page->first_setting -= page->first_setting > 0;
}

void compare_right(struct ui *ui)
{
	struct compare_page *page = compare_page_of(ui);

	page->first_setting += page->more_settings;
}

void compare_choose(struct ui *ui)
{
	struct compare_page *page = compare_page_of(ui);
	const struct entrant *entrant = chosen_entrant(page);

	if (entrant && ui->analysis) {
		runs_show(ui, entrant->run);
	} else if (entrant) {
		page->wanted_run = entrant->run + 1;
		ui_request(ui, REQUEST_OPEN, entrant->log, NULL);
	}
}

void compare_close(struct ui *ui)
{
	struct compare_page *page = compare_page_of(ui);

	if (page->is_first) {
		job_quit(ui);
		return;
	}
	if (ui->analysis) {
		ui->page = SCOPE_RUNS;
	} else {
		ui_request(ui, REQUEST_END_COMPARISON, 0, NULL);
		listing_page_return(ui);
	}
	compare_page_free(page);
}

bool compare_has_metrics(struct ui *ui)
{
	return compare_page_of(ui)->comparison.metrics.count;
}

bool compare_has_curves(struct ui *ui)
{
	const struct compare_page *page = compare_page_of(ui);

	return page->comparison.metrics.count && page->layout != LAYOUT_TABLE;
}

bool compare_can_scroll(struct ui *ui)
{
	return compare_page_of(ui)->more_settings || compare_page_of(ui)->first_setting;
}
