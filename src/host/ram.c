#include "host/ram.h"

#include "base/memory.h"
#include "base/split.h"
#include "host/proc.h"

#define UNKNOWN ((struct pool){ -1, -1 })

/* The names that differ between the two versions of cgroups. */
static const struct version {
	const char *limit, *usage, *events;
	const char *caches[3]; /* in memory.stat */
} v1 = { "memory.limit_in_bytes",
	 "memory.usage_in_bytes",
	 "memory.oom_control",
	 { "total_inactive_file", "total_active_file" } },
  v2 = { "memory.max",
	 "memory.current",
	 "memory.events",
	 { "inactive_file", "active_file", "slab_reclaimable" } };

static bool lists_memory(struct span list)
{
	while (list.len)
		if (span_is(span_take(&list, ","), "memory"))
			return true;
	return false;
}

/* Lines are "4:memory:/path" or "0::/path". On a host that has both, the first kind rules. */
static struct span own_path(struct span membership, bool *is_v1)
{
	struct span path = { 0 };

	*is_v1 = false;
	while (membership.len && !*is_v1) {
		struct span line = span_take(&membership, "\n");

		span_take(&line, ":");

		struct span controllers = span_take(&line, ":");

		*is_v1 = lists_memory(controllers);
		if (*is_v1 || !controllers.len)
			path = line;
	}
	return path;
}

/*
 * A line is "36 27 0:32 SUBTREE MOUNT-POINT OPTIONS... - TYPE SOURCE OPTIONS". A container mounts
 * only a subtree.
 */
static void try_mount(struct ram_reader *reader, struct span line, struct span path)
{
	struct span words[5];

	for (size_t i = 0; i < COUNT_OF(words); i++)
		words[i] = span_take(&line, " ");
	while (line.len && !span_is(span_take(&line, " "), "-"))
		continue;
	if (!span_is(span_take(&line, " "), reader->is_v1 ? "cgroup" : "cgroup2"))
		return;
	span_take(&line, " ");

	size_t above = span_is(words[3], "/") ? 0 : words[3].len;

	if ((reader->is_v1 && !lists_memory(line)) || path.len < above ||
	    memcmp(path.ptr, words[3].ptr, above) != 0 ||
	    (path.len > above && path.ptr[above] != '/'))
		return;
	path = span_from(path, span_is(path, "/") ? 1 : above);
	reader->top = strlen(reader->root) + words[4].len;
	reader->folder = xprintf("%s%.*s%.*s", reader->root, SPAN_ARGS(words[4]), SPAN_ARGS(path));
}

static void find_cgroup(struct ram_reader *reader, struct buffer *text)
{
	struct span membership = proc_file(text, reader->root, reader->job, "cgroup");

	if (!membership.len || (reader->membership && span_is(membership, reader->membership)))
		return;

	/* Under the first version, a process that is exiting says that it is in the top cgroup. */
	bool is_v1;

	if (span_is(own_path(membership, &is_v1), "/") && reader->folder)
		return;
	ram_reader_free(reader);
	reader->membership = xspandup(membership);

	struct span path = own_path(span_of(reader->membership), &reader->is_v1);
	struct span mounts = proc_read(text, "%s/proc/self/mountinfo", reader->root);

	while (path.len && mounts.len && !reader->folder)
		try_mount(reader, span_take(&mounts, "\n"), path);
}

static struct span read_in(struct buffer *text, struct span folder, const char *name)
{
	return proc_read(text, "%.*s/%s", SPAN_ARGS(folder), name);
}

/* A limit that the host could never reach is none. The first version has no other way to say so. */
static struct pool read_level(struct span folder, const struct version *version, bool is_top,
                              int64_t ceiling, struct buffer *text)
{
	struct pool pool = { .limit = span_number(read_in(text, folder, version->limit)) };

	if (is_top && version == &v1) {
		/* It covers the cgroups above, which a container does not see. */
		int64_t above = proc_number(read_in(text, folder, "memory.stat"),
		                            "hierarchical_memory_limit");

		pool.limit = above > 0 ? LESSER(pool.limit, above) : pool.limit;
	}
	if (pool.limit <= 0 || pool.limit >= ceiling)
		return UNKNOWN;
	pool.used = span_number(read_in(text, folder, version->usage));

	struct span stat = read_in(text, folder, "memory.stat");

	if (pool.used < 0 || !stat.len)
		return UNKNOWN;
	for (size_t i = 0; i < COUNT_OF(version->caches) && version->caches[i]; i++) {
		int64_t cache = proc_number(stat, version->caches[i]);

		pool.used -= LESSER(GREATER(cache, 0), pool.used);
	}
	return pool;
}

static void read_cgroup(const struct ram_reader *reader, struct ram_reading *reading,
                        struct buffer *text)
{
	const struct version *version = reader->is_v1 ? &v1 : &v2;
	int64_t ceiling = reading->host.limit > 0 ? reading->host.limit : INT64_C(1) << 59;
	struct pool *best = &reading->cgroup;

	/* Slurm limits the job and the step, and runs the task in a cgroup below both. */
	for (size_t end = strlen(reader->folder); end >= GREATER(reader->top, 1); end--) {
		if (reader->folder[end] && reader->folder[end] != '/')
			continue;

		struct span folder = { reader->folder, end };
		struct pool pool = read_level(folder, version, end == reader->top, ceiling, text);

		if (pool.limit > 0 &&
		    (best->limit < 0 || pool.limit - pool.used < best->limit - best->used))
			*best = pool;
		if (reading->kills < 0)
			reading->kills =
				proc_number(read_in(text, folder, version->events), "oom_kill");
	}
}

struct pool ram_read_host(const char *root)
{
	struct buffer text = { 0 };
	struct span lines = proc_read(&text, "%s/proc/meminfo", root);
	int64_t total = proc_number(lines, "MemTotal"), left = proc_number(lines, "MemAvailable");

	buffer_free(&text);
	return total > 0 && left >= 0 && left <= total ? (struct pool){ total - left, total }
	                                               : UNKNOWN;
}

struct ram_reading ram_read(struct ram_reader *reader)
{
	struct ram_reading reading = { ram_read_host(reader->root), UNKNOWN, -1 };
	struct buffer text = { 0 };

	find_cgroup(reader, &text);
	if (reader->folder)
		read_cgroup(reader, &reading, &text);
	buffer_free(&text);
	return reading;
}

void ram_reader_free(struct ram_reader *reader)
{
	free(reader->membership);
	free(reader->folder);
	reader->membership = reader->folder = NULL;
}

int pool_percent(struct pool pool)
{
	if (pool.limit <= 0 || pool.used < 0)
		return -1;
	return (int)LESSER(100 * (double)pool.used / (double)pool.limit, 100);
}
