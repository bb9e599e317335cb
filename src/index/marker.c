#include "index/marker.h"

#include "base/hash.h"
#include "base/memory.h"

enum {
	BASELINE_SHAPES_MAX = 1 << 20,
	BLANKS_SHOWN = 2,
};

static struct continuation *continuation_of(struct marker *marker, const struct arrival *arrival)
{
	RESERVE_CLEARED(marker->continuations, marker->continuation_capacity,
	                arrival->stream->id + 1U);
	return &marker->continuations[arrival->stream->id];
}

void marker_take_blank(struct marker *marker, const struct arrival *arrival)
{
	struct index *index = marker->index;

	if (bars_own_blank(&marker->bars, index, arrival->mark)) {
		index_set(index, arrival->mark, MARK_OLD_FRAME, 0);
		return;
	}
	index_set(index, arrival->mark, MARK_BLANK,
	          ++marker->blanks > BLANKS_SHOWN ? BLANK_SQUEEZED : 0);
	if (marker->blanks == BLANKS_SHOWN + 1 &&
	    index_get(index, arrival->mark - 1).kind == MARK_BLANK)
		index_set(index, arrival->mark - 1, MARK_BLANK, BLANK_SQUEEZED);
}

void marker_take_rest(struct marker *marker, const struct arrival *arrival)
{
	struct mark start = index_get(marker->index, arrival->previous);

	if (start.kind == MARK_FOLDED)
		index_set(marker->index, arrival->mark, MARK_FOLDED, start.value | TAG_MORE);
}

bool marker_follows_repeat(const struct marker *marker, const struct arrival *arrival)
{
	if (arrival->previous == NO_MARK)
		return false;

	struct mark before = index_get(marker->index, arrival->previous);

	return before.kind == MARK_FOLDED && before.value == TAG_REPEATED;
}

void marker_take_copy(struct marker *marker, const struct arrival *arrival)
{
	index_set(marker->index, arrival->mark, MARK_FOLDED, TAG_REPEATED);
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
	blocks_interrupt(&marker->blocks, arrival->stream);
}

static inline bool folds_into_baseline(struct marker *marker, uint64_t mark, uint32_t shape)
{
	if (marker->shapes_seen)
		hash_set_add(marker->shapes_seen, shape, BASELINE_SHAPES_MAX);
	if (!marker->baseline_shapes || !hash_set_has(marker->baseline_shapes, shape))
		return false;
	index_set(marker->index, mark, MARK_FOLDED, TAG_BASELINE);
	return true;
}

/* Each job's files are read for themselves, so its lines are no repeats of another's. */
static void add_to_loops(struct marker *marker, const struct arrival *arrival, uint32_t shape,
                         struct span text, enum loop_role role)
{
	loops_add(&marker->loops, marker->index, arrival->mark, shape + arrival->source->job, text,
	          role);
}

static void take_bar(struct marker *marker, const struct arrival *arrival)
{
	const struct message *message = arrival->message;
	/* Keras labels no bar, and only their metrics tell training from evaluation. */
	uint32_t shape = ~message->form.shape + message->form.pair_count;
	bool finishes = bars_add(&marker->bars, marker->index, arrival->mark, message);

	if (blocks_take(&marker->blocks, marker->index, marker->finder, arrival) == BLOCK_FOLDED)
		return;
	if (!message_is_finished_bar(message) && !arrival->redraws)
		add_to_loops(marker, arrival, ~shape ^ UINT16_MAX, span_of(""), LOOP_FRAME);
	else if (message_is_finished_bar(message) && (finishes || !arrival->redraws) &&
	         !folds_into_baseline(marker, arrival->mark, shape))
		add_to_loops(marker, arrival, shape, span_of(""),
		             finishes ? LOOP_PLAIN : LOOP_FRAME);
}

static void take_warning(struct marker *marker, const struct arrival *arrival)
{
	const struct message *message = arrival->message;
	uint64_t mark = arrival->mark;
	/* A clue comes from every thread or rank, each with its own numbers. */
	bool is_clue = rule_means(message->form.rule, MEANS_CLUE);

	if (hash_set_recall(&marker->warnings,
	                    is_clue ? hash_mix(message->form.shape, 0) : message->exact)) {
		index_set(marker->index, mark, MARK_FOLDED, TAG_SAME_WARNING);
	} else if (!folds_into_baseline(marker, mark, message->form.shape)) {
		index_set(marker->index, mark, MARK_WARNING, 0);
		add_to_loops(marker, arrival, message->form.shape ^ INT32_MAX, span_of(""),
		             LOOP_WARNS);
	}
}

/* Processes that warn at once leave lines of code away from their warnings. */
static bool is_stray_code(const struct marker *marker, const struct message *message)
{
	return !message->form.header && message->form.body == message->form.header_end + 2 &&
	       hash_set_has(&marker->warnings, as_code_line(message));
}

static void take_text(struct marker *marker, const struct arrival *arrival)
{
	const struct message *message = arrival->message;
	uint64_t mark = arrival->mark;

	if ((form_is_indented(&message->form) &&
	     bars_take_wrapped(&marker->bars, marker->index, mark, message)) ||
	    folds_into_baseline(marker, mark, message->form.shape))
		return;
	if (is_stray_code(marker, message)) {
		index_set(marker->index, mark, MARK_FOLDED, TAG_SAME_WARNING | TAG_MORE);
		return;
	}

	enum membership membership =
		blocks_take(&marker->blocks, marker->index, marker->finder, arrival);

	if (membership == BLOCK_FOLDED || rule_means(message->form.rule, MEANS_KEEP)) {
		repeats_interrupt(&marker->repeats);
		return;
	}
	/* The layers of a model, or the rows of an array, may well be alike. */
	if (rule_means(message->form.rule, MEANS_BLOCK) ||
	    (membership == BLOCK_OPEN && message->form.body > message->form.header_end &&
	     !message->form.header))
		repeats_interrupt(&marker->repeats);
	if (!repeats_fold_exact(&marker->repeats, marker->index, mark, message))
		add_to_loops(marker, arrival, message->form.shape, message_body(message),
		             membership == BLOCK_OPEN ? LOOP_IN_BLOCK : LOOP_PLAIN);
}

void marker_take(struct marker *marker, const struct arrival *arrival)
{
	const struct message *message = arrival->message;
	const struct rule *rule = message->form.rule;

	if (message_is_bar(message))
		take_bar(marker, arrival);
	else if (arrival->redraws)
		return;
	else if (message_is_ordinary(message))
		take_text(marker, arrival);
	else if (rule_means(rule, MEANS_NOISE) || rule_means(rule, MEANS_FRAME))
		index_set(marker->index, arrival->mark, MARK_FOLDED, rule->tag);
	else
		take_warning(marker, arrival);
	continuation_await(continuation_of(marker, arrival), marker->index, arrival);
}

void marker_free(struct marker *marker)
{
	hash_set_free(&marker->warnings);
	blocks_free(&marker->blocks);
	free(marker->continuations);
}
