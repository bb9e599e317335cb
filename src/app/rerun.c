#include "app/rerun.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/operand.h"
#include "base/io.h"
#include "base/memory.h"
#include "base/paths.h"
#include "base/split.h"
#include "input/log.h"
#include "recorder/job.h"
#include "recorder/recorder.h"

/* ---- In the starter ---- */

#define TRY_MARK ".try"

/* full.log for full.try2.log. To free. */
static char *first_log(const char *last)
{
	const char *mark = strstr(paths_base(last), TRY_MARK);
	const char *number = mark ? mark + strlen(TRY_MARK) : "";

	if (!is_digit(*number))
		return xstrdup(last);
	return xprintf("%.*s%s", (int)(mark - last), last, number + strspn(number, "0123456789"));
}

/* No log is overwritten: this is the first of full.log, full.try2.log... that is free. To free. */
static char *next_log(const char *last)
{
	char *first = first_log(last), *path = xstrdup(first);
	const char *dot = strrchr(paths_base(first), '.');
	int stem = (int)(dot ? (size_t)(dot - first) : strlen(first));

	for (int number = 2; !lstat(path, &(struct stat){ 0 }); number++) {
		free(path);
		path = xprintf("%.*s" TRY_MARK "%d%s", stem, first, number, first + stem);
	}
	free(first);
	return path;
}

/* Output folders are often cleared away between tries. */
static void make_folder_for(const char *path)
{
	char *folder = xspandup((struct span){ path, paths_base(path) - path });

	paths_make_folder(folder);
	free(folder);
}

/* The new job's number, or -1 with a problem. */
static int start_recorder(struct job *job, struct window window, struct problem *problem)
{
	struct recorder recorder;

	if (!job->arguments.count)
		return problem_set(problem, "a pipe has no command to run again");
	if (chdir(job->directory) || setenv("PWD", job->directory, 1))
		return problem_set(problem, "%s: %s", job->directory, strerror(errno));
	if (operand_check_command(*job->arguments.items, problem))
		return -1;
	strings_add(&job->arguments, NULL);

	char *log = job->named_log ? next_log(job->named_log) : NULL;
	struct recorder_spec spec = { .command = job->arguments.items,
		                      .name = job->name,
		                      .log = log };

	if (log)
		make_folder_for(log);

	bool failed = recorder_fork(&recorder, &spec, problem) ||
	              recorder_start(&recorder, window, problem);

	free(log);
	return failed ? -1 : recorder.job;
}

int rerun_as_starter(int number, struct window window)
{
	struct problem problem;
	struct job job;
	int started = job_load(&job, number, &problem);

	if (!started) {
		started = start_recorder(&job, window, &problem);
		job_free(&job);
	}
	if (started >= 0)
		problem_set(&problem, "%d", started);
	fprintf(stderr, "%s\n", problem.text);
	return started < 0;
}

/* ---- On the screen ---- */

/* The job gets signals as a shell gives them, not as the screen has set them. 0 or an errno. */
static int spawn_starter(pid_t *pid, int job, int answers)
{
	char program[PATH_MAX], name[] = STARTER_NAME, option[] = "--attach", number[16];
	size_t size = sizeof(program);
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t all, none;
	int error = -uv_exepath(program, &size);

	snprintf(number, sizeof(number), "%d", job);
	sigfillset(&all);
	sigemptyset(&none);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigdefault(&attributes, &all);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/tty", O_RDWR, 0);
	posix_spawn_file_actions_adddup2(&actions, answers, STDERR_FILENO);
	if (!error)
		error = posix_spawn(pid, program, &actions, &attributes,
		                    (char *[]){ name, option, number, NULL }, environ);
	posix_spawn_file_actions_destroy(&actions);
	posix_spawnattr_destroy(&attributes);
	return error;
}

int rerun_start(int job, struct problem *problem)
{
	FILE *answers = paths_open_temporary();
	char bytes[sizeof(problem->text)];
	pid_t pid = 0;
	int status = 1;
	int error = answers ? spawn_starter(&pid, job, fileno(answers)) : errno;

	while (!error && waitpid(pid, &status, 0) < 0 && errno == EINTR)
		;

	struct span answer = error ? span_of(strerror(error))
	                           : io_sample(fileno(answers), bytes, sizeof(bytes), 0);

	if (answers)
		fclose(answers);
	answer = span_take(&answer, "\n");
	if (error || status)
		return problem_set(problem, "Job %d cannot be run again: %.*s", job,
		                   SPAN_ARGS(answer));
	return (int)span_number(answer);
}

/* Of a job that wrote to files, it is standard output's, where settings and metrics go. */
static struct log *open_output(const struct job *job, const struct reading *reading,
                               struct problem *problem)
{
	const struct job_output *output = &job->outputs[0];

	if (output->place != OUTPUT_IN_FILE)
		return log_open(job->log, job->log, reading, LOG_PLAIN, problem);
	if (!job_output_is_intact(output)) {
		problem_set(problem, "%s has been removed or overwritten", output->path);
		return NULL;
	}

	struct log *log = log_open(output->path, output->path, reading, LOG_PLAIN, problem);

	if (log)
		log_set_range(log, output->start, output->end);
	return log;
}

struct baseline *rerun_baseline(const struct workspace *workspace, int number,
                                struct problem *problem)
{
	struct job job;

	if (job_load(&job, number, problem))
		return NULL;

	struct log *log = open_output(&job, &workspace->reading, problem);
	struct baseline *baseline = log ? workspace_read_baseline(workspace, log, problem) : NULL;

	job_free(&job);
	return baseline;
}
