#include "host/snapshot.h"

#include <jansson.h>

#include "base/memory.h"
#include "base/split.h"
#include "base/utf8.h"
#include "host/headline.h"
#include "host/tree.h"

#define SCHEMA 1
#define FILE_LIMIT (64 << 20)

static const char *const kind_names[GROUP_KINDS] = {
	[GROUP_MAIN] = "main",
	[GROUP_WORKER] = "worker",
	[GROUP_THREAD] = "thread",
	[GROUP_LAUNCHER] = "launcher",
};

static json_t *number_or_null(int64_t number)
{
	return number >= 0 ? json_integer(number) : json_null();
}

static json_t *pool_to_json(struct pool pool)
{
	if (pool.limit < 0)
		return json_null();
	return json_pack("{so so}", "used_bytes", number_or_null(pool.used), "limit_bytes",
	                 number_or_null(pool.limit));
}

static json_t *process_to_json(const struct process *process)
{
	return json_pack("{si si si so ss ss so so so}", "pid", (int)process->pid, "parent",
	                 (int)process->parent, "depth", process->depth, "rank",
	                 number_or_null(process->rank), "command", process->command, "state",
	                 activity_name(process->activity), "cpu_percent",
	                 number_or_null(process->cpu), "memory_bytes",
	                 number_or_null(process->memory), "disk_bytes_per_second",
	                 number_or_null(process->disk_rate));
}

static json_t *group_to_json(const struct group *group)
{
	json_t *ranks = json_array(), *pids = json_array(), *frames = json_array();

	for (uint64_t rank = bitmap_next(&group->ranks, 0); rank != BITMAP_NONE;
	     rank = bitmap_next(&group->ranks, rank + 1))
		json_array_append_new(ranks, json_integer((json_int_t)rank));
	for (size_t i = 0; i < group->count; i++)
		json_array_append_new(pids, json_integer(group->pids[i]));
	for (size_t i = 0; i < group->stack.count; i++) {
		const struct call *call = &group->stack.calls[i];

		json_array_append_new(frames,
		                      json_pack("{ss si ss sb}", "path", call->frame.path, "line",
		                                (int)call->frame.line, "function",
		                                call->frame.function, "yours", call->is_users));
	}
	return json_pack("{ss so so ss sb so}", "kind", kind_names[group->kind], "ranks", ranks,
	                 "pids", pids, "thread", group->thread, "computing", group->computing,
	                 "frames", frames);
}

void snapshot_to_json(const struct snapshot *snapshot, struct buffer *out)
{
	json_t *processes = json_array(), *stacks = json_array();
	char *headline = headline_of(&snapshot->groups);

	for (size_t i = 0; i < snapshot->process_count; i++)
		json_array_append_new(processes, process_to_json(&snapshot->processes[i]));
	for (size_t i = 0; i < snapshot->groups.count; i++)
		json_array_append_new(stacks, group_to_json(&snapshot->groups.items[i]));

	json_t *object =
		xchecked(json_pack("{si sI ss? ss? so so so so}", "schema", SCHEMA, "taken",
	                           (json_int_t)(snapshot->taken / 1000), "headline", headline,
	                           "notes", snapshot->notes, "stacks", stacks, "processes",
	                           processes, "host_memory", pool_to_json(snapshot->memory.host),
	                           "cgroup_memory", pool_to_json(snapshot->memory.cgroup)));
	char *text = xchecked(json_dumps(object, JSON_COMPACT));

	buffer_printf(out, "%s\n", text);
	free(text);
	free(headline);
	json_decref(object);
}

/* -1 unless it is from 0 up to the limit. */
static int64_t bounded(const json_t *value, int64_t limit)
{
	json_int_t number = json_is_integer(value) ? json_integer_value(value) : -1;

	return number >= 0 && number < limit ? number : -1;
}

static int64_t number_at(const json_t *object, const char *key, int64_t limit)
{
	return bounded(json_object_get(object, key), limit);
}

static struct span text_at(const json_t *object, const char *key)
{
	const char *text = json_string_value(json_object_get(object, key));

	return span_of(text ? text : "");
}

static struct pool pool_from_json(const json_t *object)
{
	struct pool pool = { number_at(object, "used_bytes", INT64_MAX),
		             number_at(object, "limit_bytes", INT64_MAX) };

	return pool_percent(pool) < 0 ? (struct pool){ -1, -1 } : pool;
}

