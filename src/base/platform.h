/* All that POSIX does not cover. Where a system lacks something, the call does nothing. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

struct window {
	int rows, columns;
};

/* Leaves *window alone unless fd is a terminal that knows its size. */
void platform_get_window(int fd, struct window *window);
void platform_set_window(int fd, struct window window);

/* Makes fd the controlling terminal of the session that the caller leads. 0 or -1 and errno. */
int platform_take_terminal(int fd);

/* Whether a child process is blocked reading its terminal. False if that cannot be told. */
bool platform_reads_terminal(pid_t pid);

/* How many processors the caller may run on, as under a scheduler's allocation; at least 1. */
size_t platform_processors(void);

/* A process's parent, or -1 if that cannot be told. */
pid_t platform_parent(pid_t pid);

/* Each is false if that cannot be told. Busy is running, or ready to, on any thread. */
bool platform_is_stopped(pid_t pid);
bool platform_is_busy(pid_t pid);

/* Signals a process and all its descendants, or that process alone if they cannot be told. */
void platform_signal_family(pid_t pid, int signal);

/* Has the caller killed when the thread that forked it ends. This lasts through an exec. */
void platform_die_with_parent(void);

/* Whether an orphan in that process group, younger than the caller, has the file as its output. */
bool platform_orphan_writes_to(int fd, pid_t group);

/* Keeps the caller's death from dumping core, even to a program, which no limit does. */
void platform_forgo_core(void);

/* The path by which a descriptor was opened, to free; or NULL. */
char *platform_path_of(int fd);

/* The name that ps, pidof and killall go by. */
void platform_name_process(const char *name);

/* Gives back the pages of code that have been used so far. Those still needed come back. */
void platform_release_code(void);

/* Closes every descriptor above 2 that would survive an exec. */
void platform_close_inherited(void);

/* Closes every descriptor but one. */
void platform_close_all_but(int kept);

/* Writes a short path to `name` in an open folder, for a socket's address. */
void platform_short_path(int folder, const char *name, char *out, size_t size);
