#include "index/bars.h"

#include "base/hash.h"

/* How many bars a display that moves the cursor up to redraw them is taken to hold. */
enum {
	DISPLAY_HEIGHT = 8
};

static bool moved_up_within(const struct bars *bars, uint64_t mark, uint64_t marks)
{
	return bars->moved_up && mark < bars->moved_up + marks;
}

static bool follows(const struct bars *bars, const struct bar *old, const struct bar *next)
{
	if (old->finished)
		return next->finished && old->label == next->label &&
		       moved_up_within(bars, next->mark, DISPLAY_HEIGHT);
	return old->label == next->label || next->done >= old->done;
}

bool bars_add(struct bars *bars, struct index *index, uint64_t mark, const struct message *frame)
{
	uint64_t identity = (uint64_t)index_get(index, mark).stream << 32 | frame->form.shape;
	struct bar next = { hash_mix(identity, (uint64_t)frame->bar.total), mark, frame->bar.label,
		            frame->bar.done, message_is_finished_bar(frame) };
	struct bar *old = &bars->table[next.key % COUNT_OF(bars->table)];
	bool redrawn = bars->latest && bars->latest->mark == mark;
	bool was_finished = redrawn && bars->latest->finished;

	if (redrawn)
		bars->latest->key = 0;
	if (old->key == next.key && follows(bars, old, &next)) {
		was_finished |= old->finished;
		if (index_get(index, old->mark).kind == MARK_BAR)
			index_set(index, old->mark, MARK_OLD_FRAME, 0);
	}
	*old = next;
	bars->latest = old;
	index_set(index, mark, MARK_BAR, next.finished);
	return next.finished && !was_finished;
}

bool bars_own_blank(const struct bars *bars, const struct index *index, uint64_t mark)
{
	if (!bars->latest || !mark)
		return false;
	return (bars->latest->mark == mark - 1 && !bars->latest->finished) ||
	       moved_up_within(bars, mark, 1) || index_get(index, mark - 1).kind == MARK_OLD_FRAME;
}

static bool is_ordinary(struct mark mark)
{
	return mark.kind == MARK_TEXT || mark.kind == MARK_BLANK ||
	       (mark.kind == MARK_FOLDED &&
	        (mark.value == TAG_REPEATED || mark.value == TAG_SIMILAR));
}

void bars_erase(struct index *index, unsigned stream, unsigned lines)
{
	enum {
		REACH = 1024
	};
	uint64_t first_bar = NO_MARK;

	for (uint64_t at = index->count; at-- && lines && index->count - at < REACH;) {
		struct mark mark = index_get(index, at);

		lines -= mark.stream == stream && mark.starts_line;
		if (mark.stream == stream && mark.kind == MARK_BAR)
			first_bar = at;
	}
	/* Lines wiped with no bar above them are someone else's, and a mistake to wipe. */
	for (uint64_t at = first_bar; at < index->count; at++)
		if (index_get(index, at).stream == stream && is_ordinary(index_get(index, at)))
			index_set(index, at, MARK_OLD_FRAME, 0);
}
