#include "ui/actions.h"

#include "ui/commands.h"
#include "ui/goto.h"
#include "ui/listing_page.h"
#include "ui/state.h"

enum {
	IN_LOG = SCOPE_LOG | SCOPE_PANEL,
	IN_PAGES = SCOPE_PLOT | SCOPE_FINDINGS | SCOPE_RUNS | SCOPE_CAUSES | SCOPE_COLUMNS |
	           SCOPE_STACKS | SCOPE_HELP,
	IN_CATALOGS = SCOPE_ARCHIVE | SCOPE_JOBS,
	IN_TABLES = SCOPES_OF_LISTINGS,
	WITH_FIGURES = SCOPE_ARCHIVE | SCOPE_RUNS,
	WITH_MARKS = IN_CATALOGS | SCOPE_RUNS,
	ANYWHERE = IN_LOG | IN_PAGES | IN_CATALOGS | SCOPE_COMPARE,
	IN_LISTS = ANYWHERE & ~SCOPE_PLOT,
};

/* clang-format off */
#define NO_HINT NULL, 0, NULL

static const struct action moving[] = {
	{ "j Down ^N ^E", IN_LISTS, command_down, "Down one row", NO_HINT },
	{ "k Up ^P ^Y", IN_LISTS, command_up, "Up one row", NO_HINT },
	{ "Space PgDn ^F", IN_LISTS, command_page_down, "Down one page", NO_HINT },
	{ "b PgUp ^B", IN_LISTS, command_page_up, "Up one page", NO_HINT },
	{ "d ^D", IN_LISTS, command_half_down, "Down half a page", NO_HINT },
	{ "u ^U", IN_LISTS, command_half_up, "Up half a page", NO_HINT },
	{ "g Home <", IN_LISTS, command_start, "To the start", NO_HINT },
	{ "G End >", IN_LISTS, command_end, "To the end", NO_HINT },
	{ "Left", SCOPE_LOG, command_left, "Scroll left", NO_HINT },
	{ "Right", SCOPE_LOG, command_right, "Scroll right", NO_HINT },
	{ "F", IN_LOG, command_follow, "Follow the log as it grows", "follow", 2, command_can_follow },
	{ ":", IN_LOG, goto_line, "Go to a line, percentage or time", NO_HINT },
	{ 0 },
};

static const struct action finding[] = {
	{ "e", IN_LOG, goto_next_error, "Next error", "next error", 10, command_has_errors },
	{ "E", IN_LOG, goto_previous_error, "Previous error", NO_HINT },
	{ "w", IN_LOG, goto_next_warning, "Next warning or alert", NO_HINT },
	{ "W", IN_LOG, goto_previous_warning, "Previous warning or alert", NO_HINT },
	{ "c", IN_LOG, goto_cause, "Go to the cause", NO_HINT },
	{ "l", IN_LOG, findings_open, "List errors, alerts and warnings", "list", 32, NULL },
	{ "]", IN_LOG, runs_next, "Next run", NO_HINT },
	{ "[", IN_LOG, runs_previous, "Previous run", "previous run", 13, runs_are_several },
	{ "L", IN_LOG, runs_page_open, "List the log's runs", "runs", 12, runs_are_several },
	{ "}", IN_LOG, goto_next_epoch, "Next epoch", NO_HINT },
	{ "{", IN_LOG, goto_previous_epoch, "Previous epoch", NO_HINT },
	{ "/", IN_LOG, search_forward, "Search forwards, inside folds too", "search", 21, NULL },
	{ "?", IN_LOG, search_backward, "Search backwards", NO_HINT },
	{ "n", IN_LOG, search_next_match, "Next match", "next match", 4, search_is_set },
	{ "N", IN_LOG, search_previous_match, "Previous match", NO_HINT },
	{ "&", IN_LOG, search_filter, "Keep matching lines; &! hides them", "filter", 34, NULL },
	{ "Esc", SCOPE_LOG, search_cancel, "Cancel a search, or clear a filter", NO_HINT },
	{ "m", SCOPE_LOG, log_toggle_marked, "Mark or unmark the row", NO_HINT },
	{ "'", IN_LOG, goto_next_marked, "Next marked row", NO_HINT },
	{ "\"", IN_LOG, goto_previous_marked, "Previous marked row", NO_HINT },
	{ 0 },
};

static const struct action folding[] = {
	{ "Enter", SCOPE_LOG, log_toggle, "Open or close a fold, traceback or run", "fold", 11, command_can_toggle },
	{ "t", IN_LOG, command_all_errors, "Open or close all tracebacks", NO_HINT },
	{ "z", IN_LOG, command_all_folds, "Open or close all folds", NO_HINT },
	{ "r", IN_LOG, command_raw, "Show the raw log, or fold it again", "raw", 30, NULL },
	{ "x", SCOPE_LOG, command_shape, "Fold or unfold all lines like this one", NO_HINT },
	{ "R", SCOPE_LOG, command_rank, "Show only this row's rank, or all", NO_HINT },
	{ "T", IN_LOG, command_gaps, "Show the time between lines", NO_HINT },
	{ "S", IN_LOG, command_wrap, "Wrap long rows, or cut them", "wrap", 35, NULL },
	{ 0 },
};

