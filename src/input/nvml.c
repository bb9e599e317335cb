#include "input/nvml.h"

#include <dlfcn.h>
#include <stdio.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/utf8.h"

#define NVML_OK 0
#define NVML_NOT_SUPPORTED 3
#define MEMORY_V2_VERSION 0x02000028
#define PROCESSES_MAX 1024
#define INSTANCES_MAX 64 /* on one card; today it is 7 */

/* The library's structures, declared here since its header is seldom installed. */
struct pci_info {
	char legacy_bus_id[16];
	uint32_t numbers[5];
	char bus_id[32];
};

struct memory_v1 {
	uint64_t total, free, used;
};

struct memory_v2 {
	uint32_t version;
	uint64_t total, reserved, free, used;
};

struct utilization {
	uint32_t gpu, memory;
};

/* In 32-bit words: each entry starts with a pid. */
enum {
	PROCESS_V1_SIZE = 4,
	PROCESS_V2_SIZE = 6,
	PROCESS_ROOM = 8, /* some drivers write this much */
};

typedef int text_fn(void *device, char *out, unsigned size);
typedef int number_fn(void *device, unsigned *out);
typedef int processes_fn(void *device, unsigned *count, void *out);

/* Any but the first three may be missing. */
struct nvml {
	int (*init)(void);
	int (*count)(unsigned *out);
	int (*device)(unsigned index, void **out);
	int (*shutdown)(void);
	text_fn *name, *uuid;
	int (*pci)(void *device, struct pci_info *out);
	int (*capability)(void *device, int *major, int *minor);
	int (*memory_v1)(void *device, struct memory_v1 *out);
	int (*memory_v2)(void *device, struct memory_v2 *out);
	int (*utilization)(void *device, struct utilization *out);
	int (*temperature)(void *device, int sensor, unsigned *out);
	number_fn *power, *power_limit, *minor;
	int (*mig_mode)(void *device, unsigned *current, unsigned *pending);
	int (*instance)(void *device, unsigned index, void **out);
	number_fn *instance_slots, *gpu_instance_id, *compute_instance_id;
	processes_fn *processes_v1, *processes_v2;

	uint32_t processes[PROCESSES_MAX * PROCESS_ROOM];
};

static const struct {
	const char *name;
	size_t offset;
} symbols[] = {
	{ "nvmlInit_v2", offsetof(struct nvml, init) },
	{ "nvmlShutdown", offsetof(struct nvml, shutdown) },
	{ "nvmlDeviceGetCount_v2", offsetof(struct nvml, count) },
	{ "nvmlDeviceGetHandleByIndex_v2", offsetof(struct nvml, device) },
	{ "nvmlDeviceGetName", offsetof(struct nvml, name) },
	{ "nvmlDeviceGetUUID", offsetof(struct nvml, uuid) },
	{ "nvmlDeviceGetPciInfo_v3", offsetof(struct nvml, pci) },
	{ "nvmlDeviceGetCudaComputeCapability", offsetof(struct nvml, capability) },
	{ "nvmlDeviceGetMemoryInfo", offsetof(struct nvml, memory_v1) },
	{ "nvmlDeviceGetMemoryInfo_v2", offsetof(struct nvml, memory_v2) },
	{ "nvmlDeviceGetUtilizationRates", offsetof(struct nvml, utilization) },
	{ "nvmlDeviceGetTemperature", offsetof(struct nvml, temperature) },
	{ "nvmlDeviceGetPowerUsage", offsetof(struct nvml, power) },
	{ "nvmlDeviceGetEnforcedPowerLimit", offsetof(struct nvml, power_limit) },
	{ "nvmlDeviceGetMinorNumber", offsetof(struct nvml, minor) },
	{ "nvmlDeviceGetMigMode", offsetof(struct nvml, mig_mode) },
	{ "nvmlDeviceGetMigDeviceHandleByIndex", offsetof(struct nvml, instance) },
	{ "nvmlDeviceGetMaxMigDeviceCount", offsetof(struct nvml, instance_slots) },
	{ "nvmlDeviceGetGpuInstanceId", offsetof(struct nvml, gpu_instance_id) },
	{ "nvmlDeviceGetComputeInstanceId", offsetof(struct nvml, compute_instance_id) },
	{ "nvmlDeviceGetComputeRunningProcesses", offsetof(struct nvml, processes_v1) },
	{ "nvmlDeviceGetComputeRunningProcesses_v2", offsetof(struct nvml, processes_v2) },
};

