/*
 * A stand-in for libnvidia-ml.so.1. It reads the environment at each call:
 *   FAKE_NVML_HOST       which of the hosts below it is; the first by default
 *   FAKE_NVML_NO_DRIVER  if set, it fails to start
 *   FAKE_NVML_PID_FILE   holds the pid of a process that is on a GPU, beside pid 1
 *   FAKE_NVML_BUSY       the UUID of that GPU; GPU-0 by default
 *   FAKE_NVML_HANG_FILE  calls hang for as long as this exists
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
	OK = 0,
	BAD_ARGUMENT = 2,
	UNSUPPORTED = 3,
	NO_PERMISSION = 4,
	NOT_FOUND = 6,
	NO_DRIVER = 9,
	WRONG_VERSION = 25,
};

enum kind {
	ABSENT,
	PLAIN,
	OLD,       /* it answers little */
	FORBIDDEN, /* as outside a Slurm job's allocation */
	DIVIDED,   /* by MIG */
	INSTANCE,
	UNIFIED,      /* it has no memory of its own */
	UNIFIED_ZERO, /* the same, from a driver that says so with zeros */
};

struct device {
	enum kind kind;
	const char *name, *uuid;
	int slot;                       /* on the bus, or for an instance on its card */
	const struct device *instances; /* MIG_SLOTS of them */
};

#define CARDS 4
#define MIG_SLOTS 3
#define GIB (UINT64_C(1) << 30)
#define EXPORT(declaration)                                                                        \
	int declaration;                                                                           \
	int declaration

/* clang-format off */
#define CARD(kind, name, uuid, slot) { kind, name, uuid, slot, NULL }

static const struct device instances[MIG_SLOTS] = {
	CARD(INSTANCE, "Acme G1 MIG 1g.5gb", "MIG-aaaa", 7),
	CARD(ABSENT, NULL, NULL, 0),
	CARD(INSTANCE, "Acme G1 MIG 1g.5gb", "MIG-bbbb", 9),
}, no_instances[MIG_SLOTS];

static const struct host {
	const char *name;
	struct device cards[CARDS];
} hosts[] = {
	{ "mixed", { CARD(PLAIN, "Acme G1", "GPU-0", 0), CARD(OLD, "Acme\033[2J G0", "GPU-1", 1),
	             CARD(FORBIDDEN, NULL, NULL, 2) } },
	{ "four", { CARD(PLAIN, "Acme G1", "GPU-0", 0), CARD(PLAIN, "Acme G1", "GPU-1a", 1),
	            CARD(PLAIN, "Acme G1", "GPU-1b", 2), CARD(PLAIN, "Acme G1", "GPU-3", 3) } },
	{ "slurm", { CARD(FORBIDDEN, NULL, NULL, 0), CARD(FORBIDDEN, NULL, NULL, 1),
	             CARD(PLAIN, "Acme G1", "GPU-2", 2), CARD(PLAIN, "Acme G1", "GPU-3", 3) } },
	{ "mig", { { DIVIDED, "Acme G1", "GPU-0", 0, instances } } },
	{ "mig-unset", { { DIVIDED, "Acme G1", "GPU-0", 0, no_instances } } },
	{ "unified", { CARD(UNIFIED, "Acme S1", "GPU-0", 0), CARD(UNIFIED_ZERO, "Acme S1", "GPU-1", 1) } },
};
/* clang-format on */

static const struct device *cards(void)
{
	const char *name = getenv("FAKE_NVML_HOST");

	for (size_t i = 0; name && i < sizeof(hosts) / sizeof(*hosts); i++)
		if (!strcmp(hosts[i].name, name))
			return hosts[i].cards;
	return hosts->cards;
}

static void hang_if_asked(void)
{
	const char *path = getenv("FAKE_NVML_HANG_FILE");

	while (path && !access(path, F_OK))
		nanosleep(&(struct timespec){ .tv_nsec = 20000000 }, NULL);
}

/* For what only a whole card knows. */
static int from_card(const struct device *device)
{
	return device->kind == OLD ? UNSUPPORTED : device->kind == INSTANCE ? BAD_ARGUMENT : OK;
}

EXPORT(nvmlInit_v2(void))
{
	hang_if_asked();
	return getenv("FAKE_NVML_NO_DRIVER") ? NO_DRIVER : OK;
}

EXPORT(nvmlDeviceGetCount_v2(unsigned *count))
{
	hang_if_asked();
	for (*count = 0; *count < CARDS && cards()[*count].kind;)
		++*count;
	return OK;
}

EXPORT(nvmlDeviceGetHandleByIndex_v2(unsigned index, const struct device **device))
{
	*device = &cards()[index];
	return (*device)->kind == FORBIDDEN ? NO_PERMISSION : OK;
}

