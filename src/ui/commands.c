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
	ui->panels.focus = NO_PANEL;
	ui->log.anchor = ANCHOR_END;
	ui->log.left = 0;
}

void command_next_error(struct ui *ui)
{
	seeker_jump(ui, LANDMARK_ERROR, 1, "error");
}

void command_previous_error(struct ui *ui)
{
	seeker_jump(ui, LANDMARK_ERROR, -1, "error");
}

void command_next_warning(struct ui *ui)
{
	seeker_jump(ui, LANDMARK_WARNING | LANDMARK_ALERT, 1, "warning");
}

void command_previous_warning(struct ui *ui)
{
	seeker_jump(ui, LANDMARK_WARNING | LANDMARK_ALERT, -1, "warning");
}

void command_next_epoch(struct ui *ui)
{
	seeker_jump(ui, LANDMARK_EPOCH, 1, "epoch");
}

void command_previous_epoch(struct ui *ui)
{
	seeker_jump(ui, LANDMARK_EPOCH, -1, "epoch");
}

void command_next_mark(struct ui *ui)
{
	seeker_jump_to_mark(ui, 1);
}

void command_previous_mark(struct ui *ui)
{
	seeker_jump_to_mark(ui, -1);
}

/* That of the run under the cursor, or else of the log; or NULL. */
static const struct error *nearest_cause(struct ui *ui)
{
	if (ui_is_indexing(ui))
		return NULL;
	return ui_run(ui)->cause ? ui_run(ui)->cause : analysis_verdict(ui->analysis)->cause;
}

void command_cause(struct ui *ui)
{
	const struct error *cause = nearest_cause(ui);
	struct place place;

	if (!cause)
		ui_tell(ui, ROLE_MUTED, "The run is not known to have failed.");
	else if (view_reveal(ui->view, cause->at.mark, &place))
		log_show(ui, place);
	else
		ui_tell(ui, ROLE_MUTED, "The cause has no line among those shown.");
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
	struct row row = { .rank = NO_RANK };

	if (!ui->log.empty)
		view_row(ui->view, ui->log.cursor, &row);
	if (view_state(ui->view).rank != NO_RANK)
		view_show_rank(ui->view, NO_RANK);
	else if (row.rank != NO_RANK)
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
	ui->log.left = 0;
}

/* The frame at the cursor, or else the cause's; or NULL. */
static const struct frame *frame_to_edit(struct ui *ui)
{
	const struct frame *frame = ui->log.empty ? NULL : view_frame(ui->view, ui->log.cursor);

	if (frame)
		return frame;

	const struct error *cause = nearest_cause(ui);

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

void command_help(struct ui *ui)
{
	ui->helping = !ui->helping;
	ui->help_scroll = 0;
}

void command_back(struct ui *ui)
{
	if (ui->helping)
		ui->helping = false;
	else if (ui_scope(ui) == SCOPE_PANEL)
		ui->panels.focus = NO_PANEL;
	else if (ui->chooser.is_open)
		chooser_close(ui);
	else if (ui->page == SCOPE_CAUSES)
		listing_page_return(ui);
	else
		ui->page = SCOPE_LOG;
}

void command_leave(struct ui *ui)
{
	if (!leads_back(ui))
		job_quit(ui);
	else if (ui->analysis)
		ui_request(ui, REQUEST_CLOSE, 0, NULL);
	else
		listing_show_causes(ui);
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

bool leads_back(const struct ui *ui)
{
	return ui->analysis ? ui->listing.data != NULL : ui->listing.wanted_cause != 0;
}

bool has_errors(struct ui *ui)
{
	return analysis_verdict(ui->analysis)->error_count > 0;
}

bool has_metrics(struct ui *ui)
{
	const struct metric *notable[METRICS_MAX];

	return metrics_notable(analysis_run_metrics(ui->analysis, ui_run(ui)), notable) > 0;
}

bool has_search(struct ui *ui)
{
	return view_state(ui->view).search;
}

bool can_toggle(struct ui *ui)
{
	struct row row;

	if (ui->log.empty)
		return false;
	view_row(ui->view, ui->log.cursor, &row);
	return row.can_open || row.depth;
}

bool can_edit(struct ui *ui)
{
	return frame_to_edit(ui);
}

bool can_follow(struct ui *ui)
{
	return !ui->log.following && analysis_verdict(ui->analysis)->outcome == OUTCOME_RUNNING;
}

bool can_type(struct ui *ui)
{
	return ui->status.controllable && !ui->status.keyless;
}

bool can_signal(struct ui *ui)
{
	return ui->status.controllable;
}

bool can_resume(struct ui *ui)
{
	return ui->status.controllable && ui->status.stopped;
}

bool can_run_again(struct ui *ui)
{
	return ui->status.rerun_folder;
}
