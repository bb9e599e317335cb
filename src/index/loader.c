#include "index/loader.h"

#include <errno.h>

#include "base/memory.h"

void loader_init(struct loader *loader, const struct rules *rules, struct index *index,
                 struct bars *bars, arrival_fn *arrived, void *context)
{
	scanner_init(&loader->scanner, rules, false);
	supply_init(&loader->supply, &loader->scanner);
	loader->index = index;
	loader->bars = bars;
	loader->arrived = arrived;
	loader->context = context;
}

void loader_free(struct loader *loader)
{
	supply_free(&loader->supply, loader->sources, loader->source_count);
	for (size_t i = 0; i < loader->source_count; i++) {
		pieces_free(&loader->sources[i]->pieces);
		free(loader->sources[i]->name);
		free(loader->sources[i]);
	}
	free(loader->sources);
	streams_free(&loader->streams);
	batch_free(&loader->unfinished.batch);
	buffer_free(&loader->unfinished.text);
	scanner_free(&loader->scanner);
}

static int rank_in_name(struct finder *finder, const char *name)
{
	if (!finder_lookup(finder, STAGE_FILE_NAME, span_of(name)))
		return NO_RANK;
	return (int)LESSER(span_number(matcher_field(&finder->matcher, FIELD_RANK)), INT32_MAX);
}

int loader_add_source(struct loader *loader, const struct source_spec *spec)
{
	char *name = safe_copy(spec->name);
	int rank = rank_in_name(&loader->scanner.finder, name);
	struct stream *stream = streams_get(&loader->streams, loader->source_count, 0, rank);

	if (!stream) {
		free(name);
		return -EMFILE;
	}

	struct source *source = xcalloc(1, sizeof(*source));

	*source = (struct source){ .id = loader->source_count,
		                   .job = spec->job,
		                   .name = name,
		                   .rank = rank,
		                   .read = spec->read,
		                   .context = spec->context,
		                   .size = spec->start,
		                   .offset = spec->start,
		                   .taken = spec->start,
		                   .seeking_line = spec->start > 0,
		                   .last_mark = NO_MARK,
		                   .own_stream = stream,
		                   .line_stream = stream };
	source->pieces = (struct pieces){ .index = loader->index,
		                          .streams = &loader->streams,
		                          .source = source->id };
	RESERVE(loader->sources, loader->source_capacity, loader->source_count + 1);
	loader->sources[loader->source_count++] = source;
	loader->partial |= spec->start > 0;
	return (int)source->id;
}

bool loader_grow_source(struct loader *loader, int source, uint64_t size)
{
	if (size <= loader->sources[source]->size)
		return false;
	loader->sources[source]->size = size;
	return true;
}

const struct source *loader_source_of(const struct loader *loader, uint64_t mark)
{
	return loader
	        ->sources[loader->streams.items[index_get(loader->index, mark).stream]->source];
}

struct position loader_position(const struct loader *loader, uint64_t mark)
{
	const struct source *unfinished = loader->unfinished.source;
	struct position position = { .mark = mark };

	if (mark < loader->index->count) {
		const struct source *source = loader_source_of(loader, mark);

		position = (struct position){ mark, pieces_line_of(&source->pieces, mark),
			                      source->id };
	} else if (mark != NO_MARK && unfinished) {
		position = (struct position){ mark, unfinished->lines + 1, unfinished->id };
	}
	if (loader->partial)
		position.line = 0;
	return position;
}

/* ---- From messages to marks ---- */

static struct stream *stream_of(struct loader *loader, struct source *source,
                                const struct message *message)
{
	struct stream *named = NULL;

	if (!message->stream && source->in_line)
		return source->line_stream;
	/* A rank's own file is one stream, though only some of its lines have a prefix. */
	if (message->stream && (message->rank < 0 || message->rank != source->rank))
		named = streams_get(&loader->streams, source->id, message->stream,
		                    message->rank >= 0 ? message->rank : source->rank);
	return source->line_stream = named ? named : source->own_stream;
}

static void take(struct loader *loader, struct source *source, struct piece *piece,
                 struct arrival *arrival)
{
	const struct message *message = arrival->message;
	struct index *index = loader->index;
	struct stream *stream = stream_of(loader, source, message);
	bool was_in_line = source->joiner.in_line;
	enum join join = joiner_step(&source->joiner, message);

