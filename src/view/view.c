/* A view's life, and walking from row to row. */
#include "base/memory.h"
#include "view/folds.h"
#include "view/outline.h"
#include "view/sweep.h"
#include "view/times.h"

struct view *view_new(struct analysis *analysis, bool ascii)
{
	struct view *view = xcalloc(1, sizeof(*view));

	*view = (struct view){ .analysis = analysis,
		               .index = analysis_marks(analysis),
		               .reader = analysis_new_reader(analysis),
		               .ascii = ascii,
		               .rank = NO_RANK,
		               .overlay = { .divides_runs = true, .folds_earlier = true },
		               .generation = 1,
		               .changes = 1,
		               .folds = folds_new(),
		               .outline = xcalloc(1, sizeof(struct outline)) };
	matcher_init(&view->matcher);
	return view;
}

void view_free(struct view *view)
{
	if (!view)
		return;

	struct bitmap *bitmaps[] = { &view->toggled_folds, &view->toggled_parts,
		                     &view->opened_errors, &view->closed_errors,
		                     &view->untucked,      &view->dropped_parts };

	for (size_t i = 0; i < COUNT_OF(bitmaps); i++)
		bitmap_free(bitmaps[i]);
	sweep_clear(&view->search);
	sweep_clear(&view->filter);
	sweep_clear(&view->shape);
	sweep_clear(&view->in_period);
	sweep_clear(&view->slow);
	free(view->filter_text);
	overlay_free(&view->overlay);
	reader_free(view->reader);
	folds_free(view->folds);
	outline_free(view->outline);
	matcher_free(&view->matcher);
	buffer_free(&view->text);
	buffer_free(&view->note);
	frame_free(&view->frame);
	free(view);
}

void view_refresh(struct view *view)
{
	uint64_t revision = analysis_revision(view->analysis);

	if (view->revision == revision)
		return;
	if (overlay_refresh(&view->overlay, view->analysis))
		view_restyle(view);
	times_refresh(view);
	view->revision = revision;
	view->changes++;
}

int place_compare(struct place a, struct place b)
{
	if (a.mark != b.mark)
		return a.mark < b.mark ? -1 : 1;
	return (a.part > b.part) - (a.part < b.part);
}

static bool shows_unfinished(const struct view *view)
{
	return analysis_shows_unfinished(view->analysis) && view->rank == NO_RANK &&
	       !view->filter.pattern && !view_is_out_of_period(view, view->index->count - 1);
}

static bool arrive(struct place *place, uint64_t mark, size_t part)
{
	*place = (struct place){ mark, part };
	return true;
}

/* The first row at or after a mark that is in no closed fold, or the first past its divider. */
static bool first_from(struct view *view, uint64_t from, bool past_divider, struct place *place)
{
	uint64_t mark =
		past_divider && shown_ways(view, from)
			? from
			: folds_find(view, from + past_divider, NO_MARK, SHOW_ANY | SHOW_RUN);
	struct fold fold;

	if (mark == NO_MARK)
		return from <= view->index->count && shows_unfinished(view) &&
		       arrive(place, view->index->count, PART_MESSAGE);
	if (view_starts_run(view, mark) && !(past_divider && mark == from))
		return arrive(place, mark, PART_RUN);
	return arrive(place, mark,
	              folds_around(view, mark, &fold) && fold.first == mark ? PART_FOLD
	                                                                    : PART_MESSAGE);
}

static bool last_before(struct view *view, uint64_t before, struct place *place)
{
	uint64_t mark = folds_find_back(view, before, SHOW_ANY | SHOW_RUN);
	struct fold fold;

	if (mark == NO_MARK)
		return false;
	if (!shown_ways(view, mark))
		return arrive(place, mark, PART_RUN);
	if (folds_around(view, mark, &fold) && !fold_is_open(view, fold))
		return arrive(place, fold.first, PART_FOLD);
	return arrive(place, mark, PART_MESSAGE + outline_rows_shown(view, mark));
}

bool view_first(struct view *view, struct place *place)
{
	view_refresh(view);
	return first_from(view, 0, false, place);
}

bool view_last(struct view *view, struct place *place)
{
	view_refresh(view);
	if (shows_unfinished(view))
		return arrive(place, view->index->count, PART_MESSAGE);
	return last_before(view, NO_MARK, place);
}

bool view_next(struct view *view, struct place *place)
{
	struct fold fold;

	view_refresh(view);
	if (place->mark >= view->index->count)
		return false;
	if (place->part == PART_RUN)
		return first_from(view, place->mark, true, place);
	if (folds_around(view, place->mark, &fold)) {
		if (!fold_is_open(view, fold))
			return first_from(view, fold.end, false, place);
		if (place->part == PART_FOLD)
			return arrive(place, place->mark, PART_MESSAGE);
	}
	if (place->part < PART_MESSAGE + outline_rows_shown(view, place->mark))
		return arrive(place, place->mark, place->part + 1);
	return first_from(view, place->mark + 1, false, place);
}

bool view_previous(struct view *view, struct place *place)
{
	struct fold fold;

	view_refresh(view);
	if (place->part > PART_MESSAGE ||
	    (place->part == PART_MESSAGE && folds_around(view, place->mark, &fold) &&
	     fold.first == place->mark))
		return arrive(place, place->mark, place->part - 1);
	if (place->part > PART_RUN && view_starts_run(view, place->mark))
		return arrive(place, place->mark, PART_RUN);
	return last_before(view, place->mark, place);
}

bool view_nearest(struct view *view, struct place *place)
{
	uint64_t mark = place->mark;
	struct fold fold;

	view_refresh(view);
	if (mark >= view->index->count)
		return view_last(view, place);
	if (place->part == PART_RUN && view_starts_run(view, mark))
		return true;
	if (!shown_ways(view, mark) && view_mark(view, mark).kind == MARK_ERROR_PART)
		mark = analysis_incident(view->analysis, mark)->first_mark;
	if (folds_around(view, mark, &fold) &&
	    (!fold_is_open(view, fold) || (mark == fold.first && place->part <= PART_FOLD)))
		return arrive(place, fold.first, PART_FOLD);
	if (!shown_ways(view, mark))
		return first_from(view, mark, false, place) || last_before(view, mark, place);

	size_t last_part = PART_MESSAGE + outline_rows_shown(view, mark);

	return arrive(place, mark, LESSER(GREATER(place->part, PART_MESSAGE), last_part));
}

void view_drop_before(struct view *view, uint64_t mark)
{
	view_refresh(view);
	for (uint64_t at = view->floor; at < mark; at++) {
		if (view_mark(view, at).kind != MARK_ERROR)
			continue;

		const struct incident *incident = analysis_incident(view->analysis, at);

		for (uint64_t part = mark; part <= incident->last_mark; part++)
			if (incident_has(incident, view_mark(view, part)))
				bitmap_put(&view->dropped_parts, part, true);
	}
	view->floor = GREATER(view->floor, mark);
	view_restyle(view);
}
