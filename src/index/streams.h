/* The writers in a log: one for each rank or worker that a prefix names, in each source. */
#pragma once

#include "index/index.h"

struct stream {
	uint64_t key;
	uint16_t id;
	int rank;
	uint32_t source;
	uint64_t last_mark;
	uint64_t messages;
	int64_t last_time; /* NO_STAMP if unknown */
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
