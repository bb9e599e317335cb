/* The run's GPUs, each once, from what the log says and what the driver reports. */
#pragma once

#include "base/gpu_reading.h"
#include "base/span.h"

#define GPUS_MAX 256
#define GPU_HISTORY 120

/* Unknown numbers are -1, unknown text empty. */
struct gpu {
	int index;
	char name[96], uuid[96], bus_id[32], capability[8];
	int64_t memory;       /* bytes */
	bool memory_is_total; /* rather than what a framework could use */
	bool observed;        /* the driver reported it: what follows is filled in */
	bool used_by_job;     /* now or earlier */
	struct gpu_reading reading;
	int8_t utilization_history[GPU_HISTORY],
		memory_history[GPU_HISTORY]; /* percent, oldest first */
	size_t history_count;
};

struct gpus {
	struct gpu *items; /* by index */
	size_t count, capacity;
	struct gpu *hidden; /* the host's others, kept so as to know them when the log names them */
	size_t hidden_count, hidden_capacity;
};

/* Merges one description into the list. Those past GPUS_MAX are dropped. */
void gpus_merge(struct gpus *gpus, const struct gpu *description);

/* Takes a reading. It replaces what the log has said, or will say, of the same GPU. */
void gpus_observe(struct gpus *gpus, const struct gpu_reading *reading);

/* Whether every GPU that the job uses has been idle for the last `readings` readings. */
bool gpus_idle(const struct gpus *gpus, size_t readings);

/* "4 x Tesla V100, Tesla T4". The caller frees it. */
char *gpus_describe(const struct gpus *gpus);

/* Gives an empty list the GPUs that another shows. */
void gpus_copy(struct gpus *to, const struct gpus *from);

void gpus_free(struct gpus *gpus);
