/* A job on a pseudo-terminal. The calling process leads the terminal's session. */
#pragma once

#include "base/platform.h"
#include "recorder/job_report.h"
#include "recorder/launch.h"

struct job_terminal {
	int master; /* non-blocking */
	int slave;  /* held while the job lives, in case it closes its own and opens /dev/tty */
	pid_t job;  /* 0 once it has ended */
	bool stopped;
	int parting_signal; /* for what is left of its group when it ends; or 0 */
};

/* Opens a pseudo-terminal that passes output on unchanged. 0, or -1 and errno. */
int job_terminal_make(int *master, int *slave, struct window window);

/* Returns 0, or an exit status (126 or 127 for the command, else 2) with a problem. */
int job_terminal_start(struct job_terminal *terminal, char *const *command, struct window window,
                       const struct inheritance *inheritance, struct problem *problem);

/* Notes whether the job is stopped. Returns true, once, when it has ended, with its status. */
bool job_terminal_reap(struct job_terminal *terminal, int *status);

/* Reports whether the job is stopped, and whether and how it is asking for input. */
void job_terminal_inspect(const struct job_terminal *terminal, struct job_report *report);

void job_terminal_signal(const struct job_terminal *terminal, int signal, bool whole_group);
