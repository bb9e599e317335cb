#include "recorder/launch.h"

#include <errno.h>
#include <unistd.h>

#include "base/io.h"

/* Returns an errno. */
static int become_job(const struct launch *launch)
{
	sigaction(SIGCHLD, &launch->inheritance->on_child, NULL);
	sigprocmask(SIG_SETMASK, &launch->inheritance->mask, NULL);
	execvp(launch->command[0], launch->command);
	return errno;
}

static int explain_failure(const char *name, int error, struct problem *problem)
{
	bool is_here = !access(name, F_OK);

	if (error != ENOENT)
		problem_set(problem, "%s: %s", name, strerror(error));
	else if (is_here && strchr(name, '/'))
		problem_set(problem, "%s: its interpreter was not found", name);
	else if (is_here)
		problem_set(problem, "%s: command not found; did you mean ./%s?", name, name);
	else
		problem_set(problem, "%s: command not found", name);
	return error == ENOENT ? 127 : 126;
}

int launch_job(const struct launch *launch, pid_t *job, struct problem *problem)
{
	int failure[2] = { -1, -1 };

	*job = io_pipe(failure) ? -1 : fork();

	int error = *job < 0 ? errno : 0;

	if (!*job) {
		launch->prepare(launch->context);
		error = become_job(launch);
		io_write(failure[1], (struct span){ (const char *)&error, sizeof(error) });
		_exit(127);
	}
	io_close(&failure[1]);
	/* A successful exec closes the pipe with nothing in it. */
	while (read(failure[0], &error, sizeof(error)) < 0 && errno == EINTR)
		;
	io_close(&failure[0]);
	return error ? explain_failure(launch->command[0], error, problem) : 0;
}

int launch_in_place(const struct launch *launch, struct problem *problem)
{
	return explain_failure(launch->command[0], become_job(launch), problem);
}
