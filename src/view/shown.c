#include "view/shown.h"

static bool is_filtered_out(const struct view *view, uint64_t at, struct mark mark)
{
	if (view_is_out_of_period(view, at))
		return true;
	if (view->rank != NO_RANK && analysis_rank_of(view->analysis, mark) != view->rank)
		return true;
	if (!view->filter.pattern || (mark.kind == MARK_ERROR && !view_is_flat(view)))
		return false;
	return at >= view->filter.next ||
	       bitmap_has(&view->filter.passed, at) == view->filter_excludes;
}

bool shown_is_filtered_out(const struct view *view, uint64_t mark)
{
	return is_filtered_out(view, mark, view_mark(view, mark));
}

/* What one rank repeats of another is not a repeat when that rank is shown alone. */
static bool is_echo(struct mark mark)
{
	unsigned tag = mark.value & ~TAG_MORE;

	return tag == TAG_REPEATED || tag == TAG_SAME_WARNING || tag == TAG_SAME_ERROR;
}

static bool has_lost_its_error(const struct view *view, uint64_t at)
{
	return view->floor && !bitmap_has(&view->dropped_parts, at) &&
	       analysis_incident(view->analysis, at)->first_mark < view->floor;
}

/* Whether a line that its loop has folded is wanted for its time. */
static bool is_timely(const struct view *view, uint64_t at)
{
	if (bitmap_has(&view->slow.passed, at))
		return true;
	return (at >= PERIOD_ENDS && view_is_out_of_period(view, at - PERIOD_ENDS)) ||
	       (at + PERIOD_ENDS < view->in_period.next &&
	        view_is_out_of_period(view, at + PERIOD_ENDS));
}

unsigned shown_ways(const struct view *view, uint64_t at)
{
	struct mark mark = view_mark(view, at);
	unsigned row = mark.kind == MARK_WARNING ? SHOW_ROW | SHOW_WARNING : SHOW_ROW;

	if (at < view->floor || mark.kind == MARK_GONE || is_filtered_out(view, at, mark))
		return 0;
	if (view_is_flat(view))
		return row;
	if ((mark.kind == MARK_FOLDED || mark.kind == MARK_BLANK) && !view->folds_open &&
	    overlay_is_terse(&view->overlay, view->analysis, at))
		return 0;
	switch (mark.kind) {
	case MARK_FOLDED:
		if ((mark.value == TAG_SIMILAR || mark.value == TAG_REPEATED) &&
		    is_timely(view, at))
			return row;
		return view->rank != NO_RANK && is_echo(mark) ? row : SHOW_FOLDED;
	case MARK_BLANK:
		return mark.value != BLANK_SQUEEZED || view->folds_open ||
		                       bitmap_has(&view->untucked, at)
		               ? SHOW_BLANK
		               : 0;
	case MARK_ERROR:
	case MARK_ALERT:
		return row;
	case MARK_ERROR_PART:
		return has_lost_its_error(view, at) ? row : 0;
	case MARK_DETAIL:
	case MARK_OLD_FRAME:
		return view->folds_open || bitmap_has(&view->untucked, at) ? row : 0;
	default:
		return bitmap_has(&view->shape.passed, at) ? SHOW_FOLDED : row;
	}
}

unsigned shown_border(const struct view *view, uint64_t mark)
{
	bool apart = bitmap_has(&view->index->apart, mark) && !view_is_in_folded_run(view, mark);

	return (view_starts_run(view, mark) ? SHOW_RUN : 0) | (apart ? SHOW_APART : 0);
}

/* It must allow for all that shown_ways() makes of where a mark is. */
bool shown_is_even(const struct view *view, uint64_t from, uint64_t to)
{
	const struct bitmap *sets[] = { &view->untucked, &view->shape.passed, &view->slow.passed,
		                        &view->filter.passed };

	if (view->floor > from || period_is_set(view->period) ||
	    (view->filter.next > from && view->filter.next < to))
		return false;
	for (size_t i = 0; i < COUNT_OF(sets); i++)
		if (bitmap_next_before(sets[i], from, to) != BITMAP_NONE)
			return false;
	return overlay_is_even(&view->overlay, from, to);
}
