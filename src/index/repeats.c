#include "index/repeats.h"

/* Ranks that say the same thing "at once" do so within this many messages. */
enum {
	AT_ONCE = 512
};

static void fold(struct index *index, uint64_t mark, unsigned tag)
{
	enum mark_kind kind = index_get(index, mark).kind;

	if (kind == MARK_TEXT || kind == MARK_BAR || kind == MARK_WARNING)
		index_set(index, mark, MARK_FOLDED, tag);
}

static bool closes_cycle(struct repeats *repeats, struct index *index, uint64_t exact)
{
	bool closes = false;

	for (uint32_t back = 0; back < CYCLE_MAX; back++) {
		uint32_t *streak = &repeats->streaks[back];

		*streak = repeats->recent[back].exact == exact ? LESSER(*streak + 1, back + 2) : 0;
		/* Only the last line of a cycle shows that those before it were repeats. */
		for (uint32_t i = 0; *streak == back + 1 && !closes && i < back; i++)
			fold(index, repeats->recent[i].mark, TAG_REPEATED);
		closes |= *streak > back;
	}
	return closes;
}

static bool is_in_cycle(struct repeats *repeats, struct index *index, uint64_t mark, uint64_t exact)
{
	struct past_line *recent = repeats->recent;
	bool closes = false;

	_Static_assert(CYCLE_MAX == 4, "written out, as every line comes this way");
	if (recent[0].exact == exact || recent[1].exact == exact || recent[2].exact == exact ||
	    recent[3].exact == exact)
		closes = closes_cycle(repeats, index, exact);
	else
		memset(repeats->streaks, 0, sizeof(repeats->streaks));
	recent[3] = recent[2];
	recent[2] = recent[1];
	recent[1] = recent[0];
	recent[0] = (struct past_line){ exact, mark };
	return closes;
}

static bool echoes_rank(struct repeats *repeats, const struct index *index, uint64_t mark,
                        uint64_t exact)
{
	size_t slot = exact % COUNT_OF(repeats->from_ranks);
	uint64_t earlier = repeats->from_ranks[slot].mark;
	bool same = repeats->from_ranks[slot].exact == exact && mark - earlier <= AT_ONCE;

	if (same && index_get(index, earlier).stream != index_get(index, mark).stream)
		return true;
	repeats->from_ranks[slot].exact = exact;
	repeats->from_ranks[slot].mark = mark;
	return false;
}

bool repeats_fold_exact(struct repeats *repeats, struct index *index, uint64_t mark,
                        const struct message *message)
{
	bool in_cycle = is_in_cycle(repeats, index, mark, message->exact);

	if (!in_cycle && !echoes_rank(repeats, index, mark, message->exact))
		return false;
	fold(index, mark, TAG_REPEATED);
	return true;
}

void repeats_interrupt(struct repeats *repeats)
{
	memset(repeats->recent, 0, sizeof(repeats->recent));
}
