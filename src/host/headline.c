#include "host/headline.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "verdict/ranks.h"

#define CLAUSES_MAX 4

char *headline_who(const struct group *group)
{
	struct label ranks = ranks_name(&group->ranks);
	const char *of = *ranks.text ? " of " : "";

	if (group->kind == GROUP_MAIN && *ranks.text)
		return xstrdup(ranks.text);
	if (group->count > 1)
		return xprintf("%zu %s%s%s", group->count,
		               group->kind == GROUP_THREAD   ? "threads"
		               : group->kind == GROUP_WORKER ? "workers"
		                                             : "processes",
		               of, ranks.text);
	if (group->kind != GROUP_THREAD)
		return xprintf("%spid %d%s%s",
		               group->kind == GROUP_WORKER     ? "worker "
		               : group->kind == GROUP_LAUNCHER ? "launcher "
		                                               : "",
		               (int)group->pids[0], of, ranks.text);

	const char *thread = *group->thread ? "thread " : "a thread";

	return *ranks.text ? xprintf("%s%s of %s", thread, group->thread, ranks.text)
	                   : xprintf("%s%s of pid %d", thread, group->thread, (int)group->pids[0]);
}

/* The call that a clause names. */
static const struct frame *named_call(const struct stack *stack)
{
	size_t index = stack_collective(stack);

	if (index == NO_CALL)
		index = stack_users_call(stack);
	return &stack->calls[index == NO_CALL ? 0 : index].frame;
}

/* Whether another group's clause would read the same. */
static bool has_twin(const struct groups *groups, const struct group *group)
{
	const struct frame *own = named_call(&group->stack);

	for (const struct group *other = groups->items; other < groups->items + groups->count;
	     other++) {
		const struct frame *frame = named_call(&other->stack);

		if (other != group && other->kind == group->kind && frame->line == own->line &&
		    !strcmp(frame->function, own->function))
			return true;
	}
	return false;
}

static void add_place(struct buffer *text, const struct frame *frame)
{
	char *place = frame_describe(frame, false);

	buffer_printf(text, " at %s", place);
	free(place);
}

static void add_clause(struct buffer *text, const struct groups *groups, const struct group *group)
{
	const struct stack *stack = &group->stack;
	const struct frame *named = named_call(stack);
	size_t users = stack_users_call(stack), peers = 0;
	char *who = headline_who(group);

	buffer_printf(text, "%s%s", text->len ? "; " : "", who);
	free(who);
	if (stack_collective(stack) == NO_CALL) {
		add_place(text, named);
		if (named != &stack->calls->frame && has_twin(groups, group))
			buffer_printf(text, ", inside %s", stack->calls->frame.function);
		return;
	}
	for (size_t i = 0; i < groups->count; i++)
		peers += groups->items[i].kind == group->kind;

	/* All together and busy, they may simply be at work. */
	if (peers > 1 || !group->computing)
		buffer_puts(text, group->count > 1 ? " wait" : " waits");
	buffer_printf(text, " in %s", named->function);
	if (users != NO_CALL && has_twin(groups, group))
		add_place(text, &stack->calls[users].frame);
}

static bool is_telling(const struct group *group)
{
	return group->kind == GROUP_MAIN ||
	       (group->kind == GROUP_WORKER && !group_is_bystander(group));
}

char *headline_of(const struct groups *groups)
{
	struct buffer text = { 0 };
	size_t clauses = 0;

	for (size_t i = 0; i < groups->count; i++)
		if ((!i || is_telling(&groups->items[i])) && ++clauses <= CLAUSES_MAX)
			add_clause(&text, groups, &groups->items[i]);
	if (clauses > CLAUSES_MAX)
		buffer_printf(&text, "; and %s",
		              format_count(clauses - CLAUSES_MAX, "other stack").text);
	return clauses ? buffer_take(&text) : NULL;
}