static struct process process_from_json(const json_t *object)
{
	struct process process = {
		.pid = (pid_t)number_at(object, "pid", INT32_MAX),
		.parent = (pid_t)number_at(object, "parent", INT32_MAX),
		.depth = (int)number_at(object, "depth", TREE_MAX),
		.rank = (int)number_at(object, "rank", RANK_LIMIT),
		.cpu = (int)number_at(object, "cpu_percent", INT32_MAX),
		.memory = number_at(object, "memory_bytes", INT64_MAX),
		.disk_rate = number_at(object, "disk_bytes_per_second", INT64_MAX),
	};
	char *command = stack_safe_text(text_at(object, "command"));

	SET_TEXT(process.command, span_of(command));
	free(command);
	for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
		if (span_is(text_at(object, "state"), activity_name(activity)))
			process.activity = activity;
	return process;
}

static void group_from_json(struct groups *groups, const json_t *object)
{
	const json_t *pids = json_object_get(object, "pids"),
		     *ranks = json_object_get(object, "ranks");
	const json_t *frames = json_object_get(object, "frames");
	enum group_kind kind = 0;

	while (kind < GROUP_KINDS && !span_is(text_at(object, "kind"), kind_names[kind]))
		kind++;
	if (kind == GROUP_KINDS || !json_array_size(pids) || !json_array_size(frames))
		return;

	struct group *group = groups_add(groups, kind, text_at(object, "thread"));

	group->computing = json_is_true(json_object_get(object, "computing"));
	for (size_t i = 0; i < json_array_size(pids); i++)
		group_add_member(group, (pid_t)bounded(json_array_get(pids, i), INT32_MAX),
		                 (int)bounded(json_array_get(ranks, i), RANK_LIMIT));
	for (size_t i = 0; i < LESSER(json_array_size(frames), STACK_DEPTH_MAX); i++) {
		const json_t *frame = json_array_get(frames, i);

		stack_add(&group->stack, text_at(frame, "path"), text_at(frame, "function"),
		          number_at(frame, "line", INT64_MAX))
			->is_users = json_is_true(json_object_get(frame, "yours"));
	}
}

static char *notes_from(struct span lines)
{
	struct buffer notes = { 0 };

	while (lines.len) {
		buffer_puts(&notes, notes.len ? "\n" : "");
		buffer_add_safe(&notes, span_take(&lines, "\n"));
	}
	return notes.data ? buffer_take(&notes) : NULL;
}

bool snapshot_from_json(struct snapshot *snapshot, struct span json)
{
	json_t *object = json_loadb(json.ptr, json.len, 0, NULL);
	const json_t *processes = json_object_get(object, "processes");
	const json_t *stacks = json_object_get(object, "stacks");
	int64_t taken = number_at(object, "taken", INT64_MAX / 1000);

	*snapshot = (struct snapshot){ 0 };
	if (number_at(object, "schema", INT32_MAX) != SCHEMA || taken < 0) {
		json_decref(object);
		return false;
	}
	snapshot->taken = taken * 1000;
	snapshot->notes = notes_from(text_at(object, "notes"));
	snapshot->memory =
		(struct ram_reading){ pool_from_json(json_object_get(object, "host_memory")),
		                      pool_from_json(json_object_get(object, "cgroup_memory")),
		                      -1 };
	snapshot->process_count = LESSER(json_array_size(processes), TREE_MAX);
	snapshot->processes = xcalloc(snapshot->process_count + 1, sizeof(struct process));
	for (size_t i = 0; i < snapshot->process_count; i++)
		snapshot->processes[i] = process_from_json(json_array_get(processes, i));
	for (size_t i = 0; i < LESSER(json_array_size(stacks), TREE_MAX); i++)
		group_from_json(&snapshot->groups, json_array_get(stacks, i));
	json_decref(object);
	return true;
}

bool snapshot_load(struct snapshot *snapshot, const char *path)
{
	struct buffer text = { 0 };

	buffer_add_file(&text, path, FILE_LIMIT);

	bool loaded = snapshot_from_json(snapshot, buffer_span(&text));

	buffer_free(&text);
	return loaded;
}

void snapshot_free(struct snapshot *snapshot)
{
	free(snapshot->processes);
	groups_free(&snapshot->groups);
	free(snapshot->notes);
	*snapshot = (struct snapshot){ 0 };
}
