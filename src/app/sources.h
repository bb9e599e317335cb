/* The logs of one run: polled in turn, and kept in step with the run's sources. */
#pragma once

#include <uv.h>

#include "analysis/analysis.h"
#include "input/log.h"

struct sources;

struct sources_listener {
	void (*readable)(void *context); /* a pipe has something */
	/* A log's remark has changed; NULL withdraws it. */
	void (*remark)(void *context, const char *text, bool passes);
	void *context;
};

struct sources_state {
	size_t count;
	uint64_t bytes;
	int64_t modified; /* the latest of any file's */
	int percent;      /* of the decoding */
	bool busy, piped;
	const char *failure; /* or NULL; lent until the next poll */
};

struct sources *sources_new(uv_loop_t *loop, struct sources_listener listener);
void sources_free(struct sources *sources);

/* Takes over the log. */
void sources_add(struct sources *sources, struct log *log);
size_t sources_count(const struct sources *sources);
struct log *sources_log(const struct sources *sources, size_t index);

/* Polls pipes, decoders and up to `files` files, taking turns. Returns the gravest event. */
enum log_event sources_poll(struct sources *sources, size_t files);

/* Tells a run of each log that it lacks, and of every log's size. */
void sources_feed(const struct sources *sources, struct analysis *analysis);

struct sources_state sources_state(const struct sources *sources);

/* Whether the path leads to a file that is being read already. */
bool sources_hold(const struct sources *sources, const char *path);

/* Whether any file now holds more than has been taken from it. */
bool sources_outgrown(const struct sources *sources);
