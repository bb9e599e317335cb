#include "app/inputs.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/hash.h"
#include "base/memory.h"

#define POLL_SLICE_MS 8

/* Has a descriptor of its own, since the log closes its pipe without notice. */
struct pipe_watch {
	uv_poll_t poll;
	int fd;
};

struct input {
	struct log *log;
	struct pipe_watch *watch;
	uint64_t remark; /* the hash of the last one passed on */
	uint32_t job;
};

struct inputs {
	uv_loop_t *loop;
	struct inputs_listener listener;
	struct input *items;
	size_t count, capacity, turn;
};

static void on_readable(uv_poll_t *poll, int status, int events)
{
	struct inputs *inputs = poll->data;

	(void)status, (void)events;
	inputs->listener.readable(inputs->listener.context);
}

static void on_watch_closed(uv_handle_t *handle)
{
	struct pipe_watch *watch = (struct pipe_watch *)handle;

	close(watch->fd);
	free(watch);
}

/* NULL for what cannot be waited on, such as /dev/null, which the timer then covers. */
static struct pipe_watch *watch_pipe(struct inputs *inputs, int pipe)
{
	struct pipe_watch *watch = xcalloc(1, sizeof(*watch));
	int flags = fcntl(pipe, F_GETFL);

	watch->fd = fcntl(pipe, F_DUPFD_CLOEXEC, 0);
	if (watch->fd < 0 || uv_poll_init(inputs->loop, &watch->poll, watch->fd)) {
		on_watch_closed((uv_handle_t *)watch);
		return NULL;
	}
	/* libuv has made it non-blocking, for every process that shares it. */
	fcntl(pipe, F_SETFL, flags);
	watch->poll.data = inputs;
	uv_poll_start(&watch->poll, UV_READABLE, on_readable);
	return watch;
}

static void unwatch_pipe(struct input *input)
{
	if (input->watch)
		uv_close((uv_handle_t *)&input->watch->poll, on_watch_closed);
	input->watch = NULL;
}

struct inputs *inputs_new(uv_loop_t *loop, struct inputs_listener listener)
{
	struct inputs *inputs = xcalloc(1, sizeof(*inputs));

	inputs->loop = loop;
	inputs->listener = listener;
	return inputs;
}

void inputs_free(struct inputs *inputs)
{
	for (size_t i = 0; i < inputs->count; i++) {
		unwatch_pipe(&inputs->items[i]);
		log_free(inputs->items[i].log);
	}
	free(inputs->items);
	free(inputs);
}

static void review(struct inputs *inputs, struct input *input)
{
	struct log_state state = log_state(input->log);
	uint64_t remark = state.remark ? hash_span(span_of(state.remark), 0) : 0;

	if (state.pipe < 0)
		unwatch_pipe(input);
	if (remark != input->remark && !state.failed)
		inputs->listener.remark(inputs->listener.context, state.remark,
		                        state.remark_passes);
	input->remark = remark;
}

void inputs_add(struct inputs *inputs, struct log *log, uint32_t job)
{
	int pipe = log_state(log).pipe;

	RESERVE(inputs->items, inputs->capacity, inputs->count + 1);
	inputs->items[inputs->count] =
		(struct input){ log, pipe < 0 ? NULL : watch_pipe(inputs, pipe), 0, job };
	review(inputs, &inputs->items[inputs->count++]);
}

void inputs_renumber(struct inputs *inputs, uint32_t job, uint32_t number)
{
	for (size_t i = 0; i < inputs->count; i++)
		if (inputs->items[i].job == job)
			inputs->items[i].job = number;
}

size_t inputs_count(const struct inputs *inputs)
{
	return inputs->count;
}

struct log *inputs_log(const struct inputs *inputs, size_t index)
{
	return inputs->items[index].log;
}

enum log_event inputs_poll(struct inputs *inputs, size_t files)
{
	enum log_event gravest = LOG_STILL;
	int64_t until = clock_ticks() + POLL_SLICE_MS;
	size_t first = inputs->turn;

	for (size_t i = 0; i < inputs->count; i++) {
		size_t index = (first + i) % inputs->count;
		struct input *input = &inputs->items[index];
		struct log_state state = log_state(input->log);

		if (i < files)
			inputs->turn = index + 1;
		else if (state.pipe < 0 && (!state.busy || clock_ticks() > until))
			continue;

		enum log_event event = log_poll(input->log);

		gravest = GREATER(gravest, event);
		review(inputs, input);
	}
	return gravest;
}

void inputs_sync(const struct inputs *inputs, struct analysis *analysis)
{
	size_t known = analysis_extent(analysis).sources;

	for (size_t i = 0; i < inputs->count; i++) {
		struct log *log = inputs->items[i].log;
		struct source_spec spec = { log_name(log), log_read, log,
			                    .job = inputs->items[i].job };

		if (i >= known && analysis_add_source(analysis, &spec) < 0) {
			inputs->listener.remark(inputs->listener.context,
			                        "there are too many workers to take in more logs",
			                        false);
			return;
		}
		analysis_grow_source(analysis, (int)i, log_state(log).size);
	}
}

struct inputs_state inputs_state(const struct inputs *inputs)
{
	struct inputs_state all = { .count = inputs->count };
	size_t undone = 0;

	for (size_t i = 0; i < inputs->count; i++) {
		struct log_state one = log_state(inputs->items[i].log);

		all.bytes += one.size;
		all.modified = GREATER(all.modified, one.modified);
		all.busy |= one.busy;
		all.piped |= one.pipe >= 0;
		if (one.no_room && (!all.overflowing || one.pipe >= 0))
			all.overflowing = inputs->items[i].log;
		undone += 100 - one.percent;
		if (one.failed && !all.failure)
			all.failure = one.remark;
	}
	all.percent = 100 - (int)(undone ? (undone + all.count - 1) / all.count : 0);
	return all;
}

bool inputs_hold(const struct inputs *inputs, const char *path)
{
	struct stat file;

	if (stat(path, &file))
		return false;
	for (size_t i = 0; i < inputs->count; i++)
		if (log_holds(inputs->items[i].log, &file))
			return true;
	return false;
}

bool inputs_outgrown(const struct inputs *inputs)
{
	for (size_t i = 0; i < inputs->count; i++)
		if (log_outgrown(inputs->items[i].log))
			return true;
	return false;
}
