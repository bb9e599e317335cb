/* A folder that stands in for a host's /proc and /sys. */
#pragma once

/* In `command` and `environment`, | stands for NUL. What is left out is zero, or a default. */
struct fake_process {
	int pid, parent, session;
	const char *command, *environment, *wchan;
	char state;
	int started, ticks, pages, disk_bytes;
};

/* Makes an empty one, which the other calls act on, and lends its path. */
const char *fake_host_begin(void);
void fake_host_end(void);

/* Paths are from its root. Folders are made as needed. */
void fake_file(const char *path, const char *text);
void fake_link(const char *path, const char *target);

#define FAKE_PROCESS(...) fake_process(&(struct fake_process){ __VA_ARGS__ })
void fake_process(const struct fake_process *process);
void fake_exit(int pid);
