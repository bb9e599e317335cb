#include "recorder/gpu_file.h"

#include <inttypes.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/paths.h"
#include "base/split.h"
#include "base/utf8.h"
#include "recorder/job.h"
#include "recorder/store.h"

#define FILE_LIMIT (1 << 20)

/* MIG instances share their card's index. */
static struct gpu_reading *find_or_add(struct gpu_file *file, int index, struct span uuid)
{
	for (size_t i = 0; i < file->count; i++) {
		struct gpu_reading *gpu = &file->items[i];

		if (gpu->index == index && (!uuid.len || !*gpu->uuid || span_is(uuid, gpu->uuid)))
			return gpu;
	}
	RESERVE(file->items, file->capacity, file->count + 1);
	file->items[file->count] = (struct gpu_reading){
		.index = index,
		.memory_total = -1,
		.memory_used = -1,
		.utilization = -1,
		.temperature = -1,
		.power = -1,
		.power_limit = -1,
		.used_by_job = -1,
	};
	return &file->items[file->count++];
}

static void read_line(struct gpu_file *file, struct span line)
{
	int64_t index = span_number(span_take(&line, "\t"));

	if (index < 0 || index > INT16_MAX)
		return;

	struct span words[8];

	for (size_t i = 0; i < COUNT_OF(words); i++)
		words[i] = span_take(&line, "\t");

	struct gpu_reading *gpu = find_or_add(file, (int)index, words[3]);

	gpu->used_by_job = (int)LESSER(span_number(words[0]), 1);
	gpu->memory_total = span_number(words[1]);
	SET_TEXT(gpu->bus_id, words[2]);
	SET_TEXT(gpu->uuid, words[3]);
	SET_TEXT(gpu->capability, words[4]);
	SET_TEXT(gpu->name, words[5]);
	gpu->hidden = span_is(words[6], "1");
	gpu->shares_memory = span_is(words[7], "1");
}

void gpu_file_load(struct gpu_file *file, const char *folder)
{
	struct buffer raw = { 0 };
	char *path = paths_join(folder, JOB_GPUS);

	buffer_add_file(&raw, path, FILE_LIMIT);
	for (struct span text = buffer_span(&raw); text.len;) {
		struct buffer line = { 0 };

		buffer_add_safe(&line, span_take(&text, "\n"));
		read_line(file, buffer_span(&line));
		buffer_free(&line);
	}
	buffer_free(&raw);
	free(path);
}

static char *format_file(const struct gpu_file *file)
{
	struct buffer text = { 0 };

	for (size_t i = 0; i < file->count; i++) {
		const struct gpu_reading *gpu = &file->items[i];

		buffer_printf(&text, "%d\t%d\t%" PRId64 "\t%s\t%s\t%s\t%s\t%d\t%d\n", gpu->index,
		              gpu->used_by_job, gpu->memory_total, gpu->bus_id, gpu->uuid,
		              gpu->capability, gpu->name, gpu->hidden, gpu->shares_memory);
	}
	return buffer_take(&text);
}

static void merge(struct gpu_reading *kept, const struct gpu_reading *seen)
{
	kept->used_by_job = GREATER(kept->used_by_job, seen->used_by_job);
	kept->memory_total = GREATER(kept->memory_total, seen->memory_total);
	kept->hidden = seen->hidden;
	kept->shares_memory |= seen->shares_memory;
	if (*seen->bus_id)
		memcpy(kept->bus_id, seen->bus_id, sizeof(kept->bus_id));
	if (*seen->uuid)
		memcpy(kept->uuid, seen->uuid, sizeof(kept->uuid));
	if (*seen->capability)
		memcpy(kept->capability, seen->capability, sizeof(kept->capability));
	if (*seen->name)
		memcpy(kept->name, seen->name, sizeof(kept->name));
}

void gpu_file_update(struct gpu_file *file, const char *folder, const struct gpu_reading *readings,
                     size_t count)
{
	char *before = format_file(file);

	for (size_t i = 0; i < count; i++)
		merge(find_or_add(file, readings[i].index, span_of(readings[i].uuid)),
		      &readings[i]);

	char *after = format_file(file);

	if (strcmp(before, after) != 0)
		store_save(folder, JOB_GPUS, span_of(after));
	free(before);
	free(after);
}

void gpu_file_free(struct gpu_file *file)
{
	free(file->items);
}
