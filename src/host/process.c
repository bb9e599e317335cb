#include "host/process.h"

#include "base/split.h"
#include "base/utf8.h"
#include "host/proc.h"

/* Percent. A rank that is blocked still has heartbeat threads, which use a little. */
#define BUSY 10

/* Fields of the stat file, as proc(5) numbers them. */
enum {
	STAT_STATE = 3,
	STAT_PARENT = 4,
	STAT_SESSION = 6,
	STAT_USER_TICKS = 14,
	STAT_SYSTEM_TICKS = 15,
	STAT_THREADS = 20,
	STAT_STARTED = 22,
	STAT_PAGES = 24,
};

static const struct {
	const char *name, *words;
	const char *calls[6]; /* parts of the names of the kernel functions in which it sleeps */
} activities[ACTIVITY_COUNT] = {
	[ACTIVITY_ASLEEP] = { "asleep", "asleep", { NULL } },
	[ACTIVITY_COMPUTING] = { "computing", "computing", { NULL } },
	[ACTIVITY_DISK] = { "disk", "waiting on disk", { "request_wait_answer", "rpc_wait" } },
	[ACTIVITY_LOCK] = { "lock", "waiting on a lock", { "futex", "flock", "locks_", "setlk" } },
	[ACTIVITY_INPUT] = { "input",
	                     "waiting for data",
	                     { "poll", "select", "pipe_read", "wait_for_partner", "_data",
	                       "wait_woken" } },
	[ACTIVITY_OUTPUT] = { "output", "waiting to write", { "pipe_write", "sock_alloc_send" } },
	[ACTIVITY_CHILD] = { "child", "waiting for a child", { "do_wait" } },
	[ACTIVITY_STOPPED] = { "stopped", "stopped", { NULL } },
	[ACTIVITY_ENDED] = { "ended", "ended", { NULL } },
};

static void set_safe(char *out, size_t size, struct span text)
{
	struct buffer safe = { 0 };

	buffer_add_safe(&safe, utf8_cut(text, size));
	utf8_copy(out, size, buffer_span(&safe));
	buffer_free(&safe);
}

bool process_parse_stat(struct process *process, struct span stat, int64_t page_size)
{
	int64_t pid = span_number(span_take(&stat, "(")), fields[STAT_PAGES + 1];
	size_t end = stat.len;

	/* The name may hold anything, brackets too. */
	while (end && stat.ptr[end - 1] != ')')
		end--;
	if (pid <= 0 || !end || stat.len < end + 2)
		return false;

	struct span rest = span_from(stat, end + 1);

	for (int i = STAT_STATE; i <= STAT_PAGES; i++)
		fields[i] = span_number(span_take(&rest, " "));
	if (fields[STAT_PAGES] < 0)
		return false;
	*process = (struct process){
		.pid = (pid_t)pid,
		.parent = (pid_t)fields[STAT_PARENT],
		.session = (pid_t)fields[STAT_SESSION],
		.started = fields[STAT_STARTED],
		.state = stat.ptr[end + 1],
		.threads = (int)fields[STAT_THREADS],
		.memory = LESSER(fields[STAT_PAGES], INT64_MAX / page_size) * page_size,
		.ticks = fields[STAT_USER_TICKS] + fields[STAT_SYSTEM_TICKS],
		.stated_rank = -1,
		.rank = -1,
		.disk_bytes = -1,
		.cpu = -1,
		.disk_rate = -1,
	};
	set_safe(process->name, sizeof(process->name), span_slice(stat, 0, end - 1));
	SET_TEXT(process->command, span_of(process->name));
	process->is_python = span_starts_with(stat, "python");
	return true;
}

static struct span last_part(struct span path)
{
	size_t start = path.len;

	while (start && path.ptr[start - 1] != '/')
		start--;
	return span_from(path, start);
}

void process_parse_command(struct process *process, struct span cmdline, struct span program)
{
	struct buffer text = { 0 };

	/* Frameworks rename their processes, so the name alone does not tell. */
	process->is_python |= span_starts_with(last_part(program), "python");
	for (int paths = 2; cmdline.len && text.len < sizeof(process->command);) {
		struct span word = proc_take_string(&cmdline);

		if (paths && !span_starts_with(word, "-")) {
			word = memchr(word.ptr, ' ', word.len) ? word : last_part(word);
			paths--;
		}
		buffer_puts(&text, text.len && word.len ? " " : "");
		for (size_t i = 0; i < word.len; i++)
			buffer_putc(&text, word.ptr[i] == '\n' || is_blank(word.ptr[i])
			                           ? ' '
			                           : word.ptr[i]);
	}
	if (text.len)
		set_safe(process->command, sizeof(process->command), buffer_span(&text));
	buffer_free(&text);
}

static int number_in(struct span environment, const char *name)
{
	struct span value = proc_variable(environment, name);
	int64_t number = span_number(value);

	return span_skip_digits(value, 0) == value.len && number < RANK_LIMIT ? (int)number : -1;
}

int process_parse_rank(struct span environment)
{
	/* The innermost launcher comes first, since what it starts inherits the others' too. */
	int rank = number_in(environment, "RANK");

	if (rank < 0 && number_in(environment, "NODE_RANK") <= 0 &&
	    number_in(environment, "SLURM_NODEID") <= 0 &&
	    number_in(environment, "OMPI_COMM_WORLD_RANK") < 0)
		rank = number_in(environment, "LOCAL_RANK");

	static const char *const outer[] = { "HOROVOD_RANK", "OMPI_COMM_WORLD_RANK", "PMIX_RANK",
		                             "PMI_RANK" };

	for (size_t i = 0; i < COUNT_OF(outer) && rank < 0; i++)
		rank = number_in(environment, outer[i]);

	/* A batch script has SLURM_PROCID=0 too, but is no step. */
	if (rank < 0 && number_in(environment, "SLURM_STEP_ID") >= 0)
		rank = number_in(environment, "SLURM_PROCID");
	return rank;
}

enum activity process_activity(const struct process *process, struct span wchan, bool on_disk)
{
	char call[128];

	if (process->state == 'Z' || process->state == 'X')
		return ACTIVITY_ENDED;
	if (process->state == 'T' || process->state == 't')
		return ACTIVITY_STOPPED;
	if (process->state == 'D')
		return ACTIVITY_DISK;
	if (process->state == 'R' || process->cpu >= BUSY)
		return ACTIVITY_COMPUTING;
	if (on_disk)
		return ACTIVITY_DISK;
	SET_TEXT(call, wchan);
	for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
		for (size_t i = 0; i < COUNT_OF(activities->calls); i++)
			if (activities[activity].calls[i] &&
			    strstr(call, activities[activity].calls[i]))
				return activity;
	return ACTIVITY_ASLEEP;
}

size_t process_subtree_end(const struct process *items, size_t count, size_t index)
{
	size_t end = index + 1;

	while (end < count && items[end].depth > items[index].depth)
		end++;
	return end;
}

const char *activity_words(enum activity activity)
{
	return activities[activity].words;
}

const char *activity_name(enum activity activity)
{
	return activities[activity].name;
}
