#include "app/gpu_watch.h"

#include "app/sampler.h"
#include "base/memory.h"
#include "host/gpu_claims.h"
#include "input/nvml.h"

#define INTERVAL 1000 /* milliseconds */
#define PATIENCE 3    /* intervals without an answer, after which readings are unknown */

/* What the thread works on. It may outlive the watch. */
struct probe {
	struct gpu_watch *watch; /* for the loop alone */
	struct nvml *nvml;
	struct gpu_claims claims;
	struct gpu_device devices[GPU_DEVICES_MAX];
	size_t count;
};

struct gpu_watch {
	struct session *session;
	struct sampler *sampler; /* NULL once there is nothing more to read */
	struct gpu_reading last[GPU_DEVICES_MAX];
	size_t count;
	int missed;
};

static void read_round(void *context)
{
	struct probe *probe = context;

	if (!probe->nvml)
		probe->nvml = nvml_open(NVML_LIBRARY);
	probe->count = probe->nvml ? nvml_read(probe->nvml, probe->devices, GPU_DEVICES_MAX) : 0;
	if (probe->count)
		gpu_claims_settle(&probe->claims, probe->devices, probe->count);
}

static void collect(void *context, bool answered)
{
	const struct probe *probe = context;
	struct gpu_watch *watch = probe->watch;

	if ((answered && !probe->nvml) || session_status(watch->session).job == JOB_ENDED) {
		sampler_stop(watch->sampler);
		watch->sampler = NULL;
		return;
	}
	answered = answered && probe->count;
	if (answered)
		watch->count = probe->count;
	watch->missed = answered ? 0 : LESSER(watch->missed + 1, PATIENCE);
	for (size_t i = 0; i < watch->count; i++) {
		if (answered)
			watch->last[i] = probe->devices[i].reading;
		else
			nvml_forget(&watch->last[i]);
	}
	if (watch->count && (answered || watch->missed == PATIENCE))
		session_observe_gpus(watch->session, watch->last, watch->count);
}

static void release(void *context)
{
	struct probe *probe = context;

	if (probe->nvml)
		nvml_close(probe->nvml);
	gpu_claims_free(&probe->claims);
	free(probe);
}

struct gpu_watch *gpu_watch_start(uv_loop_t *loop, const struct settings *settings,
                                  struct session *session)
{
	static const struct sampler_calls calls = { read_round, collect, release };
	pid_t job = session_status(session).pid;

	if (!settings->live_gpus || !job)
		return NULL;

	struct gpu_watch *watch = xcalloc(1, sizeof(*watch));
	struct probe *probe = xcalloc(1, sizeof(*probe));

	watch->session = session;
	probe->watch = watch;
	probe->claims.tree = (struct tree){ .root = "", .job = job };
	watch->sampler = sampler_start(loop, &calls, probe, INTERVAL / 4, INTERVAL);
	if (!watch->sampler)
		free(probe);
	return watch;
}

void gpu_watch_stop(struct gpu_watch *watch)
{
	if (watch && watch->sampler)
		sampler_stop(watch->sampler);
	free(watch);
}
