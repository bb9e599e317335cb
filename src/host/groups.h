/* A job's Python stacks with equal ones merged, in the order in which to read them. */
#pragma once

#include "base/bitmap.h"
#include "host/process.h"
#include "host/py_spy.h"

enum group_kind {
	GROUP_MAIN,   /* a rank's own process, or the first of a job without ranks */
	GROUP_WORKER, /* started by one of those */
	GROUP_THREAD, /* not the main one of its process */
	GROUP_LAUNCHER,
	GROUP_KINDS,
};

struct group {
	enum group_kind kind;
	struct stack stack;
	pid_t *pids; /* one for each member, so threads may repeat theirs */
	size_t count, capacity;
	struct bitmap ranks;
	char *thread; /* the name of the first member's; safe to show */
	bool computing;
};

/* Zeroed, it is empty. */
struct groups {
	struct group *items;
	size_t count, capacity;
};

/*
 * `processes` are in a tree's order, and each has a dump, which may be empty. The odd rank comes
 * first. Other threads are kept only if they are in the user's code.
 */
void groups_make(struct groups *groups, const struct process *processes, const struct dump *dumps,
                 size_t count);
void groups_free(struct groups *groups);

/* Whether it is no rank's own stack, and has none of the user's code. These come last. */
bool group_is_bystander(const struct group *group);

/* For loading: an empty group, lent until the next, and a member. `rank` may be -1. */
struct group *groups_add(struct groups *groups, enum group_kind kind, struct span thread);
void group_add_member(struct group *group, pid_t pid, int rank);