	source->in_line = message->end != END_LINE;
	source->lines += message->end == END_LINE;
	if (message->moves_up)
		bars_move_up(loader->bars, index);
	if (message->erased_lines)
		bars_erase(loader->bars, index, stream->id, message->erased_lines + was_in_line);
	if (join == JOIN_NOTHING)
		return;
	arrival->first_date = false;
	if (message->time.milliseconds) {
		arrival->first_date =
			source->clock.stamp && !source->clock.month && message->time.month;
		clock_stamp(&source->clock, message->time);
		if (!source->first_stamp || arrival->first_date) {
			source->first_stamp = source->clock.stamp;
			source->first_time = message->time;
		}
		source->highest_stamp = GREATER(source->highest_stamp, source->clock.stamp);
	}
	arrival->stream = stream;
	arrival->mark = arrival->previous = source->last_mark;
	arrival->cut = join == JOIN_MORE && !message->form.rule;
	/* A mark's text is looked for in one piece, so a redraw in a new piece needs a new mark. */
	arrival->redraws = join == JOIN_REDRAWS && piece->mark_count;
	if (!arrival->redraws) {
		if (join == JOIN_REDRAWS)
			index_set(index, arrival->previous, MARK_GONE, 0);
		else if (join == JOIN_OVERWRITES &&
		         index_get(index, arrival->previous).kind == MARK_TEXT &&
		         index_get(index, arrival->previous).value != TEXT_OF_BAR)
			index_set(index, arrival->previous, MARK_FOLDED, TAG_OVERWRITTEN);
		arrival->mark = index_add(index, stream->id, join == JOIN_LINE);
		source->last_mark = stream->last_mark = arrival->mark;
		stream->last_time = loader->now ? loader->now : source->clock.stamp;
		stream->messages++;
		piece->mark_count++;
	}
	loader->arrived(loader->context, arrival);
}

static struct piece *piece_for(struct loader *loader, struct source *source)
{
	/* A bar that is drawn again after another source's lines belongs below them. */
	bool interrupted = loader->last_taken != source && source->joiner.in_line;
	struct piece *open =
		source->piece_closed || interrupted ? NULL : pieces_open(&source->pieces);

	loader->last_taken = source;
	source->piece_closed = false;
	return open ? open
	            : pieces_add(&source->pieces,
	                         &(struct piece){ .first_mark = loader->index->count,
	                                          .offset = source->taken,
	                                          .lines_before = source->lines,
	                                          .joiner = source->joiner,
	                                          .clock = source->clock });
}

/*
 * Takes the messages of a batch that was read at `offset`, from number `first` on. It stops after
 * one line if `one_line`. Returns the number of the next.
 */
static size_t take_batch(struct loader *loader, struct source *source, const struct batch *batch,
                         uint64_t offset, size_t first, bool one_line)
{
	const struct message *message = batch->messages + first,
			     *end = batch->messages + batch->count;
	struct arrival arrival = { .source = source };
	struct piece *piece = NULL;

	while (message < end) {
		if (!piece || piece_is_full(piece))
			piece = piece_for(loader, source);
		arrival.glued = false;
		for (bool glues = true; glues; arrival.glued = true) {
			arrival.message = message;
			arrival.pairs = batch->pairs + message->first_pair;
			glues = message++->end == END_GLUE;
			take(loader, source, piece, &arrival);
		}
		source->taken = offset + (message < end ? message->offset : batch->len);
		piece->len = source->taken - piece->offset;
		if (one_line && !source->in_line)
			break;
	}
	return message - batch->messages;
}

/* ---- Merging ---- */

/* Whether a script's command fails in this batch, before any program is seen to work or die. */
static bool has_start_up_error(const struct source *source)
{
	for (size_t i = source->cursor; i < source->batch->count; i++) {
		const struct message *message = &source->batch->messages[i];
		const struct rule *rule = message->form.rule;

		if (rule_means(rule, MEANS_ERROR) && rule->as == HOUSEKEEPING)
			return true;
		if (rule_is_error(rule) || rule_means(rule, MEANS_TRACEBACK) ||
		    message_is_progress(message))
			break;
	}
	return false;
}

/*
 * A message with no time takes the one before it. A file with none at all goes last, where a crash
 * belongs, but for the errors of its start-up, which go first.
 */
static int64_t turn_of(const struct source *source)
{
	size_t end = source->clock.stamp ? source->cursor + 1 : source->batch->count;
	struct clock clock = source->clock;

	for (size_t i = source->cursor; i < end; i++)
		if (source->batch->messages[i].time.milliseconds)
			return clock_stamp(&clock, source->batch->messages[i].time);
	return clock.stamp ? clock.stamp : has_start_up_error(source) ? INT64_MIN : INT64_MAX;
}

