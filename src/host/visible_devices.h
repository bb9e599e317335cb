/* CUDA_VISIBLE_DEVICES, read as CUDA reads it. */
#pragma once

#include "base/gpu_reading.h"
#include "base/span.h"

/*
 * Clears `hidden` on each device that the value may name: by index, by the start of a UUID, or as
 * a MIG instance. A bad entry ends the list. Returns false if an entry could mean any of several,
 * which are then all shown: unless `in_bus_order`, CUDA numbers unlike GPUs fastest first.
 */
bool visible_devices_show(struct gpu_device *devices, size_t count, struct span value,
                          bool in_bus_order);
