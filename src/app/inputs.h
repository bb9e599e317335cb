/* A session's open files and pipes, polled in turn. Each is one source of its analysis. */
#pragma once

#include <uv.h>

#include "analysis/analysis.h"
#include "input/log.h"

struct inputs;

struct inputs_listener {
	void (*readable)(void *context); /* a pipe has something */
	/* A log's remark has changed; NULL withdraws it. */
	void (*remark)(void *context, const char *text, bool passes);
	void *context;
};

struct inputs_state {
	size_t count;
	uint64_t bytes;
	int64_t modified; /* the latest of any file's */
	int percent;      /* of the decoding */
	bool busy, piped;
	struct log *overflowing; /* a pipe of which no more can be kept; or NULL */
	const char *failure;     /* or NULL; lent until the next poll */
};

struct inputs *inputs_new(uv_loop_t *loop, struct inputs_listener listener);
void inputs_free(struct inputs *inputs);

/* Takes over the log. `job` is as in struct source_spec. */
void inputs_add(struct inputs *inputs, struct log *log, uint32_t job);
void inputs_renumber(struct inputs *inputs, uint32_t job, uint32_t number);
size_t inputs_count(const struct inputs *inputs);
struct log *inputs_log(const struct inputs *inputs, size_t index);

/* Polls pipes, decoders and up to `files` files, taking turns. Returns the gravest event. */
enum log_event inputs_poll(struct inputs *inputs, size_t files);

/* Tells an analysis of each input that it lacks, and of every input's size. */
void inputs_sync(const struct inputs *inputs, struct analysis *analysis);

struct inputs_state inputs_state(const struct inputs *inputs);

/* Whether the path leads to a file that is being read already. */
bool inputs_hold(const struct inputs *inputs, const char *path);

/* Whether any file now holds more than has been taken from it. */
bool inputs_outgrown(const struct inputs *inputs);
