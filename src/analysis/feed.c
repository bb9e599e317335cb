/* Reads the sources into the index, merging them by time, and keeps the unfinished last line. */
#include "analysis/sorter.h"
#include "base/memory.h"
#include "scan/pipeline.h"

enum {
	READ_BYTES = 64 * 1024,
	MERGE_READ_BYTES = 4096, /* each of a thousand files holds a batch */
	WORTH_A_THREAD = 1 << 20,
};

static bool suits_parallel(const struct analysis *analysis)
{
	const struct source *source = analysis->sources[0];

	return analysis->source_count == 1 && source->cursor == source->batch.count &&
	       !source->seeking_line && source->size - source->offset >= WORTH_A_THREAD;
}

static int feed_in_parallel(struct analysis *analysis, struct source *source, uint64_t budget)
{
	uint64_t stop = source->offset + LESSER(budget, source->size - source->offset);
	struct batch *batch;
	int status = 1;

	if (!analysis->pipeline)
		analysis->pipeline = pipeline_new(analysis->rules);
	do {
		while (status > 0 && source->offset < stop &&
		       (batch = pipeline_vacancy(analysis->pipeline)) &&
		       (status = source_next(source, READ_BYTES, batch)) > 0)
			pipeline_submit(analysis->pipeline);
		batch = pipeline_collect(analysis->pipeline, &analysis->scanner);
		if (batch)
			sorter_take(analysis, source, batch, source->taken, 0, false);
	} while (batch);
	return status;
}

/* A message with no time takes the one before it. A file with none at all goes last. */
static int64_t turn_of(const struct source *source)
{
	size_t end = source->clock.stamp ? source->cursor + 1 : source->batch.count;
	struct clock clock = source->clock;

	for (size_t i = source->cursor; i < end; i++)
		if (source->batch.messages[i].time.milliseconds)
			return clock_stamp(&clock, source->batch.messages[i].time);
	return clock.stamp ? clock.stamp : INT64_MAX;
}

/* Returns 1 if the source has a message ready, 0 if not, or a negative errno. */
static int make_ready(struct analysis *analysis, struct source *source)
{
	if (source->cursor == source->batch.count) {
		int status = source_next(source,
		                         analysis->source_count > 1 ? MERGE_READ_BYTES : READ_BYTES,
		                         &source->batch);

		source->cursor = 0;
		if (status <= 0) {
			batch_free(&source->batch);
			return status;
		}
		source->batch_offset = source->offset - source->batch.len;
		scanner_scan(&analysis->scanner, &source->batch);
		source->turn = 0;
	}
	if (source->turn != INT64_MAX)
		source->turn = turn_of(source);
	return 1;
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

static int feed_merged(struct analysis *analysis, uint64_t budget)
{
	struct source **heap = xcalloc(analysis->source_count, sizeof(*heap));
	size_t count = 0;
	int failure = 0, status;

	for (size_t i = 0; i < analysis->source_count; i++) {
		if ((status = make_ready(analysis, analysis->sources[i])) > 0)
			heap[count++] = analysis->sources[i];
		failure = LESSER(failure, status);
	}
	for (size_t i = count / 2; i--;)
		sift_down(heap, count, i);
	for (uint64_t spent = 0; count && spent < budget;) {
		struct source *source = heap[0];
		uint64_t before = source->taken;

		source->cursor = sorter_take(analysis, source, &source->batch, source->batch_offset,
		                             source->cursor, count > 1);
		spent += source->taken - before;
		/* So that one long file, which needs no merging, can go to the second thread. */
		if (suits_parallel(analysis))
			break;
		if ((status = make_ready(analysis, source)) <= 0)
			heap[0] = heap[--count];
		failure = LESSER(failure, status);
		sift_down(heap, count, 0);
	}
	free(heap);
	return failure;
}

static bool has_unfinished_line(const struct source *source)
{
	return source->offset < source->size && !source_has_more(source);
}

static void read_tail(struct analysis *analysis, struct source *source)
{
	struct tail *tail = &analysis->tail;
	struct joiner joiner = source->joiner;

	tail->source = NULL;
	tail->text.len = 0;
	if (!has_unfinished_line(source) ||
	    source_read(source, source->offset, LESSER(source->size - source->offset, SEGMENT_MAX),
	                &tail->batch) < 0 ||
	    !tail->batch.len)
		return;
	scanner_scan(&analysis->scanner, &tail->batch);
	tail->source = source;
	tail->redraws = tail->batch.count == 1 &&
	                joiner_step(&joiner, tail->batch.messages) == JOIN_REDRAWS;
	for (size_t i = 0; i < tail->batch.count; i++)
		buffer_add(&tail->text, message_text(&tail->batch.messages[i]));
}

static void take_tail(struct analysis *analysis)
{
	struct source *source = analysis->tail.source;

	source->offset += analysis->tail.batch.len;
	sorter_take(analysis, source, &analysis->tail.batch, source->taken, 0, false);
	analysis->block_closed = true;
	analysis->tail.source = NULL;
}

/* Buffered output stops anywhere, so other lines wait for their end: "loss=0.2" may be "0.25". */
static bool tail_looks_complete(const struct tail *tail)
{
	const struct message *last = &tail->batch.messages[tail->batch.count - 1];

	return message_is_bar(last) || rule_is_error(last->form.rule) ||
	       (exception_parse(message_body(last)).likeness && tail->source->line_stream->open);
}

static void take_tails(struct analysis *analysis, bool all)
{
	struct source *shown = analysis->tail.source;

	for (size_t i = 0; i < analysis->source_count; i++) {
		read_tail(analysis, analysis->sources[i]);
		if (analysis->tail.source && (all || tail_looks_complete(&analysis->tail)))
			take_tail(analysis);
	}
	if (shown)
		read_tail(analysis, shown);
	incidents_close(&analysis->incidents, &analysis->index, analysis->index.count, all);
	facts_flush(&analysis->facts);
	analysis->revision++;
}

static bool has_more(const struct analysis *analysis)
{
	for (size_t i = 0; i < analysis->source_count; i++)
		if (source_has_more(analysis->sources[i]))
			return true;
	return false;
}

int analysis_index(struct analysis *analysis, uint64_t budget)
{
	struct source *latest = NULL;

	for (size_t i = 0; i < analysis->source_count; i++)
		if (source_has_more(analysis->sources[i]))
			latest = analysis->sources[i];
	if (!latest)
		return 0;

	int status = suits_parallel(analysis) ? feed_in_parallel(analysis, latest, budget)
	                                      : feed_merged(analysis, budget);

	pace_hear(&analysis->pace);
	read_tail(analysis, latest);
	facts_flush(&analysis->facts);
	analysis->revision++;
	return status < 0 ? status : has_more(analysis);
}

void analysis_settle(struct analysis *analysis)
{
	take_tails(analysis, false);
}

void analysis_finish(struct analysis *analysis)
{
	while (analysis_index(analysis, UINT64_MAX) > 0)
		continue;
	take_tails(analysis, true);
}
