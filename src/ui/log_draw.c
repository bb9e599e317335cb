#include "ui/log_draw.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/format.h"
#include "base/memory.h"
#include "ui/row_text.h"
#include "ui/state.h"

#define NUMBERS_MIN_WIDTH 40 /* of the pane, below which the text has it all */
#define LABELS_MIN_WIDTH 60
#define GAP_WIDTH 8
#define JOB_DIGITS 7 /* of line numbers, since a bar keeps the width that it began with */

/* From the left: rank or mark, source, line number, gap, symbol, text, scrollbar. */
struct gutter {
	int label_width, number_end, gap_end;
	bool ranked;
	struct position previous;
};

static int text_x(int number_end)
{
	return number_end + 3;
}

static int text_width_beside(int number_end, int width)
{
	return GREATER(width - text_x(number_end) - 2, 1);
}

int log_job_columns(int width)
{
	return text_width_beside(width >= NUMBERS_MIN_WIDTH ? 1 + JOB_DIGITS : 0, width);
}

static struct gutter plan_gutter(struct ui *ui, int width)
{
	struct gutter gutter = { .ranked = analysis_ranks(ui->analysis)->count > 0 };
	int digits = 3;

	source_labels_update(&ui->log.labels, ui->analysis);
	for (uint64_t lines = analysis_extent(ui->analysis).lines; lines >= 1000; lines /= 10)
		digits++;
	if (width >= LABELS_MIN_WIDTH && ui->log.labels.width)
		gutter.label_width = ui->log.labels.width + 1;
	if (width >= NUMBERS_MIN_WIDTH && !analysis_extent(ui->analysis).partial)
		gutter.number_end = 1 + gutter.label_width + digits;
	gutter.gap_end = gutter.number_end + (view_state(ui->view).shows_gaps ? GAP_WIDTH : 0);
	ui->log.text_x = text_x(gutter.gap_end);
	if (!gutter.number_end)
		gutter.label_width = 0;
	ui->log.text_width = text_width_beside(gutter.gap_end, width);
	return gutter;
}

static void draw_symbol(struct canvas canvas, int x, int y, const struct row *row)
{
	const struct glyphs *glyphs = canvas.look->glyphs;

	if (row->depth)
		canvas_put(canvas, x, y, ROLE_FAINT, glyphs->down);
	else if (row->can_open)
		canvas_put(canvas, x, y, row->kind == ROW_BAR ? ROLE_FAINT : row_role(row),
		           row->open ? glyphs->open : glyphs->closed);
	else if (row->kind == ROW_ERROR)
		canvas_put(canvas, x, y, row_role(row), glyphs->failed);
	else if (row->kind == ROW_WARNING || row->kind == ROW_ALERT)
		canvas_put(canvas, x, y, ROLE_WARNING, glyphs->warning);
}

static void draw_origin(struct ui *ui, struct canvas canvas, int y, const struct row *row,
                        struct gutter *gutter, bool current)
{
	bool same_line = row->at.line == gutter->previous.line &&
	                 row->at.source == gutter->previous.source && !row->depth;
	char number[24];

	if (row_is_detail(row))
		return;
	gutter->previous = row->at;
	if (gutter->label_width && row->at.source < ui->log.labels.count)
		canvas_put(canvas, 1, y,
		           role_series(row->rank == NO_RANK ? row->at.source : (size_t)row->rank),
		           ui->log.labels.names[row->at.source]);
	snprintf(number, sizeof(number), "%" PRIu64, row->at.line);
	if (gutter->number_end && row->at.line)
		canvas_right(canvas, gutter->number_end, y, current ? ROLE_TEXT : ROLE_FAINT,
		             same_line ? canvas.look->glyphs->wrapped : number);
}

static void draw_gap(struct canvas canvas, int end, int y, const struct row *row)
{
	char gap[sizeof(struct label) + 1];

	if (row->gap < 10000)
		snprintf(gap, sizeof(gap), "+%d.%02ds", (int)(row->gap / 1000),
		         (int)(row->gap % 1000 / 10));
	else
		snprintf(gap, sizeof(gap), "+%s", format_duration(row->gap).text);
	canvas_right(canvas, end, y, row->slow ? ROLE_WARNING : ROLE_MUTED, gap);
}

