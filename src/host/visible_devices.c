#include "host/visible_devices.h"

#include "base/split.h"

static bool begins(const char *text, struct span start)
{
	return start.len <= strlen(text) && !strncasecmp(text, start.ptr, start.len);
}

static bool all_alike(const struct gpu_device *devices, size_t count)
{
	for (size_t i = 1; i < count; i++)
		if (!devices[i].is_instance &&
		    strcmp(devices[i].reading.name, devices[0].reading.name) != 0)
			return false;
	return true;
}

/* CUDA counts only the cards that it may open, so under Slurm its 0 can be the driver's 2. */
static struct gpu_device *find(struct gpu_device *devices, size_t count, struct span entry)
{
	struct gpu_device *found = NULL;
	int64_t wanted = span_number(entry), position = 0;

	for (struct gpu_device *device = devices; device < devices + count && entry.len; device++) {
		if (wanted >= 0 ? !device->is_instance && position++ == wanted
		                : span_is(entry, device->old_name) ||
		                          begins(device->reading.uuid, entry)) {
			if (found)
				return NULL;
			found = device;
		}
	}
	return found;
}

bool visible_devices_show(struct gpu_device *devices, size_t count, struct span value,
                          bool in_bus_order)
{
	bool certain = true, order_is_known = in_bus_order || all_alike(devices, count);

	while (value.len) {
		struct span entry = span_trim(span_take(&value, ","));
		struct gpu_device *named = find(devices, count, entry);

		if (!named)
			break;

		bool any = is_digit(*entry.ptr) && !order_is_known;

		for (struct gpu_device *device = devices; device < devices + count; device++)
			if (any || device == named ||
			    (named->is_divided && device->reading.index == named->reading.index))
				device->reading.hidden = false;
		certain &= !any && !named->is_divided;
	}
	return certain;
}
