#include "ui/runs_page.h"

#include <stdio.h>

#include "base/utf8.h"
#include "ui/state.h"

#define TITLE_WIDTH_MAX 40
#define RESULT_WIDTH_MAX 24

enum {
	COLUMN_NUMBER,
	COLUMN_OUTCOME,
	COLUMN_TITLE,
	COLUMN_LINES,
	COLUMN_RESULT,
	COLUMN_CAUSE,
	COLUMN_COUNT,
};

struct cells {
	char text[COLUMN_CAUSE][128];
};

bool has_runs(struct ui *ui)
{
	return analysis_verdict(ui->analysis)->run_count > 1;
}

static size_t number_of(struct ui *ui, const struct run *run)
{
	return run - analysis_verdict(ui->analysis)->runs;
}

static void show_run(struct ui *ui, const struct run *run)
{
	struct place place;

	if (!view_run(ui->view, run, &place)) {
		ui_tell(ui, ROLE_MUTED, "That run has no line among those shown.");
		return;
	}
	log_show(ui, place);
	ui->log.line = 0;
}

void runs_next(struct ui *ui)
{
	const struct verdict *verdict = analysis_verdict(ui->analysis);
	const struct run *run = ui_run(ui);

	while (run != verdict_last_run(verdict) && run[1].first_mark == NO_MARK)
		run++;
	if (run == verdict_last_run(verdict))
		ui_tell(ui, ROLE_MUTED,
		        has_runs(ui) ? "This is the last run." : "The log holds one run.");
	else
		show_run(ui, run + 1);
}

void runs_previous(struct ui *ui)
{
	const struct run *first = analysis_verdict(ui->analysis)->runs, *run = ui_run(ui);

	while (run != first && run[-1].first_mark == NO_MARK)
		run--;
	if (run == first)
		ui_tell(ui, ROLE_MUTED,
		        has_runs(ui) ? "This is the first run." : "The log holds one run.");
	else
		show_run(ui, run - 1);
}

void runs_page_open(struct ui *ui)
{
	ui->runs = (struct selection){ .row = (int)number_of(ui, ui_run(ui)) };
	ui->page = SCOPE_RUNS;
}

void runs_page_choose(struct ui *ui)
{
	const struct verdict *verdict = analysis_verdict(ui->analysis);

	show_run(ui, &verdict->runs[LESSER((size_t)ui->runs.row, verdict->run_count - 1)]);
}

static struct cells word_run(struct ui *ui, const struct run *run)
{
	const struct metric *notable[METRICS_MAX];
	struct cells cells = { 0 };
	size_t size = sizeof(cells.text[0]);

	snprintf(cells.text[COLUMN_NUMBER], size, "%zu", number_of(ui, run) + 1);
	snprintf(cells.text[COLUMN_OUTCOME], size, "%s %s",
	         outcome_glyph(ui->look.glyphs, run->outcome), run_word(run));
	SET_TEXT(cells.text[COLUMN_TITLE], span_of(run->title));
	if (run->first.line)
		snprintf(cells.text[COLUMN_LINES], size, "%s",
		         format_count(run->last.line - run->first.line + 1, "line").text);
	if (metrics_notable(analysis_run_metrics(ui->analysis, run), notable))
		snprintf(cells.text[COLUMN_RESULT], size, "%s %s", notable[0]->name,
		         format_value(notable[0]->last).text);
	return cells;
}

static void draw_run(struct ui *ui, struct canvas canvas, const struct column *columns, int y)
{
	const struct run *run = &analysis_verdict(ui->analysis)->runs[y];
	const enum role roles[COLUMN_CAUSE] = { ROLE_MUTED, outcome_role(run->outcome), ROLE_STRONG,
		                                ROLE_MUTED, ROLE_TEXT };
	struct cells cells = word_run(ui, run);

	for (int i = 0; i < COLUMN_CAUSE; i++)
		column_put(canvas, &columns[i], y, roles[i], cells.text[i]);
	if (run->cause)
		column_put(canvas, &columns[COLUMN_CAUSE], y, ROLE_MESSAGE, run->cause->headline);
	else if (run->alert_count)
		column_put(canvas, &columns[COLUMN_CAUSE], y, ROLE_WARNING, run->alerts[0].text);
}

void runs_page_draw(struct ui *ui, struct canvas canvas)
{
	const struct verdict *verdict = analysis_verdict(ui->analysis);
	struct column columns[COLUMN_COUNT] = {
		[COLUMN_NUMBER] = { .right = true },
		[COLUMN_LINES] = { .spare = 2, .right = true },
		[COLUMN_RESULT] = { .spare = 1 },
		[COLUMN_CAUSE] = { .width = 24, .stretch = MOVE_FAR },
	};
	struct canvas inside = selection_fit(&ui->runs, (int)verdict->run_count,
	                                     widget_box(canvas, ROLE_FAINT, ROLE_TITLE, "Runs"));
	int end = LESSER((int)verdict->run_count, inside.scroll + inside.area.height);

	ui->page_rows = inside.area.height;
	for (int y = inside.scroll; y < end; y++) {
		struct cells cells = word_run(ui, &verdict->runs[y]);

		for (int i = 0; i < COLUMN_CAUSE; i++)
			columns[i].width = GREATER(columns[i].width, text_width(cells.text[i]));
	}
	columns[COLUMN_TITLE].width =
		LESSER(columns[COLUMN_TITLE].width, LESSER(inside.area.width / 3, TITLE_WIDTH_MAX));
	columns[COLUMN_RESULT].width = LESSER(columns[COLUMN_RESULT].width, RESULT_WIDTH_MAX);
	columns_fit(columns, COLUMN_COUNT, inside.area.width);
	for (int y = inside.scroll; y < end; y++)
		draw_run(ui, inside, columns, y);
	canvas_tint(inside, ui->runs.row, ROLE_CURSOR);
}
