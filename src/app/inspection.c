#include "app/inspection.h"

#include <stdio.h>
#include <unistd.h>

#include "app/handle.h"
#include "app/sampler.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/paths.h"
#include "base/utf8.h"
#include "host/proc.h"
#include "host/tree.h"
#include "input/query.h"
#include "recorder/job.h"
#include "recorder/store.h"
#include "report/redact.h"
#include "rules/secrets.h"

/* Milliseconds. */
#define CPU_WINDOW 500
#define POLL 20
#define TREE_LIMIT 5000
#define SPY_LIMIT 20000

#define COMMAND_SHOWN 160 /* bytes */

#define SPIES 4    /* at once, so as to take little from the job */
#define ATTEMPTS 3 /* as a stack that is read while it changes may make no sense */

struct spy {
	struct inspection *inspection;
	struct query *query; /* NULL if it is free */
	size_t process;
	int attempts;
};

struct inspection {
	uv_timer_t deadline;
	const struct rules *rules;
	pid_t job;
	char *folder;
	inspection_done_fn *done;
	void *context;

	struct sampler *sampler; /* while the tree is being read */
	struct snapshot snapshot;
	struct dump *dumps; /* for each process */
	size_t *queue;      /* of those that run Python */
	size_t queued, started;
	struct spy spies[SPIES];

	bool missing;
	pid_t refused, failed; /* the first of each, or 0 */
	size_t failures;
	char *reason;
	struct buffer notes;
};

/* What the thread works on. It may outlive the inspection. */
struct probe {
	struct inspection *inspection; /* for the loop alone */
	struct tree tree;
};

void inspection_cancel(struct inspection *self)
{
	if (!self)
		return;
	if (self->sampler)
		sampler_stop(self->sampler);
	for (size_t i = 0; i < SPIES; i++)
		if (self->spies[i].query)
			query_cancel(self->spies[i].query);
	for (size_t i = 0; i < self->queued; i++)
		dump_free(&self->dumps[self->queue[i]]);
	snapshot_free(&self->snapshot);
	buffer_free(&self->notes);
	free(self->dumps);
	free(self->queue);
	free(self->reason);
	free(self->folder);
	handle_close_and_free(&self->deadline);
}

static struct buffer *new_note(struct inspection *self)
{
	buffer_puts(&self->notes, self->notes.len ? "\n" : "");
	return &self->notes;
}

static void note_refusal(struct inspection *self)
{
	struct buffer text = { 0 };
	int64_t scope = span_number(proc_read(&text, "/proc/sys/kernel/yama/ptrace_scope"));
	char *help = py_spy_permission_help((int)scope, self->refused);

	buffer_puts(new_note(self), help);
	buffer_free(&text);
	free(help);
}

static void note_troubles(struct inspection *self)
{
	if (!self->snapshot.process_count)
		buffer_puts(new_note(self), "None of the job's processes can be seen in /proc.");
	else if (!self->queued)
		buffer_puts(
			new_note(self),
			"None of the job's processes runs Python. Those that srun, docker or ssh "
			"start are not its own: put tftail inside such a command.");
	if (self->missing)
		buffer_puts(new_note(self), PY_SPY_MISSING);
	if (self->refused)
		note_refusal(self);
	if (!self->failures)
		return;
	buffer_printf(new_note(self), "py-spy could not read pid %d", (int)self->failed);
	if (self->failures > 1)
		buffer_printf(&self->notes, " and %zu more", self->failures - 1);
	buffer_printf(&self->notes, ": %s", self->reason);
}

static void keep(const struct snapshot *snapshot, const char *folder)
{
	char *path = paths_join(folder, JOB_STACKS);
	struct buffer text = { 0 };

	if (snapshot->process_count && (snapshot->groups.count || access(path, F_OK) != 0)) {
		snapshot_to_json(snapshot, &text);
		store_save(folder, JOB_STACKS, buffer_span(&text));
	}
	buffer_free(&text);
	free(path);
}

static void finish(struct inspection *self)
{
	note_troubles(self);

	struct snapshot snapshot = self->snapshot;
	inspection_done_fn *done = self->done;
	void *context = self->context;

	groups_make(&snapshot.groups, snapshot.processes, self->dumps, snapshot.process_count);
	snapshot.notes = self->notes.len ? buffer_take(&self->notes) : NULL;
	keep(&snapshot, self->folder);
	self->snapshot = (struct snapshot){ 0 };
	inspection_cancel(self);
	done(context, &snapshot);
}

static void fail(struct inspection *self, size_t process, struct span errors)
{
	pid_t pid = self->snapshot.processes[process].pid;

	if (py_spy_was_refused(errors)) {
		self->refused = self->refused ? self->refused : pid;
	} else if (!self->failures++) {
		self->failed = pid;
		self->reason = py_spy_reason(errors);
	}
}

static query_done_fn on_dumped;

static void start_spy(struct inspection *self, struct spy *spy)
{
	char pid[16];

	snprintf(pid, sizeof(pid), "%d", (int)self->snapshot.processes[spy->process].pid);
	spy->attempts++;

	int result = query_start(&spy->query, self->deadline.loop,
	                         (const char *[]){ PY_SPY_COMMAND, pid, NULL }, on_dumped, spy);

	/* The second comes from a folder on the PATH that may not be searched. */
	if (result == UV_ENOENT || result == UV_EACCES)
		self->missing = true;
	else if (result)
		fail(self, spy->process, span_of(uv_strerror(result)));
}

