#include "recorder/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/io.h"
#include "base/memory.h"
#include "base/paths.h"
#include "recorder/job.h"
#include "recorder/relay.h"
#include "recorder/store.h"

/* A slow disk may hold up a pipe for longer than a job, as it is often just a file being read. */
#define JOB_PATIENCE_MS 50
#define PIPE_PATIENCE_MS 10000
#define START_PATIENCE_MS 10000 /* how long a stalled disk may keep a stand-in's job waiting */

struct setup {
	struct recorder_spec spec;
	int caller; /* the socket that starts the recorder */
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

static void send_text(const struct setup *setup, enum packet_type type, const char *text)
{
	packet_send(setup->caller, &(struct packet){ .type = type, .text = span_of(text) });
}

/* ---- The job's folder ---- */

static int create_file(int folder, const char *name)
{
	return openat(folder, name, O_RDWR | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0600);
}

static int create_named_log(struct setup *setup)
{
	const char *log = setup->spec.log;

	setup->files.log = create_file(AT_FDCWD, log);
	if (setup->files.log >= 0)
		return 0;
	problem_set(&setup->problem, "%s: %s", log, strerror(errno));
	setup->spec.log = NULL;
	if (!setup->spec.has_stand_in)
		return -1;
	send_text(setup, PACKET_WARNING, setup->problem.text);
	return 0;
}

/* Returns 0 or a negative errno. */
static int create_files(struct setup *setup)
{
	struct writer_spec *files = &setup->files;
	struct buffer facts = { 0 };

	files->folder = open(setup->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (!setup->spec.log)
		files->log = create_file(files->folder, JOB_LOG);
	job_note_start(&facts, setup->spec.command, setup->spec.name, setup->spec.log);
	if (setup->spec.streams)
		job_note_outputs(&facts, setup->spec.streams->outputs);
	files->facts = files->log < 0 ? -1 : create_file(files->folder, JOB_FACTS);
	files->log_path = setup->spec.log;
	files->folder_path = setup->folder;

	int result = files->facts < 0 ? -errno : io_write(files->facts, buffer_span(&facts));

	buffer_free(&facts);
	return result;
}

static int create_in_store(struct setup *setup, struct relay *relay)
{
	int number = store_create(&setup->problem);

	if (number < 0)
		return -1;
	setup->folder = store_folder(number, &setup->problem);
	/* Without a socket, later viewers can still follow the log. */
	relay->listener = store_listen(setup->folder);

	int result = create_files(setup);

	if (!result) {
		relay->report.number = number;
		return 0;
	}
	io_close(&relay->listener);
	store_remove(setup->folder);
	problem_set(&setup->problem, "cannot keep a job in %s: %s; set XDG_STATE_HOME",
	            setup->folder, strerror(-result));
	setup->folder = NULL;
	return -1;
}

/* A folder for as long as the job is watched, so that it still gets its verdict and its hooks. */
static int create_makeshift(struct setup *setup, struct relay *relay)
{
	char *pattern = paths_join(paths_temporary(), "tftail-XXXXXX");

	setup->folder = strlen(pattern) <= PACKET_TEXT_MAX ? mkdtemp(pattern) : NULL;
	if (!setup->folder || create_files(setup))
		return -1;
	relay->outlasts_viewers = true;
	send_text(setup, PACKET_WARNING, setup->problem.text);
	send_text(setup, PACKET_MAKESHIFT, setup->folder);
	return 0;
}

/* ---- The job ---- */

/* Blocks until the caller's next packet, and reads no further. False if it has gone. */
static bool receive(int socket, struct packet *packet, char bytes[PACKET_MAX], int flags)
{
	ssize_t count = recv(socket, bytes, PACKET_MAX, MSG_PEEK);
	int length = count <= 0 ? 0 : packet_parse((struct span){ bytes, count }, packet);

	return length > 0 && recv(socket, bytes, length, flags) == length;
}

static int start_on_terminal(struct setup *setup, struct relay *relay)
{
	int status = job_terminal_start(&relay->terminal, setup->spec.command, setup->window,
	                                &setup->inheritance, &setup->problem);

	relay->output = relay->terminal.master;
	relay->report.pid = relay->terminal.job;
	return status;
}

static int await_callers_job(struct setup *setup, struct relay *relay)
{
	struct job_stdio *streams = setup->spec.streams;
	struct packet packet = { .type = PACKET_REPORT, .report = relay->report };
	char bytes[PACKET_MAX];

	relay->output = streams->copies;
	relay->outputs = streams->outputs;
	for (int i = 0; i < JOB_OUTPUTS; i++)
		relay->output_files[i] = streams->each[i].file;
	packet_send(setup->caller, &packet);
	if (!receive(setup->caller, &packet, bytes, 0))
		return 2;
	relay->report.pid = packet.report.pid;
	return 0;
}

static int start_job(struct setup *setup, struct relay *relay)
{
	struct buffer facts = { 0 };
	int status = setup->spec.streams ? await_callers_job(setup, relay)
	                                 : start_on_terminal(setup, relay);

	if (status)
		return status;
	job_note_number(&facts, "pid", relay->report.pid);
	io_write(setup->files.facts, buffer_span(&facts));
	buffer_free(&facts);
	return 0;
}

/* Returns 0 or an exit status. */
static int set_up(struct setup *setup, struct relay *relay)
{
	if (setup->spec.log && create_named_log(setup))
		return 2;
	if (create_in_store(setup, relay) &&
	    (!setup->spec.has_stand_in || create_makeshift(setup, relay)))
		return 2;
	if (!io_pipe(wake_pipe)) {
		relay->wake = io_never_block(wake_pipe[0]);
		setup->files.wake = io_never_block(wake_pipe[1]);
		setup->files.patience = setup->spec.command ? JOB_PATIENCE_MS : PIPE_PATIENCE_MS;
		relay->writer = writer_start(&setup->files);
	}
	if (!relay->writer) {
		problem_set(&setup->problem, "cannot start the recorder: %s", strerror(errno));
		return 2;
	}
	relay->facts = setup->files.facts;
	listen_for_child(&setup->inheritance);
	if (setup->spec.command)
		return start_job(setup, relay);
	relay->output = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
	return 0;
}

static _Noreturn void refuse(struct setup *setup, int status)
{
	if (setup->spec.log)
		unlink(setup->spec.log);
	if (setup->folder)
		store_remove(setup->folder);
	packet_send(setup->caller, &(struct packet){ .type = PACKET_REFUSED,
	                                             .number = status,
	                                             .text = span_of(setup->problem.text) });
	_exit(0);
}

/* Holding the caller's pipes open would keep whoever reads them waiting. */
static void let_go_of_caller(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		job_stdio_let_go(fd);
	platform_close_inherited();
}

static _Noreturn void record(struct setup *setup, int viewer, int stand_in)
{
	struct relay relay = { .terminal = { .master = -1, .slave = -1 },
		               .group = getpgrp(),
		               .listener = -1,
		               .report = JOB_REPORT_EMPTY };
	struct packet start;
	char bytes[PACKET_MAX];

	setsid();
	platform_name_process("tft-recorder");
	setup->caller = stand_in < 0 ? viewer : stand_in;
	if (setup->spec.streams) {
		let_go_of_caller();
		job_stdio_keep_for_recorder(setup->spec.streams);
	}
	if (!receive(setup->caller, &start, bytes, 0))
		_exit(0);
	setup->window = start.window;

	int status = set_up(setup, &relay);

	if (status)
		refuse(setup, status);
	let_go_of_caller();
	platform_release_code();
	relay_run(&relay, io_never_block(viewer), io_never_block(stand_in));
	unlinkat(setup->files.folder, JOB_SOCKET, 0);
	if (relay.outlasts_viewers)
		store_remove(setup->folder);
	_exit(0);
}

/* ---- The caller's side ---- */

static int make_sockets(int ends[2])
{
	if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends))
		return -1;
	io_close_on_exec(ends[0]);
	io_close_on_exec(ends[1]);
	return 0;
}

