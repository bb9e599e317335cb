#include "analysis/sorter.h"

#include "analysis/continuation.h"
#include "analysis/fate.h"
#include "analysis/measures.h"
#include "analysis/wrapped.h"
#include "base/hash.h"

enum {
	BLOCK_BYTES = 32768,
	BASELINE_SHAPES_MAX = 1 << 20,
	BLANKS_SHOWN = 2,
	QUIET_MARKS = 4096, /* an error that others' output has left this far behind is over */
};

static struct stream *stream_of(struct analysis *analysis, struct source *source,
                                const struct message *message)
{
	struct stream *named = NULL;

	if (!message->stream && source->in_line)
		return source->line_stream;
	/* A rank's own file is one stream, though only some of its lines have a prefix. */
	if (message->stream && (message->rank < 0 || message->rank != source->rank))
		named = streams_get(&analysis->streams, source->id, message->stream,
		                    message->rank >= 0 ? message->rank : source->rank);
	return source->line_stream = named ? named : source->own_stream;
}

static void take_blank(struct analysis *analysis, uint64_t mark)
{
	if (bars_own_blank(&analysis->bars, &analysis->index, mark))
		index_set(&analysis->index, mark, MARK_OLD_FRAME, 0);
	else if (++analysis->blanks > BLANKS_SHOWN)
		index_set(&analysis->index, mark, MARK_FOLDED, TAG_REPEATED);
	else
		index_set(&analysis->index, mark, MARK_BLANK, 0);
}

static bool folds_into_baseline(struct analysis *analysis, uint64_t mark, uint32_t shape)
{
	if (analysis->shapes_seen)
		hash_set_add(analysis->shapes_seen, shape, BASELINE_SHAPES_MAX);
	if (!analysis->baseline || !hash_set_has(&analysis->baseline->shapes, shape))
		return false;
	index_set(&analysis->index, mark, MARK_FOLDED, TAG_BASELINE);
	return true;
}

static void take_bar(struct analysis *analysis, const struct arrival *arrival)
{
	/* Keras labels no bar, and only their metrics tell training from evaluation. */
	uint32_t shape = ~arrival->message->form.shape + arrival->message->form.pair_count;

	if (bars_add(&analysis->bars, &analysis->index, arrival->mark, arrival->message) &&
	    !folds_into_baseline(analysis, arrival->mark, shape))
		repeats_add_shape(&analysis->repeats, &analysis->index, arrival->mark, shape);
}

static void take_warning(struct analysis *analysis, const struct arrival *arrival)
{
	const struct message *message = arrival->message;
	const struct rule *rule = message->form.rule;
	bool is_clue = rule_means(rule, MEANS_CLUE);

	if (is_clue)
		facts_add_clue(&analysis->facts, &analysis->scanner.finder, message,
		               (struct notice){ .rule = rule,
		                                .mark = arrival->mark,
		                                .rank = arrival->stream->rank,
		                                .progress = arrival->source->progress });
	/* A clue comes from every thread or rank, each with its own numbers. */
	if (hash_set_recall(&analysis->warnings,
	                    is_clue ? hash_mix(message->form.shape, 0) : message->exact)) {
		index_set(&analysis->index, arrival->mark, MARK_FOLDED, TAG_SAME_WARNING);
	} else if (!folds_into_baseline(analysis, arrival->mark, message->form.shape)) {
		index_set(&analysis->index, arrival->mark, MARK_WARNING, 0);
		repeats_add_shape(&analysis->repeats, &analysis->index, arrival->mark,
		                  message->form.shape);
	}
}

static void take_text(struct analysis *analysis, const struct arrival *arrival)
{
	const struct message *message = arrival->message;

	arrival->stream->activity.messages++;
	if (folds_into_baseline(analysis, arrival->mark, message->form.shape))
		return;
	if (rule_means(message->form.rule, MEANS_KEEP))
		repeats_interrupt(&analysis->repeats);
	else if (continuation_is_stray(analysis, message))
		index_set(&analysis->index, arrival->mark, MARK_FOLDED,
		          TAG_SAME_WARNING | TAG_MORE);
	else if (!repeats_fold_exact(&analysis->repeats, &analysis->index, arrival->mark, message))
		repeats_add_shape(&analysis->repeats, &analysis->index, arrival->mark,
		                  message->form.shape);
}

