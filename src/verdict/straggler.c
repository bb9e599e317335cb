#include "verdict/straggler.h"

#include <ctype.h>

#include "base/memory.h"

/* How long before all the others a rank must have gone quiet for that alone to name it. */
enum {
	LAG_MIN = 2000
};

static bool is_before(const struct rank *a, const struct rank *b)
{
	return a->round != b->round ? a->round < b->round : a->step < b->step;
}

/* The least advanced rank whose step is known, and which is ahead of `floor` if that is given. */
static const struct rank *hindmost(const struct ranks *ranks, const struct rank *floor)
{
	const struct rank *last = NULL;

	for (size_t i = 0; i < ranks->count; i++) {
		const struct rank *rank = &ranks->items[i];

		if (rank->step >= 0 && (!floor || is_before(floor, rank)) &&
		    (!last || is_before(rank, last)))
			last = rank;
	}
	return last;
}

/* Adds those that are before `next` and did not complain, unless most are: they only log less. */
static void add_laggards(const struct ranks *ranks, const struct rank *next, struct bitmap *found)
{
	size_t behind = 0, ahead = 0;

	for (size_t i = 0; i < ranks->count; i++) {
		const struct rank *rank = &ranks->items[i];

		if (rank->step < 0)
			continue;
		if (!is_before(rank, next)) {
			ahead++;
			continue;
		}
		behind++;
		bitmap_put(found, rank->number, rank->state != RANK_VICTIM);
	}
	if (behind > ahead)
		bitmap_free(found);
}

/* Ranks that are more than a round apart are counting different loops. */
static char *fell_behind(const struct ranks *ranks, struct bitmap *found)
{
	const struct rank *last = hindmost(ranks, NULL),
			  *next = last ? hindmost(ranks, last) : NULL;

	if (next && next->round - last->round <= 1)
		add_laggards(ranks, next, found);

	uint64_t count = bitmap_count(found, ranks->count);

	if (!next || !count)
		return NULL;

	struct label names = ranks_name(found);

	names.text[0] = (char)toupper(names.text[0]);
	return xprintf("%s fell behind: %s stopped at step %lld, and the others %sreached %lld",
	               names.text, count > 1 ? "they" : "it", (long long)last->step,
	               next->round > last->round ? "began again and " : "", (long long)next->step);
}

/* The one rank that did not complain when all the others did. */
static const struct rank *uncomplaining(const struct ranks *ranks)
{
	const struct rank *found = NULL;

	for (size_t i = 0; i < ranks->count; i++) {
		const struct rank *rank = &ranks->items[i];

		if (rank->state == RANK_VICTIM)
			continue;
		if (found)
			return NULL;
		found = rank;
	}
	return found;
}

/* The one rank that reported its steps, and then went quiet well before every other. */
static const struct rank *quiet_first(const struct ranks *ranks)
{
	const struct rank *quietest = NULL;
	int64_t others = -1;

	for (size_t i = 0; i < ranks->count; i++) {
		const struct rank *rank = &ranks->items[i];

		if (quietest)
			others = GREATER(others, LESSER(rank->lag, quietest->lag));
		if (!quietest || rank->lag > quietest->lag)
			quietest = rank;
	}
	return others >= 0 && quietest->step >= 0 && quietest->lag >= 2 * others + LAG_MIN
	               ? quietest
	               : NULL;
}

static char *went_silent(const struct ranks *ranks, struct bitmap *found)
{
	const struct rank *rank = uncomplaining(ranks);

	if (rank) {
		bitmap_put(found, rank->number, true);
		return xprintf("Rank %d went silent: every other rank complained, and it did not",
		               rank->number);
	}
	rank = quiet_first(ranks);
	if (!rank || rank->state == RANK_VICTIM)
		return NULL;
	bitmap_put(found, rank->number, true);
	return xprintf("Rank %d went silent first, %s before the last output", rank->number,
	               format_duration(rank->lag).text);
}

struct stragglers stragglers_find(struct ranks *ranks)
{
	struct stragglers stragglers = { .first = NO_RANK };
	struct bitmap found = { 0 };
	char *text = fell_behind(ranks, &found);

	if (text || (text = went_silent(ranks, &found))) {
		stragglers.first = (int)bitmap_next(&found, 0);
		stragglers.names = ranks_name(&found);
		stragglers.text = text;
	}
	for (size_t i = 0; i < ranks->count; i++)
		if (bitmap_has(&found, i))
			ranks->items[i].state = RANK_SUSPECT;
	bitmap_free(&found);
	return stragglers;
}
