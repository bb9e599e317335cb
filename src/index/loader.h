/*
 * Reads a log's sources into the index, and hands each message on with its mark. Jobs follow one
 * another, and the sources of one job are merged by their timestamps.
 */
#pragma once

#include "index/arrival.h"
#include "index/bars.h"
#include "index/supply.h"

typedef void arrival_fn(void *context, const struct arrival *arrival);

/* The latest line with no newline yet. It is shown, but not yet taken into the index. */
struct unfinished_line {
	struct source *source; /* or NULL */
	struct batch batch;
	struct buffer text;
	bool redraws; /* it is a newer frame of the source's last mark */
};

/* Others may read the members down to `scanner`, and use that on the loader's thread. */
struct loader {
	struct source **sources;
	size_t source_count, source_capacity;
	struct streams streams;
	struct unfinished_line unfinished;
	bool partial; /* some source was entered in the middle */
	struct scanner scanner;

	struct index *index;
	struct bars *bars;
	arrival_fn *arrived;
	void *context;
	struct supply supply;
	int64_t now;
	const struct source *last_taken;
};

/* It must start zeroed. All the arguments must outlive it. */
void loader_init(struct loader *loader, const struct rules *rules, struct index *index,
                 struct bars *bars, arrival_fn *arrived, void *context);
void loader_free(struct loader *loader);

/* Returns the source's number, from 0, or -EMFILE past SOURCES_MAX. */
int loader_add_source(struct loader *loader, const struct source_spec *spec);

/* Returns whether the size is greater than it was. */
bool loader_grow_source(struct loader *loader, int source, uint64_t size);

bool loader_has_more(const struct loader *loader);

/*
 * Takes about `budget` more bytes, which arrived at `now`, or 0 if that is unknown. Returns 0 or a
 * read's negative errno. Beside a job that is running, it starts no more than one thread.
 */
int loader_load(struct loader *loader, uint64_t budget, int64_t now, bool beside_a_job);

/* Takes each source's unfinished line that `is_whole` accepts, or with NULL all of them. */
void loader_take_unfinished(struct loader *loader,
                            bool (*is_whole)(void *context, const struct unfinished_line *line));

const struct source *loader_source_of(const struct loader *loader, uint64_t mark);

/* Also takes NO_MARK, and the mark after the last for the unfinished line. */
struct position loader_position(const struct loader *loader, uint64_t mark);
