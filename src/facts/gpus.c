#include "facts/gpus.h"

#include <stdio.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/utf8.h"

enum {
	IDLE_PERCENT = 2
};

/* nvidia-smi writes 00000000:9D:00.0 where frameworks write 0000:9d:00.0. */
static void normalize_bus(char *bus)
{
	if (strcspn(bus, ":") == 8)
		memmove(bus, bus + 4, strlen(bus + 4) + 1);
	for (; *bus; bus++)
		*bus = (char)(is_letter(*bus) ? *bus | 0x20 : *bus);
}

static bool is_cut(const char *name)
{
	return span_ends_with(span_of(name), "...");
}

static struct span model_of(const char *name)
{
	return span_from(span_of(name),
	                 span_starts_with(span_of(name), "NVIDIA ") ? strlen("NVIDIA ") : 0);
}

/* Tables cut long names short, and people leave off their last words. */
static bool abbreviates(const char *brief, const char *full)
{
	struct span start = model_of(brief), whole = model_of(full);

	start.len -= is_cut(start.ptr) ? 3 : 0;
	if (start.len > whole.len || memcmp(start.ptr, whole.ptr, start.len) != 0)
		return false;
	return !start.len || is_cut(brief) || !is_word(whole.ptr[start.len]);
}

static bool names_agree(const char *a, const char *b)
{
	return abbreviates(a, b) || abbreviates(b, a);
}

/* 1 if both are known and equal, -1 if they differ, else 0. */
static int agreement(const char *a, const char *b)
{
	return !*a || !*b ? 0 : strcmp(a, b) != 0 ? -1 : 1;
}

/* How sure it is that two descriptions are of one GPU; 0 if they cannot be. */
static int likeness(const struct gpu *a, const struct gpu *b)
{
	int by_uuid = agreement(a->uuid, b->uuid), by_bus = agreement(a->bus_id, b->bus_id);

	if (by_uuid || by_bus)
		return (by_uuid ? by_uuid : by_bus) > 0 ? 3 : 0;
	if (a->index >= 0 && b->index >= 0)
		return a->index == b->index && names_agree(a->name, b->name) ? 2 : 0;
	return names_agree(a->name, b->name);
}

static void absorb(struct gpu *gpu, const struct gpu *other)
{
	if (gpu->index < 0)
		gpu->index = other->index;
	if (abbreviates(gpu->name, other->name) && !abbreviates(other->name, gpu->name))
		memcpy(gpu->name, other->name, sizeof(gpu->name));
	if (!gpu->uuid[0])
		memcpy(gpu->uuid, other->uuid, sizeof(gpu->uuid));
	if (!gpu->bus_id[0])
		memcpy(gpu->bus_id, other->bus_id, sizeof(gpu->bus_id));
	if (!gpu->capability[0])
		memcpy(gpu->capability, other->capability, sizeof(gpu->capability));
	if (other->memory > 0 &&
	    (gpu->memory < 0 || other->memory_is_total > gpu->memory_is_total)) {
		gpu->memory = other->memory;
		gpu->memory_is_total = other->memory_is_total;
	}
}

static void remove_at(struct gpus *gpus, size_t at)
{
	memmove(gpus->items + at, gpus->items + at + 1, (--gpus->count - at) * sizeof(struct gpu));
}

static struct gpu *insert(struct gpus *gpus, const struct gpu *gpu)
{
	size_t at = gpus->count;

	RESERVE(gpus->items, gpus->capacity, gpus->count + 1);
	for (; at && (unsigned)gpus->items[at - 1].index > (unsigned)gpu->index; at--)
		gpus->items[at] = gpus->items[at - 1];
	gpus->count++;
	gpus->items[at] = *gpu;
	return &gpus->items[at];
}

/*
 * Whether a log's description can be of a GPU that the driver reported. An index proves nothing,
 * since a framework's "GPU 0" is the first that it can see.
 */
static bool may_describe(const struct gpu *description, const struct gpu *observed)
{
	int by_uuid = agreement(description->uuid, observed->uuid);
	int by_bus = agreement(description->bus_id, observed->bus_id);

	if (by_uuid || by_bus)
		return (by_uuid ? by_uuid : by_bus) > 0;
	return names_agree(description->name, observed->name);
}

static bool is_observed(const struct gpus *gpus, const struct gpu *description)
{
	for (size_t i = 0; i < gpus->count; i++)
		if (gpus->items[i].observed && may_describe(description, &gpus->items[i]))
			return true;
	for (size_t i = 0; i < gpus->hidden_count; i++)
		if (may_describe(description, &gpus->hidden[i]))
			return true;
	return false;
}

void gpus_merge(struct gpus *gpus, const struct gpu *description)
{
	struct gpu wanted = *description;
	size_t best = 0, twin = SIZE_MAX;
	int best_likeness = 0;

	normalize_bus(wanted.bus_id);
	if (is_observed(gpus, &wanted))
		return;
	for (size_t i = 0; i < gpus->count; i++) {
		int found = likeness(&gpus->items[i], &wanted);

		if (is_cut(gpus->items[i].name) && !is_cut(wanted.name) &&
		    abbreviates(gpus->items[i].name, wanted.name))
			memcpy(gpus->items[i].name, wanted.name, sizeof(wanted.name));
		if (found == 2)
			twin = i;
		if (found > best_likeness) {
			best_likeness = found;
			best = i;
		}
	}
	if (!best_likeness) {
		if (gpus->count < GPUS_MAX)
			insert(gpus, &wanted);
		return;
	}

	/* The bus id has shown that one known only by the framework's index is this one too. */
	if (best_likeness == 3 && twin != SIZE_MAX && !gpus->items[twin].observed) {
		absorb(&gpus->items[best], &gpus->items[twin]);
		remove_at(gpus, twin);
		best -= twin < best;
	}
	absorb(&gpus->items[best], &wanted);
}

