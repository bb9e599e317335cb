/* Reads a log back: the messages that its marks stand for. */
#pragma once

#include "index/loader.h"
#include "scan/termtext.h"

struct reader;

/*
 * The loader must outlive the reader. It keeps about `room` bytes of what it has read, and a piece
 * more for each source, as merged ones take turns.
 */
struct reader *reader_new(struct loader *loader, size_t room);
void reader_free(struct reader *reader);

struct passage {
	const struct message *message;
	const struct batch *batch;
	enum join join;
	uint32_t source;
	int64_t stamp; /* its own or the last before it, on its source's clock; or NO_STAMP */
	int64_t gap;   /* milliseconds from the stamp before to its own; or NO_GAP */
};

/*
 * Lends a mark's message until the next call. One that can no longer be read says so in its text.
 * The mark after the last is the unfinished line.
 */
struct passage reader_get(struct reader *reader, uint64_t mark);

/* Lends the colours of the passage last got. */
const struct style_runs *reader_styles(struct reader *reader, struct passage passage);

const struct source *reader_source(const struct reader *reader, uint32_t source);

/* For matching a passage's rule again. */
struct scanner *reader_scanner(struct reader *reader);
