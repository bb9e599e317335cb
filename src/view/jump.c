/* Finding errors, alerts, warnings, epochs and matches. */
#include "view/folds.h"
#include "view/outline.h"

/* The nearest mark found so far on one side of a start. */
struct closest {
	uint64_t start, best;
	int direction;
};

static void consider(struct closest *closest, uint64_t mark)
{
	if (mark == NO_MARK)
		return;
	if (closest->direction > 0
	            ? mark >= closest->start && mark < closest->best
	            : mark <= closest->start && (closest->best == NO_MARK || mark > closest->best))
		closest->best = mark;
}

static void consider_set(struct closest *closest, const struct bitmap *set)
{
	consider(closest,
	         (closest->direction > 0 ? bitmap_next : bitmap_previous)(set, closest->start));
}

/* The nearest landmark at `start` or beyond. */
static uint64_t nearest(struct view *view, unsigned kinds, uint64_t start, int direction)
{
	const struct verdict *verdict = analysis_verdict(view->analysis);
	struct closest closest = { start, NO_MARK, direction };

	for (const struct run *run = verdict->runs; run < verdict->runs + verdict->run_count;
	     run++) {
		for (size_t i = 0; kinds & LANDMARK_ERROR && i < run->error_count; i++)
			consider(&closest, run->errors[i].at.mark);
		for (size_t i = 0; kinds & LANDMARK_ALERT && i < run->alert_count; i++)
			consider(&closest, run->alerts[i].at.mark);
	}
	if (kinds & LANDMARK_WARNING)
		consider(&closest, direction > 0 ? folds_find(view, start, NO_MARK, SHOW_WARNING)
		                                 : folds_find_back(view, start + 1, SHOW_WARNING));
	if (kinds & LANDMARK_EPOCH)
		consider_set(&closest, analysis_epoch_marks(view->analysis));
	if (kinds & LANDMARK_MATCH)
		consider_set(&closest, &view->search.passed);
	return closest.best;
}

uint64_t view_mark_at(struct view *view, struct place place)
{
	if (place.part < PART_INSIDE ||
	    place.part - PART_INSIDE >= outline_rows_shown(view, place.mark))
		return place.mark;
	return outline_of(view, place.mark)->rows[place.part - PART_INSIDE].mark;
}

bool view_jump(struct view *view, struct place *place, unsigned kinds, int direction)
{
	view_refresh(view);

	uint64_t mark = view_mark_at(view, *place);
	struct place found;

	/* A run's divider or a fold's own row comes before its first mark. */
	if (direction > 0 && place->part <= PART_FOLD)
		mark--;
	while (direction > 0 || mark) {
		mark = nearest(view, kinds, mark + direction, direction);
		if (mark == NO_MARK)
			break;
		if (shown_is_filtered_out(view, mark) || !view_reveal(view, mark, &found))
			continue;
		/* A match in an error's headline is shown above rows that come before it in the
		 * log. */
		if (place_compare(found, *place) * direction > 0) {
			*place = found;
			return true;
		}
	}
	return false;
}

/* A jump from the far end, and one back in case that end is itself a landmark. */
bool view_outermost(struct view *view, struct place *place, unsigned kinds, int direction)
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

uint64_t view_next_landmark(struct view *view, unsigned kinds, uint64_t from)
{
	view_refresh(view);
	return nearest(view, kinds, from, 1);
}

bool view_cause(struct view *view, struct place *place)
{
	const struct error *cause = analysis_verdict(view->analysis)->cause;

	return cause && view_reveal(view, cause->at.mark, place);
}

bool view_run(struct view *view, const struct run *run, struct place *place)
{
	struct place first = { run->first_mark, PART_RUN };

	if (run->first_mark == NO_MARK || !view_nearest(view, &first))
		return false;
	*place = first;
	return true;
}

bool view_line(struct view *view, uint32_t source, uint64_t line, struct place *place)
{
	return view_reveal(view, analysis_find_line(view->analysis, source, GREATER(line, 1)),
	                   place);
}