static enum lead_in lead_in_of(const struct form *form)
{
	static const enum lead_in handlings[] = {
		[SURE] = LEAD_IN_HANDLED,
		[UNSURE] = LEAD_IN_THREAD,
		[IF_CAUGHT] = LEAD_IN_HANDLED_IF_CAUGHT,
	};

	if (form->rule)
		return form->rule->means == MEANS_HANDLED ? handlings[form->rule->as]
		                                          : LEAD_IN_NONE;
	if (form->level < LEVEL_WARNING || (form->header && form->header->continue_count))
		return LEAD_IN_NONE;
	return form->level == LEVEL_WARNING ? LEAD_IN_WARNING : LEAD_IN_ERROR;
}

/* Takes a message that is no part of an error or of the message before. */
static void take_alone(struct analysis *analysis, const struct arrival *arrival,
                       const struct pair *pairs, bool redraws)
{
	const struct form *form = &arrival->message->form;
	enum meaning means = form->rule ? form->rule->means : MEANS_TEXT;

	facts_read(&analysis->facts, &analysis->scanner.finder, form->rule, arrival->message,
	           arrival->stream, arrival->mark);
	if (form->pair_count || means == MEANS_BAR || means == MEANS_SUCCESS)
		measures_take(analysis, arrival, pairs);
	if (wrapped_may_be(arrival->message))
		wrapped_take(analysis, arrival);

	if (means == MEANS_BAR)
		take_bar(analysis, arrival);
	else if (redraws)
		return;
	else if (means == MEANS_NOISE || means == MEANS_FRAME)
		index_set(&analysis->index, arrival->mark, MARK_FOLDED, form->rule->tag);
	else if (means == MEANS_WARNING || means == MEANS_CLUE || form->level >= LEVEL_WARNING)
		take_warning(analysis, arrival);
	else
		take_text(analysis, arrival);
	arrival->stream->lead_in = lead_in_of(form);
	continuation_await(analysis, arrival);
}

static void note_error_part(struct analysis *analysis, const struct arrival *arrival)
{
	struct stream *stream = arrival->stream;
	const struct trace *trace = &stream->open->trace;
	bool announces = incident_meaning(stream->open) == MEANS_WRAPPER && !trace->has_traceback;

	facts_read(&analysis->facts, &analysis->scanner.finder, trace->line_rule, arrival->message,
	           stream, arrival->mark);
	stream->lead_in = announces ? LEAD_IN_FAILURE : LEAD_IN_NONE;
	stream->after_error = true;
	stream->continuation.rule = stream->continuation.header = NULL;
}

static void note_recovery(struct analysis *analysis, const struct arrival *arrival)
{
	if (finder_lookup(&analysis->scanner.finder, STAGE_RECOVERY,
	                  message_body(arrival->message)))
		arrival->stream->activity.recoveries++;
	arrival->stream->after_error = false;
}

static bool joins_open_error(struct analysis *analysis, struct arrival arrival)
{
	struct margin *margin = &arrival.stream->open->margin;
	struct message inner;

	margin_try(margin, arrival.message);
	arrival.message = margin_strip(margin, &analysis->scanner, arrival.message, &inner);
	if (!incidents_continue(&analysis->incidents, &analysis->index, &analysis->scanner.finder,
	                        &arrival))
		return false;
	note_error_part(analysis, &arrival);
	return true;
}

static void sort(struct analysis *analysis, const struct arrival *arrival, const struct pair *pairs)
{
	const struct message *message = arrival->message;
	struct stream *stream = arrival->stream;

	if (stream->open && joins_open_error(analysis, *arrival))
		return;
	if (message_is_blank(message)) {
		take_blank(analysis, arrival->mark);
		return;
	}
	analysis->blanks = 0;
	if ((stream->continuation.rule || stream->continuation.header) &&
	    continuation_take(analysis, arrival))
		return;
	if (message->form.rule && trace_starts(message)) {
		if (stream->open)
			incidents_close_one(&analysis->incidents, &analysis->index, stream->open);
		incidents_begin(&analysis->incidents, &analysis->index, &analysis->scanner.finder,
		                arrival);
		note_error_part(analysis, arrival);
		arrival->source->rerun.has_error = true;
		return;
	}
	rerun_take(&arrival->source->rerun, message, arrival->mark, arrival->source->progress);
	if (stream->after_error && !message_is_bar(message))
		note_recovery(analysis, arrival);
	take_alone(analysis, arrival, pairs, false);
}

