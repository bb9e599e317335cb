/* What py-spy prints, none of which is trusted, and what to tell someone for whom it fails. */
#pragma once

#include <sys/types.h>

#include "host/stack.h"
#include "rules/rules.h"

/* Its arguments, before a pid. With these it reads memory, and neither traces nor signals. */
#define PY_SPY_COMMAND "py-spy", "dump", "--nonblocking", "--json", "--pid"

#define PY_SPY_MISSING                                                                             \
	"Python stacks need py-spy, which is not on the PATH. Run `pip install py-spy` or "        \
	"`conda install -c conda-forge py-spy` and ask again; the job can keep running."

struct python_thread {
	char *name; /* safe to show */
	struct stack stack;
};

/* One process's threads that are in Python, the main one first. Zeroed, it is empty. */
struct dump {
	struct python_thread *threads;
	size_t count, capacity;
};

/* The rules tell the user's code from libraries. False, and nothing to free, if it has no stack. */
bool py_spy_parse(struct dump *dump, struct span json, pid_t pid, const struct rules *rules);
void dump_free(struct dump *dump);

/* From its standard error: whether the kernel refused it, and its reason in one line, to free. */
bool py_spy_was_refused(struct span errors);
char *py_spy_reason(struct span errors);

/* How to be allowed, given Yama's ptrace_scope or -1, and a pid for the example. To free. */
char *py_spy_permission_help(int ptrace_scope, pid_t pid);
