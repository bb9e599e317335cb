#include "verdict/standstill.h"

#include "base/memory.h"
#include "verdict/ranks.h"

enum {
	GROUPS_NAMED = 6
};

static bool is_waiting(const struct suspect *group)
{
	return group->incident->trace.in_collective ||
	       incident_meaning(group->incident) == MEANS_VICTIM;
}

static uint64_t size_of(const struct suspect *group)
{
	return bitmap_count(&group->ranks, INCIDENT_RANKS_MAX);
}

/* Those who wait are not the odd ones, however few. Returns 0 if neither is odder. */
static int compare_oddness(const struct suspect *a, const struct suspect *b)
{
	if (is_waiting(a) != is_waiting(b))
		return is_waiting(a) ? 1 : -1;
	return (size_of(a) > size_of(b)) - (size_of(a) < size_of(b));
}

/* A rank that is interrupted again, as it cleans up, stood where it did the first time. */
static bool shows_new_ranks(const struct suspect *suspect, const struct bitmap *placed)
{
	const struct trace *trace = &suspect->incident->trace;
	uint64_t first = bitmap_next(&suspect->ranks, 0);

	return (suspect_is_fatal(suspect, MEANS_STOP) || suspect_is_fatal(suspect, MEANS_VICTIM)) &&
	       trace->digest.frame.path && !trace->of_worker && first != BITMAP_NONE &&
	       !bitmap_has(placed, first);
}

static void describe(struct buffer *text, const struct suspect *group)
{
	struct label ranks = ranks_name(&group->ranks);
	char *place = frame_describe(&group->incident->trace.digest.frame, false);
	const char *verb = is_waiting(group) ? "waited" : size_of(group) > 1 ? "were" : "was";

	buffer_printf(text, "%s%s %s at %s", text->len ? "; " : "When it was interrupted, ",
	              ranks.text, verb, place);
	free(place);
}

struct standstill standstill_find(const struct suspects *suspects)
{
	const struct suspect **groups = xcalloc(suspects->count + 1, sizeof(*groups));
	struct standstill standstill = { 0 };
	struct bitmap placed = { 0 };
	struct buffer text = { 0 };
	size_t count = 0;

	for (size_t i = 0; i < suspects->count; i++) {
		const struct suspect *group = &suspects->items[i];
		size_t at = count;

		if (!shows_new_ranks(group, &placed))
			continue;
		bitmap_add_all(&placed, &group->ranks);
		for (count++; at && compare_oddness(group, groups[at - 1]) < 0; at--)
			groups[at] = groups[at - 1];
		groups[at] = group;
	}
	for (size_t i = 0; count > 1 && i < LESSER(count, GROUPS_NAMED); i++)
		describe(&text, groups[i]);
	if (count > GROUPS_NAMED)
		buffer_printf(&text, "; and %zu more places", count - GROUPS_NAMED);
	if (count > 1) {
		standstill.text = buffer_take(&text);
		standstill.odd = compare_oddness(groups[0], groups[1]) && !is_waiting(groups[0])
		                         ? groups[0]
		                         : NULL;
	}
	bitmap_free(&placed);
	free(groups);
	return standstill;
}
