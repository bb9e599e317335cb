#include "ui/commands.h"

#include <stdlib.h>

#include "ui/job_control.h"
#include "ui/listing_page.h"
#include "ui/state.h"

/* Terminals drop a larger clipboard without a word: this is 100,000 bytes once encoded. */
#define COPY_LIMIT 74000

static int page(const struct ui *ui)
{
	return GREATER(ui->page_rows, 1);
}

void command_down(struct ui *ui)
{
	ui_move(ui, 1, false);
}

void command_up(struct ui *ui)
{
	ui_move(ui, -1, false);
}

void command_page_down(struct ui *ui)
{
	ui_move(ui, page(ui), true);
}

void command_page_up(struct ui *ui)
{
	ui_move(ui, -page(ui), true);
}

void command_half_down(struct ui *ui)
{
	ui_move(ui, (page(ui) + 1) / 2, true);
}

void command_half_up(struct ui *ui)
{
	ui_move(ui, -(page(ui) + 1) / 2, true);
}

void command_start(struct ui *ui)
{
	ui_move(ui, -MOVE_FAR, true);
}

void command_end(struct ui *ui)
{
	ui_move(ui, MOVE_FAR, true);
}

void command_left(struct ui *ui)
{
	log_move_sideways(ui, -1);
}

void command_right(struct ui *ui)
{
	log_move_sideways(ui, 1);
}

void command_follow(struct ui *ui)
{
	panels_unfocus(ui);
	log_anchor(&ui->log, ANCHOR_END);
	log_scroll_home(&ui->log);
}

void command_all_errors(struct ui *ui)
{
	view_toggle_errors(ui->view);
}

void command_all_folds(struct ui *ui)
{
	view_toggle_folds(ui->view);
}

void command_raw(struct ui *ui)
{
	view_set_raw(ui->view, !view_state(ui->view).raw);
}

void command_shape(struct ui *ui)
{
	if (ui->log.empty || !view_toggle_shape(ui->view, ui->log.cursor))
		ui_tell(ui, ROLE_MUTED, "This row is not a line that can be folded.");
}

void command_rank(struct ui *ui)
{
	struct row row;

	if (view_state(ui->view).rank != NO_RANK)
		view_show_rank(ui->view, NO_RANK);
	else if (log_cursor_row(ui, &row) && row.rank != NO_RANK)
		view_show_rank(ui->view, row.rank);
	else
		ui_tell(ui, ROLE_MUTED, "This row is not from one rank.");
}

void command_gaps(struct ui *ui)
{
	bool shown = view_state(ui->view).shows_gaps;

	if (shown || view_has_times(ui->view))
		view_show_gaps(ui->view, !shown);
	else
		ui_tell(ui, ROLE_MUTED, "The log's lines have no times.");
}

void command_wrap(struct ui *ui)
{
	ui->preferences.wrap = !ui->preferences.wrap;
	log_scroll_home(&ui->log);
}

/* The frame at the cursor, or else the cause's; or NULL. */
static const struct frame *frame_to_edit(struct ui *ui)
{
	const struct frame *frame = ui->log.empty ? NULL : view_frame(ui->view, ui->log.cursor);

	if (frame)
		return frame;

	const struct error *cause = ui_cause(ui);

	return cause && cause->frame.path ? &cause->frame : NULL;
}

void command_edit(struct ui *ui)
{
	const struct frame *frame = frame_to_edit(ui);

	if (frame)
		ui_request(ui, REQUEST_EDIT, frame->line, frame->path);
	else
		ui_tell(ui, ROLE_MUTED, "There is no line of your code here to open.");
}

void command_copy(struct ui *ui)
{
	if (ui->log.empty)
		return;

	char *text = view_copy(ui->view, ui->log.cursor, COPY_LIMIT);
	size_t len = strlen(text), lines = 1;

	for (size_t i = 0; i + 1 < len; i++)
		lines += text[i] == '\n';
	ui_request(ui, REQUEST_COPY, 0, text);
	ui_tell(ui, ROLE_TEXT, "Sent %s%s to the terminal's clipboard.",
	        len + 4 > COPY_LIMIT ? "the first " : "", format_count(lines, "line").text);
	free(text);
}

void command_report(struct ui *ui)
{
	if (ui_is_indexing(ui))
		ui_tell(ui, ROLE_MUTED, "A report has to wait until the log is indexed.");
	else
		ui_request(ui, REQUEST_REPORT, 0, NULL);
}

void command_back(struct ui *ui)
{
	if (ui->help.is_open)
		help_toggle(ui);
	else if (ui_scope(ui) == SCOPE_PANEL)
		panels_unfocus(ui);
	else if (ui->chooser.is_open)
		chooser_close(ui);
	else if (ui->page == SCOPE_CAUSES)
		listing_page_return(ui);
	else
		ui->page = SCOPE_LOG;
}

void command_leave(struct ui *ui)
{
	if (!command_leads_back(ui))
		job_quit(ui);
	else if (ui->analysis)
		ui_request(ui, REQUEST_CLOSE, 0, NULL);
	else
		listing_page_show_causes(ui);
}

void command_suspend(struct ui *ui)
{
	if (ui->status.in_pipeline && ui->status.live)
		ui_tell(ui, ROLE_MUTED,
		        "Suspending would stop the program that writes to the pipe.");
	else
		ui_request(ui, REQUEST_SUSPEND, 0, NULL);
}

void command_repaint(struct ui *ui)
{
	ui_request(ui, REQUEST_REPAINT, 0, NULL);
}

bool command_leads_back(const struct ui *ui)
{
	return ui->analysis ? ui->listing.data != NULL : ui->listing.wanted_cause != 0;
}

bool command_has_errors(struct ui *ui)
{
	return analysis_verdict(ui->analysis)->error_count > 0;
}

bool command_can_toggle(struct ui *ui)
{
	struct row row;

	return log_cursor_row(ui, &row) && (row.can_open || row.depth);
}

bool command_can_edit(struct ui *ui)
{
	return frame_to_edit(ui);
}

bool command_can_follow(struct ui *ui)
{
	return !ui->log.following && analysis_verdict(ui->analysis)->outcome == OUTCOME_RUNNING;
}
