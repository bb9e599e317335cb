/* A log's errors: those still being gathered, and the distinct ones that are complete. */
#pragma once

#include "base/bitmap.h"
#include "base/format.h"
#include "errors/margin.h"
#include "errors/trace.h"
#include "index/arrival.h"

/* Past this many distinct errors, some in the middle are folded; the latest hundred are kept. */
#define INCIDENTS_MAX 1000
#define INCIDENT_RANKS_MAX 65536

/* What came just before a traceback. */
enum lead_in {
	LEAD_IN_NONE,
	LEAD_IN_WARNING,
	LEAD_IN_ERROR,
	LEAD_IN_HANDLED,
	LEAD_IN_HANDLED_IF_CAUGHT, /* the message may have come alone, just before a crash */
	LEAD_IN_THREAD,            /* it ends a thread, which the process may or may not need */
	LEAD_IN_FAILURE,      /* a wrapper's report, which may be of this or of the one before */
	LEAD_IN_ANNOUNCEMENT, /* a wrapper caught it only to report that the job failed */
};

/* How far the log had come when an error did. */
struct occasion {
	uint64_t
		episode; /* differs wherever another run may have begun: repeats there stay apart */
	uint64_t steps,
		output; /* running counts of its job's progress, and of its ordinary lines */
};

/* One occurrence of an error, which stands for its repeats. */
struct incident {
	struct trace trace;
	struct margin margin;
	uint16_t slot, stream;
	uint32_t source;
	uint64_t identity; /* equal for errors that differ only in numbers, and have the same frame
	                    */
	uint64_t key;      /* 0 while it is open */
	uint64_t first_mark, last_mark, headline_mark;
	enum trace_role first_role;
	enum lead_in lead_in;
	struct occasion occasion;
	int rank; /* of its prefix */
	struct bitmap ranks;
	uint64_t count;
	bool outlived_before; /* an earlier occurrence was caught, and its writer went on */
};

/* The caller zeroes it and sets the first two members. A slot is NULL when vacant. */
struct incidents {
	struct index *index;
	struct scanner *scanner;

	struct incident **slots;
	size_t slot_count, slot_capacity, first_vacancy;
	uint16_t by_key[4096]; /* 1 + the slot of a closed one; only a hint */
	size_t open_count, closed_count;
	bool forgot_crashes; /* some that were folded to make room may have ended a run */
	struct stream_errors {
		struct incident *open; /* the error being gathered */
		enum lead_in lead_in;  /* for the next */
	} streams[STREAMS_MAX];
};

/* Offers a message to its stream's open error. Returns that if the message is part of it. */
const struct incident *incidents_continue(struct incidents *incidents,
                                          const struct arrival *arrival);

/* Opens an error with a message that trace_starts(). */
const struct incident *incidents_begin(struct incidents *incidents, const struct arrival *arrival,
                                       struct occasion occasion);

/* Adds the rest of a message that was cut, if its start is part of an error, and says whether so.
 */
bool incidents_take_rest(struct incidents *incidents, const struct arrival *arrival);

/* Notes a message that is no part of an error, as it may say something of the next. */
void incidents_pass(struct incidents *incidents, const struct arrival *arrival);

/* Closes those last added to before a mark. One with no headline yet is left unless `all`. */
void incidents_close(struct incidents *incidents, uint64_t before, bool all);

/* The error that a MARK_ERROR or MARK_ERROR_PART belongs to; NULL for other marks. */
const struct incident *incidents_at(const struct incidents *incidents, uint64_t mark);

void incidents_free(struct incidents *incidents);

static inline bool incidents_has_open(const struct incidents *incidents,
                                      const struct stream *stream)
{
	return incidents->streams[stream->id].open;
}

/* MEANS_ERROR, MEANS_STOP, MEANS_VICTIM or MEANS_WRAPPER. */
enum meaning incident_meaning(const struct incident *incident);

/* Whether the program caught it, other than to report its own failure. */
/* Whether a wrapper brought it in as the reason why the program ends. */
bool incident_was_announced(const struct incident *incident);
bool incident_was_caught(const struct incident *incident);

/* Whether it, or the message before it, says that it is not fatal. */
bool incident_was_handled(const struct incident *incident);

/* Whether a mark is a later part of the incident. */
static inline bool incident_has(const struct incident *incident, struct mark mark)
{
	return mark.kind == MARK_ERROR_PART && mark.stream == incident->stream;
}
