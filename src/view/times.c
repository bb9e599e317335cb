#include "view/times.h"

#include "base/hash.h"
#include "view/folds.h"
#include "view/sweep.h"

enum {
	SLOW_LEAST = 1000, /* milliseconds */
	SLOW_TIMES = 3,    /* the longest of the recent gaps */
	GAP_MEMORY = 64,   /* lines, over which that fades */
};

void times_refresh(struct view *view)
{
	uint64_t signature = 0;

	if (!period_is_set(view->period))
		return;
	for (uint32_t i = 0; i < analysis_source_count(view->analysis); i++) {
		struct stamps ends = period_stamps(view->period, reader_source(view->reader, i));

		signature = hash_mix(hash_mix(signature, ends.first), ends.last);
	}
	if (signature == view->period_signature)
		return;
	view->period_signature = signature;
	sweep_clear(&view->in_period);
	view->in_period.next = view->floor;
	view_restyle(view);
}

void view_set_period(struct view *view, struct period period)
{
	view->period = period;
	view->period_signature = 0;
	sweep_clear(&view->in_period);
	times_refresh(view);
	/* What was asked for by its time is there to be read, whichever run it is in. */
	view_show_runs(view, view->overlay.divides_runs, !period_is_set(period));
	view_restyle(view);
}

const char *view_period_fault(struct view *view)
{
	struct given_time since = view->period.since, until = view->period.until;
	const char *fault =
		period_is_set(view->period) && view->index->count ? "the log has no times" : NULL;

	for (uint32_t i = 0; fault && i < analysis_source_count(view->analysis); i++) {
		const struct source *source = reader_source(view->reader, i);

		if ((!since.length || given_time_applies(since, source)) &&
		    (!until.length || given_time_applies(until, source)))
			fault = NULL;
		else if (source->first_stamp)
			fault = "the log has times but no dates";
	}
	return fault;
}

bool times_in_period(struct view *view, struct passage passage)
{
	struct stamps ends =
		period_stamps(view->period, reader_source(view->reader, passage.source));

	if (passage.stamp == NO_STAMP)
		return ends.first <= reader_source(view->reader, passage.source)->first_stamp;
	return passage.stamp >= ends.first && passage.stamp <= ends.last;
}

bool times_is_slow(struct view *view, struct passage passage)
{
	int64_t usual = view->usual_gap;

	if (passage.gap < 0)
		return false;

	bool slow = usual && passage.gap >= SLOW_LEAST && passage.gap > SLOW_TIMES * usual;

	/* One long stall must not hide a shorter one soon after. */
	view->usual_gap = slow ? GREATER(2 * usual, SLOW_LEAST / SLOW_TIMES)
	                       : GREATER(GREATER(passage.gap, usual - usual / GAP_MEMORY), 1);
	return slow;
}

void view_show_gaps(struct view *view, bool shown)
{
	view->shows_gaps = shown;
	view->usual_gap = 0;
	sweep_clear(&view->slow);
	view_restyle(view);
}

void times_note_gap(struct view *view, struct row *row, uint64_t end)
{
	struct passage first = reader_get(view->reader, row->at.mark);

	row->gap = first.gap;
	row->slow = bitmap_has(&view->slow.passed, row->at.mark) && end == row->at.mark + 1;
	if (end == row->at.mark + 1)
		return;

	struct passage last = reader_get(view->reader, end - 1);
	int64_t before = first.stamp - GREATER(first.gap, 0);

	row->gap = first.stamp != NO_STAMP && last.stamp > before ? last.stamp - before : NO_GAP;
}

/* The first of a source's marks that is stamped then or later; else its last. */
static uint64_t find_stamp(struct view *view, uint32_t source, int64_t stamp)
{
	const struct pieces *pieces = &reader_source(view->reader, source)->pieces;
	uint64_t mark = 0;
	size_t left = 0;

	for (const struct piece *piece = pieces->items; piece < pieces->items + pieces->count;
	     piece++) {
		if (!piece->mark_count)
			continue;
		if (piece->clock.stamp != NO_STAMP && piece->clock.stamp >= stamp)
			break;
		mark = pieces_next_mark(pieces, piece->first_mark);
		left = piece->mark_count - 1;
	}
	for (; left; left--, mark = pieces_next_mark(pieces, mark + 1)) {
		struct passage passage = reader_get(view->reader, mark);

		if (passage.stamp != NO_STAMP && passage.stamp >= stamp)
			break;
	}
	return mark;
}

bool view_time(struct view *view, struct given_time given, struct place *place)
{
	uint32_t count = analysis_source_count(view->analysis);

	view_refresh(view);

	struct passage here = reader_get(view->reader, place->mark);

	for (uint32_t i = 0; i < count; i++) {
		const struct source *source =
			reader_source(view->reader, (here.source + i) % count);

		if (!given_time_applies(given, source))
			continue;

		int64_t near = i ? source->first_stamp : GREATER(here.stamp, source->first_stamp);

		return view_reveal(
			view, find_stamp(view, source->id, given_time_stamp(given, source, near)),
			place);
	}
	return false;
}

bool view_has_times(struct view *view)
{
	for (uint32_t i = 0; i < analysis_source_count(view->analysis); i++)
		if (reader_source(view->reader, i)->first_stamp)
			return true;
	return false;
}