/* The cursor has a symbol, since its tint may be close to the terminal's own background. */
static void draw_edge(struct ui *ui, struct canvas canvas, int y, const struct row *row,
                      const struct gutter *gutter, bool lit)
{
	const struct glyphs *glyphs = canvas.look->glyphs;

	if (bitmap_has(&ui->log.marked, row->at.mark))
		canvas_put(canvas, 0, y, ROLE_KEY, glyphs->mark);
	else if (lit)
		canvas_put(canvas, 0, y, ROLE_FOCUS, glyphs->cursor);
	else if (gutter->ranked && row->rank != NO_RANK)
		canvas_put(canvas, 0, y, role_series((size_t)row->rank), glyphs->gutter);
	else if (ui->log.labels.count && !gutter->label_width)
		canvas_put(canvas, 0, y, role_series(row->at.source), glyphs->gutter);
}

static int draw_header(struct ui *ui, struct canvas canvas, int y, struct row_parts parts)
{
	const char *more = canvas.look->glyphs->more;
	struct column_range kept = row_header_kept(ui, &ui->log.scratch, parts);
	int x = kept.from ? canvas_put(canvas, 0, y, ROLE_FAINT, more) : 0;

	x = canvas_text(canvas, x, y, &ui->log.scratch, kept.from, kept.to);
	return kept.to < parts.body ? canvas_put(canvas, x, y, ROLE_FAINT, more) + 1 : x;
}

/* A row that is too long shortens its header first, and keeps a short note. */
static int draw_cut(struct ui *ui, struct canvas canvas, int y, struct row_parts parts)
{
	const struct text *text = &ui->log.scratch;
	int width = canvas.area.width, note_width = text->width - parts.note;

	ui->log.cut_right |= text->width > ui->log.left + width;
	if (ui->log.left || text->width <= width)
		return canvas_text(canvas, 0, y, text, ui->log.left, text->width);

	int x = draw_header(ui, canvas, y, parts), from = parts.body;

	if (!note_width || note_width > width / 3)
		return canvas_text(canvas, x, y, text, from, text->width);
	canvas_text(canvas, width - note_width, y, text, parts.note, text->width);
	canvas.area.width -= note_width;
	return canvas_text(canvas, x, y, text, from, parts.note);
}

static void remember_line(struct log_pane *log, struct place place)
{
	RESERVE(log->shown, log->shown_capacity, log->shown_count + 1);
	log->shown[log->shown_count++] = place;
}

/* Returns the line after the row, which starts on line `y`, perhaps above the pane. */
static int draw_row(struct ui *ui, struct canvas canvas, int y, struct place place,
                    struct gutter *gutter)
{
	struct log_pane *log = &ui->log;
	struct canvas page = canvas_part(canvas, log->text_x, 0, log->text_width, log->area.height);
	bool current = !place_compare(place, log->cursor);
	bool lit = current && ui_scope(ui) == SCOPE_LOG && !ui->job.typing &&
	           !(log->following && analysis_verdict(ui->analysis)->outcome == OUTCOME_RUNNING);
	struct row row;

	view_row(ui->view, place, &row);

	struct row_parts parts = row_text(ui, &row, &log->scratch);
	int from = 0;

	draw_origin(ui, canvas, y, &row, gutter, current);
	if (row.gap != NO_GAP)
		draw_gap(canvas, gutter->gap_end, y, &row);
	draw_symbol(canvas, log->text_x - 2, y, &row);
	do {
		int to = ui->preferences.wrap ? text_break(&log->scratch, from, log->text_width)
		                              : log->scratch.width;
		int end = ui->preferences.wrap ? canvas_text(page, 0, y, &log->scratch, from, to)
		                               : draw_cut(ui, page, y, parts);

		if (from && row.depth)
			draw_symbol(canvas, log->text_x - 2, y, &row);
		draw_edge(ui, canvas, y, &row, gutter, lit);
		if (lit)
			canvas_tint(canvas, y, ROLE_CURSOR);
		if (current && ui->job.typing)
			canvas_caret(page, row.unfinished ? end : 0, y + !row.unfinished);
		if (canvas_shows(canvas, y))
			remember_line(log, place);
		from = to;
	} while (++y < log->area.height && from < log->scratch.width);
	return y;
}

