#include "host/stack.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/split.h"
#include "base/utf8.h"

#define TEXT_LIMIT 4096

char *stack_safe_text(struct span text)
{
	struct buffer safe = { 0 };

	buffer_add_safe(&safe, text);
	safe.len = utf8_cut(buffer_span(&safe), TEXT_LIMIT).len;
	return buffer_take(&safe);
}

struct call *stack_add(struct stack *stack, struct span path, struct span function, int64_t line)
{
	if (stack->count == STACK_DEPTH_MAX)
		return NULL;
	RESERVE(stack->calls, stack->capacity, stack->count + 1);
	stack->calls[stack->count] = (struct call){
		.frame = { .path = stack_safe_text(path),
		           .function = stack_safe_text(function),
		           .line = (uint32_t)LESSER(GREATER(line, 0), INT32_MAX) },
	};
	return &stack->calls[stack->count++];
}

void stack_copy(struct stack *to, const struct stack *from)
{
	*to = (struct stack){ xcalloc(from->count + 1, sizeof(struct call)), from->count,
		              from->count };
	for (size_t i = 0; i < from->count; i++) {
		frame_copy(&to->calls[i].frame, &from->calls[i].frame);
		to->calls[i].is_users = from->calls[i].is_users;
	}
}

/* Lightning starts its other ranks by the script's whole path. */
static bool is_same_file(const char *a, const char *b)
{
	size_t a_length = strlen(a), b_length = strlen(b);

	if (a_length < b_length)
		return is_same_file(b, a);

	const char *end = a + a_length - b_length;

	return !strcmp(end, b) && (end == a || (end[-1] == '/' && *b != '/'));
}

bool stack_equal(const struct stack *a, const struct stack *b)
{
	for (size_t i = 0; i < a->count && a->count == b->count; i++) {
		const struct frame *one = &a->calls[i].frame, *other = &b->calls[i].frame;

		if (one->line != other->line || strcmp(one->function, other->function) != 0 ||
		    !is_same_file(one->path, other->path))
			return false;
	}
	return a->count == b->count;
}

size_t stack_users_call(const struct stack *stack)
{
	for (size_t i = 0; i < stack->count; i++)
		if (stack->calls[i].is_users)
			return i;
	return NO_CALL;
}

static bool is_distributed(const struct frame *frame)
{
	return strstr(frame->path, "/distributed/");
}

/* The names are MPI's, which every framework has taken over. Gradients are summed in backward. */
static bool is_collective(const struct frame *frame)
{
	static const char *const parts[] = {
		"all_reduce",     "allreduce",     "all_gather",  "allgather",
		"reduce_scatter", "all_to_all",    "broadcast",   "barrier",
		"backward",       "process_group", "synchronize", "sync_global",
	};

	for (size_t i = 0; i < COUNT_OF(parts); i++)
		if (strstr(frame->function, parts[i]))
			return true;
	return is_distributed(frame) &&
	       span_is_among(span_of(frame->function), " send recv reduce gather scatter ");
}

size_t stack_collective(const struct stack *stack)
{
	size_t found = NO_CALL;

	for (size_t i = 0; i < stack->count && !stack->calls[i].is_users; i++) {
		if (is_collective(&stack->calls[i].frame))
			found = i;
		else if (!is_distributed(&stack->calls[i].frame))
			break;
	}
	return found;
}

void stack_free(struct stack *stack)
{
	for (size_t i = 0; i < stack->count; i++)
		frame_free(&stack->calls[i].frame);
	free(stack->calls);
	*stack = (struct stack){ 0 };
}
