#include "ui/log_pane.h"

#include <stdlib.h>

#include "ui/row_text.h"
#include "ui/state.h"

#define MATCH_SHOWN 8 /* columns of a match that must be in sight */

void log_pane_free(struct log_pane *log)
{
	bitmap_free(&log->marked);
	free(log->shown);
	source_labels_free(&log->labels);
	text_free(&log->scratch);
	*log = (struct log_pane){ 0 };
}

bool log_cursor_row(struct ui *ui, struct row *row)
{
	if (!ui->log.empty)
		view_row(ui->view, ui->log.cursor, row);
	return !ui->log.empty;
}

struct viewpoint log_viewpoint(const struct log_pane *log)
{
	return (struct viewpoint){ log->cursor, log->line, log->left, log->anchor };
}

void log_restore(struct log_pane *log, struct viewpoint viewpoint)
{
	log->cursor = viewpoint.cursor;
	log->line = viewpoint.line;
	log->left = viewpoint.left;
	log->anchor = viewpoint.anchor;
}

void log_anchor(struct log_pane *log, enum anchor anchor)
{
	log->anchor = anchor;
}

void log_scroll_home(struct log_pane *log)
{
	log->left = 0;
}

static int pane_height(const struct ui *ui)
{
	return GREATER(ui->log.area.height, 1);
}

static int row_height(struct ui *ui, struct place place)
{
	struct text *text = &ui->log.scratch;
	struct row row;
	int height = 0;

	if (!ui->preferences.wrap)
		return 1;
	view_row(ui->view, place, &row);
	row_text(ui, &row, text);
	for (int from = 0; from < text->width; height++)
		from = text_break(text, from, ui->log.text_width);
	return GREATER(height, 1);
}

/* The lines from a row on, up to about `limit`: of all rows, or of those that it holds. */
static int lines_from(struct ui *ui, struct place place, int limit, bool held_only)
{
	struct row first, row;
	int lines = row_height(ui, place);

	view_row(ui->view, place, &first);
	while (lines < limit && view_next(ui->view, &place)) {
		if (held_only) {
			view_row(ui->view, place, &row);
			if (row.depth <= first.depth)
				break;
		}
		lines += row_height(ui, place);
	}
	return lines;
}

/* Scrolls until what the cursor's row holds is in sight, as far as it fits. */
static void make_room(struct ui *ui)
{
	int height = pane_height(ui);

	ui->log.line = LESSER(ui->log.line, height - lines_from(ui, ui->log.cursor, height, true));
	ui->log.line = GREATER(ui->log.line, 0);
}

static void apply_anchor(struct ui *ui)
{
	struct log_pane *log = &ui->log;

	log->following = false;
	if (log->anchor == ANCHOR_CAUSE && ui->failed && view_cause(ui->view, &log->cursor)) {
		log->line = pane_height(ui) / 2;
		make_room(ui);
	} else if (log->anchor != ANCHOR_NONE) {
		if (view_last(ui->view, &log->cursor))
			log->line = pane_height(ui) - row_height(ui, log->cursor);
		log->following = true;
	}
}

struct place log_top(struct ui *ui, int *skipped)
{
	struct place top = ui->log.cursor;
	int above = 0;

	while (above < ui->log.line && view_previous(ui->view, &top))
		above += row_height(ui, top);
	ui->log.line = LESSER(ui->log.line, above);
	*skipped = above - ui->log.line;
	return top;
}

void log_settle(struct ui *ui)
{
	struct log_pane *log = &ui->log;
	int height = pane_height(ui), skipped;

	apply_anchor(ui);
	log->empty = !view_nearest(ui->view, &log->cursor);
	if (log->empty)
		return;

	int slack = height - row_height(ui, log->cursor);

	log->line = LESSER(GREATER(log->line, LESSER(slack, 0)), GREATER(slack, 0));
	/* The pane ends in blank lines only if the whole log is shorter than it. */
	log->line =
		GREATER(log->line, height - lines_from(ui, log->cursor, height - log->line, false));
	log_top(ui, &skipped);
}

static void move_down(struct ui *ui, int rows, bool scroll)
{
	struct log_pane *log = &ui->log;
	int pane = pane_height(ui);

	while (rows > 0) {
		int height = row_height(ui, log->cursor);
		int unseen = height > pane ? log->line + height - pane : 0;

		if (unseen > 0) {
			log->line -= LESSER(rows, unseen);
			rows -= LESSER(rows, unseen);
		} else if (view_next(ui->view, &log->cursor)) {
			log->line = scroll ? GREATER(log->line, 0) : log->line + height;
			rows -= scroll ? LESSER(height, pane) : 1;
		} else {
			log->anchor = ANCHOR_END;
			return;
		}
	}
}

