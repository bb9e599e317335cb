/* One file of a log, and how far it has been read. */
#pragma once

#include "index/pieces.h"
#include "index/source_spec.h"
#include "scan/scanner.h"

struct source {
	uint32_t id, job;
	char *name;
	int rank; /* from its name */
	source_read_fn *read;
	void *context;

	uint64_t size;
	uint64_t offset;   /* of the first byte not yet in a batch */
	uint64_t examined; /* the size at which nothing whole was left to read */
	bool seeking_line; /* it was entered in the middle */

	/* The supply sets these. */
	struct portion *portions;  /* read, and not yet all taken */
	size_t next_read;          /* bytes to ask for, or 0 at first */
	const struct batch *batch; /* the first portion's, taken up to `cursor`; or NULL */
	uint64_t batch_offset;
	size_t cursor;

	int64_t turn;   /* the time by which its next message is merged */
	uint64_t lines; /* that have ended */
	uint64_t taken; /* the offset up to which messages have been taken */
	bool in_line;   /* bytes have been taken since the last newline */
	uint64_t last_mark;
	struct pieces pieces;
	bool piece_closed; /* the next message must begin a piece */
	struct joiner joiner;
	struct clock clock;
	struct written_time first_time; /* the first with a date, if any has one */
	int64_t first_stamp, highest_stamp;
	struct stream *own_stream;  /* for messages with no prefix */
	struct stream *line_stream; /* of the line in hand */
};

/* Fills a batch with up to `size` bytes. Returns 0 or a negative errno. */
int source_read(const struct source *source, uint64_t offset, size_t size, struct batch *batch);

/*
 * Reads about `size` of the next bytes, as many as make whole messages, and moves past them.
 * Returns 1, 0 if there are none, or a negative errno.
 */
int source_next(struct source *source, size_t size, struct batch *batch);

static inline bool source_has_more(const struct source *source)
{
	return source->batch || (source->offset < source->size && source->examined != source->size);
}