#define SET_SAFE(array, string) set_safe(array, sizeof(array), string)

static void set_safe(char *out, size_t size, const char *string)
{
	char *safe = safe_copy(string);

	utf8_copy(out, size, span_of(safe));
	free(safe);
}

static int8_t percent(int64_t part, int64_t whole)
{
	return (int8_t)(part < 0 || whole <= 0 ? -1
	                                       : LESSER(100.0 * (double)part / (double)whole, 100));
}

/* By the driver's own numbering, in which only MIG instances share an index. */
static bool is_same_device(const struct gpu *a, const struct gpu *b)
{
	return a->observed && a->index == b->index && agreement(a->uuid, b->uuid) >= 0;
}

static void set_hidden(struct gpus *gpus, const struct gpu *seen, bool hidden)
{
	for (size_t i = gpus->hidden_count; i--;)
		if (is_same_device(&gpus->hidden[i], seen))
			gpus->hidden[i] = gpus->hidden[--gpus->hidden_count];
	if (hidden && gpus->hidden_count < GPUS_MAX) {
		RESERVE(gpus->hidden, gpus->hidden_capacity, gpus->hidden_count + 1);
		gpus->hidden[gpus->hidden_count++] = *seen;
	}
}

/* The entry for a GPU that the driver reported, or NULL if it is not to be listed. */
static struct gpu *enter(struct gpus *gpus, struct gpu *seen, bool hidden)
{
	for (size_t i = gpus->count; i--;) {
		struct gpu *gpu = &gpus->items[i];

		if (!gpu->observed && may_describe(gpu, seen)) {
			if (likeness(gpu, seen) > 1)
				absorb(seen, gpu);
			remove_at(gpus, i);
		}
	}
	for (size_t i = 0; i < gpus->count; i++) {
		if (!is_same_device(&gpus->items[i], seen))
			continue;
		if (!hidden || gpus->items[i].used_by_job) {
			absorb(&gpus->items[i], seen);
			return &gpus->items[i];
		}
		remove_at(gpus, i);
		break;
	}
	set_hidden(gpus, seen, hidden);
	return hidden || gpus->count == GPUS_MAX ? NULL : insert(gpus, seen);
}

void gpus_observe(struct gpus *gpus, const struct gpu_reading *reading)
{
	struct gpu seen = { .index = reading->index,
		            .memory = reading->memory_total,
		            .memory_is_total = true,
		            .observed = true };

	SET_SAFE(seen.name, reading->name);
	SET_SAFE(seen.uuid, reading->uuid);
	SET_SAFE(seen.bus_id, reading->bus_id);
	SET_SAFE(seen.capability, reading->capability);
	normalize_bus(seen.bus_id);

	struct gpu *gpu = enter(gpus, &seen, reading->hidden && reading->used_by_job != 1);

	if (!gpu)
		return;
	if (gpu->history_count == GPU_HISTORY) {
		gpu->history_count--;
		memmove(gpu->utilization_history, gpu->utilization_history + 1, gpu->history_count);
		memmove(gpu->memory_history, gpu->memory_history + 1, gpu->history_count);
	}
	gpu->utilization_history[gpu->history_count] = percent(reading->utilization, 100);
	gpu->memory_history[gpu->history_count++] =
		percent(reading->memory_used, reading->memory_total);
	gpu->used_by_job |= reading->used_by_job == 1;
	gpu->reading = *reading;
}

bool gpus_idle(const struct gpus *gpus, size_t readings)
{
	bool any = false;

	for (const struct gpu *gpu = gpus->items; gpu && gpu < gpus->items + gpus->count; gpu++) {
		if (!gpu->used_by_job)
			continue;
		if (gpu->history_count < readings)
			return false;
		for (size_t i = gpu->history_count - readings; i < gpu->history_count; i++)
			if (gpu->utilization_history[i] < 0 ||
			    gpu->utilization_history[i] > IDLE_PERCENT)
				return false;
		any = true;
	}
	return any;
}

char *gpus_describe(const struct gpus *gpus)
{
	struct buffer text = { 0 };

	for (size_t i = 0; i < gpus->count; i++) {
		const char *name = gpus->items[i].name;
		size_t first = i, count = 0;

		for (size_t other = 0; other < gpus->count; other++) {
			if (!strcmp(gpus->items[other].name, name)) {
				first = LESSER(first, other);
				count++;
			}
		}
		if (first < i)
			continue;
		buffer_puts(&text, text.len ? ", " : "");
		if (count > 1)
			buffer_printf(&text, "%zu x ", count);
		buffer_puts(&text, *name ? name : "unnamed GPU");
	}
	return buffer_take(&text);
}

void gpus_copy(struct gpus *to, const struct gpus *from)
{
	RESERVE(to->items, to->capacity, from->count);
	for (to->count = 0; to->count < from->count; to->count++)
		to->items[to->count] = from->items[to->count];
}

void gpus_free(struct gpus *gpus)
{
	free(gpus->items);
	free(gpus->hidden);
	*gpus = (struct gpus){ 0 };
}