/* The loader holds a failure's message for the thread until it has been asked past it. */
static void drop_loader_error(void)
{
	while (dlerror())
		continue;
}

struct nvml *nvml_open(const char *library)
{
	/* It is never unloaded, since the driver may leave threads of its own running. */
	void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);

	drop_loader_error();
	if (!handle)
		return NULL;

	struct nvml *nvml = xcalloc(1, sizeof(*nvml));

	for (size_t i = 0; i < COUNT_OF(symbols); i++) {
		void *address = dlsym(handle, symbols[i].name);

		memcpy((char *)nvml + symbols[i].offset, &address, sizeof(address));
	}
	drop_loader_error();
	if (nvml->init && nvml->count && nvml->device && nvml->init() == NVML_OK)
		return nvml;
	free(nvml);
	return NULL;
}

void nvml_close(struct nvml *nvml)
{
	if (nvml->shutdown)
		nvml->shutdown();
	free(nvml);
}

void nvml_forget(struct gpu_reading *reading)
{
	reading->memory_used = -1;
	reading->utilization = reading->temperature = reading->power = reading->used_by_job = -1;
}

static void copy_text(char *out, size_t size, const char *text, size_t limit)
{
	struct buffer safe = { 0 };

	buffer_add_safe(&safe, (struct span){ text, strnlen(text, limit) });
	snprintf(out, size, "%.*s", SPAN_ARGS(utf8_cut(buffer_span(&safe), size - 1)));
	buffer_free(&safe);
}

static void read_text(text_fn *read, void *device, char *out, size_t size)
{
	char text[96] = "";

	if (read && read(device, text, sizeof(text)) == NVML_OK)
		copy_text(out, size, text, sizeof(text));
}

static void read_identity(const struct nvml *nvml, void *device, struct gpu_reading *reading)
{
	struct pci_info pci = { 0 };
	int major, minor;

	read_text(nvml->name, device, reading->name, sizeof(reading->name));
	read_text(nvml->uuid, device, reading->uuid, sizeof(reading->uuid));
	if (nvml->pci && nvml->pci(device, &pci) == NVML_OK)
		copy_text(reading->bus_id, sizeof(reading->bus_id), pci.bus_id, sizeof(pci.bus_id));
	if (nvml->capability && nvml->capability(device, &major, &minor) == NVML_OK)
		snprintf(reading->capability, sizeof(reading->capability), "%u.%u",
		         (unsigned)major % 1000, (unsigned)minor % 1000);
}

/*
 * The older call counts the driver's own reserve as used. Returns whether the driver said that
 * there is no memory to report, as it does for a GPU that uses the host's.
 */
static bool read_memory(const struct nvml *nvml, void *device, struct gpu_reading *reading)
{
	struct memory_v2 newer = { .version = MEMORY_V2_VERSION };
	struct memory_v1 memory = { 0 };
	int result = nvml->memory_v2 ? nvml->memory_v2(device, &newer) : -1;

	if (result == NVML_OK)
		memory = (struct memory_v1){ newer.total, newer.free, newer.used };
	else if (nvml->memory_v1)
		result = nvml->memory_v1(device, &memory);

	bool known = result == NVML_OK && memory.total;

	reading->memory_total = known ? (int64_t)memory.total : -1;
	reading->memory_used = known ? (int64_t)memory.used : -1;
	return !known && (result == NVML_OK || result == NVML_NOT_SUPPORTED);
}

static int read_number(number_fn *read, void *device, unsigned unit)
{
	unsigned number;

	return read && read(device, &number) == NVML_OK ? (int)(number / unit) : -1;
}

