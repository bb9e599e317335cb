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

static bool closes_cycle(struct repeats *repeats, struct index *index, uint64_t mark,
                         uint64_t exact)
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
	for (size_t i = CYCLE_MAX - 1; i; i--)
		repeats->recent[i] = repeats->recent[i - 1];
	repeats->recent[0].exact = exact;
	repeats->recent[0].mark = mark;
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
	bool in_cycle = closes_cycle(repeats, index, mark, message->exact);

	if (!in_cycle && !echoes_rank(repeats, index, mark, message->exact))
		return false;
	fold(index, mark, TAG_REPEATED);
	return true;
}

void repeats_interrupt(struct repeats *repeats)
{
	memset(repeats->recent, 0, sizeof(repeats->recent));
}
