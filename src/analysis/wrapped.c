#include "analysis/wrapped.h"

#include <stdio.h>

#include "analysis/measures.h"
#include "base/bytes.h"
#include "base/utf8.h"

enum {
	JOINED_MAX = 2 * PAIR_NAME_MAX
};

static void take_value(struct analysis *analysis, const struct arrival *arrival)
{
	const char *name = arrival->stream->wrapped_name;
	char joined[JOINED_MAX + BYTES_PADDING] = { 0 };
	struct pair found[PAIRS_MAX], pair;

	snprintf(joined, JOINED_MAX, "%s %.*s", name, SPAN_ARGS(message_body(arrival->message)));

	struct sighting seen = { span_of(joined),         arrival->mark,
		                 arrival->stream->rank,   true,
		                 &analysis->timeline.now, false };

	if (!pairs_find(&analysis->scanner.finder, &analysis->scanner.roles, seen.text, 0, found) ||
	    found->name || !metric_is_result(found->role))
		return;
	pairs_read(seen.text, found, 1, &pair);
	timeline_advance(&analysis->timeline, &analysis->pace, false);
	measures_take_values(analysis, &seen, &pair, 1);
}

void wrapped_take(struct analysis *analysis, const struct arrival *arrival)
{
	struct stream *stream = arrival->stream;
	struct span body = message_body(arrival->message);

	if (stream->wrapped_name[0] && arrival->mark == stream->wrapped_mark + 1)
		take_value(analysis, arrival);
	stream->wrapped_name[0] = '\0';
	if (!span_ends_with(body, ":"))
		return;

	size_t start = body.len;

	while (start && !is_blank(body.ptr[start - 1]))
		start--;
	SET_TEXT(stream->wrapped_name, span_from(body, start));
	stream->wrapped_mark = arrival->mark;
}
