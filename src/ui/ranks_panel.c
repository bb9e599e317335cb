/* Each rank's host, last step, last output and state. Those to blame come first. */
#include <inttypes.h>
#include <stdio.h>

#include "ui/columns.h"
#include "ui/panel.h"
#include "ui/state.h"

#define HOST_LIMIT 20

enum {
	COLUMN_NUMBER,
	COLUMN_HOST,
	COLUMN_STEP,
	COLUMN_LAG,
	COLUMN_STATE,
	COLUMN_COUNT,
};

struct cells {
	char text[COLUMN_COUNT][72];
};

static const struct {
	const char *word;
	enum role role;
} states[] = {
	[RANK_ACTIVE] = { "", ROLE_MUTED },
	[RANK_FAILED] = { "failed", ROLE_ERROR },
	[RANK_VICTIM] = { "victim", ROLE_MUTED },
	[RANK_SUSPECT] = { "suspect", ROLE_WARNING },
};

static struct cells word_rank(const struct rank *rank, const struct glyphs *glyphs)
{
	struct cells cells = { 0 };
	size_t size = sizeof(cells.text[0]);

	snprintf(cells.text[COLUMN_NUMBER], size, "%s%d", glyphs->gutter, rank->number);
	snprintf(cells.text[COLUMN_HOST], size, "%s", rank->host);
	snprintf(cells.text[COLUMN_STATE], size, "%s", states[rank->state].word);
	if (rank->step >= 0)
		snprintf(cells.text[COLUMN_STEP], size, "step %" PRId64, rank->step);
	if (rank->last_mark == NO_MARK)
		snprintf(cells.text[COLUMN_LAG], size, "no output");
	else if (rank->lag >= 1000)
		snprintf(cells.text[COLUMN_LAG], size, "quiet %s", format_duration(rank->lag).text);
	return cells;
}

static bool is_to_blame(const struct rank *rank)
{
	return rank->state == RANK_FAILED || rank->state == RANK_SUSPECT;
}

/* The rank in a row, or NULL. */
static const struct rank *rank_in_row(const struct ranks *ranks, int row)
{
	for (int blamed = 1; blamed >= 0; blamed--)
		for (size_t i = 0; i < ranks->count; i++)
			if (is_to_blame(&ranks->items[i]) == blamed && !row--)
				return &ranks->items[i];
	return NULL;
}

/* Columns are sized on a sample of the rows, as there may be thousands. */
static void plan(struct ui *ui, struct column columns[COLUMN_COUNT], int first_row)
{
	static const struct column blank[COLUMN_COUNT] = {
		[COLUMN_HOST] = { .spare = 2 },
		[COLUMN_LAG] = { .spare = 1 },
	};
	const struct ranks *ranks = analysis_ranks(ui->analysis);
	const struct rank *rank;

	memcpy(columns, blank, sizeof(blank));
	for (int row = first_row; row < first_row + 64 && (rank = rank_in_row(ranks, row)); row++) {
		struct cells cells = word_rank(rank, ui->look.glyphs);

		for (int i = 0; i < COLUMN_COUNT; i++)
			columns[i].width = GREATER(columns[i].width, text_width(cells.text[i]));
	}
	columns[COLUMN_HOST].width = LESSER(columns[COLUMN_HOST].width, HOST_LIMIT);
}

static bool measure(struct ui *ui, struct panel_needs *needs)
{
	struct column columns[COLUMN_COUNT];

	plan(ui, columns, 0);
	*needs = (struct panel_needs){
		.title = "Ranks",
		.least = GREATER(columns_width(columns, COLUMN_COUNT, 1), 12),
		.wanted = GREATER(columns_width(columns, COLUMN_COUNT, 2), 12),
		.most_rows = 8,
	};
	/* Only the last run's ranks are known, and a list of bare numbers says nothing. */
	return ui_run(ui) == verdict_last_run(analysis_verdict(ui->analysis)) &&
	       columns_width(columns, COLUMN_COUNT, 2) > columns[COLUMN_NUMBER].width;
}

static int draw(struct ui *ui, struct canvas canvas)
{
	const struct ranks *ranks = analysis_ranks(ui->analysis);
	struct column columns[COLUMN_COUNT];
	const struct rank *rank;

	if (!canvas.area.height)
		return (int)ranks->count;
	plan(ui, columns, canvas.scroll);
	columns_fit(columns, COLUMN_COUNT, canvas.area.width);
	for (int y = canvas.scroll; canvas_shows(canvas, y) && (rank = rank_in_row(ranks, y));
	     y++) {
		struct cells cells = word_rank(rank, canvas.look->glyphs);
		const enum role roles[COLUMN_COUNT] = {
			[COLUMN_NUMBER] = role_series((size_t)rank->number),
			[COLUMN_HOST] = ROLE_MUTED,
			[COLUMN_LAG] = ROLE_MUTED,
			[COLUMN_STATE] = states[rank->state].role,
		};

		for (int i = 0; i < COLUMN_COUNT; i++)
			column_put(canvas, &columns[i], y, roles[i], cells.text[i]);
	}
	return (int)ranks->count;
}

static void open_row(struct ui *ui, int row)
{
	const struct rank *rank = rank_in_row(analysis_ranks(ui->analysis), row);

	if (!rank)
		return;
	view_show_rank(ui->view,
	               view_state(ui->view).rank == rank->number ? NO_RANK : rank->number);
	log_anchor(&ui->log, ANCHOR_END);
}

const struct panel ranks_panel = { measure, draw, open_row, true, 0 };
