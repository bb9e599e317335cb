/* Reads a log back: the messages that its marks stand for. */
#pragma once

#include "index/loader.h"
#include "scan/termtext.h"

struct reader;

/* The loader must outlive the reader. */
struct reader *reader_new(struct loader *loader);
void reader_free(struct reader *reader);

struct passage {
	const struct message *message;
	const struct batch *batch;
	enum join join;
};

/*
 * Lends a mark's message until the next call. One that can no longer be read says so in its text.
 * The mark after the last is the unfinished line.
 */
struct passage reader_get(struct reader *reader, uint64_t mark);

/* Lends the colours of the passage last got. */
const struct style_runs *reader_styles(struct reader *reader, struct passage passage);

/* For matching a passage's rule again. */
struct scanner *reader_scanner(struct reader *reader);
