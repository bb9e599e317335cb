/* One process, and what the text of its files in /proc means. */
#pragma once

#include <sys/types.h>

#include "base/span.h"

#define RANK_LIMIT (1 << 20)

enum activity {
	ACTIVITY_ASLEEP, /* for none of the reasons below, or for one that cannot be told */
	ACTIVITY_COMPUTING,
	ACTIVITY_DISK, /* or a network file system, or a driver: no signal would wake it */
	ACTIVITY_LOCK,
	ACTIVITY_INPUT, /* from a pipe, a socket or a terminal */
	ACTIVITY_OUTPUT,
	ACTIVITY_CHILD,
	ACTIVITY_STOPPED,
	ACTIVITY_ENDED,
	ACTIVITY_COUNT,
};

/* A plain value. Its text is safe to show, and unknown numbers are -1. */
struct process {
	pid_t pid, parent, session;
	int depth;       /* in the job's tree */
	int64_t started; /* in ticks since boot, which tells it from a later one with its pid */
	char name[64];
	char command[1024]; /* with the folders of the program and its script left out */
	bool is_python;
	int stated_rank; /* by its environment when it started */
	int rank;        /* in view of the rest of the tree */

	char state;
	enum activity activity;
	int threads;
	int64_t memory;     /* resident bytes, some of which may be shared */
	int64_t ticks;      /* of CPU time so far */
	int64_t disk_bytes; /* read and written so far */
	int cpu;            /* percent of one core, since the sample before */
	int64_t disk_rate;  /* bytes a second, likewise */
};

/* Starts a process from its stat file. False if that is not one. */
bool process_parse_stat(struct process *process, struct span stat, int64_t page_size);

/* Takes the command and whether it is Python from cmdline and the target of exe. */
void process_parse_command(struct process *process, struct span cmdline, struct span program);

/* The rank that an environ file gives, or -1. */
int process_parse_rank(struct span environment);

/* What it is doing, given its main thread's wchan and whether any thread's state is D. */
enum activity process_activity(const struct process *process, struct span wchan, bool on_disk);

/* In a list where each process is followed by its descendants: the index that follows those. */
size_t process_subtree_end(const struct process *items, size_t count, size_t index);

/* For people, "waiting on a lock"; and for programs, "lock". */
const char *activity_words(enum activity activity);
const char *activity_name(enum activity activity);