/* Of several on one line of the scrollbar, the last shows. */
struct tick {
	unsigned kinds;
	enum role role;
	uint64_t next; /* kept from line to line, so that the log is looked through once */
};

static void draw_scrollbar(struct ui *ui, struct canvas canvas)
{
	const struct log_pane *log = &ui->log;
	const struct glyphs *glyphs = canvas.look->glyphs;
	uint64_t marks = GREATER(analysis_extent(ui->analysis).marks, 1), height = log->area.height;
	uint64_t first = log->shows_start ? 0 : log->shown[0].mark * height / marks;
	uint64_t last =
		log->shows_end ? height : log->shown[log->shown_count - 1].mark * height / marks;
	struct tick ticks[] = { { LANDMARK_ALERT | LANDMARK_WARNING, ROLE_WARNING, 0 },
		                { LANDMARK_MATCH, ROLE_KEY, 0 },
		                { LANDMARK_ERROR, ROLE_ERROR, 0 } };

	for (uint64_t y = 0; y < height; y++) {
		/* Rounded up, so that each mark falls on the line that the thumb gives it. */
		uint64_t from = (y * marks + height - 1) / height,
			 to = ((y + 1) * marks + height - 1) / height;
		bool thumb = y >= first && y <= last;
		enum role role = ROLE_FAINT;

		for (struct tick *tick = ticks; tick < ticks + COUNT_OF(ticks); tick++) {
			if (tick->next <= from)
				tick->next = view_next_landmark(ui->view, tick->kinds, from);
			if (tick->next < to)
				role = tick->role;
		}
		if (thumb || role != ROLE_FAINT)
			canvas_put(canvas, log->area.width - 1, (int)y, role,
			           thumb ? glyphs->thumb : glyphs->tick);
	}
}

static void draw_emptiness(struct ui *ui, struct canvas canvas)
{
	struct view_state state = view_state(ui->view);
	const char *words = "The log is empty.";

	if (state.percent < 100 || ui_is_indexing(ui))
		words = "Reading the log.";
	else if (state.filter || state.rank != NO_RANK || period_is_set(state.period))
		words = "No line passes the filter. Esc clears it.";
	else if (ui->status.notice)
		words = ui->status.notice;
	else if (ui->status.live)
		words = "No output yet.";
	canvas_put(canvas, GREATER(canvas.area.width - text_width(words), 0) / 2,
	           canvas.area.height / 2, ROLE_MUTED, words);
}

void log_draw(struct ui *ui, struct canvas canvas)
{
	struct log_pane *log = &ui->log;
	struct gutter gutter = plan_gutter(ui, canvas.area.width);
	int skipped;

	log->area = canvas.area;
	log->shown_count = 0;
	log->cut_right = false;
	log->shows_start = log->shows_end = true;
	if (ui_scope(ui) == SCOPE_LOG)
		ui->page_rows = canvas.area.height;
	log_settle(ui);
	if (log->empty) {
		draw_emptiness(ui, canvas);
		return;
	}

	struct place place = log_top(ui, &skipped), before = place;
	struct canvas rows = canvas_part(canvas, 0, 0, canvas.area.width - 1, canvas.area.height);

	log->shows_start = !skipped && !view_previous(ui->view, &before);
	for (int y = -skipped; y < canvas.area.height;) {
		y = draw_row(ui, rows, y, place, &gutter);
		log->shows_end = !view_next(ui->view, &place);
		if (log->shows_end)
			break;
	}
	if (log->shown_count && !(log->shows_start && log->shows_end))
		draw_scrollbar(ui, canvas);
}
