#include "metrics/wrapped.h"

#include <stdio.h>

#include "base/bytes.h"
#include "base/utf8.h"

enum {
	JOINED_MAX = 2 * PAIR_NAME_MAX
};

static void take_value(const char *name, struct course *course, struct scanner *scanner,
                       const struct arrival *arrival)
{
	char joined[JOINED_MAX + BYTES_PADDING] = { 0 };
	struct pair found[PAIRS_MAX], pair;

	snprintf(joined, JOINED_MAX, "%s %.*s", name, SPAN_ARGS(message_body(arrival->message)));

	struct sighting seen = {
		span_of(joined), arrival->mark, arrival->stream->rank, true, &course->timeline.now,
		false,           true
	};

	if (!pairs_find(&scanner->finder, &scanner->roles, seen.text, 0, found) || found->name ||
	    !metric_is_result(found->role))
		return;
	pairs_read(seen.text, found, 1, &pair);
	timeline_advance(&course->timeline, &course->pace, false);
	course_add_values(course, &seen, &pair, 1);
}

void wrapped_take(struct wrapped *wrapped, struct course *course, struct scanner *scanner,
                  const struct arrival *arrival)
{
	struct span body = message_body(arrival->message);

	if (wrapped->name[0] && arrival->mark == wrapped->mark + 1)
		take_value(wrapped->name, course, scanner, arrival);
	wrapped->name[0] = '\0';
	if (!span_ends_with(body, ":"))
		return;

	size_t start = body.len;

	while (start && !is_blank(body.ptr[start - 1]))
		start--;
	SET_TEXT(wrapped->name, span_from(body, start));
	wrapped->mark = arrival->mark;
}
