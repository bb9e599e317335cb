#include "analysis/roll_call.h"

#include "base/memory.h"
#include "base/utf8.h"

/* A numbered list looks like srun's labels, but has one line to each number. */
static bool seems_real(const struct analysis *analysis, const struct stream *stream)
{
	return stream->rank >= 0 && stream->rank < STREAMS_MAX &&
	       (stream->activity.progress || stream->activity.messages > 2 || stream->host ||
	        stream->rank == analysis->sources[stream->source]->rank);
}

/* The highest that has a neighbour: a number on its own is more likely part of a wrapped line. */
static int highest_writer(const struct analysis *analysis)
{
	struct bitmap writers = { 0 };
	int highest = NO_RANK;

	for (size_t i = 0; i < analysis->streams.count; i++)
		if (seems_real(analysis, analysis->streams.items[i]))
			bitmap_put(&writers, analysis->streams.items[i]->rank, true);
	for (uint64_t rank = bitmap_next(&writers, 0); rank != BITMAP_NONE;
	     rank = bitmap_next(&writers, rank + 1))
		if (!rank || bitmap_has(&writers, rank - 1) || bitmap_has(&writers, rank - 2))
			highest = (int)rank;
	bitmap_free(&writers);
	return highest;
}

static int highest_rank(const struct analysis *analysis, const struct suspect *suspects,
                        size_t count)
{
	int highest = highest_writer(analysis);

	for (size_t i = 0; i < count; i++) {
		const struct incident *incident = suspects[i].incident;
		uint64_t last = bitmap_previous(&incident->ranks, STREAMS_MAX);

		highest = GREATER(highest, GREATER(incident->rank, incident->trace.highest_rank));
		highest = last == BITMAP_NONE ? highest : GREATER(highest, (int)last);
	}
	if (highest >= 0)
		highest = GREATER(highest, analysis->facts.world - 1);
	return LESSER(highest, STREAMS_MAX - 1);
}

static void note_streams(const struct analysis *analysis, struct ranks *ranks)
{
	int64_t latest = 0;

	for (size_t i = 0; i < analysis->streams.count; i++) {
		const struct stream *stream = analysis->streams.items[i];

		if (stream->rank < 0 || (size_t)stream->rank >= ranks->count ||
		    stream->last_mark == NO_MARK)
			continue;

		struct rank *rank = &ranks->items[stream->rank];

		if (rank->last_mark == NO_MARK || stream->last_mark > rank->last_mark)
			rank->last_mark = stream->last_mark;
		if (stream->host)
			SET_TEXT(rank->host, span_of(stream->host));
		if (stream->step > rank->step) {
			rank->step = stream->step;
			rank->round = stream->round;
		}
		/* The time itself for now. */
		rank->lag = GREATER(rank->lag, stream->last_time);
		latest = GREATER(latest, stream->last_time);
	}
	for (size_t i = 0; i < ranks->count; i++)
		ranks->items[i].lag = ranks->items[i].lag > 0 ? latest - ranks->items[i].lag : -1;
}

static void set_state(struct ranks *ranks, uint64_t number, enum rank_state state)
{
	if (number < ranks->count && ranks->items[number].state != RANK_FAILED)
		ranks->items[number].state = state;
}

void roll_call_take(struct analysis *analysis, const struct suspect *suspects, size_t count,
                    int failed)
{
	struct ranks *ranks = &analysis->ranks;
	int highest = highest_rank(analysis, suspects, count);

	ranks->count = highest > 0 ? highest + 1 : 0;
	RESERVE(ranks->items, ranks->capacity, ranks->count);
	for (size_t i = 0; i < ranks->count; i++)
		ranks->items[i] =
			(struct rank){ .number = (int)i, .step = -1, .last_mark = NO_MARK };
	note_streams(analysis, ranks);
	set_state(ranks, failed, RANK_FAILED);
	for (size_t i = 0; i < count; i++) {
		const struct incident *incident = suspects[i].incident;
		enum meaning means = incident_meaning(incident);
		enum rank_state state = means == MEANS_ERROR ? RANK_FAILED : RANK_VICTIM;

		if (suspects[i].fate != FATE_FATAL ||
		    (means != MEANS_ERROR && means != MEANS_VICTIM))
			continue;
		set_state(ranks, incident->rank, state);
		for (uint64_t rank = bitmap_next(&incident->ranks, 0); rank < ranks->count;
		     rank = bitmap_next(&incident->ranks, rank + 1))
			set_state(ranks, rank, state);
	}
}
