#include "scan/pipeline.h"

#include "base/memory.h"
#include "base/thread.h"

enum {
	WORKERS_MAX = 3 /* with more, the thread that takes their messages could not keep up */
};

struct worker {
	struct pipeline *pipeline;
	pthread_t thread;
	struct scanner scanner;
};

struct pipeline {
	const struct rules *rules;
	struct scan_task *first, *last; /* of those that no thread has begun */
	bool stopping;
	pthread_mutex_t lock;
	pthread_cond_t has_work, has_result;
	struct worker *workers[WORKERS_MAX];
	size_t worker_count;
};

/* Called with the lock held, which it lets go of meanwhile. */
static void scan_first(struct pipeline *pipeline, struct scanner *scanner)
{
	struct scan_task *task = pipeline->first;
	/* A copy, so that threads do not write to neighbouring tasks' cache lines. */
	struct batch batch = task->batch;

	pipeline->first = task->queued_next;
	pthread_mutex_unlock(&pipeline->lock);
	scanner_scan(scanner, &batch);
	pthread_mutex_lock(&pipeline->lock);
	task->batch = batch;
	task->scanned = true;
}

static void *work(void *context)
{
	struct worker *worker = context;
	struct pipeline *pipeline = worker->pipeline;

	pthread_mutex_lock(&pipeline->lock);
	while (!pipeline->stopping) {
		if (!pipeline->first) {
			pthread_cond_wait(&pipeline->has_work, &pipeline->lock);
			continue;
		}
		scan_first(pipeline, &worker->scanner);
		pthread_cond_signal(&pipeline->has_result);
	}
	pthread_mutex_unlock(&pipeline->lock);
	return NULL;
}

static void worker_free(struct worker *worker)
{
	scanner_free(&worker->scanner);
	free(worker);
}

struct pipeline *pipeline_new(const struct rules *rules)
{
	struct pipeline *pipeline = xcalloc(1, sizeof(*pipeline));

	pipeline->rules = rules;
	pthread_mutex_init(&pipeline->lock, NULL);
	pthread_cond_init(&pipeline->has_work, NULL);
	pthread_cond_init(&pipeline->has_result, NULL);
	return pipeline;
}

void pipeline_free(struct pipeline *pipeline)
{
	pthread_mutex_lock(&pipeline->lock);
	pipeline->stopping = true;
	pthread_cond_broadcast(&pipeline->has_work);
	pthread_mutex_unlock(&pipeline->lock);
	for (size_t i = 0; i < pipeline->worker_count; i++) {
		pthread_join(pipeline->workers[i]->thread, NULL);
		worker_free(pipeline->workers[i]);
	}
	pthread_mutex_destroy(&pipeline->lock);
	pthread_cond_destroy(&pipeline->has_work);
	pthread_cond_destroy(&pipeline->has_result);
	free(pipeline);
}

void pipeline_grow(struct pipeline *pipeline, size_t threads)
{
	while (pipeline->worker_count < LESSER(threads, WORKERS_MAX)) {
		struct worker *worker = xcalloc(1, sizeof(*worker));

		worker->pipeline = pipeline;
		scanner_init(&worker->scanner, pipeline->rules, false);
		if (!thread_start(&worker->thread, work, worker)) {
			worker_free(worker);
			return;
		}
		pipeline->workers[pipeline->worker_count++] = worker;
	}
}

void pipeline_submit(struct pipeline *pipeline, struct scan_task *task)
{
	task->scanned = false;
	task->queued_next = NULL;
	pthread_mutex_lock(&pipeline->lock);
	*(pipeline->first ? &pipeline->last->queued_next : &pipeline->first) = task;
	pipeline->last = task;
	pthread_mutex_unlock(&pipeline->lock);
	pthread_cond_signal(&pipeline->has_work);
}

void pipeline_await(struct pipeline *pipeline, struct scan_task *task, struct scanner *scanner)
{
	pthread_mutex_lock(&pipeline->lock);
	while (!task->scanned) {
		if (pipeline->first)
			scan_first(pipeline, scanner);
		else
			pthread_cond_wait(&pipeline->has_result, &pipeline->lock);
	}
	pthread_mutex_unlock(&pipeline->lock);
}
