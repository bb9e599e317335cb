#include "app/sampler.h"

#include "base/memory.h"
#include "base/thread.h"

/* The thread never touches the loop, which may be gone by the time that a reading returns. */
struct sampler {
	uv_timer_t timer;
	const struct sampler_calls *calls;
	void *context;

	pthread_mutex_t lock; /* over what follows */
	pthread_cond_t wake;
	bool answered, stopping;
	int users;
};

static void destroy(struct sampler *sampler)
{
	pthread_mutex_destroy(&sampler->lock);
	pthread_cond_destroy(&sampler->wake);
	free(sampler);
}

static void leave(struct sampler *sampler)
{
	pthread_mutex_lock(&sampler->lock);

	bool last = !--sampler->users;

	pthread_mutex_unlock(&sampler->lock);
	if (!last)
		return;
	sampler->calls->release(sampler->context);
	destroy(sampler);
}

/* Hands over a reading, and waits. Returns whether another is wanted. */
static bool answer(struct sampler *sampler)
{
	pthread_mutex_lock(&sampler->lock);
	sampler->answered = true;
	while (sampler->answered && !sampler->stopping)
		pthread_cond_wait(&sampler->wake, &sampler->lock);

	bool wanted = !sampler->stopping;

	pthread_mutex_unlock(&sampler->lock);
	return wanted;
}

static void *read_rounds(void *context)
{
	struct sampler *sampler = context;

	do
		sampler->calls->read(sampler->context);
	while (answer(sampler));
	leave(sampler);
	return NULL;
}

static void on_tick(uv_timer_t *timer)
{
	struct sampler *sampler = timer->data;

	pthread_mutex_lock(&sampler->lock);

	bool answered = sampler->answered;

	pthread_mutex_unlock(&sampler->lock);
	sampler->calls->collect(sampler->context, answered);
	if (!answered)
		return;
	pthread_mutex_lock(&sampler->lock);
	sampler->answered = false;
	pthread_cond_signal(&sampler->wake);
	pthread_mutex_unlock(&sampler->lock);
}

struct sampler *sampler_start(uv_loop_t *loop, const struct sampler_calls *calls, void *context,
                              int first, int interval)
{
	struct sampler *sampler = xcalloc(1, sizeof(*sampler));
	pthread_t thread;

	*sampler = (struct sampler){ .calls = calls, .context = context, .users = 2 };
	pthread_mutex_init(&sampler->lock, NULL);
	pthread_cond_init(&sampler->wake, NULL);
	if (!thread_start(&thread, read_rounds, sampler)) {
		destroy(sampler);
		return NULL;
	}
	pthread_detach(thread);
	uv_timer_init(loop, &sampler->timer);
	sampler->timer.data = sampler;
	uv_timer_start(&sampler->timer, on_tick, first, interval);
	uv_unref((uv_handle_t *)&sampler->timer);
	return sampler;
}

static void on_closed(uv_handle_t *handle)
{
	leave(handle->data);
}

void sampler_stop(struct sampler *sampler)
{
	pthread_mutex_lock(&sampler->lock);
	sampler->stopping = true;
	pthread_cond_signal(&sampler->wake);
	pthread_mutex_unlock(&sampler->lock);
	uv_close((uv_handle_t *)&sampler->timer, on_closed);
}