static void read_load(const struct nvml *nvml, void *device, struct gpu_reading *reading)
{
	struct utilization busy;
	unsigned degrees;

	if (nvml->utilization && nvml->utilization(device, &busy) == NVML_OK && busy.gpu <= 100)
		reading->utilization = (int)busy.gpu;
	if (nvml->temperature && nvml->temperature(device, 0, &degrees) == NVML_OK)
		reading->temperature = (int)degrees;
	reading->power = read_number(nvml->power, device, 1000);
	reading->power_limit = read_number(nvml->power_limit, device, 1000);
}

static void read_pids(struct nvml *nvml, void *handle, struct gpu_device *device)
{
	processes_fn *list = nvml->processes_v2 ? nvml->processes_v2 : nvml->processes_v1;
	size_t size = nvml->processes_v2 ? PROCESS_V2_SIZE : PROCESS_V1_SIZE;
	unsigned count = PROCESSES_MAX;

	device->pid_count = -1;
	if (!list || list(handle, &count, nvml->processes) != NVML_OK)
		return;
	device->pid_count = (int)LESSER(count, GPU_PIDS_MAX);
	for (int i = 0; i < device->pid_count; i++)
		device->pids[i] = (int)nvml->processes[i * size];
}

static void read_card(struct nvml *nvml, void *handle, int index, struct gpu_device *card)
{
	*card = (struct gpu_device){ .reading.index = index,
		                     .minor = read_number(nvml->minor, handle, 1) };
	nvml_forget(&card->reading);
	read_identity(nvml, handle, &card->reading);
	read_load(nvml, handle, &card->reading);
	read_pids(nvml, handle, card);
	card->reading.shares_memory = read_memory(nvml, handle, &card->reading);
}

/* An instance has its own name, memory and processes. Heat and power are the whole card's. */
static void read_instance(struct nvml *nvml, void *handle, const struct gpu_device *card,
                          struct gpu_device *instance)
{
	struct gpu_reading *reading = &instance->reading;

	*instance = (struct gpu_device){ card->reading, .is_instance = true, .minor = card->minor };
	reading->uuid[0] = '\0';
	reading->utilization = -1;
	read_text(nvml->name, handle, reading->name, sizeof(reading->name));
	read_text(nvml->uuid, handle, reading->uuid, sizeof(reading->uuid));
	read_memory(nvml, handle, reading);
	read_pids(nvml, handle, instance);
	snprintf(instance->old_name, sizeof(instance->old_name), "MIG-%s/%d/%d", card->reading.uuid,
	         read_number(nvml->gpu_instance_id, handle, 1),
	         read_number(nvml->compute_instance_id, handle, 1));
}

/* Puts them after the card. Returns how many. */
static size_t read_instances(struct nvml *nvml, void *handle, struct gpu_device *card, size_t limit)
{
	unsigned mode, pending;
	size_t count = 0;

	if (!nvml->mig_mode || nvml->mig_mode(handle, &mode, &pending) != NVML_OK || !mode)
		return 0;
	card->reading.shares_memory = false;

	int slots = nvml->instance ? read_number(nvml->instance_slots, handle, 1) : 0;

	for (int slot = 0; slot < LESSER(slots, INSTANCES_MAX) && count < limit; slot++) {
		void *instance;

		/* A slot may be empty, or hold another user's. */
		if (nvml->instance(handle, (unsigned)slot, &instance) == NVML_OK)
			read_instance(nvml, instance, card, &card[++count]);
	}
	if (count) {
		card->is_divided = true;
		card->pid_count = 0;
		card->reading.memory_used = -1;
	}
	return count;
}

size_t nvml_read(struct nvml *nvml, struct gpu_device *devices, size_t limit)
{
	unsigned cards;
	size_t count = 0;

	if (nvml->count(&cards) != NVML_OK)
		return 0;
	for (unsigned index = 0; index < LESSER(cards, GPU_DEVICES_MAX) && count < limit; index++) {
		void *handle;

		/* The count includes GPUs that this user may not touch. */
		if (nvml->device(index, &handle) != NVML_OK)
			continue;

		struct gpu_device *card = &devices[count++];

		read_card(nvml, handle, (int)index, card);
		count += read_instances(nvml, handle, card, limit - count);
	}
	return count;
}
