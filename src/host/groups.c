#include "host/groups.h"

#include "base/memory.h"

struct family {
	const struct process *processes;
	const struct dump *dumps;
	size_t count;
	bool has_ranks;
};

static bool in_users_code(const struct dump *dump)
{
	return dump->count && stack_users_call(&dump->threads->stack) != NO_CALL;
}

/* Whether a process's descendants have its rank, and are its workers or its successors. */
static bool is_above(const struct family *family, size_t upper, size_t lower)
{
	return upper < lower && family->processes[upper].rank == family->processes[lower].rank &&
	       lower < process_subtree_end(family->processes, family->count, upper);
}

/* As torch.multiprocessing.spawn() does, whose ranks are in no variable. */
static bool joins_children(const struct stack *stack)
{
	for (size_t i = 0; i < stack->count && !stack->calls[i].is_users; i++)
		if (!strcmp(stack->calls[i].frame.function, "join") &&
		    strstr(stack->calls[i].frame.path, "/multiprocessing/"))
			return true;
	return false;
}

/*
 * The first Python of a rank is its main process, unless it only waits for others that are in the
 * user's code, as torchrun does for a single rank. A forked worker has its parent's command.
 */
static bool is_launcher(const struct family *family, size_t index)
{
	const struct process *process = &family->processes[index];
	const struct dump *dump = &family->dumps[index];

	if (family->has_ranks && process->rank < 0)
		return true;

	bool joins = dump->count && process->rank < 0 && joins_children(&dump->threads->stack);

	if (!dump->count || (in_users_code(dump) && !joins))
		return false;
	for (size_t i = index + 1; i < family->count; i++)
		if (in_users_code(&family->dumps[i]) && is_above(family, index, i) &&
		    (joins || strcmp(family->processes[i].command, process->command) != 0))
			return true;
	return false;
}

/* Such as multiprocessing's resource tracker, which is started beside the processes that work. */
static bool is_helper(const struct family *family, size_t index)
{
	for (size_t i = 0; i < family->count && !in_users_code(&family->dumps[index]); i++)
		if (family->processes[index].rank < 0 && in_users_code(&family->dumps[i]) &&
		    !is_above(family, index, i))
			return true;
	return false;
}

static enum group_kind kind_of(const struct family *family, size_t index)
{
	for (size_t i = 0; i < index; i++)
		if (family->processes[i].is_python && is_above(family, i, index) &&
		    !is_launcher(family, i))
			return GROUP_WORKER;
	return is_launcher(family, index) ? GROUP_LAUNCHER
	       : is_helper(family, index) ? GROUP_WORKER
	                                  : GROUP_MAIN;
}

struct group *groups_add(struct groups *groups, enum group_kind kind, struct span thread)
{
	RESERVE(groups->items, groups->capacity, groups->count + 1);
	groups->items[groups->count] = (struct group){ kind, .thread = stack_safe_text(thread) };
	return &groups->items[groups->count++];
}

void group_add_member(struct group *group, pid_t pid, int rank)
{
	RESERVE(group->pids, group->capacity, group->count + 1);
	group->pids[group->count++] = pid;
	if (rank >= 0)
		bitmap_put(&group->ranks, (uint64_t)rank, true);
}

static void join(struct groups *groups, enum group_kind kind, const struct process *process,
                 const struct python_thread *thread)
{
	struct group *group = NULL;

	for (size_t i = 0; i < groups->count && !group; i++)
		if (groups->items[i].kind == kind &&
		    stack_equal(&groups->items[i].stack, &thread->stack))
			group = &groups->items[i];
	if (!group) {
		group = groups_add(groups, kind, span_of(thread->name));
		stack_copy(&group->stack, &thread->stack);
	}
	group_add_member(group, process->pid, process->rank);
	group->computing |= process->activity == ACTIVITY_COMPUTING;
}

#define ORDER_BY(key_a, key_b)                                                                     \
	if ((key_a) != (key_b))                                                                    \
	return (key_a) < (key_b) ? -1 : 1

bool group_is_bystander(const struct group *group)
{
	return group->kind != GROUP_MAIN && stack_users_call(&group->stack) == NO_CALL;
}

/* Of two ranks the odd one is not in a collective; or it sleeps, since NCCL waits by spinning. */
static int compare_groups(const void *one, const void *other)
{
	const struct group *a = one, *b = other;

	ORDER_BY(group_is_bystander(a), group_is_bystander(b));
	ORDER_BY(a->kind, b->kind);
	ORDER_BY(a->count, b->count);
	ORDER_BY(stack_collective(&a->stack) != NO_CALL, stack_collective(&b->stack) != NO_CALL);
	ORDER_BY(a->computing, b->computing);
	ORDER_BY(bitmap_next(&a->ranks, 0), bitmap_next(&b->ranks, 0));
	ORDER_BY(a->pids[0], b->pids[0]);
	return strcmp(a->thread, b->thread);
}

void groups_make(struct groups *groups, const struct process *processes, const struct dump *dumps,
                 size_t count)
{
	struct family family = { processes, dumps, count, false };

	*groups = (struct groups){ 0 };
	for (size_t i = 0; i < count; i++)
		family.has_ranks |= processes[i].rank >= 0;
	for (size_t i = 0; i < count; i++) {
		for (size_t j = 0; j < dumps[i].count; j++) {
			const struct python_thread *thread = &dumps[i].threads[j];

			if (!j || stack_users_call(&thread->stack) != NO_CALL)
				join(groups, j ? GROUP_THREAD : kind_of(&family, i), &processes[i],
				     thread);
		}
	}
	if (groups->count)
		qsort(groups->items, groups->count, sizeof(*groups->items), compare_groups);
}

void groups_free(struct groups *groups)
{
	for (size_t i = 0; i < groups->count; i++) {
		stack_free(&groups->items[i].stack);
		bitmap_free(&groups->items[i].ranks);
		free(groups->items[i].pids);
		free(groups->items[i].thread);
	}
	free(groups->items);
	*groups = (struct groups){ 0 };
}
