#include "index/loops.h"

#include "index/bars.h"

enum {
	LOOP_TURNS = 4,
	LOOP_REPEATS = 16, /* lines of known kinds */
	TABLE_REPEATS = 64,
	COMMON_WARNING = 8,
	INTERRUPTION = 8, /* new lines, after which the same kinds are another loop */
};

static bool is_shown(const struct index *index, const struct sighted *line)
{
	struct mark mark = index_get(index, line->mark);

	/* An unfinished frame's mark may since have been drawn over by the finished one. */
	if (line->role == LOOP_FRAME)
		return mark.kind == MARK_BAR && mark.value == line->finished;
	return mark.kind == MARK_TEXT || mark.kind == MARK_BAR || mark.kind == MARK_WARNING;
}

static inline void fold(struct index *index, const struct sighted *line)
{
	if (line->role == LOOP_PLAIN && index_get(index, line->mark).kind == MARK_TEXT) {
		index_set(index, line->mark, MARK_FOLDED, TAG_SIMILAR);
		return;
	}
	if (!is_shown(index, line))
		return;
	bars_set(index, line->mark, MARK_FOLDED, TAG_SIMILAR);
	for (uint64_t at = line->mark + 1; line->role == LOOP_WARNS && at < index->count &&
	                                   index_get(index, at).kind == MARK_DETAIL;
	     at++)
		index_set(index, at, MARK_FOLDED, TAG_SIMILAR | TAG_MORE);
}

static bool is_common(const struct kind *kind, const struct sighted *line)
{
	return kind->count >= (line->role == LOOP_WARNS ? COMMON_WARNING : LOOP_TURNS);
}

/* ---- The lines in sight ---- */

