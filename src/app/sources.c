#include "app/sources.h"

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

struct source {
	struct log *log;
	struct pipe_watch *watch;
	uint64_t remark; /* the hash of the last one passed on */
};

struct sources {
	uv_loop_t *loop;
	struct sources_listener listener;
	struct source *items;
	size_t count, capacity, turn;
};

static void on_readable(uv_poll_t *poll, int status, int events)
{
	struct sources *sources = poll->data;

	(void)status, (void)events;
	sources->listener.readable(sources->listener.context);
}

static void on_watch_closed(uv_handle_t *handle)
{
	struct pipe_watch *watch = (struct pipe_watch *)handle;

	close(watch->fd);
	free(watch);
}

/* NULL for what cannot be waited on, such as /dev/null, which the timer then covers. */
static struct pipe_watch *watch_pipe(struct sources *sources, int pipe)
{
	struct pipe_watch *watch = xcalloc(1, sizeof(*watch));
	int flags = fcntl(pipe, F_GETFL);

	watch->fd = fcntl(pipe, F_DUPFD_CLOEXEC, 0);
	if (watch->fd < 0 || uv_poll_init(sources->loop, &watch->poll, watch->fd)) {
		on_watch_closed((uv_handle_t *)watch);
		return NULL;
	}
	/* libuv has made it non-blocking, for every process that shares it. */
	fcntl(pipe, F_SETFL, flags);
	watch->poll.data = sources;
	uv_poll_start(&watch->poll, UV_READABLE, on_readable);
	return watch;
}

static void unwatch_pipe(struct source *source)
{
	if (source->watch)
		uv_close((uv_handle_t *)&source->watch->poll, on_watch_closed);
	source->watch = NULL;
}

struct sources *sources_new(uv_loop_t *loop, struct sources_listener listener)
{
	struct sources *sources = xcalloc(1, sizeof(*sources));

	sources->loop = loop;
	sources->listener = listener;
	return sources;
}

void sources_free(struct sources *sources)
{
	for (size_t i = 0; i < sources->count; i++) {
		unwatch_pipe(&sources->items[i]);
		log_free(sources->items[i].log);
	}
	free(sources->items);
	free(sources);
}

static void review(struct sources *sources, struct source *source)
{
	struct log_state state = log_state(source->log);
	uint64_t remark = state.remark ? hash_span(span_of(state.remark), 0) : 0;

	if (state.pipe < 0)
		unwatch_pipe(source);
	if (remark != source->remark && !state.failed)
		sources->listener.remark(sources->listener.context, state.remark,
		                         state.remark_passes);
	source->remark = remark;
}

void sources_add(struct sources *sources, struct log *log)
{
	int pipe = log_state(log).pipe;

	RESERVE(sources->items, sources->capacity, sources->count + 1);
	sources->items[sources->count] =
		(struct source){ log, pipe < 0 ? NULL : watch_pipe(sources, pipe), 0 };
	review(sources, &sources->items[sources->count++]);
}

size_t sources_count(const struct sources *sources)
{
	return sources->count;
}

struct log *sources_log(const struct sources *sources, size_t index)
{
	return sources->items[index].log;
}

enum log_event sources_poll(struct sources *sources, size_t files)
{
	enum log_event gravest = LOG_STILL;
	int64_t until = clock_ticks() + POLL_SLICE_MS;
	size_t first = sources->turn;

	for (size_t i = 0; i < sources->count; i++) {
		size_t index = (first + i) % sources->count;
		struct source *source = &sources->items[index];
		struct log_state state = log_state(source->log);

		if (i < files)
			sources->turn = index + 1;
		else if (state.pipe < 0 && (!state.busy || clock_ticks() > until))
			continue;

		enum log_event event = log_poll(source->log);

		gravest = GREATER(gravest, event);
		review(sources, source);
	}
	return gravest;
}

void sources_feed(const struct sources *sources, struct analysis *analysis)
{
	size_t known = analysis_extent(analysis).sources;

	for (size_t i = 0; i < sources->count; i++) {
		struct log *log = sources->items[i].log;
		struct source_spec spec = { log_name(log), log_read, log, 0 };

		if (i >= known && analysis_add_source(analysis, &spec) < 0) {
			sources->listener.remark(
				sources->listener.context,
				"the run has too many workers to take in more logs", false);
			return;
		}
		analysis_grow_source(analysis, (int)i, log_state(log).size);
	}
}

struct sources_state sources_state(const struct sources *sources)
{
	struct sources_state all = { .count = sources->count };
	size_t undone = 0;

	for (size_t i = 0; i < sources->count; i++) {
		struct log_state one = log_state(sources->items[i].log);

		all.bytes += one.size;
		all.modified = GREATER(all.modified, one.modified);
		all.busy |= one.busy;
		all.piped |= one.pipe >= 0;
		undone += 100 - one.percent;
		if (one.failed && !all.failure)
			all.failure = one.remark;
	}
	all.percent = 100 - (int)(undone ? (undone + all.count - 1) / all.count : 0);
	return all;
}

bool sources_hold(const struct sources *sources, const char *path)
{
	struct stat file;

	if (stat(path, &file))
		return false;
	for (size_t i = 0; i < sources->count; i++)
		if (log_holds(sources->items[i].log, &file))
			return true;
	return false;
}

bool sources_outgrown(const struct sources *sources)
{
	for (size_t i = 0; i < sources->count; i++)
		if (log_outgrown(sources->items[i].log))
			return true;
	return false;
}
