/*
 * Linux's /proc and /sys. `root` goes before each path: it is "" but in tests. What cannot be
 * read is empty, as everything is on other systems.
 */
#pragma once

#include <sys/types.h>

#include "base/buffer.h"

/* Puts a file in `text`, in place of what was there, and lends it. */
__attribute__((format(printf, 2, 3))) struct span proc_read(struct buffer *text, const char *format,
                                                            ...);

/* The same for one of a process's files, and for where one of its links leads. */
struct span proc_file(struct buffer *text, const char *root, pid_t pid, const char *name);
struct span proc_link(struct buffer *text, const char *root, pid_t pid, const char *name);

/* The entries of a folder whose names are numbers, to free. */
__attribute__((format(printf, 2, 3))) int *proc_list(size_t *count, const char *format, ...);

/* The number on the line "key N" or "key: N kB", in bytes if it has that unit; or -1. */
int64_t proc_number(struct span text, const char *key);

/* Takes the next of the strings that NULs separate, as in cmdline and environ. */
struct span proc_take_string(struct span *text);

/* A variable's value in an environ file. Its ptr is NULL if it is not set. */
struct span proc_variable(struct span environment, const char *name);