static void advance(struct inspection *self)
{
	bool busy = false;

	for (struct spy *spy = self->spies; spy < self->spies + SPIES; spy++) {
		while (!spy->query && self->started < self->queued && !self->missing) {
			*spy = (struct spy){ self, .process = self->queue[self->started++] };
			start_spy(self, spy);
		}
		busy |= spy->query != NULL;
	}
	if (!busy)
		finish(self);
}

static void on_dumped(void *context, bool succeeded, struct span output, struct span errors)
{
	struct spy *spy = context;
	struct inspection *self = spy->inspection;

	spy->query = NULL;
	if (!succeeded || !py_spy_parse(&self->dumps[spy->process], output,
	                                self->snapshot.processes[spy->process].pid, self->rules)) {
		if (spy->attempts < ATTEMPTS && !py_spy_was_refused(errors))
			start_spy(self, spy);
		else
			fail(self, spy->process, errors);
	}
	advance(self);
}

static void on_spies_late(uv_timer_t *timer)
{
	struct inspection *self = timer->data;
	struct span why = span_of("it ran out of time");

	for (size_t i = 0; i < SPIES; i++)
		if (self->spies[i].query)
			fail(self, self->spies[i].process, why);
	while (self->started < self->queued)
		fail(self, self->queue[self->started++], why);
	finish(self);
}

/* Should time run out, the ranks matter most, and their workers least. */
static int urgency(const struct snapshot *snapshot, size_t index)
{
	const struct process *process = &snapshot->processes[index];

	for (size_t i = 0; i < index; i++)
		if (snapshot->processes[i].pid == process->parent &&
		    snapshot->processes[i].is_python &&
		    snapshot->processes[i].rank == process->rank)
			return 0;
	return process->rank < 0 ? 1 : 2;
}

/* A snapshot is likely to be pasted into a chat. */
static void mask_secrets(struct process *process)
{
	process->command[secrets_cut(span_of(process->command), COMMAND_SHOWN).len] = '\0';

	char *masked = masked_copy(process->command);

	SET_TEXT(process->command, span_of(masked));
	free(masked);
}

static void take_stacks(struct inspection *self, struct tree *tree)
{
	struct ram_reader memory = { .root = "",
		                     .job = tree->count ? tree->items->pid : self->job };
	struct snapshot *snapshot = &self->snapshot;

	*snapshot = (struct snapshot){ .taken = clock_now(), .memory = ram_read(&memory) };
	snapshot->processes = tree_take_processes(tree, &snapshot->process_count);
	ram_reader_free(&memory);
	if (self->sampler)
		sampler_stop(self->sampler);
	self->sampler = NULL;

	for (size_t i = 0; i < snapshot->process_count; i++)
		mask_secrets(&snapshot->processes[i]);
	self->dumps = xcalloc(snapshot->process_count + 1, sizeof(*self->dumps));
	self->queue = xcalloc(snapshot->process_count + 1, sizeof(*self->queue));
	for (int level = 2; level >= 0; level--)
		for (size_t i = 0; i < snapshot->process_count; i++)
			if (snapshot->processes[i].is_python &&
			    snapshot->processes[i].activity != ACTIVITY_ENDED &&
			    urgency(snapshot, i) == level)
				self->queue[self->queued++] = i;
	uv_timer_start(&self->deadline, on_spies_late, SPY_LIMIT, 0);
	advance(self);
}

static void read_tree(void *context)
{
	struct tree *tree = &((struct probe *)context)->tree;

	tree_sample(tree, TREE_ACTIVITY, clock_ticks());
	uv_sleep(CPU_WINDOW);
	tree_sample(tree, TREE_ACTIVITY | TREE_COMMANDS, clock_ticks());
}

static void collect_tree(void *context, bool answered)
{
	struct probe *probe = context;

	if (answered)
		take_stacks(probe->inspection, &probe->tree);
}

static void release_probe(void *context)
{
	tree_free(&((struct probe *)context)->tree);
	free(context);
}

static void on_tree_late(uv_timer_t *timer)
{
	struct inspection *self = timer->data;
	struct tree tree = { .root = "", .job = self->job };

	tree_sample(&tree, TREE_ACTIVITY, clock_ticks());
	buffer_puts(new_note(self), "Ranks and commands could not be read: a process may be stuck "
	                            "in the kernel, in a driver or a file system.");
	take_stacks(self, &tree);
}

struct inspection *inspection_start(uv_loop_t *loop, const struct rules *rules, pid_t job,
                                    const char *folder, inspection_done_fn *done, void *context)
{
	static const struct sampler_calls calls = { read_tree, collect_tree, release_probe };
	struct inspection *self = xcalloc(1, sizeof(*self));
	struct probe *probe = xcalloc(1, sizeof(*probe));

	*self = (struct inspection){ .rules = rules, .job = job, .done = done, .context = context };
	self->folder = xstrdup(folder);
	*probe = (struct probe){ self, { .root = "", .job = job } };
	self->sampler = sampler_start(loop, &calls, probe, CPU_WINDOW, POLL);
	if (!self->sampler)
		free(probe);
	uv_timer_init(loop, &self->deadline);
	self->deadline.data = self;
	uv_update_time(loop);
	uv_timer_start(&self->deadline, on_tree_late, self->sampler ? TREE_LIMIT : 0, 0);
	return self;
}
