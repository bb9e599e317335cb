/* Any two times and a filter, on the first three lines, can be applied to the log after them. */
#include "base/memory.h"
#include "base/split.h"
#include "fuzz/fuzz.h"
#include "support/sample.h"

static char *take_line(struct span *input)
{
	struct buffer line = { 0 };

	buffer_add_safe(&line, span_take(input, "\n"));
	return buffer_take(&line);
}

static void fuzz(struct span input)
{
	char *since = take_line(&input), *until = take_line(&input), *filter = take_line(&input);
	struct sample *sample = sample_of_bytes(input);
	struct view *view = view_new(sample->analysis, true);
	struct period period;
	struct problem problem;
	struct place place;

	if (!given_time_parse(since, &period.since))
		period.since = (struct given_time){ 0 };
	if (!given_time_parse(until, &period.until))
		period.until = (struct given_time){ 0 };
	if (view_first(view, &place) && view_time(view, period.since, &place))
		require(place.mark < analysis_extent(sample->analysis).marks);
	view_show_gaps(view, true);
	view_set_period(view, period);
	sample_rows(sample, view);
	view_filter(view, filter, false, &problem);
	sample_rows(sample, view);
	view_free(view);
	sample_free(sample);
	free(since);
	free(until);
	free(filter);
}