static void move_up(struct ui *ui, int rows, bool scroll)
{
	struct log_pane *log = &ui->log;
	int pane = pane_height(ui);

	while (rows > 0) {
		if (log->line < 0) {
			int unseen = LESSER(rows, -log->line);

			log->line += unseen;
			rows -= unseen;
		} else if (view_previous(ui->view, &log->cursor)) {
			int height = row_height(ui, log->cursor);

			if (height > pane)
				log->line = pane - height;
			else if (!scroll)
				log->line = GREATER(log->line - height, 0);
			rows -= scroll ? LESSER(height, pane) : 1;
		} else {
			return;
		}
	}
}

void log_move(struct ui *ui, int rows, bool scroll)
{
	struct log_pane *log = &ui->log;

	log->anchor = rows >= MOVE_FAR ? ANCHOR_END : ANCHOR_NONE;
	if (log->empty || rows >= MOVE_FAR)
		return;
	if (rows <= -MOVE_FAR) {
		view_first(ui->view, &log->cursor);
		log->line = 0;
	} else if (rows > 0) {
		move_down(ui, rows, scroll);
	} else {
		move_up(ui, -rows, scroll);
	}
}

void log_move_sideways(struct ui *ui, int direction)
{
	struct log_pane *log = &ui->log;

	if (direction < 0 || log->cut_right)
		log->left = GREATER(log->left + direction * GREATER(log->text_width / 2, 1), 0);
}

/* The line of the pane on which a row started when last drawn, or -1. */
static int line_shown(const struct log_pane *log, struct place place)
{
	for (size_t line = 0; line < log->shown_count; line++)
		if (!place_compare(log->shown[line], place))
			return (int)line;
	return -1;
}

void log_show(struct ui *ui, struct place place)
{
	struct log_pane *log = &ui->log;
	int line = line_shown(log, place);

	ui->page = SCOPE_LOG;
	panels_unfocus(ui);
	if (!view_nearest(ui->view, &place))
		return;
	log->anchor = ANCHOR_NONE;
	log->cursor = place;
	log->line = line >= 0 ? line : pane_height(ui) / 3;
	make_room(ui);
}

void log_show_mark(struct ui *ui, uint64_t mark)
{
	struct place place;

	if (mark != NO_MARK && view_reveal(ui->view, mark, &place))
		log_show(ui, place);
	else
		ui_tell(ui, ROLE_MUTED, "That has no line among those shown.");
}

void log_show_at_top(struct ui *ui, struct place place)
{
	log_show(ui, place);
	ui->log.line = 0;
}

void log_show_match(struct ui *ui, struct place place)
{
	struct log_pane *log = &ui->log;
	struct row row;

	log_show(ui, place);
	view_row(ui->view, log->cursor, &row);

	struct row_parts parts = row_text(ui, &row, &log->scratch);
	int column = parts.match - row_header_saving(ui, &log->scratch, parts);

	log->left = 0;
	if (!ui->preferences.wrap && column + MATCH_SHOWN > log->text_width)
		log->left = GREATER(parts.match - log->text_width / 2, 0);
}

void log_toggle_marked(struct ui *ui)
{
	struct row row;

	if (log_cursor_row(ui, &row) && row.at.mark != NO_MARK)
		bitmap_put(&ui->log.marked, row.at.mark, !bitmap_has(&ui->log.marked, row.at.mark));
}

void log_toggle(struct ui *ui)
{
	struct place place = ui->log.cursor;

	if (ui->log.empty)
		return;
	view_toggle(ui->view, &place);
	log_show(ui, place);
}

static void click_scrollbar(struct ui *ui, int line)
{
	uint64_t last = GREATER(analysis_extent(ui->analysis).marks, 1) - 1;

	log_show(ui, (struct place){ .mark = last * line / GREATER(pane_height(ui) - 1, 1) });
}

void log_click(struct ui *ui, int x, int y)
{
	struct log_pane *log = &ui->log;
	size_t line = (size_t)(y - log->area.y);

	if (!rect_has(log->area, x, y) || log->empty || line >= log->shown_count)
		return;
	if (x == log->area.x + log->area.width - 1) {
		click_scrollbar(ui, (int)line);
		return;
	}

	struct row row;

	log_show(ui, log->shown[line]);
	view_row(ui->view, log->cursor, &row);
	if (row.can_open)
		log_toggle(ui);
}

void log_shift(struct ui *ui, uint64_t marks)
{
	struct log_pane *log = &ui->log;
	struct bitmap shifted = { 0 };

	for (uint64_t mark = 0; (mark = bitmap_next(&log->marked, mark)) != BITMAP_NONE; mark++)
		bitmap_put(&shifted, mark + marks, true);
	bitmap_free(&log->marked);
	log->marked = shifted;
	log->cursor.mark += marks;
	log->shown_count = 0;
}
