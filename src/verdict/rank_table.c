#include "verdict/rank_table.h"

#include "base/memory.h"
#include "base/utf8.h"

/* A numbered list looks like srun's labels, but has one line to each number. */
static bool seems_real(const struct writer *writer)
{
	const struct stream *stream = writer->stream;

	return stream->rank >= 0 && stream->rank < STREAMS_MAX &&
	       (writer->count.known || stream->messages > 2 || writer->host ||
	        writer->has_own_file);
}

/* The highest that has a neighbour: a number on its own is more likely part of a wrapped line. */
static int highest_writer(const struct writer *writers, size_t count)
{
	struct bitmap numbers = { 0 };
	int highest = NO_RANK;

	for (size_t i = 0; i < count; i++)
		if (seems_real(&writers[i]))
			bitmap_put(&numbers, writers[i].stream->rank, true);
	for (uint64_t rank = bitmap_next(&numbers, 0); rank != BITMAP_NONE;
	     rank = bitmap_next(&numbers, rank + 1))
		if (!rank || bitmap_has(&numbers, rank - 1) || bitmap_has(&numbers, rank - 2))
			highest = (int)rank;
	bitmap_free(&numbers);
	return highest;
}

static int highest_named(const struct suspects *suspects)
{
	int highest = NO_RANK;

	for (size_t i = 0; i < suspects->count; i++) {
		const struct suspect *suspect = &suspects->items[i];
		uint64_t last = bitmap_previous(&suspect->ranks, STREAMS_MAX);

		highest = GREATER(highest, GREATER(suspect->incident->rank,
		                                   suspect->incident->trace.highest_rank));
		highest = last == BITMAP_NONE ? highest : GREATER(highest, (int)last);
	}
	return highest;
}

static void note_writers(struct ranks *ranks, const struct writer *writers, size_t count)
{
	int64_t latest = 0;

	for (const struct writer *writer = writers; writer < writers + count; writer++) {
		const struct stream *stream = writer->stream;

		if (stream->rank < 0 || (size_t)stream->rank >= ranks->count)
			continue;

		struct rank *rank = &ranks->items[stream->rank];

		if (rank->last_mark == NO_MARK || stream->last_mark > rank->last_mark)
			rank->last_mark = stream->last_mark;
		if (writer->host)
			SET_TEXT(rank->host, span_of(writer->host));
		if (writer->count.known && writer->count.step > rank->step) {
			rank->step = writer->count.step;
			rank->round = writer->count.round;
		}
		/* The time itself for now. */
		rank->lag = GREATER(rank->lag, stream->last_time);
		latest = GREATER(latest, stream->last_time);
	}
	for (size_t i = 0; i < ranks->count; i++)
		ranks->items[i].lag = ranks->items[i].lag > 0 ? latest - ranks->items[i].lag : -1;
}

void rank_table_set(struct ranks *ranks, uint64_t number, enum rank_state state)
{
	if (number < ranks->count && ranks->items[number].state != RANK_FAILED)
		ranks->items[number].state = state;
}

struct ranks rank_table_make(const struct writer *writers, size_t writer_count,
                             const struct suspects *suspects, int world)
{
	int highest = GREATER(highest_writer(writers, writer_count), highest_named(suspects));
	struct ranks ranks = { 0 };

	highest = LESSER(highest >= 0 ? GREATER(highest, world - 1) : highest, STREAMS_MAX - 1);
	if (highest <= 0)
		return ranks;
	ranks.count = highest + 1;
	ranks.items = xcalloc(ranks.count, sizeof(struct rank));
	for (size_t i = 0; i < ranks.count; i++)
		ranks.items[i] =
			(struct rank){ .number = (int)i, .step = -1, .last_mark = NO_MARK };
	note_writers(&ranks, writers, writer_count);
	for (size_t i = 0; i < suspects->count; i++) {
		const struct suspect *suspect = &suspects->items[i];
		bool failed = suspect_is_fatal(suspect, MEANS_ERROR);

		for (uint64_t rank = bitmap_next(&suspect->ranks, 0);
		     rank < ranks.count && (failed || suspect_is_fatal(suspect, MEANS_VICTIM));
		     rank = bitmap_next(&suspect->ranks, rank + 1))
			rank_table_set(&ranks, rank, failed ? RANK_FAILED : RANK_VICTIM);
	}
	return ranks;
}
