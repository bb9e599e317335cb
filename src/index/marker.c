#include "index/marker.h"

#include "base/hash.h"
#include "base/memory.h"

enum {
	BASELINE_SHAPES_MAX = 1 << 20,
	BLANKS_SHOWN = 2,
};

static struct continuation *continuation_of(struct marker *marker, const struct arrival *arrival)
{
	RESERVE_CLEARED(marker->continuations, marker->continuation_capacity, arrival->stream->id + 1U);
	return &marker->continuations[arrival->stream->id];
}

void marker_take_blank(struct marker *marker, const struct arrival *arrival)
{
	if (bars_own_blank(&marker->bars, marker->index, arrival->mark))
		index_set(marker->index, arrival->mark, MARK_OLD_FRAME, 0);
	else if (++marker->blanks > BLANKS_SHOWN)
		index_set(marker->index, arrival->mark, MARK_FOLDED, TAG_REPEATED);
	else
		index_set(marker->index, arrival->mark, MARK_BLANK, 0);
}

void marker_take_rest(struct marker *marker, const struct arrival *arrival)
{
	struct mark start = index_get(marker->index, arrival->previous);

	if (start.kind == MARK_FOLDED)
		index_set(marker->index, arrival->mark, MARK_FOLDED, start.value | TAG_MORE);
}

static uint64_t as_code_line(const struct message *message)
{
	return ~message->exact;
}

enum continued marker_continue(struct marker *marker, struct finder *finder,
                               const struct arrival *arrival)
{
	struct continuation *continuation = continuation_of(marker, arrival);

	marker->blanks = 0;
	if (!continuation->rule && !continuation->header)
		return CONTINUED_NOT;

	enum continued continued = continuation_take(continuation, marker->index, finder, arrival);

	if (continued == CONTINUED_BY_CODE)
		hash_set_recall(&marker->warnings, as_code_line(arrival->message));
	return continued;
}

void marker_interrupt(struct marker *marker, const struct arrival *arrival)
{
	*continuation_of(marker, arrival) = (struct continuation){ 0 };
}

static bool folds_into_baseline(struct marker *marker, uint64_t mark, uint32_t shape)
{
	if (marker->shapes_seen)
		hash_set_add(marker->shapes_seen, shape, BASELINE_SHAPES_MAX);
	if (!marker->baseline_shapes || !hash_set_has(marker->baseline_shapes, shape))
		return false;
	index_set(marker->index, mark, MARK_FOLDED, TAG_BASELINE);
	return true;
}

static void take_bar(struct marker *marker, const struct arrival *arrival)
{
	/* Keras labels no bar, and only their metrics tell training from evaluation. */
	uint32_t shape = ~arrival->message->form.shape + arrival->message->form.pair_count;

	if (bars_add(&marker->bars, marker->index, arrival->mark, arrival->message) &&
	    !folds_into_baseline(marker, arrival->mark, shape))
		repeats_add_shape(&marker->repeats, marker->index, arrival->mark, shape);
}

static void take_warning(struct marker *marker, const struct message *message, uint64_t mark)
{
	/* A clue comes from every thread or rank, each with its own numbers. */
	bool is_clue = rule_means(message->form.rule, MEANS_CLUE);

	if (hash_set_recall(&marker->warnings, is_clue ? hash_mix(message->form.shape, 0) : message->exact)) {
		index_set(marker->index, mark, MARK_FOLDED, TAG_SAME_WARNING);
	} else if (!folds_into_baseline(marker, mark, message->form.shape)) {
		index_set(marker->index, mark, MARK_WARNING, 0);
		repeats_add_shape(&marker->repeats, marker->index, mark, message->form.shape);
	}
}

/* Processes that warn at once leave lines of code away from their warnings. */
static bool is_stray_code(const struct marker *marker, const struct message *message)
{
	return !message->form.header && message->form.body == message->form.header_end + 2 &&
	       hash_set_has(&marker->warnings, as_code_line(message));
}

static void take_text(struct marker *marker, const struct message *message, uint64_t mark)
{
	if (folds_into_baseline(marker, mark, message->form.shape))
		return;
	if (rule_means(message->form.rule, MEANS_KEEP))
		repeats_interrupt(&marker->repeats);
	else if (is_stray_code(marker, message))
		index_set(marker->index, mark, MARK_FOLDED, TAG_SAME_WARNING | TAG_MORE);
	else if (!repeats_fold_exact(&marker->repeats, marker->index, mark, message))
		repeats_add_shape(&marker->repeats, marker->index, mark, message->form.shape);
}

void marker_take(struct marker *marker, const struct arrival *arrival)
{
	const struct message *message = arrival->message;
	const struct rule *rule = message->form.rule;

	if (message_is_bar(message))
		take_bar(marker, arrival);
	else if (arrival->redraws)
		return;
	else if (marker_is_text(message))
		take_text(marker, message, arrival->mark);
	else if (rule_means(rule, MEANS_NOISE) || rule_means(rule, MEANS_FRAME))
		index_set(marker->index, arrival->mark, MARK_FOLDED, rule->tag);
	else
		take_warning(marker, message, arrival->mark);
	continuation_await(continuation_of(marker, arrival), marker->index, arrival);
}

void marker_free(struct marker *marker)
{
	hash_set_free(&marker->warnings);
	free(marker->continuations);
}