static const struct action acting[] = {
	{ "v", IN_LOG, command_edit, "Open your line of code in the editor", "edit", 22, command_can_edit },
	{ "y", SCOPE_LOG, command_copy, "Copy the row, fold or traceback", "copy", 36, NULL },
	{ "B", IN_LOG, command_report, "Save a Markdown bug report", "report", 37, command_has_errors },
	{ "s", IN_LOG, stacks_page_open, "Show the job's stacks and processes", "stacks", 6, stacks_page_is_called_for },
	{ "i", IN_LOG, job_begin_typing, "Type to the job, until Esc", "type", 31, job_can_type },
	{ "^C", ANYWHERE & ~SCOPE_JOBS, job_interrupt, "Interrupt the job, after asking", "interrupt", 33, job_can_signal },
	{ "C", IN_LOG, job_resume, "Continue a stopped job", "continue", 1, job_can_resume },
	{ "A", IN_LOG, job_run_again, "Run the job again, after asking", "again", 23, job_can_run_again },
	{ 0 },
};

static const struct action panels[] = {
	{ "Tab", IN_LOG, panels_focus_next, "Next panel", "panel", 29, panels_any },
	{ "Shift-Tab", IN_LOG, panels_focus_previous, "Previous panel", NO_HINT },
	{ "Enter", SCOPE_PANEL, panels_open, "Show the cause, metric or rank", "show", 3, panels_can_open },
	{ "Esc", SCOPE_PANEL, command_back, "Back to the log", "log", 5, NULL },
	{ "P", IN_LOG, panels_toggle, "Hide or show the panels", NO_HINT },
	{ 0 },
};

static const struct action plotting[] = {
	{ "p", IN_LOG, plot_open, "Plot the metrics", "plot", 20, plot_has_metrics },
	{ "j Down Tab", SCOPE_PLOT, command_down, "Next metric", "metric", 1, NULL },
	{ "k Up Shift-Tab", SCOPE_PLOT, command_up, "Previous metric", NO_HINT },
	{ "Space", SCOPE_PLOT, plot_pin, "Keep this metric beside the others", "keep", 6, NULL },
	{ "Left", SCOPE_PLOT, plot_earlier, "Cursor to an earlier value", "cursor", 2, NULL },
	{ "Right", SCOPE_PLOT, plot_later, "Cursor to a later value", NO_HINT },
	{ "g Home", SCOPE_PLOT, plot_first, "Cursor to the first value", NO_HINT },
	{ "G End", SCOPE_PLOT, plot_latest, "Cursor to the latest value", NO_HINT },
	{ "Enter", SCOPE_PLOT, plot_show_line, "Show the cursor's line of the log", "line", 3, NULL },
	{ "l", SCOPE_PLOT, plot_toggle_scale, "Logarithmic or linear scale", "log", 4, NULL },
	{ "s", SCOPE_PLOT, plot_smooth, "Smooth more, or not at all", "smooth", 5, NULL },
	{ "p", SCOPE_PLOT, command_back, "Back to the log", NO_HINT },
	{ 0 },
};

static const struct action errors_and_stacks[] = {
	{ "Enter", SCOPE_FINDINGS, findings_choose, "Show the error or warning", "show", 1, NULL },
	{ "s", SCOPE_STACKS, stacks_page_open, "Take the stacks again", "again", 1, job_can_signal },
	{ "v", SCOPE_STACKS, stacks_page_edit, "Edit the first stack's marked line", "edit", 2, stacks_page_can_edit },
	{ 0 },
};

