#include "ui/seeker.h"

#include "base/memory.h"
#include "ui/row_text.h"
#include "ui/state.h"

#define MATCH_SHOWN 8 /* columns of a match that must be in sight */

void seeker_free(struct seeker *seeker)
{
	free(seeker->earlier);
	*seeker = (struct seeker){ 0 };
}

/* The first landmark of all, or the last: a jump from the far end, and back for the end itself. */
static bool outermost(struct view *view, struct place *place, unsigned kinds, int direction)
{
	struct place found;

	if (!(direction > 0 ? view_first(view, &found) : view_last(view, &found)))
		return false;

	bool inside = view_jump(view, &found, kinds, direction);

	if (!inside)
		found = *place;
	if (!view_jump(view, &found, kinds, -direction) && !inside)
		return false;
	*place = found;
	return true;
}

static void tell_wrapped(struct ui *ui, int direction)
{
	ui_tell(ui, ROLE_MUTED, "Went on from the %s.", direction > 0 ? "start" : "end");
}

static void show_match(struct ui *ui, struct place place)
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

static bool swept_past(struct ui *ui, struct place place)
{
	return (uint64_t)view_state(ui->view).percent * analysis_extent(ui->analysis).marks / 100 >
	       place.mark;
}

void seeker_work(struct ui *ui, bool sweeping)
{
	struct seeker *seeker = &ui->seeker;
	struct place place = seeker->origin;
	int direction = seeker->seeking;

	if (!direction || (sweeping && direction < 0 && !swept_past(ui, place)))
		return;

	bool has_rows = view_nearest(ui->view, &place);
	bool here = has_rows && view_match_number(ui->view, place);

	if (has_rows && ((here && seeker->takes_origin) ||
	                 view_jump(ui->view, &place, LANDMARK_MATCH, direction))) {
		show_match(ui, place);
	} else if (sweeping) {
		return;
	} else if (has_rows && (outermost(ui->view, &place, LANDMARK_MATCH, direction) || here)) {
		show_match(ui, place);
		if (!seeker->takes_origin)
			tell_wrapped(ui, direction);
	}
	seeker->seeking = 0;
}

static void return_to_origin(struct ui *ui)
{
	ui->log.cursor = ui->seeker.origin;
	ui->log.line = ui->seeker.origin_line;
	ui->log.left = ui->seeker.origin_left;
	ui->log.anchor = ui->seeker.origin_anchor;
	ui->seeker.seeking = 0;
}

static void search_changed(struct ui *ui, const char *pattern)
{
	struct problem problem;

	if (view_search(ui->view, pattern, &problem) < 0) {
		ui_tell(ui, ROLE_WARNING, "%s", problem.text);
		return;
	}
	return_to_origin(ui);
	ui->seeker.takes_origin = true;
	if (*pattern)
		ui->seeker.seeking = ui->seeker.backward ? -1 : 1;
}

static void search_cancelled(struct ui *ui)
{
	search_changed(ui, ui->seeker.earlier);
	return_to_origin(ui);
}

static void search_entered(struct ui *ui, const char *pattern)
{
	const char *current = view_state(ui->view).search;

	if (!*pattern) {
		search_cancelled(ui);
		seeker_next_match(ui);
	} else if (!current || strcmp(current, pattern) != 0) {
		search_changed(ui, pattern);
	}
}

static void begin_search(struct ui *ui, bool backward)
{
	static const char help[] = "a regular expression; a capital makes case matter";
	static const struct prompt_kind kinds[] = {
		{ "/", help, search_changed, search_entered, search_cancelled },
		{ "?", help, search_changed, search_entered, search_cancelled },
	};
	struct seeker *seeker = &ui->seeker;
	const char *earlier = view_state(ui->view).search;

	xreplace(&seeker->earlier, span_of(earlier ? earlier : ""));
	seeker->backward = backward;
	seeker->seeking = 0;
	seeker->origin = ui->log.cursor;
	seeker->origin_line = ui->log.line;
	seeker->origin_left = ui->log.left;
	seeker->origin_anchor = ui->log.anchor;
	prompt_open(ui, &kinds[backward]);
}

void seeker_search_forward(struct ui *ui)
{
	begin_search(ui, false);
}

void seeker_search_backward(struct ui *ui)
{
	begin_search(ui, true);
}

static void seek(struct ui *ui, bool backward)
{
	struct view_state state = view_state(ui->view);

	if (!state.search) {
		ui_tell(ui, ROLE_MUTED, "Nothing has been searched for: press /.");
		return;
	}
	ui->seeker.origin = ui->log.cursor;
	ui->seeker.takes_origin = false;
	ui->seeker.seeking = backward ? -1 : 1;
	seeker_work(ui, state.percent < 100);
}

void seeker_next_match(struct ui *ui)
{
	seek(ui, ui->seeker.backward);
}

void seeker_previous_match(struct ui *ui)
{
	seek(ui, !ui->seeker.backward);
}

