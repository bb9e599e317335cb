#include "index/bars.h"

#include "base/hash.h"

/* What a display that moves the cursor up to redraw itself is taken to hold. */
enum {
	DISPLAY_BARS = 8,
	DISPLAY_ROWS = 64,
};

static bool moved_up_within(const struct bars *bars, uint64_t mark, uint64_t marks)
{
	return bars->moved_up && mark < bars->moved_up + marks;
}

static bool follows(const struct bars *bars, const struct bar *old, const struct bar *next)
{
	if (old->finished)
		return next->finished && old->label == next->label &&
		       moved_up_within(bars, next->mark, DISPLAY_BARS);
	return old->label == next->label || next->done >= old->done;
}

static void tuck(struct index *index, uint64_t mark)
{
	if (index_get(index, mark).kind == MARK_BAR)
		bars_set(index, mark, MARK_OLD_FRAME, 0);
}

/* A display draws its finished bars again with the rest. Returns whether this is one of them. */
static bool replaces_wiped(struct bars *bars, struct index *index, const struct bar *next)
{
	struct bar *old = bars->finished;

	/* The same bar, or else the one that finished longest ago. */
	for (struct bar *bar = old; bar < bars->finished + COUNT_OF(bars->finished); bar++) {
		bool is_same = bar->key == next->key && bar->label == next->label;

		old = is_same || bar->mark < old->mark ? bar : old;
		if (is_same)
			break;
	}

	bool replaces = old->key == next->key && old->label == next->label &&
	                old->mark != next->mark && old->mark >= bars->wiped.first &&
	                old->mark < bars->wiped.end;

	if (replaces)
		tuck(index, old->mark);
	*old = *next;
	return replaces;
}

/* Unfinished bars that were wiped stay until the display is drawn again, in case it never is. */
static void tuck_wiped(struct bars *bars, struct index *index, uint64_t mark)
{
	for (uint64_t at = bars->wiped.first; at < LESSER(bars->wiped.end, mark); at++)
		if (index_get(index, at).stream == bars->wiped.stream &&
		    !index_get(index, at).value)
			tuck(index, at);
	bars->wiped.is_redrawn = true;
}

/* An inner bar is often drawn before it has its label or total, and then again in that place. */
static bool renames_latest(const struct bars *bars, uint64_t mark, const struct message *frame)
{
	const struct bar *latest = bars->latest;

	return latest && latest->is_inner && frame->moves_up && !latest->finished &&
	       latest->done <= 0 && mark - latest->mark <= 2;
}

/* The bar with a key, or else the one to give way: of a few, that which was drawn longest ago. */
static struct bar *slot_for(struct bars *bars, uint64_t key)
{
	enum {
		WAYS = 4
	};
	struct bar *first = &bars->table[key % COUNT_OF(bars->table) / WAYS * WAYS],
		   *oldest = first;

	for (struct bar *bar = first; bar < first + WAYS; bar++) {
		if (bar->key == key)
			return bar;
		oldest = !bar->key || (oldest->key && bar->mark < oldest->mark) ? bar : oldest;
	}
	return oldest;
}

bool bars_add(struct bars *bars, struct index *index, uint64_t mark, const struct message *frame)
{
	uint64_t identity = (uint64_t)index_get(index, mark).stream << 32 | frame->form.shape;
	struct bar next = { hash_mix(identity, (uint64_t)frame->bar.total),
		            mark,
		            frame->bar.label,
		            frame->bar.done,
		            message_is_finished_bar(frame),
		            frame->moves_up };
	struct bar *old = slot_for(bars, next.key);
	bool redrawn = bars->latest && bars->latest->mark == mark;
	bool was_finished = redrawn && bars->latest->finished;

	if (redrawn)
		bars->latest->key = 0;
	else if (renames_latest(bars, mark, frame))
		tuck(index, bars->latest->mark);
	if (old->key == next.key && follows(bars, old, &next)) {
		was_finished |= old->finished;
		tuck(index, old->mark);
	}
	if (next.finished)
		was_finished |= replaces_wiped(bars, index, &next);
	if (!bars->wiped.is_redrawn)
		tuck_wiped(bars, index, mark);
	*old = next;
	bars->latest = old;
	index_set(index, mark, MARK_BAR, next.finished);
	return next.finished && !was_finished;
}

static bool is_wrapped(struct mark mark)
{
	return mark.kind == MARK_TEXT && mark.value == TEXT_OF_BAR;
}

void bars_set(struct index *index, uint64_t mark, enum mark_kind kind, unsigned value)
{
	do
		index_set(index, mark++, kind, value);
	while (mark < index->count && is_wrapped(index_get(index, mark)));
}

bool bars_take_wrapped(const struct bars *bars, struct index *index, uint64_t mark,
                       const struct message *message)
{
	if (!bars->wiped.end || mark >= bars->wiped.end + DISPLAY_ROWS || message->form.rule ||
	    message->form.header)
		return false;

	struct mark before = index_get(index, mark - 1);

	if (before.stream != index_get(index, mark).stream ||
	    (before.kind != MARK_BAR && !is_wrapped(before)))
		return false;
	index_set(index, mark, MARK_TEXT, TEXT_OF_BAR);
	return true;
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
	return (mark.kind == MARK_TEXT && !is_wrapped(mark)) || mark.kind == MARK_BLANK ||
	       (mark.kind == MARK_FOLDED &&
	        (mark.value == TAG_REPEATED || mark.value == TAG_SIMILAR));
}

void bars_erase(struct bars *bars, struct index *index, unsigned stream, unsigned lines)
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
	if (first_bar != NO_MARK)
		bars->wiped = (struct wiped){ first_bar, index->count, stream, false };
	/* Lines wiped with no bar above them are someone else's, and a mistake to wipe. */
	for (uint64_t at = first_bar; at < index->count; at++)
		if (index_get(index, at).stream == stream && is_ordinary(index_get(index, at)))
			index_set(index, at, MARK_OLD_FRAME, 0);
}