/* The rest of a message that was cut is treated as its start was. */
static void take_more(struct analysis *analysis, const struct arrival *arrival, uint64_t previous)
{
	struct mark start = index_get(&analysis->index, previous);
	struct incident *open = arrival->stream->open;

	if (open && open->last_mark == previous) {
		open->last_mark = arrival->mark;
		index_set(&analysis->index, arrival->mark, MARK_ERROR_PART, TRACE_DETAIL);
	} else if (start.kind == MARK_FOLDED) {
		index_set(&analysis->index, arrival->mark, MARK_FOLDED, start.value | TAG_MORE);
	}
}

static void take(struct analysis *analysis, struct source *source, const struct message *message,
                 const struct pair *pairs, bool glued)
{
	struct index *index = &analysis->index;
	struct arrival arrival = { message, source, stream_of(analysis, source, message),
		                   source->last_mark, glued };
	bool was_in_line = source->joiner.in_line;
	enum join join = joiner_step(&source->joiner, message);

	source->in_line = message->end != END_LINE;
	source->lines += message->end == END_LINE;
	if (message->moves_up)
		analysis->bars.moved_up = index->count + 1;
	if (message->erased_lines)
		bars_erase(index, arrival.stream->id, message->erased_lines + was_in_line);
	if (join == JOIN_NOTHING)
		return;
	if (message->time.milliseconds) {
		bool first_date =
			source->clock.stamp && !source->clock.month && message->time.month;
		int64_t stamp = clock_stamp(&source->clock, message->time);

		source->highest_stamp = GREATER(source->highest_stamp, stamp);
		pace_add_stamp(&analysis->pace, stamp, first_date);
	}
	/* A mark's text is looked for in one block, so a redraw in a new block needs a new mark. */
	if (join == JOIN_REDRAWS &&
	    index->blocks[index->block_count - 1].first_mark < index->count) {
		take_alone(analysis, &arrival, pairs, true);
		return;
	}

	uint64_t previous = source->last_mark;

	if (join == JOIN_REDRAWS)
		index_set(index, previous, MARK_GONE, 0);
	else if (join == JOIN_OVERWRITES && index_get(index, previous).kind == MARK_TEXT)
		index_set(index, previous, MARK_FOLDED, TAG_OVERWRITTEN);
	arrival.mark = index_add(index, arrival.stream->id, join == JOIN_LINE);
	source->last_mark = arrival.stream->last_mark = arrival.mark;
	arrival.stream->last_time = analysis->pace.now ? analysis->pace.now : source->clock.stamp;
	if (join == JOIN_MORE && !message->form.rule)
		take_more(analysis, &arrival, previous);
	else
		sort(analysis, &arrival, pairs);
	if (arrival.mark % QUIET_MARKS == 0 && arrival.mark)
		incidents_close(&analysis->incidents, index, arrival.mark - QUIET_MARKS, false);
}

static struct block *block_for(struct analysis *analysis, struct source *source)
{
	struct index *index = &analysis->index;
	struct block *last = index->block_count ? &index->blocks[index->block_count - 1] : NULL;

	if (last && last->source == source->id && last->len < BLOCK_BYTES &&
	    !analysis->block_closed)
		return last;
	analysis->block_closed = false;
	index_add_block(index, &(struct block){ index->count, source->taken, source->lines, 0,
	                                        source->id, source->joiner });
	return &index->blocks[index->block_count - 1];
}

size_t sorter_take(struct analysis *analysis, struct source *source, const struct batch *batch,
                   uint64_t offset, size_t first, bool one_line)
{
	const struct message *message = batch->messages + first,
			     *end = batch->messages + batch->count;

	while (message < end) {
		struct block *block = block_for(analysis, source);
		const struct message *start = message;

		do
			take(analysis, source, message, batch->pairs + message->first_pair,
			     message > start);
		while (message++->end == END_GLUE);
		source->taken = offset + (message < end ? message->offset : batch->len);
		block->len = source->taken - block->offset;
		if (one_line && !source->in_line)
			break;
	}
	return message - batch->messages;
}
