/* One thread's Python calls. */
#pragma once

#include "base/span.h"
#include "errors/frame.h"

#define STACK_DEPTH_MAX 1000
#define NO_CALL SIZE_MAX

struct call {
	struct frame frame; /* its path and function are safe to show, and never NULL */
	bool is_users;
};

/* Innermost first. Zeroed, it is empty. */
struct stack {
	struct call *calls;
	size_t count, capacity;
};

/* Adds an outer call, from text that is not trusted. NULL past the limit; else lent. */
struct call *stack_add(struct stack *stack, struct span path, struct span function, int64_t line);
void stack_copy(struct stack *to, const struct stack *from);
bool stack_equal(const struct stack *a, const struct stack *b);

/* The deepest call in the user's code, or NO_CALL. */
size_t stack_users_call(const struct stack *stack);

/* The library call in which it waits for other ranks, such as all_reduce; or NO_CALL. */
size_t stack_collective(const struct stack *stack);

/* Leaves it empty and usable. */
void stack_free(struct stack *stack);

/* A copy of outside text that is safe to show, and cut if it is absurdly long. To free. */
char *stack_safe_text(struct span text);