/* Returns whether the source has a message ready. */
static bool make_ready(struct loader *loader, struct source *source, int *failure)
{
	if (!source->batch || source->cursor == source->batch->count) {
		int status = supply_next(&loader->supply, source);

		*failure = LESSER(*failure, status);
		source->turn = 0;
	}
	if (source->batch && source->turn != INT64_MAX)
		source->turn = turn_of(source);
	return source->batch;
}

static bool comes_first(const struct source *a, const struct source *b)
{
	return a->turn != b->turn ? a->turn < b->turn : a->id < b->id;
}

static void sift_down(struct source **heap, size_t count, size_t at)
{
	for (size_t child; (child = 2 * at + 1) < count; at = child) {
		struct source *parent = heap[at];

		child += child + 1 < count && comes_first(heap[child + 1], heap[child]);
		if (!comes_first(heap[child], parent))
			break;
		heap[at] = heap[child];
		heap[child] = parent;
	}
}

static int load_merged(struct loader *loader, struct source **heap, size_t count, uint64_t budget)
{
	size_t ready = 0;
	int failure = 0;

	for (size_t i = 0; i < count; i++)
		if (make_ready(loader, heap[i], &failure))
			heap[ready++] = heap[i];
	for (size_t i = ready / 2; i--;)
		sift_down(heap, ready, i);
	for (uint64_t spent = 0; ready && spent < budget;) {
		struct source *source = heap[0];
		uint64_t before = source->taken;

		source->cursor = take_batch(loader, source, source->batch, source->batch_offset,
		                            source->cursor, ready > 1);
		spent += source->taken - before;
		if (!make_ready(loader, source, &failure))
			heap[0] = heap[--ready];
		sift_down(heap, ready, 0);
	}
	return failure;
}

/* Lists the sources that have more, of the first job that has any. */
static size_t list_next_job(const struct loader *loader, struct source **listed)
{
	size_t count = 0;

	for (size_t i = 0; i < loader->source_count; i++) {
		struct source *source = loader->sources[i];

		if (!source_has_more(source) || (count && source->job > listed[0]->job))
			continue;
		if (count && source->job < listed[0]->job)
			count = 0;
		listed[count++] = source;
	}
	return count;
}

bool loader_has_more(const struct loader *loader)
{
	for (size_t i = 0; i < loader->source_count; i++)
		if (source_has_more(loader->sources[i]))
			return true;
	return false;
}

/* ---- The unfinished line ---- */

static void read_unfinished(struct loader *loader, struct source *source)
{
	struct unfinished_line *line = &loader->unfinished;
	struct joiner joiner = source->joiner;

	line->source = NULL;
	line->text.len = 0;
	if (source->offset >= source->size || source_has_more(source) ||
	    source_read(source, source->offset, LESSER(source->size - source->offset, SEGMENT_MAX),
	                &line->batch) < 0 ||
	    !line->batch.len)
		return;
	scanner_scan(&loader->scanner, &line->batch);
	line->source = source;
	line->redraws = line->batch.count == 1 &&
	                joiner_step(&joiner, line->batch.messages) == JOIN_REDRAWS;
	for (size_t i = 0; i < line->batch.count; i++)
		buffer_add(&line->text, message_text(&line->batch.messages[i]));
}

int loader_load(struct loader *loader, uint64_t budget, int64_t now, bool beside_a_job)
{
	struct source **listed = xcalloc(loader->source_count + 1, sizeof(*listed));
	size_t count = list_next_job(loader, listed);
	struct source *latest = count ? listed[count - 1] : NULL;

	loader->now = now;
	supply_plan(&loader->supply, listed, count, beside_a_job);

	int status = load_merged(loader, listed, count, budget);

	if (latest)
		read_unfinished(loader, latest);
	if (!loader_has_more(loader))
		supply_rest(&loader->supply);
	free(listed);
	return status;
}

void loader_take_unfinished(struct loader *loader,
                            bool (*is_whole)(void *context, const struct unfinished_line *line))
{
	struct unfinished_line *line = &loader->unfinished;
	struct source *shown = line->source;

	for (size_t i = 0; i < loader->source_count; i++) {
		struct source *source = loader->sources[i];

		read_unfinished(loader, source);
		if (!line->source || (is_whole && !is_whole(loader->context, line)))
			continue;
		source->offset += line->batch.len;
		take_batch(loader, source, &line->batch, source->taken, 0, false);
		source->piece_closed = true;
		line->source = NULL;
	}
	if (shown)
		read_unfinished(loader, shown);
}
