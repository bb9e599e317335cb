#include "facts/preamble.h"

#include "facts/dumps.h"

/* Reading stops at the first of these. tftail(5) states them. */
struct limits {
	uint64_t marks;
	size_t bytes; /* scanned again; a stretch of nothing but bars or errors need not be */
	size_t steps; /* lines that count a step or an epoch */
};

static const struct limits opening = { 100000, 192 << 10, 100 }, closing = { 400, 64 << 10, 400 };

#define WRITERS_MAX 16 /* ranks print the same settings, so that a few of them will do */

struct rescan {
	const struct loader *loader;
	struct reader *reader;
	uint32_t job;
	struct config *out;
	struct dumps dumps[WRITERS_MAX];
	unsigned streams[WRITERS_MAX];
	size_t writer_count;
};

/* NULL if there is no room. Rank 0 is often the only one to print, and so always has the last. */
static struct dumps *dumps_of(struct rescan *rescan, const struct stream *stream)
{
	size_t at = 0;

	while (at < rescan->writer_count && rescan->streams[at] != stream->id)
		at++;
	if (at < rescan->writer_count)
		return &rescan->dumps[at];
	if (at >= (stream->rank > 0 ? WRITERS_MAX / 4 : WRITERS_MAX))
		return NULL;
	rescan->streams[rescan->writer_count++] = stream->id;
	rescan->dumps[at].out = rescan->out;
	return &rescan->dumps[at];
}

static bool may_hold_settings(struct mark mark)
{
	return mark.kind != MARK_BAR && mark.kind != MARK_OLD_FRAME && mark.kind != MARK_GONE &&
	       mark.kind != MARK_ERROR_PART && mark.kind != MARK_WARNING;
}

/* Returns the mark at which it stopped. */
static uint64_t read_marks(struct rescan *rescan, uint64_t from, uint64_t to, struct limits most)
{
	const struct loader *loader = rescan->loader;
	const struct batch *batch = NULL;
	size_t bytes = 0, steps = 0;
	uint64_t at = from;

	for (; at < to && at - from < most.marks && bytes <= most.bytes && steps < most.steps;
	     at++) {
		struct mark mark = index_get(loader->index, at);
		const struct stream *stream = loader->streams.items[mark.stream];
		struct dumps *dumps;

		if (!may_hold_settings(mark) ||
		    loader->sources[stream->source]->job != rescan->job ||
		    !(dumps = dumps_of(rescan, stream)))
			continue;

		struct passage passage = reader_get(rescan->reader, at);
		const struct message *message = passage.message;

		bytes += batch && passage.batch != batch ? batch->len : 0;
		batch = passage.batch;
		steps += message_is_bar(message) || message->form.counts;
		if (!message_is_bar(message))
			dumps_take(dumps, message);
	}
	for (size_t i = 0; i < rescan->writer_count; i++)
		dumps_finish(&rescan->dumps[i]);
	return at;
}

static bool is_up_to_date(const struct preamble *preamble, struct stretch run)
{
	struct stretch read = preamble->read;

	return read.end && read.job == run.job && read.first == run.first &&
	       read.ended == run.ended && !read.command == !run.command &&
	       (read.end == run.end || (preamble->whole && read.end < run.end));
}

const struct config *preamble_read(struct preamble *preamble, const struct loader *loader,
                                   struct reader *reader, struct stretch run)
{
	struct config *config = &preamble->config;
	struct rescan rescan = {
		.loader = loader, .reader = reader, .job = run.job, .out = config
	};

	if (is_up_to_date(preamble, run))
		return config;
	config_truncate(config, 0);
	if (run.command)
		dumps_take_command(config, span_of(run.command));

	uint64_t stop = read_marks(&rescan, run.first, run.end, opening);

	/* What was printed first comes last if it waited in a buffer while a logger wrote. */
	if (stop < run.end && run.ended && !config->count)
		read_marks(&rescan, GREATER(stop, run.end - LESSER(run.end, closing.marks)),
		           run.end, closing);
	preamble->read = run;
	preamble->whole = stop < run.end && (config->count || !run.ended);
	return config;
}

void preamble_free(struct preamble *preamble)
{
	config_free(&preamble->config);
}
