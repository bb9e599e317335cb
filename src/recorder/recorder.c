#include "recorder/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/io.h"
#include "base/memory.h"
#include "recorder/job.h"
#include "recorder/relay.h"
#include "recorder/store.h"

/* A slow disk may hold up a pipe for longer than a job, as it is often just a file being read. */
#define JOB_PATIENCE_MS 50
#define PIPE_PATIENCE_MS 10000

struct setup {
	char *const *command;
	const char *log;
	struct inheritance inheritance;
	struct window window;
	char *folder;
	struct writer_spec files;
	struct problem problem;
};

static int wake_pipe[2];

static void on_child(int signal)
{
	int error = errno;

	(void)signal;
	while (write(wake_pipe[1], "", 1) < 0 && errno == EINTR)
		;
	errno = error;
}

/* Every other signal stays blocked: a scheduler sends them to all of a job's processes. */
static void listen_for_child(struct inheritance *inheritance)
{
	sigset_t child;

	sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = on_child, .sa_flags = SA_RESTART },
	          &inheritance->on_child);
	sigemptyset(&child);
	sigaddset(&child, SIGCHLD);
	pthread_sigmask(SIG_UNBLOCK, &child, NULL);
}

static int create_file(int folder, const char *name)
{
	return openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0600);
}

static int create_files(struct setup *setup, struct relay *relay)
{
	struct writer_spec *files = &setup->files;
	struct buffer facts = { 0 };

	files->folder = open(setup->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	files->log = setup->log ? create_file(AT_FDCWD, setup->log)
	                        : create_file(files->folder, JOB_LOG);
	if (files->log < 0 && errno == EEXIST && setup->log)
		return problem_set(&setup->problem, "%s exists, and --log does not overwrite",
		                   setup->log);
	if (files->log < 0)
		return problem_set(&setup->problem, "%s: %s",
		                   setup->log ? setup->log : setup->folder, strerror(errno));

	/* Without a socket, later viewers can still follow the log. */
	relay->listener = store_listen(setup->folder);
	job_note_start(&facts, setup->command, setup->log);
	files->facts = create_file(files->folder, JOB_FACTS);

	int result = files->facts < 0 ? -errno : io_write(files->facts, buffer_span(&facts));

	buffer_free(&facts);
	if (result)
		return problem_set(&setup->problem,
		                   "cannot keep a job in %s: %s; set XDG_STATE_HOME", setup->folder,
		                   strerror(-result));
	return 0;
}

static int start_job(struct setup *setup, struct relay *relay)
{
	struct buffer facts = { 0 };
	int status = terminal_start(&relay->terminal, setup->command, setup->window,
	                            &setup->inheritance, &setup->problem);

	if (status)
		return status;
	relay->output = relay->terminal.master;
	relay->report.pid = relay->terminal.job;
	job_note_number(&facts, "pid", relay->report.pid);
	io_write(setup->files.facts, buffer_span(&facts));
	buffer_free(&facts);
	return 0;
}

/* Returns 0 or an exit status. */
static int set_up(struct setup *setup, struct relay *relay)
{
	int number = store_create(&setup->problem);

	if (number < 0)
		return 2;
	relay->report.number = number;
	setup->folder = store_folder(number, &setup->problem);
	if (create_files(setup, relay))
		return 2;
	if (!io_pipe(wake_pipe)) {
		relay->wake = io_never_block(wake_pipe[0]);
		setup->files.wake = io_never_block(wake_pipe[1]);
		setup->files.patience = setup->command ? JOB_PATIENCE_MS : PIPE_PATIENCE_MS;
		relay->writer = writer_start(&setup->files);
	}
	if (!relay->writer) {
		problem_set(&setup->problem, "cannot start the recorder: %s", strerror(errno));
		return 2;
	}
	listen_for_child(&setup->inheritance);
	if (setup->command)
		return start_job(setup, relay);
	relay->output = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
	return 0;
}

static _Noreturn void refuse(struct setup *setup, int viewer, int status)
{
	if (setup->log && setup->files.log >= 0)
		unlink(setup->log);
	if (setup->folder)
		store_remove(setup->folder);
	packet_send(viewer, &(struct packet){ .type = PACKET_REFUSED,
	                                      .number = status,
	                                      .text = span_of(setup->problem.text) });
	_exit(0);
}

/* Holding the caller's pipes open would keep whoever reads them waiting. */
static void let_go_of_caller(void)
{
	int nothing = open("/dev/null", O_RDWR);

	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO && nothing >= 0; fd++)
		dup2(nothing, fd);
	platform_close_inherited();
}

static _Noreturn void record(struct setup *setup, int viewer)
{
	struct relay relay = { .terminal = { .master = -1, .slave = -1 },
		               .report = JOB_REPORT_EMPTY };
	char start[PACKET_HEADER];

	platform_get_window(STDERR_FILENO, &setup->window);
	platform_get_window(STDOUT_FILENO, &setup->window);
	setsid();
	platform_name_process("tft-recorder");
	if (recv(viewer, start, sizeof(start), MSG_WAITALL) != sizeof(start))
		_exit(0);

	int status = set_up(setup, &relay);

	if (status)
		refuse(setup, viewer, status);
	let_go_of_caller();
	platform_release_code();
	relay_run(&relay, io_never_block(viewer));
	unlinkat(setup->files.folder, JOB_SOCKET, 0);
	_exit(0);
}

int recorder_fork(struct recorder *recorder, char *const *command, const char *log,
                  struct problem *problem)
{
	struct setup setup = {
		.command = command, .log = log, .window = { 24, 80 }, .files.log = -1
	};
	sigset_t all;
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends))
		return problem_set(problem, "cannot start the recorder: %s", strerror(errno));
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &setup.inheritance.mask);
	*recorder = (struct recorder){ .pid = fork(), .socket = ends[0] };
	if (!recorder->pid) {
		close(ends[0]);
		record(&setup, io_close_on_exec(ends[1]));
	}
	if (recorder->pid < 0) {
		problem_set(problem, "cannot start the recorder: %s", strerror(errno));
		io_close(&recorder->socket);
	}
	sigprocmask(SIG_SETMASK, &setup.inheritance.mask, NULL);
	close(ends[1]);
	return io_close_on_exec(recorder->socket) < 0 ? -1 : 0;
}

int recorder_start(struct recorder *recorder, struct problem *problem)
{
	struct packet answer = { .type = PACKET_START };
	char bytes[PACKET_MAX];
	ssize_t count = packet_send(recorder->socket, &answer);

	/* The first report is left in the socket for whoever watches the job. */
	if (!count)
		count = recv(recorder->socket, bytes, sizeof(bytes), MSG_PEEK);
	if (count <= 0 || packet_parse((struct span){ bytes, count }, &answer) <= 0) {
		problem_set(problem, "the recorder died before the job began");
		return 2;
	}
	if (answer.type == PACKET_REFUSED) {
		problem_set(problem, "%.*s", SPAN_ARGS(answer.text));
		return answer.number;
	}
	recorder->job = (int)answer.report.number;
	recorder->job_pid = (pid_t)answer.report.pid;
	return 0;
}
