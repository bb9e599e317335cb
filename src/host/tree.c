#include "host/tree.h"

#include <unistd.h>

#include "base/memory.h"
#include "host/proc.h"
#include "host/ranking.h"

#define STRANGERS_MAX (1 << 20)

/* The processes that may be the job's, by pid, on their way into the tree. */
struct candidates {
	struct process *items;
	size_t count, capacity;
	struct process *placed;
	size_t placed_count;
};

#define UNPLACED (-1)

static uint64_t hash_of(pid_t pid)
{
	return (uint64_t)pid * 0x9e3779b1;
}

static int compare_pids(const void *a, const void *b)
{
	return ((const struct process *)a)->pid - ((const struct process *)b)->pid;
}

/* On a host with thousands of processes, reading only the new ones is what keeps this cheap. */
static void gather(struct tree *tree, struct candidates *found, struct hash_set *strangers)
{
	struct buffer text = { 0 };
	size_t count;
	int *pids = proc_list(&count, "%s/proc", tree->root);

	for (size_t i = 0; i < count; i++) {
		struct process process;

		if (hash_set_has(&tree->strangers, hash_of(pids[i]))) {
			hash_set_add(strangers, hash_of(pids[i]), STRANGERS_MAX);
		} else if (process_parse_stat(&process,
		                              proc_file(&text, tree->root, pids[i], "stat"),
		                              sysconf(_SC_PAGESIZE))) {
			process.depth = UNPLACED;
			RESERVE(found->items, found->capacity, found->count + 1);
			found->items[found->count++] = process;
		}
	}
	if (found->count)
		qsort(found->items, found->count, sizeof(*found->items), compare_pids);
	buffer_free(&text);
	free(pids);
}

static const struct process *earlier(const struct tree *tree, const struct process *process)
{
	for (size_t i = 0; i < tree->count; i++)
		if (tree->items[i].pid == process->pid &&
		    tree->items[i].started == process->started)
			return &tree->items[i];
	return NULL;
}

/* The first process is taken on trust only once, since its pid may be given to another. */
static bool is_known(const struct tree *tree, const struct process *process)
{
	if (earlier(tree, process))
		return true;
	if (process->pid == tree->job)
		return !tree->sampled;
	return process->session == tree->job && (!tree->sampled || tree->count);
}

static void place(struct candidates *found, struct process *process, int depth)
{
	if (found->placed_count == TREE_MAX)
		return;
	process->depth = depth;
	found->placed[found->placed_count++] = *process;
	for (size_t i = 0; i < found->count; i++)
		if (found->items[i].parent == process->pid && found->items[i].depth == UNPLACED)
			place(found, &found->items[i], depth + 1);
}

static void place_all(const struct tree *tree, struct candidates *found)
{
	found->placed = xcalloc(LESSER(found->count, TREE_MAX) + 1, sizeof(*found->placed));
	for (size_t i = 0; i < found->count; i++) {
		struct process *process = &found->items[i];

		if (process->depth != UNPLACED || !is_known(tree, process))
			continue;

		const struct process *parent =
			bsearch(&(struct process){ .pid = process->parent }, found->items,
		                found->count, sizeof(*process), compare_pids);

		if (!parent || !is_known(tree, parent))
			place(found, process, 0);
	}
}

static void read_command(const char *root, struct process *process)
{
	struct buffer text = { 0 }, program = { 0 };

	process_parse_command(process, proc_file(&text, root, process->pid, "cmdline"),
	                      proc_link(&program, root, process->pid, "exe"));
	process->stated_rank = process_parse_rank(proc_file(&text, root, process->pid, "environ"));
	buffer_free(&text);
	buffer_free(&program);
}

static bool any_thread_on_disk(const char *root, pid_t pid)
{
	struct buffer text = { 0 };
	struct process thread;
	size_t count;
	int *ids = proc_list(&count, "%s/proc/%d/task", root, (int)pid);
	bool found = false;

	for (size_t i = 0; i < count && !found; i++) {
		struct span stat =
			proc_read(&text, "%s/proc/%d/task/%d/stat", root, (int)pid, ids[i]);

		found = process_parse_stat(&thread, stat, 1) && thread.state == 'D';
	}
	buffer_free(&text);
	free(ids);
	return found;
}

static void read_activity(const char *root, struct process *process)
{
	struct buffer text = { 0 };
	struct span io = proc_file(&text, root, process->pid, "io");
	int64_t read = proc_number(io, "read_bytes"), written = proc_number(io, "write_bytes");

	if (read >= 0 && written >= 0)
		process->disk_bytes = read + written;
	process->activity = process_activity(process, proc_file(&text, root, process->pid, "wchan"),
	                                     any_thread_on_disk(root, process->pid));
	buffer_free(&text);
}

static int64_t per_second(int64_t before, int64_t after, int64_t milliseconds)
{
	if (before < 0 || after < before || milliseconds <= 0)
		return -1;
	return (int64_t)((double)(after - before) * 1000 / (double)milliseconds);
}

static void fill_in(const struct tree *tree, struct process *process, unsigned what, int64_t now)
{
	const struct process *before = earlier(tree, process);
	int64_t elapsed = now - tree->sampled, hertz = sysconf(_SC_CLK_TCK);

	if (before)
		process->cpu = (int)per_second(100 * before->ticks / hertz,
		                               100 * process->ticks / hertz, elapsed);
	if (what & TREE_COMMANDS)
		read_command(tree->root, process);
	if (what & TREE_ACTIVITY)
		read_activity(tree->root, process);
	if (before)
		process->disk_rate = per_second(before->disk_bytes, process->disk_bytes, elapsed);
}

void tree_sample(struct tree *tree, unsigned what, int64_t now)
{
	struct candidates found = { 0 };
	struct hash_set strangers = { 0 };

	gather(tree, &found, &strangers);
	place_all(tree, &found);
	for (size_t i = 0; i < found.count && found.placed_count < TREE_MAX; i++)
		if (found.items[i].depth == UNPLACED)
			hash_set_add(&strangers, hash_of(found.items[i].pid), STRANGERS_MAX);
	for (size_t i = 0; i < found.placed_count; i++)
		fill_in(tree, &found.placed[i], what, now);
	free(found.items);
	tree_free(tree);
	tree->items = found.placed;
	tree->count = found.placed_count;
	tree->strangers = strangers;
	tree->sampled = GREATER(now, 1);
	ranking_assign(tree->items, tree->count);
}

struct process *tree_take_processes(struct tree *tree, size_t *count)
{
	struct process *items = tree->items;

	*count = tree->count;
	tree->items = NULL;
	tree->count = 0;
	hash_set_free(&tree->strangers);
	return items;
}

void tree_free(struct tree *tree)
{
	free(tree_take_processes(tree, &(size_t){ 0 }));
}
