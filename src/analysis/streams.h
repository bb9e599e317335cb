/* The writers in a log: one for each rank or worker that a prefix names, in each source. */
#pragma once

#include "index/index.h"

/* Running counts, whose growth since an error shows whether the run went on. */
struct activity {
	uint64_t messages; /* that no rule took for noise or trouble */
	uint64_t progress; /* with a step, a result or a bar */
	uint64_t logged;   /* progress from a logger, which does not buffer, with no time */
	uint64_t stamped;  /* progress with a time */
	int64_t stamp;     /* the latest such time */
	uint64_t successes;
	uint64_t recoveries; /* errors that the next message said would be got over */
};

/* A message whose following lines may belong to it. */
struct continuation {
	const struct rule *rule, *header; /* either may be NULL */
	struct mark mark;                 /* what they become */
	int left;
	uint64_t first_unsure; /* of the lines since that may yet prove to be part of it */
	int unsure_left;
};

/* What came just before a traceback. */
enum lead_in {
	LEAD_IN_NONE,
	LEAD_IN_WARNING,
	LEAD_IN_ERROR,
	LEAD_IN_HANDLED,
	LEAD_IN_HANDLED_IF_CAUGHT, /* the message may have come alone, just before a crash */
	LEAD_IN_THREAD,            /* it ends a thread, which the process may or may not need */
	LEAD_IN_FAILURE,           /* a wrapper caught it only to report that the job failed */
};

struct stream {
	uint64_t key;
	uint16_t id;
	uint8_t lead_in;
	bool after_error; /* its latest message was part of one */
	int rank;
	uint32_t source;
	struct incident *open; /* the error being gathered */
	struct continuation continuation;
	struct activity activity;
	uint64_t last_mark;
	int64_t last_time, step;          /* NO_STAMP and -1 if unknown */
	int64_t round;                    /* how often its steps have begun again */
	char wrapped_name[PAIR_NAME_MAX]; /* with its colon; see wrapped.h */
	uint64_t wrapped_mark;
	char *host;
};

/* Zeroed, it is empty. Streams do not move. */
struct streams {
	struct stream *items[STREAMS_MAX];
	size_t count;
	uint16_t slots[2 * STREAMS_MAX]; /* 1 + an id */
};

/* `writer` is a message's stream, 0 for none. Returns NULL if it is new and there is no room. */
struct stream *streams_get(struct streams *streams, uint32_t source, uint64_t writer, int rank);

void streams_free(struct streams *streams);
