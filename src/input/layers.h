/*
 * The text inside stored bytes: a stack of decoders, each reading the one below and keeping what
 * it gives in a spool. Plain text needs none; UTF-16 in gzip needs two. On top of them,
 * records or scalars are turned into lines.
 */
#pragma once

#include "base/problem.h"
#include "base/store.h"
#include "input/reading.h"

struct layers;

/* How the stored bytes stand. */
struct layers_input {
	uint64_t size;
	bool whole;    /* they are all there for now, which an open pipe's are not */
	bool may_grow; /* yet more may be added, as to a followed file */
	bool settled;  /* none are expected soon, so nothing is held back for its end */
};

struct layers_state {
	uint64_t size;      /* of the text so far */
	int percent;        /* of the decoding */
	bool busy;          /* layers_work() has more to do at once */
	const char *damage; /* what the text may lack, or NULL. Lent until the next work */
};

/*
 * `plain` takes the bytes for lines of text, whatever they look like. The subfolder is as for
 * scalars_new(). layers_free() takes NULL.
 */
struct layers *layers_new(struct store stored, const struct reading *reading, bool plain,
                          const char *subfolder);
void layers_free(struct layers *layers);

/*
 * Decodes until clock_ticks() reaches `until`. Returns 0, or -1 with a problem that is worded to
 * follow the log's name; the text so far can then still be read, but there will be no more.
 */
int layers_work(struct layers *layers, struct layers_input input, int64_t until,
                struct problem *problem);

/* Whether the bytes are a file of metrics, which its writer may replace with a fuller one. */
bool layers_hold_scalars(const struct layers *layers);

/* Whether later bytes have shown the text to be wrong, so that it must be begun again. */
bool layers_outdated(const struct layers *layers);

struct layers_state layers_state(const struct layers *layers);

/* Like pread(), but returns a negative errno. */
ssize_t layers_read(struct layers *layers, char *out, size_t size, uint64_t offset);