int recorder_fork(struct recorder *recorder, const struct recorder_spec *spec,
                  struct problem *problem)
{
	struct setup setup = { .spec = *spec };
	int viewer[2] = { -1, -1 }, stand_in[2] = { -1, -1 };
	bool failed = make_sockets(viewer) || (spec->has_stand_in && make_sockets(stand_in));
	sigset_t all;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &setup.inheritance.mask);

	pid_t pid = failed ? -1 : fork();

	if (!pid) {
		io_close(&viewer[0]);
		io_close(&stand_in[0]);
		record(&setup, viewer[1], stand_in[1]);
	}
	if (pid < 0)
		problem_set(problem, "cannot start the recorder: %s", strerror(errno));
	sigprocmask(SIG_SETMASK, &setup.inheritance.mask, NULL);
	io_close(&stand_in[1]);
	if (!spec->streams)
		io_close(&viewer[1]);
	*recorder = (struct recorder){ .pid = GREATER(pid, 0),
		                       .socket = viewer[0],
		                       .control = stand_in[0],
		                       .far_end = viewer[1] };
	return pid < 0 ? -1 : 0;
}

int recorder_start(struct recorder *recorder, struct window window, struct problem *problem)
{
	bool is_stand_in = recorder->control >= 0;
	int socket = is_stand_in ? recorder->control : recorder->socket;
	struct packet answer = { .type = PACKET_START, .window = window };
	char bytes[PACKET_MAX];

	packet_send(socket, &answer);
	/* With no stand-in, the first report is left in the socket for whoever watches the job. */
	while (answer.type != PACKET_REPORT) {
		if (is_stand_in && !io_readable(socket, START_PATIENCE_MS)) {
			problem_set(problem, "the disk that jobs are kept on does not answer");
			return 2;
		}
		if (!receive(socket, &answer, bytes, is_stand_in ? 0 : MSG_PEEK)) {
			problem_set(problem, "the recorder died before the job began");
			return 2;
		}
		if (answer.type == PACKET_REFUSED) {
			problem_set(problem, "%.*s", SPAN_ARGS(answer.text));
			return answer.number;
		}
		if (answer.type == PACKET_WARNING)
			problem_set(&recorder->warning, "%.*s", SPAN_ARGS(answer.text));
		else if (answer.type == PACKET_MAKESHIFT)
			recorder->folder = xspandup(answer.text);
	}
	recorder->job = (int)answer.report.number;
	recorder->job_pid = (pid_t)answer.report.pid;
	return 0;
}

void recorder_tell(const struct recorder *recorder, const struct job_report *report)
{
	packet_send(recorder->control,
	            &(struct packet){ .type = PACKET_REPORT, .report = *report });
}
