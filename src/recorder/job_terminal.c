#include "recorder/job_terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "base/io.h"

static int set_modes(int slave)
{
	struct termios modes;

	if (tcgetattr(slave, &modes))
		return -1;
	modes.c_oflag &= ~(OPOST | ONLCR); /* the log holds the job's own bytes */
	modes.c_iflag &= ~IXON;            /* a stray ^S would freeze the job */
	modes.c_lflag |= NOFLSH;           /* ^C would discard unread output */
#ifdef IUTF8
	modes.c_iflag |= IUTF8;
#endif
	return tcsetattr(slave, TCSANOW, &modes);
}

int job_terminal_make(int *master, int *slave, struct window window)
{
	*master = io_close_on_exec(posix_openpt(O_RDWR | O_NOCTTY));

	const char *name =
		*master < 0 || grantpt(*master) || unlockpt(*master) ? NULL : ptsname(*master);

	*slave = name ? open(name, O_RDWR | O_NOCTTY | O_CLOEXEC) : -1;
	if (*slave < 0)
		return -1;
	platform_set_window(*master, window);
	return set_modes(*slave);
}

/*
 * The job leads a group but not the session. As a session's leader it could not be stopped, and
 * its exit would hang up on its background children.
 */
static void enter_terminal(const void *context)
{
	int slave = ((const struct job_terminal *)context)->slave;

	setpgid(0, 0);
	tcsetpgrp(slave, getpid());
	if (isatty(STDIN_FILENO))
		dup2(slave, STDIN_FILENO);
	dup2(slave, STDOUT_FILENO);
	dup2(slave, STDERR_FILENO);
}

int job_terminal_start(struct job_terminal *terminal, char *const *command, struct window window,
                       const struct inheritance *inheritance, struct problem *problem)
{
	struct launch launch = { command, inheritance, enter_terminal, terminal };

	if (job_terminal_make(&terminal->master, &terminal->slave, window) ||
	    platform_take_terminal(terminal->slave)) {
		problem_set(problem, "cannot make a terminal for the job: %s", strerror(errno));
		return 2;
	}
	io_never_block(terminal->master);
	return launch_job(&launch, &terminal->job, problem);
}

bool job_terminal_reap(struct job_terminal *terminal, int *status)
{
	while (terminal->job &&
	       waitpid(terminal->job, status, WNOHANG | WUNTRACED | WCONTINUED) > 0) {
		terminal->stopped = WIFSTOPPED(*status);
		if (!WIFEXITED(*status) && !WIFSIGNALED(*status))
			continue;
		if (terminal->parting_signal)
			kill(-terminal->job, terminal->parting_signal);
		/* The foreground group gets SIGHUP when we exit, so let that be ours. */
		tcsetpgrp(terminal->slave, getpgrp());
		io_close(&terminal->slave);
		terminal->job = 0;
		return true;
	}
	return false;
}

void job_terminal_inspect(const struct job_terminal *terminal, struct job_report *report)
{
	struct termios modes;
	bool known = terminal->job && !tcgetattr(terminal->slave, &modes);

	report->stopped = terminal->stopped;
	report->editing = known && !(modes.c_lflag & ICANON);
	report->secret = known && (modes.c_lflag & (ICANON | ECHO)) == ICANON;
	report->reading = known && platform_reads_terminal(terminal->job);
}

void job_terminal_signal(const struct job_terminal *terminal, int signal, bool whole_group)
{
	if (!terminal->job)
		return;
	/* The job may have moved to another group. */
	if (!whole_group || kill(-terminal->job, signal))
		kill(terminal->job, signal);
	/* A stopped job would not act on these. */
	if (terminal->stopped && (signal == SIGINT || signal == SIGTERM))
		kill(-terminal->job, SIGCONT);
}