static void filter_entered(struct ui *ui, const char *pattern)
{
	bool exclude = *pattern == '!';
	struct problem problem;

	if (view_filter(ui->view, pattern + exclude, exclude, &problem) < 0)
		ui_tell(ui, ROLE_WARNING, "%s", problem.text);
}

void seeker_filter(struct ui *ui)
{
	static const struct prompt_kind kind = {
		.label = "&",
		.help = "PATTERN keeps lines, -C2 PATTERN their context too, !PATTERN hides them",
		.entered = filter_entered,
	};

	prompt_open(ui, &kind);
}

static void go_to_time(struct ui *ui, struct given_time given)
{
	struct place place = ui->log.cursor;

	if (view_time(ui->view, given, &place))
		log_show(ui, place);
	else
		ui_tell(ui, ROLE_MUTED, "The log's lines have no %s.",
		        view_has_times(ui->view) ? "dates" : "times");
}

static void line_entered(struct ui *ui, const char *text)
{
	struct span typed = span_trim(span_of(text));
	int64_t number = span_number(typed);
	struct span unit = span_from(typed, number < 0 ? 0 : strspn(typed.ptr, "0123456789"));
	struct analysis_extent extent = analysis_extent(ui->analysis);
	struct place place = { 0 };
	struct given_time given;
	struct row row;

	if (!typed.len || ui->log.empty)
		return;
	view_row(ui->view, ui->log.cursor, &row);
	if (given_time_parse(text, &given))
		go_to_time(ui, given);
	else if (number < 0 || (unit.len && !span_is(unit, "%")))
		ui_tell(ui, ROLE_WARNING, "\"%s\" is not a line number, a percentage or a time.",
		        text);
	else if (extent.partial)
		ui_tell(ui, ROLE_MUTED, "Lines have no numbers until the log is indexed.");
	else if (unit.len)
		log_show(ui,
		         (struct place){ .mark = (extent.marks - 1) * LESSER(number, 100) / 100 });
	else if (view_line(ui->view, row.at.source, GREATER(number, 1), &place))
		log_show(ui, place);
}

void seeker_go_to_line(struct ui *ui)
{
	static const struct prompt_kind kind = {
		.label = ":",
		.help = "a line number, 50%, 14:30 or 2025-03-01",
		.entered = line_entered,
	};

	prompt_open(ui, &kind);
}

void seeker_jump(struct ui *ui, unsigned kinds, int direction, const char *name)
{
	struct place place = ui->log.cursor;

	if (!ui->log.empty && view_jump(ui->view, &place, kinds, direction)) {
		log_show(ui, place);
	} else if (!ui->log.empty && outermost(ui->view, &place, kinds, direction) &&
	           place_compare(place, ui->log.cursor)) {
		log_show(ui, place);
		tell_wrapped(ui, direction);
	} else {
		bool any = view_next_landmark(ui->view, kinds, 0) != NO_MARK;

		ui_tell(ui, ROLE_MUTED, "No %s%s.", any ? "other " : "", name);
	}
}

static uint64_t cursor_mark(struct ui *ui)
{
	struct row row;

	if (ui->log.empty)
		return NO_MARK;
	view_row(ui->view, ui->log.cursor, &row);
	return row.at.mark;
}

void seeker_toggle_mark(struct ui *ui)
{
	uint64_t mark = cursor_mark(ui);

	if (mark != NO_MARK)
		bitmap_put(&ui->log.marked, mark, !bitmap_has(&ui->log.marked, mark));
}

void seeker_jump_to_mark(struct ui *ui, int direction)
{
	const struct bitmap *marked = &ui->log.marked;
	uint64_t marks = analysis_extent(ui->analysis).marks, here = LESSER(cursor_mark(ui), marks);
	uint64_t mark = direction > 0 ? bitmap_next(marked, here + 1)
	                : here        ? bitmap_previous(marked, here - 1)
	                              : BITMAP_NONE;

	if (mark == BITMAP_NONE)
		mark = direction > 0 ? bitmap_next(marked, 0) : bitmap_previous(marked, marks);
	if (mark == BITMAP_NONE)
		ui_tell(ui, ROLE_MUTED, "No row is marked: press m on one.");
	else
		log_show_mark(ui, mark);
}

void seeker_cancel(struct ui *ui)
{
	struct view_state state = view_state(ui->view);
	struct problem problem;

	ui->seeker.seeking = 0;
	if (state.percent < 100) {
		view_cancel(ui->view);
		ui_tell(ui, ROLE_MUTED, "Cancelled.");
	} else if (state.search) {
		view_search(ui->view, "", &problem);
		ui->log.left = 0;
	} else {
		view_filter(ui->view, "", false, &problem);
		view_show_rank(ui->view, NO_RANK);
		if (!state.filter && state.rank == NO_RANK)
			view_set_period(ui->view, (struct period){ 0 });
	}
}