EXPORT(nvmlDeviceGetName(const struct device *device, char *out, unsigned size))
{
	snprintf(out, size, "%s", device->name);
	return OK;
}

EXPORT(nvmlDeviceGetUUID(const struct device *device, char *out, unsigned size))
{
	snprintf(out, size, "%s", device->uuid);
	return OK;
}

EXPORT(nvmlDeviceGetPciInfo_v3(const struct device *device, char *info))
{
	snprintf(info + 36, 32, "00000000:%dA:00.0", device->slot + 1);
	return device->kind == INSTANCE ? BAD_ARGUMENT : OK;
}

/* As on many hosts, the device files are not numbered in the order of the bus. */
EXPORT(nvmlDeviceGetMinorNumber(const struct device *device, unsigned *minor))
{
	*minor = CARDS - 1 - device->slot;
	return from_card(device);
}

EXPORT(nvmlDeviceGetCudaComputeCapability(const struct device *device, int *major, int *minor))
{
	*major = 8;
	*minor = 6;
	return from_card(device);
}

static int memory_result(const struct device *device)
{
	return device->kind == UNIFIED ? UNSUPPORTED : device->kind == DIVIDED ? NO_PERMISSION : OK;
}

static int is_busy(const struct device *device)
{
	const char *uuid = getenv("FAKE_NVML_BUSY");

	return !strcmp(device->uuid, uuid ? uuid : "GPU-0");
}

EXPORT(nvmlDeviceGetMemoryInfo_v2(const struct device *device, uint64_t *memory))
{
	uint64_t total = device->kind == PLAIN ? 40 * GIB : device->kind == INSTANCE ? 5 * GIB : 0;
	uint64_t used = is_busy(device) ? total * 3 / 10 : 0;
	uint32_t version;

	memcpy(&version, memory, sizeof(version));
	if (device->kind == OLD || version != 0x02000028)
		return WRONG_VERSION;
	memcpy(memory + 1, (uint64_t[]){ total, 0, total - used, used }, 4 * sizeof(*memory));
	return memory_result(device);
}

EXPORT(nvmlDeviceGetMemoryInfo(const struct device *device, uint64_t *memory))
{
	memcpy(memory, (uint64_t[]){ 8 * GIB, 7 * GIB, GIB }, 3 * sizeof(*memory));
	return memory_result(device);
}

EXPORT(nvmlDeviceGetUtilizationRates(const struct device *device, unsigned *rates))
{
	rates[0] = is_busy(device) ? 87 : 0;
	rates[1] = 40;
	return device->kind == DIVIDED ? UNSUPPORTED : from_card(device);
}

EXPORT(nvmlDeviceGetTemperature(const struct device *device, int sensor, unsigned *degrees))
{
	*degrees = 66;
	return sensor ? UNSUPPORTED : from_card(device);
}

EXPORT(nvmlDeviceGetPowerUsage(const struct device *device, unsigned *milliwatts))
{
	*milliwatts = 251400;
	return from_card(device);
}

EXPORT(nvmlDeviceGetComputeRunningProcesses_v2(const struct device *device, unsigned *count,
                                               uint32_t *entries))
{
	if (device->kind == DIVIDED)
		return NO_PERMISSION;

	const char *path = getenv("FAKE_NVML_PID_FILE");
	FILE *file = path && is_busy(device) ? fopen(path, "r") : NULL;
	char pid[16] = "";

	*count = 0;
	if (!file)
		return OK;
	if (fgets(pid, sizeof(pid), file))
		*count = 2;
	fclose(file);
	entries[0] = 1;
	entries[6] = (uint32_t)strtoul(pid, NULL, 10);
	return OK;
}

EXPORT(nvmlDeviceGetMigMode(const struct device *device, unsigned *current, unsigned *pending))
{
	*current = *pending = device->kind == DIVIDED;
	return from_card(device);
}

EXPORT(nvmlDeviceGetMaxMigDeviceCount(const struct device *device, unsigned *count))
{
	*count = device->instances ? MIG_SLOTS : 0;
	return OK;
}

EXPORT(nvmlDeviceGetMigDeviceHandleByIndex(const struct device *device, unsigned index,
                                           const struct device **instance))
{
	if (!device->instances || index >= MIG_SLOTS)
		return BAD_ARGUMENT;
	*instance = &device->instances[index];
	return (*instance)->kind ? OK : NOT_FOUND;
}

EXPORT(nvmlDeviceGetGpuInstanceId(const struct device *device, unsigned *id))
{
	*id = device->slot;
	return device->kind == INSTANCE ? OK : UNSUPPORTED;
}

EXPORT(nvmlDeviceGetComputeInstanceId(const struct device *device, unsigned *id))
{
	*id = 0;
	return device->kind == INSTANCE ? OK : UNSUPPORTED;
}
