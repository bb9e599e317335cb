#include "ui/goto.h"

#include "ui/state.h"

/* ---- A line or a time ---- */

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

	if (!typed.len || !log_cursor_row(ui, &row))
		return;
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

void goto_line(struct ui *ui)
{
	static const struct prompt_kind kind = {
		.label = ":",
		.help = "a line number, 50%, 14:30 or 2025-03-01",
		.entered = line_entered,
	};

	prompt_open(ui, &kind);
}

/* ---- Landmarks ---- */

void goto_tell_wrapped(struct ui *ui, int direction)
{
	ui_tell(ui, ROLE_MUTED, "Went on from the %s.", direction > 0 ? "start" : "end");
}

/* `name` is for when there is none. */
static void jump(struct ui *ui, unsigned kinds, int direction, const char *name)
{
	struct place place = ui->log.cursor;

	if (!ui->log.empty && view_jump(ui->view, &place, kinds, direction)) {
		log_show(ui, place);
	} else if (!ui->log.empty && view_outermost(ui->view, &place, kinds, direction) &&
	           place_compare(place, ui->log.cursor)) {
		log_show(ui, place);
		goto_tell_wrapped(ui, direction);
	} else {
		bool any = view_next_landmark(ui->view, kinds, 0) != NO_MARK;

		ui_tell(ui, ROLE_MUTED, "No %s%s.", any ? "other " : "", name);
	}
}

static void jump_to_marked(struct ui *ui, int direction)
{
	const struct bitmap *marked = &ui->log.marked;
	struct row row;
	uint64_t marks = analysis_extent(ui->analysis).marks,
		 here = log_cursor_row(ui, &row) ? LESSER(row.at.mark, marks) : marks;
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

void goto_next_error(struct ui *ui)
{
	jump(ui, LANDMARK_ERROR, 1, "error");
}

void goto_previous_error(struct ui *ui)
{
	jump(ui, LANDMARK_ERROR, -1, "error");
}

void goto_next_warning(struct ui *ui)
{
	jump(ui, LANDMARK_WARNING | LANDMARK_ALERT, 1, "warning");
}

void goto_previous_warning(struct ui *ui)
{
	jump(ui, LANDMARK_WARNING | LANDMARK_ALERT, -1, "warning");
}

void goto_next_epoch(struct ui *ui)
{
	jump(ui, LANDMARK_EPOCH, 1, "epoch");
}

void goto_previous_epoch(struct ui *ui)
{
	jump(ui, LANDMARK_EPOCH, -1, "epoch");
}

void goto_next_marked(struct ui *ui)
{
	jump_to_marked(ui, 1);
}

void goto_previous_marked(struct ui *ui)
{
	jump_to_marked(ui, -1);
}

void goto_cause(struct ui *ui)
{
	const struct error *cause = ui_cause(ui);
	struct place place;

	if (!cause)
		ui_tell(ui, ROLE_MUTED, "The run is not known to have failed.");
	else if (view_reveal(ui->view, cause->at.mark, &place))
		log_show(ui, place);
	else
		ui_tell(ui, ROLE_MUTED, "The cause has no line among those shown.");
}
