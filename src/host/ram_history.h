/* The last minutes of a job's memory, and what they mean. It is told the time, in milliseconds. */
#pragma once

#include "host/process.h"
#include "host/ram.h"

#define RAM_HISTORY 600

struct ram_sample {
	int64_t time;
	struct ram_reading reading;
};

/* A plain value. Zeroed, it is empty. */
struct ram_history {
	struct ram_sample samples[RAM_HISTORY]; /* a ring */
	size_t added;
	bool is_near;           /* to a limit */
	struct process largest; /* of the job's at their peak, lately; its pid is 0 if unknown */
	int64_t largest_time;
};

void ram_history_add(struct ram_history *history, const struct ram_reading *reading, int64_t now);

/* Whether memory is full enough that the job's processes are worth sampling too. */
bool ram_history_wants_processes(const struct ram_history *history);
void ram_history_add_processes(struct ram_history *history, const struct process *items,
                               size_t count, int64_t now);

/* The text of an alert, to free, or NULL while memory is not near a limit. */
char *ram_history_warning(const struct ram_history *history);

/*
 * What the history says of a SIGKILL just before its last sample, to free; NULL if nothing.
 * Only with `killed_here`, when the victim surely ran on this host, can it rule memory out.
 */
char *ram_history_explain(const struct ram_history *history, bool killed_here);
