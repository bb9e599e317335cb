/* What the driver said of one GPU at one moment. Unknown numbers are -1, unknown text empty. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define GPU_DEVICES_MAX 128
#define GPU_PIDS_MAX 128

struct gpu_reading {
	int index; /* of the card, which its MIG instances share */
	char name[96], uuid[96], bus_id[32], capability[8];
	int64_t memory_total, memory_used; /* bytes */
	int utilization;                   /* percent */
	int temperature;                   /* degrees Celsius */
	int power, power_limit;            /* watts */
	int used_by_job;                   /* 1, 0 or unknown */
	bool hidden;                       /* from the job, as by CUDA_VISIBLE_DEVICES */
	bool shares_memory;                /* with the host, having none of its own */
};

/* A reading, with what it takes to tell whether the GPU is a job's. */
struct gpu_device {
	struct gpu_reading reading;
	bool is_divided, is_instance; /* by MIG. A card's instances follow it. */
	char old_name[128];           /* of an instance: MIG-GPU-UUID/1/0 */
	int minor;                    /* the N of /dev/nvidiaN */
	int pid_count;                /* of the processes that compute on it */
	int pids[GPU_PIDS_MAX];
};
