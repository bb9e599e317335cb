#include "host/gpu_claims.h"

#include <stdio.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/memory.h"
#include "host/proc.h"
#include "host/ram.h"
#include "host/visible_devices.h"

#define SURVEY_ROUNDS 10                      /* between readings of the job's processes */
#define HOST_PID_NAMESPACE "pid:[4026531836]" /* the kernel's PROC_PID_INIT_INO */
#define BUSY_MEMORY (INT64_C(1) << 30)        /* more than a driver sets aside on an unused GPU */

static void add_selection(struct strings *selections, struct span value)
{
	for (size_t i = 0; i < selections->count; i++)
		if (span_is(value, selections->items[i]))
			return;
	strings_add(selections, xspandup(value));
}

/*
 * The variable that counts is the one that Python got, not the shell that started it. An empty
 * one counts only if all have one, as helpers are often kept off the GPUs.
 */
static void read_selections(struct gpu_claims *claims)
{
	const struct tree *tree = &claims->tree;
	struct strings found = { 0 };
	struct buffer text = { 0 };
	bool has_python = false, any_unset = false, any_named = false, in_bus_order = false;

	for (size_t i = 0; i < tree->count; i++)
		has_python |= tree->items[i].is_python;
	for (size_t i = 0; i < tree->count; i++) {
		if (tree->items[i].is_python != has_python)
			continue;

		struct span environment =
			proc_file(&text, tree->root, tree->items[i].pid, "environ");
		struct span value = proc_variable(environment, "CUDA_VISIBLE_DEVICES");

		any_unset |= environment.len && !value.ptr;
		any_named |= value.len > 0;
		if (!value.ptr)
			continue;
		add_selection(&found, value);
		in_bus_order |=
			span_is(proc_variable(environment, "CUDA_DEVICE_ORDER"), "PCI_BUS_ID");
	}
	buffer_free(&text);
	if (!found.count || (any_unset && !any_named) ||
	    (!has_python && claims->selections.count)) {
		strings_free(&found);
		return;
	}
	strings_free(&claims->selections);
	claims->selections = found;
	claims->in_bus_order = in_bus_order;
}

static uint64_t opened_by(const char *root, pid_t pid)
{
	struct buffer text = { 0 };
	uint64_t opened = 0;
	size_t count;
	int *descriptors = proc_list(&count, "%s/proc/%d/fd", root, (int)pid);

	for (size_t i = 0; i < count; i++) {
		char name[32];

		snprintf(name, sizeof(name), "fd/%d", descriptors[i]);

		struct span target = proc_link(&text, root, pid, name);
		int64_t minor = span_starts_with(target, "/dev/nvidia")
		                        ? span_number(span_from(target, strlen("/dev/nvidia")))
		                        : -1;

		if (minor >= 0 && minor < 64)
			opened |= UINT64_C(1) << minor;
	}
	buffer_free(&text);
	free(descriptors);
	return opened;
}

static bool in_pid_namespace(const char *root)
{
	struct buffer text = { 0 };
	char *path = xprintf("%s/proc/self/ns/pid", root);
	ssize_t count = readlink(path, buffer_reserve(&text, 64), 64);
	bool inside = count > 0 && !span_is((struct span){ text.data, count }, HOST_PID_NAMESPACE);

	free(path);
	buffer_free(&text);
	return inside;
}

static void survey(struct gpu_claims *claims)
{
	struct tree *tree = &claims->tree;

	tree_sample(tree, TREE_COMMANDS, claims->rounds);
	read_selections(claims);
	claims->opened = 0;
	if (in_pid_namespace(tree->root))
		for (size_t i = 0; i < tree->count; i++)
			claims->opened |= opened_by(tree->root, tree->items[i].pid);
}

static bool lists_the_job(const struct gpu_device *device, const struct tree *tree)
{
	for (int i = 0; i < device->pid_count; i++)
		for (size_t j = 0; j < tree->count; j++)
			if (tree->items[j].pid == device->pids[i])
				return true;
	return false;
}

/*
 * In a pid namespace, drivers give the host's pids or none. CUDA opens GPUs that it never uses, so
 * one is the job's if the job has it open, can see it, and something is running on it.
 */
static bool seems_used(const struct gpu_claims *claims, const struct gpu_device *device)
{
	return device->minor >= 0 && device->minor < 64 && claims->opened >> device->minor & 1 &&
	       !device->reading.hidden &&
	       (device->pid_count > 0 || device->reading.memory_used >= BUSY_MEMORY);
}

static void find_use(const struct gpu_claims *claims, struct gpu_device *devices, size_t count)
{
	bool pids_are_ours = false;

	for (size_t i = 0; i < count; i++) {
		bool listed = lists_the_job(&devices[i], &claims->tree);

		/* Another pid may be an MPS server's, or the job's own as the host knows it. */
		devices[i].reading.used_by_job = listed ? 1 : devices[i].pid_count ? -1 : 0;
		pids_are_ours |= listed;
	}
	for (size_t i = 0; i < count && !pids_are_ours; i++)
		if (seems_used(claims, &devices[i]))
			devices[i].reading.used_by_job = 1;
}

/* Returns whether the variable settles which GPUs are meant. */
static bool hide_unselected(const struct gpu_claims *claims, struct gpu_device *devices,
                            size_t count)
{
	bool certain = true;

	for (size_t i = 0; i < count; i++) {
		devices[i].reading.hidden = claims->selections.count > 0;
		certain &= claims->selections.count || !devices[i].is_instance;
	}
	for (size_t i = 0; i < claims->selections.count; i++)
		certain &= visible_devices_show(
			devices, count, span_of(claims->selections.items[i]), claims->in_bus_order);
	for (size_t i = 0; i < count; i++)
		devices[i].reading.hidden |= devices[i].is_divided;
	return certain;
}

static uint64_t identity(const struct gpu_device *device)
{
	return hash_span(span_of(device->reading.uuid), (uint64_t)device->reading.index);
}

/* Use outranks the variable, which a script may have set for itself where /proc does not show. */
static void trust_use(struct gpu_claims *claims, struct gpu_device *devices, size_t count,
                      bool certain)
{
	for (size_t i = 0; i < count; i++) {
		if (devices[i].reading.used_by_job == 1)
			hash_set_add(&claims->used, identity(&devices[i]), GPU_DEVICES_MAX);
		certain &= !devices[i].reading.hidden ||
		           !hash_set_has(&claims->used, identity(&devices[i]));
	}
	for (size_t i = 0; i < count && !certain && claims->used.count; i++)
		devices[i].reading.hidden = !hash_set_has(&claims->used, identity(&devices[i]));
}

void gpu_claims_settle(struct gpu_claims *claims, struct gpu_device *devices, size_t count)
{
	/* Each round at first, while the job starts its processes. */
	if (++claims->rounds <= SURVEY_ROUNDS || claims->rounds % SURVEY_ROUNDS == 0)
		survey(claims);

	bool certain = hide_unselected(claims, devices, count);

	find_use(claims, devices, count);
	trust_use(claims, devices, count, certain);
	for (size_t i = 0; i < count; i++) {
		if (!devices[i].reading.shares_memory)
			continue;

		struct pool host = ram_read_host(claims->tree.root);

		devices[i].reading.memory_total = host.limit;
		devices[i].reading.memory_used = host.used;
	}
}

void gpu_claims_free(struct gpu_claims *claims)
{
	tree_free(&claims->tree);
	hash_set_free(&claims->used);
	strings_free(&claims->selections);
}
