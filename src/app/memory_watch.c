#include "app/memory_watch.h"

#include <signal.h>

#include "app/handle.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/paths.h"
#include "base/split.h"
#include "host/ram_history.h"
#include "host/tree.h"
#include "recorder/store.h"

#define INTERVAL 1000 /* milliseconds */
#define FILE_LIMIT 4096

struct memory_watch {
	uv_timer_t timer;
	struct ram_reader reader;
	struct ram_history history;
	struct tree tree;
	memory_warning_fn *warn;
	void *context;
	bool warned;
};

static void sample(struct memory_watch *watch)
{
	struct ram_reading reading = ram_read(&watch->reader);
	int64_t now = clock_ticks();

	ram_history_add(&watch->history, &reading, now);
	if (watch->tree.sampled && !ram_history_wants_processes(&watch->history))
		return;
	tree_sample(&watch->tree, 0, now);
	if (ram_history_wants_processes(&watch->history))
		ram_history_add_processes(&watch->history, watch->tree.items, watch->tree.count,
		                          now);
}

static void on_tick(uv_timer_t *timer)
{
	struct memory_watch *watch = timer->data;

	sample(watch);

	char *warning = ram_history_warning(&watch->history);

	if (warning || watch->warned)
		watch->warn(watch->context, warning);
	watch->warned = warning != NULL;
	free(warning);
}

struct memory_watch *memory_watch_start(uv_loop_t *loop, pid_t job, memory_warning_fn *warn,
                                        void *context)
{
	struct memory_watch *watch = xcalloc(1, sizeof(*watch));

	watch->reader = (struct ram_reader){ .root = "", .job = job };
	watch->tree = (struct tree){ .root = "", .job = job };
	watch->warn = warn;
	watch->context = context;
	sample(watch);
	uv_timer_init(loop, &watch->timer);
	watch->timer.data = watch;
	uv_timer_start(&watch->timer, on_tick, INTERVAL, INTERVAL);
	uv_unref((uv_handle_t *)&watch->timer);
	return watch;
}

char *memory_watch_recall(const struct job *job)
{
	char *path = paths_join(job->folder, JOB_MEMORY);
	struct buffer raw = { 0 }, safe = { 0 };

	buffer_add_file(&raw, path, FILE_LIMIT);

	struct span text = buffer_span(&raw);

	buffer_add_safe(&safe, span_take(&text, "\n"));
	buffer_free(&raw);
	free(path);
	return safe.data ? buffer_take(&safe) : NULL;
}

char *memory_watch_explain(struct memory_watch *watch, const struct job *job)
{
	struct ram_reading reading = ram_read(&watch->reader);

	ram_history_add(&watch->history, &reading, clock_ticks());

	char *text = ram_history_explain(&watch->history, job->report.signal == SIGKILL);

	if (text) {
		char *line = xprintf("%s\n", text);

		store_save(job->folder, JOB_MEMORY, span_of(line));
		free(line);
	}
	return text;
}

void memory_watch_stop(struct memory_watch *watch)
{
	if (!watch)
		return;
	ram_reader_free(&watch->reader);
	tree_free(&watch->tree);
	handle_close_and_free(&watch->timer);
}
