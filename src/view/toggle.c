/* Opening and closing folds, errors, and what is tucked under warnings and bars. */
#include "view/folds.h"
#include "view/outline.h"

/* How far from its warning or bar a tucked line is looked for. */
enum {
	TUCK_REACH = 4096
};

static void set_tucked(struct view *view, uint64_t mark, bool shown)
{
	bitmap_put(&view->untucked, mark, shown);
	folds_forget(view, mark, mark + 1);
}

/* Visits the lines of a kind next to a mark, in its own stream, and returns how many are hidden. */
static uint64_t visit_tucked(struct view *view, uint64_t from, enum mark_kind kind, bool toggle)
{
	unsigned stream = view_mark(view, from).stream;
	int direction = kind == MARK_DETAIL ? 1 : -1;
	uint64_t hidden = 0;

	for (uint64_t at = from + direction, n = 0; at < view->index->count && n < TUCK_REACH;
	     at += direction, n++) {
		struct mark mark = view_mark(view, at);

		if (mark.stream != stream || mark.kind == MARK_BLANK || mark.kind == MARK_GONE ||
		    (mark.kind == MARK_TEXT && kind == MARK_DETAIL))
			continue;
		if (mark.kind != kind)
			break;
		if (toggle)
			set_tucked(view, at, !bitmap_has(&view->untucked, at));
		hidden += !shown_ways(view, at);
	}
	return hidden;
}

uint64_t view_hidden_details(struct view *view, uint64_t warning)
{
	return visit_tucked(view, warning, MARK_DETAIL, false);
}

static void toggle_part(struct view *view, uint64_t mark)
{
	bitmap_put(&view->toggled_parts, mark, !bitmap_has(&view->toggled_parts, mark));
	view->changes++;
}

static void toggle_error(struct view *view, struct place *place)
{
	size_t shown = outline_rows_shown(view, place->mark);

	if (place->part >= PART_INSIDE && place->part - PART_INSIDE < shown) {
		const struct outline_row *rows = outline_of(view, place->mark)->rows;

		while (rows[place->part - PART_INSIDE].in_fold)
			place->part--;
		if (rows[place->part - PART_INSIDE].kind == ROW_FRAMES) {
			toggle_part(view, rows[place->part - PART_INSIDE].mark);
			return;
		}
	}
	outline_set_open(view, place->mark, !shown);
	place->part = PART_MESSAGE;
}

static void refresh_overlay(struct view *view)
{
	if (overlay_refresh(&view->overlay, view->analysis))
		view_restyle(view);
}

static void toggle_run(struct view *view, uint64_t mark)
{
	overlay_toggle_run(&view->overlay, analysis_run_at(view->analysis, mark));
	refresh_overlay(view);
}

void view_show_runs(struct view *view, bool divided, bool earlier_folded)
{
	overlay_show_runs(&view->overlay, divided, earlier_folded);
	refresh_overlay(view);
}

void view_toggle(struct view *view, struct place *place)
{
	struct fold fold;

	view_refresh(view);
	if (place->mark >= view->index->count || view_is_flat(view))
		return;

	enum mark_kind kind = view_mark(view, place->mark).kind;

	if (place->part == PART_RUN && view_starts_run(view, place->mark)) {
		toggle_run(view, place->mark);
	} else if (folds_around(view, place->mark, &fold) &&
	           view_is_in_folded_run(view, place->mark) && !fold_is_open(view, fold)) {
		toggle_run(view, place->mark);
		view_nearest(view, place);
	} else if (folds_around(view, place->mark, &fold)) {
		if (!fold_is_pointless(view, fold))
			fold_set_open(view, fold, !fold_is_open(view, fold));
		*place = (struct place){ fold.first, PART_FOLD };
	} else if (kind == MARK_ERROR) {
		toggle_error(view, place);
	} else if (kind == MARK_WARNING) {
		visit_tucked(view, place->mark, MARK_DETAIL, true);
	} else if (kind == MARK_BAR) {
		visit_tucked(view, place->mark, MARK_OLD_FRAME, true);
	}
}

void view_toggle_folds(struct view *view)
{
	view->folds_open = !view->folds_open;
	bitmap_free(&view->toggled_folds);
	bitmap_free(&view->toggled_parts);
	bitmap_free(&view->untucked);
	view_restyle(view);
}

void view_toggle_errors(struct view *view)
{
	view->errors = view->errors == OPEN_ALL ? OPEN_NONE : OPEN_ALL;
	bitmap_free(&view->opened_errors);
	bitmap_free(&view->closed_errors);
}

void view_set_raw(struct view *view, bool raw)
{
	view->raw = raw;
	view_restyle(view);
}

/* The row that is the message itself; else the last before it, which may be its closed fold. */
static size_t row_for(const struct outline *outline, uint64_t mark)
{
	size_t row = 0;

	while (row + 1 < outline->count && outline->rows[row + 1].mark <= mark)
		row++;
	return row;
}

static void reveal_in_error(struct view *view, uint64_t mark, struct place *place)
{
	const struct incident *incident = analysis_incident(view->analysis, mark);
	uint64_t head = incident->first_mark;

	*place = (struct place){ head, PART_MESSAGE };
	if (mark == head || mark == incident->headline_mark || !shown_ways(view, head))
		return;
	outline_set_open(view, head, true);

	const struct outline *outline = outline_of(view, head);
	const struct outline_row *row =
		outline->count ? &outline->rows[row_for(outline, mark)] : NULL;

	if (!row || row->mark != mark || row->kind == ROW_FRAMES) {
		/* It is in the fold that starts at this row, or else at the next mark after it. */
		uint64_t start =
			!row || row->mark > mark ? head : row->mark + (row->kind != ROW_FRAMES);

		while (outline_role(view, incident, start) == TRACE_FOREIGN)
			start++;
		toggle_part(view, start);
		outline = outline_of(view, head);
	}
	place->part = PART_INSIDE + row_for(outline, mark);
}

bool view_reveal(struct view *view, uint64_t mark, struct place *place)
{
	struct place found = { mark, PART_MESSAGE };
	struct fold fold;

	view_refresh(view);
	if (mark < view->index->count && !view_is_flat(view)) {
		enum mark_kind kind = view_mark(view, mark).kind;

		if ((kind == MARK_FOLDED || (kind == MARK_BLANK && !shown_ways(view, mark))) &&
		    view_is_in_folded_run(view, mark))
			toggle_run(view, mark);
		kind = view_mark(view, mark).kind;
		if (kind == MARK_ERROR_PART)
			reveal_in_error(view, mark, &found);
		else if (kind == MARK_DETAIL || kind == MARK_OLD_FRAME || kind == MARK_BLANK)
			set_tucked(view, mark, true);
		else if (folds_around(view, mark, &fold) && !fold_is_pointless(view, fold))
			fold_set_open(view, fold, true);
	}
	if (mark == NO_MARK || !view_nearest(view, &found))
		return false;
	*place = found;
	return true;
}
