/* NVIDIA's management library, loaded at run time. Any call here may be slow, or never return. */
#pragma once

#include <stddef.h>

#include "base/gpu_reading.h"

#define NVML_LIBRARY "libnvidia-ml.so.1"

struct nvml;

/* NULL if there is no such library or no working driver, which is not an error. */
struct nvml *nvml_open(const char *library);
void nvml_close(struct nvml *nvml);

/* Reads up to `limit` cards and MIG instances, and returns how many. It knows of no job. */
size_t nvml_read(struct nvml *nvml, struct gpu_device *devices, size_t limit);

/* Makes unknown all that changes over time, and keeps what says which GPU it is. */
void nvml_forget(struct gpu_reading *reading);
