#include "host/ram_history.h"

#include "base/buffer.h"
#include "base/format.h"

/* Percent of a limit. The alert stands until CLEAR, so that it does not come and go. */
#define CLEAR 85
#define NOTABLE 50
#define GROWTH 5

/* How long a job can take to end once one of its processes is killed: torchrun allows 30 s. */
#define LATELY 45000

#define REMEDY                                                                                     \
	"Use fewer loader workers, keep less data in memory, or run it with more. This is the "    \
	"host's memory, not the GPU's."

static size_t length(const struct ram_history *history)
{
	return LESSER(history->added, RAM_HISTORY);
}

static const struct ram_sample *back(const struct ram_history *history, size_t steps)
{
	return &history->samples[(history->added - 1 - steps) % RAM_HISTORY];
}

static bool cgroup_is_fuller(const struct ram_sample *sample)
{
	return pool_percent(sample->reading.cgroup) > pool_percent(sample->reading.host);
}

static struct pool pool_of(const struct ram_sample *sample, bool cgroup)
{
	return cgroup ? sample->reading.cgroup : sample->reading.host;
}

static int fullness(const struct ram_sample *sample)
{
	return pool_percent(pool_of(sample, cgroup_is_fuller(sample)));
}

void ram_history_add(struct ram_history *history, const struct ram_reading *reading, int64_t now)
{
	history->samples[history->added++ % RAM_HISTORY] = (struct ram_sample){ now, *reading };
	history->is_near = fullness(back(history, 0)) >= (history->is_near ? CLEAR : RAM_NEAR);
}

bool ram_history_wants_processes(const struct ram_history *history)
{
	return history->added && fullness(back(history, 0)) >= NOTABLE;
}

void ram_history_add_processes(struct ram_history *history, const struct process *items,
                               size_t count, int64_t now)
{
	if (now - history->largest_time > LATELY)
		history->largest = (struct process){ 0 };
	for (size_t i = 0; i < count; i++) {
		if (items[i].memory >= history->largest.memory) {
			history->largest = items[i];
			history->largest_time = now;
		}
	}
}

/* "15.2 GiB of the cgroup's 16.0 GiB, up from 3.0 GiB in 9m59s." */
static void add_use(struct buffer *text, const struct ram_history *history, size_t steps)
{
	const struct ram_sample *sample = back(history, steps),
				*first = back(history, length(history) - 1);
	bool cgroup = cgroup_is_fuller(sample);
	struct pool now = pool_of(sample, cgroup), before = pool_of(first, cgroup);

	buffer_printf(text, "%s of the %s %s", format_bytes(now.used).text,
	              cgroup ? "cgroup's" : "host's", format_bytes(now.limit).text);
	if (before.limit == now.limit && pool_percent(now) - pool_percent(before) >= GROWTH)
		buffer_printf(text, ", up from %s in %s", format_bytes(before.used).text,
		              format_duration(sample->time - first->time).text);
	buffer_puts(text, ".");
}

static void add_largest(struct buffer *text, const struct ram_history *history, const char *verb)
{
	const struct process *largest = &history->largest;

	if (largest->pid && back(history, 0)->time - history->largest_time <= LATELY)
		buffer_printf(text, " The job's largest process %s %s (pid %d), with %s.", verb,
		              largest->name, (int)largest->pid, format_bytes(largest->memory).text);
}

char *ram_history_warning(const struct ram_history *history)
{
	struct buffer text = { 0 };

	if (!history->is_near)
		return NULL;
	buffer_puts(&text, "Memory is nearly full: ");
	add_use(&text, history, 0);
	add_largest(&text, history, "is");
	return buffer_take(&text);
}

/* What the latest samples hold. */
struct ending_signs {
	size_t peak; /* steps back */
	bool counted, killed;
};

static struct ending_signs read_signs(const struct ram_history *history)
{
	struct ending_signs signs = { .counted = length(history) > 1 };

	for (size_t steps = 1; steps < length(history); steps++) {
		const struct ram_sample *sample = back(history, steps),
					*next = back(history, steps - 1);

		if (back(history, 0)->time - next->time > LATELY)
			break;
		signs.counted &= sample->reading.kills >= 0 && next->reading.kills >= 0;
		signs.killed |=
			sample->reading.kills >= 0 && next->reading.kills > sample->reading.kills;
		if (fullness(sample) > fullness(back(history, signs.peak)))
			signs.peak = steps;
	}
	return signs;
}

char *ram_history_explain(const struct ram_history *history, bool killed_here)
{
	if (!history->added)
		return NULL;

	struct ending_signs signs = read_signs(history);
	int peak = fullness(back(history, signs.peak));
	struct buffer text = { 0 };

	if (peak < 0)
		return NULL;
	if (signs.killed || peak >= RAM_NEAR) {
		buffer_puts(&text, signs.killed ? "The kernel killed it for lack of memory. "
		                   : signs.counted
		                           ? "Memory was nearly full, so systemd-oomd, earlyoom or "
		                             "a scheduler may have killed it. "
		                           : "It was probably killed for lack of memory. ");
		buffer_puts(&text, peak >= RAM_NEAR ? "Use had reached " : "Use leapt from ");
		add_use(&text, history, signs.peak);
		add_largest(&text, history, "was");
		buffer_puts(&text, " " REMEDY);
	} else if (killed_here && signs.counted) {
		buffer_puts(&text,
		            "The kernel did not kill it for lack of memory: use was at most ");
		add_use(&text, history, signs.peak);
		buffer_puts(&text,
		            " Look for a scheduler's limit, a watchdog or someone's kill -9.");
	}
	return text.len ? buffer_take(&text) : NULL;
}