static const struct action tables[] = {
	{ "Enter", IN_TABLES, listing_page_choose, "Open the job, run or cause", "open", 1, listing_page_has_entries },
	{ "/ &", IN_TABLES, listing_page_search, "Keep rows by name, outcome or cause", "search", 11, listing_page_has_entries },
	{ "Esc", IN_TABLES, listing_page_escape, "Show all rows again, or unmark them", NO_HINT },
	{ "q", SCOPE_RUNS | SCOPE_CAUSES, command_back, "Close the list of runs or causes", "back", HINT_ALWAYS + 1, NULL },
	{ "s Right", IN_TABLES, listing_page_sort_next, "Sort by the next column", "sort", 10, listing_page_has_entries },
	{ "Left", IN_TABLES, listing_page_sort_previous, "Sort by the previous column", NO_HINT },
	{ "S", IN_TABLES, listing_page_reverse, "Reverse the order", "reverse", 14, listing_page_has_entries },
	{ "B", WITH_FIGURES, listing_page_sort_best, "Put the best score first", "best", 7, listing_page_has_score },
	{ "f", WITH_FIGURES, chooser_open, "Choose metrics and settings as columns", "columns", 9, listing_page_has_figures },
	{ "Enter Tab", SCOPE_COLUMNS, chooser_toggle, "Show or hide the column", "show or hide", 1, NULL },
	{ "/", SCOPE_COLUMNS, chooser_search, "Find a column by name", "search", 2, NULL },
	{ "C", IN_CATALOGS, listing_page_show_causes, "Group the failures by cause", "causes", 6, listing_page_has_failures },
	{ "m", WITH_MARKS, listing_page_mark, "Mark or unmark the row", "mark", 12, listing_page_has_entries },
	{ "M", WITH_MARKS, listing_page_mark_all, "Mark all the rows, or none", NO_HINT },
	{ "c", WITH_MARKS, listing_page_compare, "Compare the marked rows, or all", "compare", 2, listing_page_has_marks },
	{ "^C", SCOPE_JOBS, listing_page_interrupt, "Interrupt jobs, after asking", "interrupt", 3, listing_page_can_interrupt },
	{ "D Delete", SCOPE_JOBS, listing_page_remove, "Remove jobs, after asking", "remove", 5, listing_page_can_remove },
	{ "A", SCOPE_JOBS, listing_page_run_again, "Run the job again, after asking", "again", 4, listing_page_can_run_again },
	{ 0 },
};

static const struct action comparing[] = {
	{ "Enter", SCOPE_COMPARE, compare_choose, "Open the run's log", "open", 1, NULL },
	{ "Tab", SCOPE_COMPARE, compare_next_metric, "Show and rank by the next metric", "metric", 2, compare_has_metrics },
	{ "Shift-Tab", SCOPE_COMPARE, compare_previous_metric, "Show and rank by the previous one", NO_HINT },
	{ "v", SCOPE_COMPARE, compare_next_layout, "One plot, a grid, or only the table", "view", 3, compare_has_metrics },
	{ "z", SCOPE_COMPARE, compare_toggle_zoom, "Zoom in on where the best runs end", "zoom", 4, compare_has_curves },
	{ "m", SCOPE_COMPARE, compare_toggle_run, "Hide or show the run's curves", "hide", 6, compare_has_curves },
	{ "x", SCOPE_COMPARE, compare_toggle_unit, "Lay curves out by step or by epoch", "axis", 5, compare_has_curves },
	{ "l", SCOPE_COMPARE, compare_toggle_scale, "Logarithmic or linear scale", "log", 7, compare_has_curves },
	{ "s", SCOPE_COMPARE, compare_smooth, "Smooth more, or not at all", "smooth", 8, compare_has_curves },
	{ "Left", SCOPE_COMPARE, compare_left, "Scroll the settings left", "settings", 0, compare_can_scroll },
	{ "Right", SCOPE_COMPARE, compare_right, "Scroll the settings right", NO_HINT },
	{ "q Esc", SCOPE_COMPARE, compare_close, "Go back to the list, or quit", "back", HINT_ALWAYS + 1, NULL },
	{ 0 },
};

static const struct action general[] = {
	{ "F1 h", ANYWHERE, help_toggle, "Help", "help", HINT_ALWAYS, NULL },
	{ "q Esc", IN_PAGES & ~IN_TABLES, command_back, "Close the help, plot or list", "back", HINT_ALWAYS + 1, NULL },
	{ "q", IN_LOG | IN_CATALOGS, command_leave, "Quit, or go back to the list", "quit", HINT_ALWAYS + 1, NULL },
	{ "Q", ANYWHERE, job_quit, "Quit from anywhere", NO_HINT },
	{ "^Z", ANYWHERE, command_suspend, "Suspend tftail, but not the job", NO_HINT },
	{ "^L", ANYWHERE, command_repaint, "Redraw the screen", NO_HINT },
	{ 0 },
};

const struct action_group action_groups[] = {
	{ "Finding", finding },
	{ "Folding", folding },
	{ "Acting", acting },
	{ "Moving", moving },
	{ "Panels", panels },
	{ "The plot", plotting },
	{ "Errors and stacks", errors_and_stacks },
	{ "Lists of jobs and runs", tables },
	{ "Comparing", comparing },
	{ "General", general },
	{ 0 },
};
/* clang-format on */

bool action_has_key(const struct action *action, uint32_t key)
{
	struct label name = key_label(key);
	const char *keys = action->keys;

	for (size_t len; *keys; keys += len + (keys[len] == ' ')) {
		len = strcspn(keys, " ");
		if (span_is((struct span){ keys, len }, name.text))
			return true;
	}
	return false;
}

void actions_press(struct ui *ui, uint32_t key)
{
	for (const struct action_group *group = action_groups; group->title; group++) {
		for (const struct action *action = group->actions; action->keys; action++) {
			if (action->scopes & ui_scope(ui) && action_has_key(action, key)) {
				/* A new key overrides a jump that still awaits its match. */
				search_drop_jump(&ui->search);
				action->perform(ui);
				return;
			}
		}
	}
}
