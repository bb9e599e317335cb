#include "app/watcher_process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include "base/io.h"
#include "base/memory.h"
#include "base/paths.h"
#include "base/platform.h"

#define NICENESS 10

static int open_lock(const char *folder, int flags)
{
	char *path = paths_join(folder, JOB_LOCK);
	int fd = open(path, flags | O_CLOEXEC, 0600);

	free(path);
	return fd;
}

/* Where there are no locks, a job has its first watcher and no other. */
int watcher_lock(const char *folder)
{
	int fd = open_lock(folder, O_RDWR | O_CREAT);

	if (fd < 0)
		return open("/dev/null", O_RDONLY | O_CLOEXEC);
	if (fcntl(fd, F_SETLK, &(struct flock){ .l_type = F_WRLCK }) &&
	    (errno == EAGAIN || errno == EACCES))
		io_close(&fd);
	return fd;
}

bool watcher_is_there(const struct job *job)
{
	struct flock lock = { .l_type = F_WRLCK };
	int fd = open_lock(job->folder, O_RDONLY);
	bool there = fd < 0 ? errno != ENOENT || access(job->folder, W_OK)
	                    : fcntl(fd, F_GETLK, &lock) || lock.l_type != F_UNLCK;

	io_close(&fd);
	return there;
}

/* A job that version 1.0 recorded, and that has ended unwatched, is owed no hook. */
bool watcher_is_wanted(const struct job *job, const struct job_status *status)
{
	bool is_owed = job->is_watched || status->alerted ||
	               (!job->report.ended && job_recorder_lives(job));

	return *job->command && job->report.number && !status->has_ended && job_is_here(job) &&
	       is_owed && !watcher_is_there(job);
}

static void add_option(const char ***end, const char *name, const char *value)
{
	if (!value)
		return;
	*(*end)++ = name;
	*(*end)++ = value;
}

void watcher_spawn(int job, const struct options *options)
{
	const char *words[2 * RULE_FILES_MAX + 8] = { WATCHER_NAME }, **end = words + 1;
	char program[PATH_MAX], number[16];
	size_t size = sizeof(program);
	posix_spawn_file_actions_t actions;
	pid_t pid;

	snprintf(number, sizeof(number), "%d", job);
	add_option(&end, "--attach", number);
	add_option(&end, "--encoding", options->encoding);
	add_option(&end, "--metrics", options->metrics);
	for (size_t i = 0; i < options->rule_count; i++)
		add_option(&end, "--rules", options->rules[i]);
	posix_spawn_file_actions_init(&actions);
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		posix_spawn_file_actions_addopen(&actions, fd, "/dev/null", O_RDWR, 0);
	if (!uv_exepath(program, &size) &&
	    !posix_spawn(&pid, program, &actions, NULL, (char *const *)words, environ))
		while (waitpid(pid, NULL, 0) < 0 && errno == EINTR)
			;
	posix_spawn_file_actions_destroy(&actions);
}

/* A scheduler sends these to all of a job's processes, and that ending is one to tell of. */
void watcher_detach(void)
{
	static const int ignored[] = { SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2 };

	for (size_t i = 0; i < COUNT_OF(ignored); i++)
		signal(ignored[i], SIG_IGN);
	setsid();
	if (fork())
		_exit(0);
	platform_name_process(WATCHER_NAME);
	platform_close_inherited();
	setpriority(PRIO_PROCESS, 0, NICENESS);
}