/* The first of them at or after a mark. A loop goes on from where it last dropped some. */
static inline size_t find(const struct loops *loops, uint64_t mark)
{
	size_t low = 0, high = loops->sighted, near = loops->dropped_at;

	if (near < high && loops->in_sight[near].mark >= mark &&
	    (!near || loops->in_sight[near - 1].mark < mark))
		return near;
	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (loops->in_sight[middle].mark < mark)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static void drop(struct loops *loops, size_t from, size_t to)
{
	memmove(loops->in_sight + from, loops->in_sight + to,
	        (loops->sighted - to) * sizeof(loops->in_sight[0]));
	loops->sighted -= to - from;
	loops->dropped_at = from;
}

static void make_room(struct loops *loops, const struct index *index)
{
	size_t kept = 0;

	for (size_t i = 0; i < loops->sighted; i++)
		if (is_shown(index, &loops->in_sight[i]))
			loops->in_sight[kept++] = loops->in_sight[i];
	loops->sighted = kept;
	if (kept > IN_SIGHT_MAX * 3 / 4)
		drop(loops, 0, IN_SIGHT_MAX / 4);
}

static void add_in_sight(struct loops *loops, const struct index *index, struct sighted line)
{
	const struct sighted *last = loops->sighted ? &loops->in_sight[loops->sighted - 1] : NULL;

	/* A bar is redrawn at its mark, which another file's lines may have left behind. */
	if (last && last->mark > line.mark)
		return;
	if (last &&
	    (last->mark == line.mark || (last->role == LOOP_FRAME && !is_shown(index, last))))
		loops->sighted--;
	else if (loops->sighted == IN_SIGHT_MAX)
		make_room(loops, index);
	loops->in_sight[loops->sighted++] = line;
}

/* ---- Folding ---- */

/* The turns from one mark up to another. */
struct turns {
	uint64_t from, end, longest;
};

/* Folds a line of some turns, or returns true if it must wait. */
static bool pass(struct loops *loops, struct index *index, struct sighted *line, struct turns turns)
{
	if (loops->kinds.slots[line->kind].first > line->mark)
		return false; /* its kind has been forgotten */

	uint16_t slot = kinds_resolve(&loops->kinds, line->kind);
	const struct kind *kind = &loops->kinds.slots[slot];
	struct streak *streak = &loops->streaks[slot];

	line->passed = true;
	/* The turn that brings a kind shows all its lines, and a new wording waits to be settled.
	 */
	if (kind->first >= turns.from && line->mark - kind->first + 1 < GREATER(turns.longest, 2))
		return kind->model != slot;
	if (kind->last >= turns.end && is_common(kind, line)) {
		fold(index, line);
		return false;
	}
	streak->first_passed =
		streak->end_passed ? LESSER(streak->first_passed, line->mark) : line->mark;
	streak->end_passed = GREATER(streak->end_passed, line->mark + 1);
	return true;
}

static void pass_turns(struct loops *loops, struct index *index, struct turns turns)
{
	size_t at = find(loops, turns.from), kept = at;

	for (; at < loops->sighted && loops->in_sight[at].mark < turns.end; at++)
		if (loops->in_sight[at].passed || pass(loops, index, &loops->in_sight[at], turns))
			loops->in_sight[kept++] = loops->in_sight[at];
	if (kept < at)
		drop(loops, kept, at);
}

/* Folds the lines that stayed only as the last of a kind, which has now come again. */
static void fold_passed(struct loops *loops, struct index *index, uint16_t slot)
{
	const struct kind *kind = &loops->kinds.slots[slot];
	struct streak *streak = &loops->streaks[slot];
	size_t at = find(loops, streak->first_passed), kept = at;
	bool waits = false;

	for (; at < loops->sighted && loops->in_sight[at].mark < streak->end_passed; at++) {
		const struct sighted *line = &loops->in_sight[at];
		bool is_its = line->passed && loops->kinds.slots[line->kind].first <= line->mark &&
		              kinds_resolve(&loops->kinds, line->kind) == slot;

		if (is_its && is_common(kind, line)) {
			fold(index, line);
		} else {
			waits |= is_its;
			loops->in_sight[kept++] = *line;
		}
	}
	drop(loops, kept, at);
	streak->end_passed = waits ? streak->end_passed : 0;
}

/* ---- Streaks ---- */

static unsigned pace_of(uint64_t gap)
{
	return LESSER(63U - (unsigned)__builtin_clzll(gap | 1), PACES - 1U);
}

static void start_streak(const struct loops *loops, struct streak *streak)
{
	streak->first_line = loops->lines;
	streak->first_repeats = loops->repeats;
	streak->folded_to = streak->longest = streak->turns = 0;
	streak->is_loop = false;
}

/* A few lines of a kind in each turn of a slower loop, as a table's rows are, make no loop. */
static bool is_broken(const struct loops *loops, const struct streak *streak, uint64_t gap)
{
	uint64_t news = gap - (loops->repeats - streak->repeats);
	uint64_t usual = streak->gap ? LESSER(streak->gap, gap) : gap;

	if (news >= INTERRUPTION && news > usual)
		return true;
	/* A loop within a run ends with it. One that has a turn in each, as a sweep has, goes on.
	 */
	if (streak->marks[0] < loops->runs[0] && streak->marks[1] > loops->runs[1])
		return true;
	return !streak->is_loop && loops->slow[pace_of(4 * usual)] > streak->line;
}

static void take_turn(struct loops *loops, struct index *index, struct streak *streak,
                      uint64_t mark, bool in_table)
{
	uint64_t gap = loops->lines - streak->line;

	if (is_broken(loops, streak, gap))
		start_streak(loops, streak);
	for (unsigned pace = pace_of(gap); pace >= 2; pace--)
		loops->slow[pace] = loops->lines;
	if (!streak->folded_to && loops->lines - streak->first_line >= LOOP_ENDS)
		streak->folded_to = mark;
	streak->turns += streak->turns < LOOP_TURNS;
	streak->is_loop |=
		streak->turns == LOOP_TURNS &&
		loops->repeats - streak->first_repeats >= (in_table ? TABLE_REPEATS : LOOP_REPEATS);
	streak->longest = GREATER(streak->longest, mark - streak->marks[0]);

	size_t turns_kept = gap >= LOOP_ENDS ? 1 : gap + streak->gap >= LOOP_ENDS ? 2 : 3;
	uint64_t end = streak->marks[turns_kept - 1] + 1;

	streak->gap = LESSER(gap, UINT32_MAX);
	if (streak->is_loop && end > streak->folded_to) {
		pass_turns(loops, index, (struct turns){ streak->folded_to, end, streak->longest });
		streak->folded_to = end;
	}
}

/* The wordings of a kind were its turns, and those that loops have passed can now fold. */
static void count_wordings(struct loops *loops, uint16_t slot, uint64_t mark)
{
	const struct kind *kind = &loops->kinds.slots[slot];
	struct streak *streak = &loops->streaks[slot];
	size_t at = find(loops, kind->first), seen = 1;

	loops->repeats += kind->wordings;
	for (; at < loops->sighted; at++) {
		const struct sighted *line = &loops->in_sight[at];

		if (line->kind == slot || kinds_resolve(&loops->kinds, line->kind) != slot)
			continue;
		if (!streak->folded_to && line->mark >= kind->first + LOOP_ENDS)
			streak->folded_to = line->mark;
		streak->marks[2] = streak->marks[1];
		streak->marks[1] = streak->marks[0];
		streak->marks[0] = line->mark;
		seen++;
	}
	streak->gap = GREATER((loops->lines - streak->first_line) / seen, 1);
	streak->line = loops->lines - streak->gap;
	streak->repeats = loops->repeats - streak->gap;
	streak->turns = LOOP_TURNS;
	streak->first_passed = kind->first;
	streak->end_passed = mark;
}

void loops_add(struct loops *loops, struct index *index, uint64_t mark, uint32_t shape,
               struct span text, enum loop_role role)
{
	uint16_t slot;
	enum novelty novelty = kinds_take(&loops->kinds, shape, text, mark, &slot);
	struct streak *streak = &loops->streaks[slot];
	bool is_new = novelty == NOVELTY_KIND || novelty == NOVELTY_WORDING;

	loops->lines += role != LOOP_FRAME;
	loops->repeats += role != LOOP_FRAME && !is_new;
	if (is_new) {
		*streak = (struct streak){ .turns = 1,
			                   .first_line = loops->lines,
			                   .first_repeats = loops->repeats };
	} else if (role != LOOP_FRAME) {
		if (novelty == NOVELTY_SETTLED)
			count_wordings(loops, slot, mark);
		take_turn(loops, index, streak, mark, role == LOOP_IN_BLOCK);
	}
	if (streak->end_passed)
		fold_passed(loops, index, slot);
	streak->line = loops->lines;
	streak->repeats = loops->repeats;
	streak->marks[2] = streak->marks[1];
	streak->marks[1] = streak->marks[0];
	streak->marks[0] = mark;
	if (novelty != NOVELTY_KIND || role == LOOP_FRAME)
		add_in_sight(
			loops, index,
			(struct sighted){ mark, slot, role, index_get(index, mark).value, false });
}

void loops_begin_run(struct loops *loops, uint64_t mark)
{
	loops->runs[1] = loops->runs[0];
	loops->runs[0] = mark;
}
