#include "scan/pipeline.h"

#include "base/memory.h"
#include "base/thread.h"

enum {
	DEPTH = 6
};

struct worker {
	struct pipeline *pipeline;
	pthread_t thread;
	struct scanner scanner;
};

/* The three counts only grow; a batch's place in the ring is its number modulo DEPTH. */
struct pipeline {
	struct batch batches[DEPTH];
	bool scanned[DEPTH];
	size_t submitted, claimed, collected;
	bool stopping;
	pthread_mutex_t lock;
	pthread_cond_t has_work, has_result;
	size_t worker_count;
	struct worker workers[];
};

/* Called with the lock held, which it lets go of meanwhile. */
static void scan_next(struct pipeline *pipeline, struct scanner *scanner)
{
	size_t place = pipeline->claimed++ % DEPTH;
	/* A copy, so that threads do not write to neighbouring batches' cache lines. */
	struct batch batch = pipeline->batches[place];

	pthread_mutex_unlock(&pipeline->lock);
	scanner_scan(scanner, &batch);
	pthread_mutex_lock(&pipeline->lock);
	pipeline->batches[place] = batch;
	pipeline->scanned[place] = true;
}

static void *work(void *context)
{
	struct worker *worker = context;
	struct pipeline *pipeline = worker->pipeline;

	pthread_mutex_lock(&pipeline->lock);
	while (!pipeline->stopping) {
		if (pipeline->claimed == pipeline->submitted) {
			pthread_cond_wait(&pipeline->has_work, &pipeline->lock);
			continue;
		}
		scan_next(pipeline, &worker->scanner);
		pthread_cond_signal(&pipeline->has_result);
	}
	pthread_mutex_unlock(&pipeline->lock);
	return NULL;
}

struct pipeline *pipeline_new(const struct rules *rules, size_t threads)
{
	struct pipeline *pipeline = xcalloc(1, sizeof(*pipeline) + threads * sizeof(struct worker));

	pthread_mutex_init(&pipeline->lock, NULL);
	pthread_cond_init(&pipeline->has_work, NULL);
	pthread_cond_init(&pipeline->has_result, NULL);
	for (; pipeline->worker_count < threads; pipeline->worker_count++) {
		struct worker *worker = &pipeline->workers[pipeline->worker_count];

		worker->pipeline = pipeline;
		scanner_init(&worker->scanner, rules, false);
		if (!thread_start(&worker->thread, work, worker)) {
			scanner_free(&worker->scanner);
			break;
		}
	}
	return pipeline;
}

void pipeline_free(struct pipeline *pipeline)
{
	if (!pipeline)
		return;
	pthread_mutex_lock(&pipeline->lock);
	pipeline->stopping = true;
	pthread_cond_broadcast(&pipeline->has_work);
	pthread_mutex_unlock(&pipeline->lock);
	for (size_t i = 0; i < pipeline->worker_count; i++) {
		pthread_join(pipeline->workers[i].thread, NULL);
		scanner_free(&pipeline->workers[i].scanner);
	}
	pthread_mutex_destroy(&pipeline->lock);
	pthread_cond_destroy(&pipeline->has_work);
	pthread_cond_destroy(&pipeline->has_result);
	for (size_t i = 0; i < DEPTH; i++)
		batch_free(&pipeline->batches[i]);
	free(pipeline);
}

struct batch *pipeline_vacancy(struct pipeline *pipeline)
{
	if (pipeline->submitted - pipeline->collected == DEPTH)
		return NULL;
	return &pipeline->batches[pipeline->submitted % DEPTH];
}

void pipeline_submit(struct pipeline *pipeline)
{
	pthread_mutex_lock(&pipeline->lock);
	pipeline->scanned[pipeline->submitted++ % DEPTH] = false;
	pthread_mutex_unlock(&pipeline->lock);
	pthread_cond_signal(&pipeline->has_work);
}

struct batch *pipeline_collect(struct pipeline *pipeline, struct scanner *scanner)
{
	size_t place = pipeline->collected % DEPTH;

	if (pipeline->collected == pipeline->submitted)
		return NULL;
	pthread_mutex_lock(&pipeline->lock);
	while (!pipeline->scanned[place]) {
		if (pipeline->claimed < pipeline->submitted)
			scan_next(pipeline, scanner);
		else
			pthread_cond_wait(&pipeline->has_result, &pipeline->lock);
	}
	pthread_mutex_unlock(&pipeline->lock);
	pipeline->collected++;
	return &pipeline->batches[place];
}
