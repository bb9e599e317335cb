#include "view/outline.h"

#include "base/memory.h"

enum trace_role outline_role(const struct view *view, const struct incident *incident,
                             uint64_t mark)
{
	struct mark found = index_get(view->index, mark);

	if (mark == incident->first_mark)
		return incident->first_role;
	return incident_has(incident, found) ? found.value : TRACE_FOREIGN;
}

bool outline_fold_is_open(const struct view *view, const struct outline_row *row)
{
	return bitmap_has(&view->toggled_parts, row->mark) != view->folds_open;
}

static void add(struct outline *outline, struct outline_row row)
{
	RESERVE(outline->rows, outline->capacity, outline->count + 1);
	outline->rows[outline->count++] = row;
}

/* Lines that only hold a traceback together get no fold, and show when they are asked for. */
static void add_fold(const struct view *view, struct outline *outline, struct outline_row fold,
                     bool worth_a_row)
{
	if (fold.mark == NO_MARK)
		return;
	if (worth_a_row)
		add(outline, fold);
	if (!outline_fold_is_open(view, &fold))
		return;
	for (uint64_t mark = fold.mark; mark < fold.end; mark++)
		if (outline_role(view, outline->incident, mark) != TRACE_FOREIGN)
			add(outline,
			    (struct outline_row){ ROW_NOISE, mark, fold.mark, worth_a_row });
}

static enum row_kind kind_for(struct view *view, const struct incident *incident, uint64_t mark,
                              enum trace_role role)
{
	if (role == TRACE_USER_FRAME)
		return ROW_FRAME;
	if (role == TRACE_USER_CODE)
		return ROW_CODE;
	if (role != TRACE_MESSAGE && role != TRACE_HEADLINE)
		return ROW_NOISE;
	if (mark != incident->headline_mark || incident->trace.digest.reworded)
		return ROW_MESSAGE;
	/* The error's own row has said this already, unless it was too long for a headline. */
	return message_body(reader_get(view->reader, mark).message).len > DIGEST_LINE_BYTES
	               ? ROW_MESSAGE
	               : ROW_NOISE;
}

static void build(struct view *view, struct outline *outline)
{
	const struct incident *incident = outline->incident;
	struct outline_row fold = { ROW_FRAMES, NO_MARK, 0, false };
	bool worth_a_row = false;

	outline->count = 0;
	for (uint64_t mark = incident->first_mark; mark <= incident->last_mark; mark++) {
		enum trace_role role = outline_role(view, incident, mark);
		enum row_kind kind = kind_for(view, incident, mark, role);

		if (role == TRACE_FOREIGN)
			continue;
		if (kind == ROW_NOISE) {
			fold.mark = LESSER(fold.mark, mark);
			fold.end = mark + 1;
			worth_a_row |= role == TRACE_DETAIL || role >= TRACE_LIBRARY_FRAME;
			continue;
		}
		add_fold(view, outline, fold, worth_a_row);
		add(outline, (struct outline_row){ kind, mark, mark + 1, false });
		fold.mark = NO_MARK;
		worth_a_row = false;
	}
	add_fold(view, outline, fold, worth_a_row);
}

const struct outline *outline_of(struct view *view, uint64_t mark)
{
	const struct incident *incident = analysis_incident(view->analysis, mark);
	struct outline *outline = view->outline;

	if (outline->incident != incident || outline->changes != view->changes) {
		outline->incident = incident;
		outline->changes = view->changes;
		build(view, outline);
	}
	return outline;
}

static bool is_open(struct view *view, uint64_t mark)
{
	if (bitmap_has(&view->opened_errors, mark) || bitmap_has(&view->closed_errors, mark))
		return bitmap_has(&view->opened_errors, mark);
	if (view->errors != OPEN_CAUSE)
		return view->errors == OPEN_ALL;

	const struct run *run = analysis_run_at(view->analysis, mark);
	const struct error *error = run_error_at(run, mark);

	return view->folds_open ||
	       (error && error->blamed && !overlay_folds(&view->overlay, view->analysis, run));
}

size_t outline_rows_shown(struct view *view, uint64_t mark)
{
	if (mark >= view->index->count || view_mark(view, mark).kind != MARK_ERROR ||
	    view_is_flat(view) || !is_open(view, mark))
		return 0;
	return outline_of(view, mark)->count;
}

void outline_set_open(struct view *view, uint64_t mark, bool open)
{
	bitmap_put(&view->opened_errors, mark, open);
	bitmap_put(&view->closed_errors, mark, !open);
}

void outline_free(struct outline *outline)
{
	free(outline->rows);
	free(outline);
}
