/* Takes readings that may be slow or never return, on a thread, so that the loop never waits. */
#pragma once

#include <stdbool.h>
#include <uv.h>

struct sampler;

/* What `read` writes is its own until `collect` is told that it has answered. */
struct sampler_calls {
	void (*read)(void *context); /* on the thread */
	/*
	 * On the loop, at each interval. It may stop the sampler. If it does not, and `read` had
	 * answered, that is called again.
	 */
	void (*collect)(void *context, bool answered);
	void (*release)(void *context); /* on either, once the sampler is stopped and idle */
};

/*
 * Reads at once, and collects after `first` milliseconds and then at each `interval`. Does not
 * keep the loop alive. NULL, with nothing called, if there can be no thread.
 */
struct sampler *sampler_start(uv_loop_t *loop, const struct sampler_calls *calls, void *context,
                              int first, int interval);

/* Never waits for the thread. Only `release` follows. */
void sampler_stop(struct sampler *sampler);
