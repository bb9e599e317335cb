/* The run's errors: those still being gathered, and the distinct ones that are complete. */
#pragma once

#include "analysis/source.h"
#include "base/bitmap.h"
#include "base/format.h"
#include "errors/margin.h"
#include "errors/trace.h"

/* Past this many distinct errors, the latest hundred take turns, so that the last is kept. */
#define INCIDENTS_MAX 1000
#define INCIDENT_RANKS_MAX 65536

struct incident {
	struct trace trace;
	struct margin margin;
	uint16_t slot;
	uint64_t key; /* 0 while it is open */
	uint64_t first_mark, last_mark, headline_mark;
	enum trace_role first_role;
	struct stream *stream;
	struct source *source;
	enum lead_in lead_in;
	int rank; /* of its prefix */
	struct bitmap ranks;
	uint64_t count;
	uint64_t serial; /* the same for every occurrence */

	/* How things stood when it last came. */
	struct activity before;
	uint64_t source_progress, source_offset;
	int64_t stamp;
};

/* Zeroed, it is empty. A slot is NULL when vacant. */
struct incidents {
	struct incident **slots;
	size_t slot_count, slot_capacity, first_vacancy;
	uint16_t by_key[4096]; /* 1 + the slot of a closed one; only a hint */
	size_t open_count, closed_count;
	uint16_t turns[100];
	size_t turn;
	uint64_t serial;
};

/* The message in hand, and where it stands. */
struct arrival {
	const struct message *message;
	struct source *source;
	struct stream *stream;
	uint64_t mark;
	bool glued; /* to the message before it in its batch */
};

/* Offers a message to its stream's open error, and returns whether it is part of it. */
bool incidents_continue(struct incidents *incidents, struct index *index, struct finder *finder,
                        const struct arrival *arrival);

/* Opens an error with a message that trace_starts(). */
void incidents_begin(struct incidents *incidents, struct index *index, struct finder *finder,
                     const struct arrival *arrival);

/* Files an open error, or merges it with an earlier one. It may be freed. */
void incidents_close_one(struct incidents *incidents, struct index *index,
                         struct incident *incident);

/* Closes those last added to before a mark. One with no headline yet is left unless `all`. */
void incidents_close(struct incidents *incidents, struct index *index, uint64_t before, bool all);

/* The ranks that had it, as ranks_name() words them. */
struct label incident_ranks(const struct incident *incident);

void incidents_free(struct incidents *incidents);

/* Whether a mark is a later part of the incident. */
static inline bool incident_has(const struct incident *incident, struct mark mark)
{
	return mark.kind == MARK_ERROR_PART && mark.stream == incident->stream->id;
}
