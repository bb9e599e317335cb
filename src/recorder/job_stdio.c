#include "recorder/job_stdio.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/io.h"
#include "base/memory.h"
#include "recorder/job_terminal.h"

static int duplicate(int fd)
{
	return fcntl(fd, F_DUPFD_CLOEXEC, 0);
}

static bool is_stream_socket(int fd)
{
	int type;
	socklen_t size = sizeof(type);

	return !getsockopt(fd, SOL_SOCKET, SO_TYPE, &type, &size) && type == SOCK_STREAM;
}

/* Leaves the ends at -1 for a kind that is not relayed. ends[1] is the job's. */
static void make_alike(int fd, const struct stat *status, int ends[2])
{
	struct window window = { 0 };

	platform_get_window(fd, &window);
	if (S_ISFIFO(status->st_mode)) {
		io_pipe(ends);
	} else if (is_stream_socket(fd) && !socketpair(AF_UNIX, SOCK_STREAM, 0, ends)) {
		io_close_on_exec(ends[0]);
		io_close_on_exec(ends[1]);
	} else if (isatty(fd) && job_terminal_make(&ends[0], &ends[1], window)) {
		io_close(&ends[0]);
		io_close(&ends[1]);
	}
}

static void open_file(struct stdio_stream *stream, struct job_output *output, int fd, off_t size)
{
	char *again = xprintf("/dev/fd/%d", fd);
	off_t start = fcntl(fd, F_GETFL) & O_APPEND ? size : lseek(fd, 0, SEEK_CUR);

	stream->file = open(again, O_RDONLY | O_CLOEXEC);
	free(again);
	output->path = stream->file < 0 ? NULL : platform_path_of(fd);
	output->place = output->path ? OUTPUT_IN_FILE : OUTPUT_NOWHERE;
	output->start = GREATER(start, 0);
	output->end = OUTPUT_UNENDED;
}

static void open_stream(struct job_stdio *streams, int fd, bool captured, int copy)
{
	struct stdio_stream *stream = &streams->each[fd - 1];
	struct job_output *output = &streams->outputs[fd - 1];
	struct stat status = { 0 };
	int ends[2] = { -1, -1 };

	fstat(fd, &status);

	/* Whoever throws a job's output away may still want to attach to it. */
	bool ends_here = captured || (fd == STDOUT_FILENO && io_is_null_device(&status));

	if (!ends_here && S_ISREG(status.st_mode))
		open_file(stream, output, fd, status.st_size);
	else if (copy >= 0 && ends_here)
		io_pipe(ends);
	else if (copy >= 0)
		make_alike(fd, &status, ends);
	if (ends[0] < 0)
		return;
	stream->tee.from = ends[0];
	stream->tee.to = ends_here ? -1 : duplicate(fd);
	stream->tee.spare = captured ? duplicate(STDERR_FILENO) : -1;
	stream->tee.copy = duplicate(copy);
	stream->job_end = ends[1];
	/* The copy is made last, so without it there may have been no descriptors left. */
	if (stream->tee.copy < 0) {
		tee_close(&stream->tee);
		io_close(&stream->job_end);
		return;
	}
	output->place = OUTPUT_IN_LOG;
	if (isatty(ends[1]))
		streams->terminal = duplicate(ends[1]);
}

void job_stdio_init(struct job_stdio *streams)
{
	*streams = (struct job_stdio){
		.copies = -1, .handover = { -1, -1 }, .terminal = -1, .stop = -1, .done = -1
	};
	for (int i = 0; i < JOB_OUTPUTS; i++)
		streams->each[i] = (struct stdio_stream){ -1, TEE_NONE, -1 };
}

void job_stdio_open(struct job_stdio *streams, bool captured)
{
	struct stat out, errors;
	int copies[2] = { -1, -1 };

	streams->shared =
		captured || (!fstat(STDOUT_FILENO, &out) && !fstat(STDERR_FILENO, &errors) &&
	                     io_same_file(&out, &errors));
	if (!io_pipe(streams->handover) && !io_pipe(copies))
		io_never_block(copies[1]);
	open_stream(streams, STDOUT_FILENO, captured, copies[1]);
	if (!streams->shared)
		open_stream(streams, STDERR_FILENO, false, copies[1]);
	streams->copies = copies[0];
	io_close(&copies[1]);
}

void job_stdio_enter(const struct job_stdio *streams)
{
	int out = streams->each[0].job_end, errors = streams->each[!streams->shared].job_end;

	if (out >= 0)
		dup2(out, STDOUT_FILENO);
	if (errors >= 0)
		dup2(errors, STDERR_FILENO);
}

void job_stdio_keep_for_stand_in(struct job_stdio *streams)
{
	for (int i = 0; i < JOB_OUTPUTS; i++) {
		io_close(&streams->each[i].job_end);
		io_close(&streams->each[i].file);
	}
	io_close(&streams->copies);
	io_close(&streams->handover[0]);
}

void job_stdio_keep_for_recorder(struct job_stdio *streams)
{
	io_close(&streams->handover[1]);
	io_close(&streams->terminal);
	for (int i = 0; i < JOB_OUTPUTS; i++) {
		struct tee *tee = &streams->each[i].tee;

		io_close(&streams->each[i].job_end);
		io_close(&tee->spare);
		tee->begin = streams->handover[0];
		if (tee_start(tee))
			pthread_detach(tee->thread);
		else
			tee_close(tee);
	}
}

void job_stdio_close(struct job_stdio *streams)
{
	job_stdio_keep_for_stand_in(streams);
	io_close(&streams->handover[1]);
	io_close(&streams->terminal);
	for (int i = 0; i < JOB_OUTPUTS; i++) {
		tee_close(&streams->each[i].tee);
		free(streams->outputs[i].path);
		streams->outputs[i] = (struct job_output){ 0 };
	}
}

void job_stdio_let_go(int fd)
{
	int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);

	dup2(nothing, fd);
	io_close(&nothing);
}

/* ---- Relaying ---- */

/* Failing that, the recorder is handed the streams at once. */
void job_stdio_start_relaying(struct job_stdio *streams)
{
	int stop[2] = { -1, -1 }, done[2] = { -1, -1 };
	bool ready = !io_pipe(stop) && !io_pipe(done);

	for (int i = 0; i < JOB_OUTPUTS; i++) {
		struct tee *tee = &streams->each[i].tee;

		if (tee->from < 0)
			continue;
		tee->stop = stop[0];
		tee->done = duplicate(done[1]);
		if (!ready || !tee_start(tee)) {
			io_close(&tee->done);
			tee_close(tee);
			io_close(&streams->handover[1]);
		}
	}
	io_close(&done[1]);
	streams->stop = stop[1];
	streams->done = done[0];
}

void job_stdio_stop_relaying(struct job_stdio *streams)
{
	io_close(&streams->terminal);
	io_close(&streams->stop);
}

void job_stdio_note_stopped(struct job_stdio *streams)
{
	io_close(&streams->done);
}

uint64_t job_stdio_join(struct job_stdio *streams)
{
	uint64_t uncopied = 0;

	for (int i = 0; i < JOB_OUTPUTS; i++) {
		tee_join(&streams->each[i].tee);
		uncopied += streams->each[i].tee.uncopied;
	}
	return uncopied;
}

void job_stdio_relay_apart(struct job_stdio *streams)
{
	struct stdio_stream *each = streams->each;
	sigset_t all;

	if ((each[0].tee.from < 0 && each[1].tee.from < 0) || fork())
		return;
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	setsid();
	platform_name_process("tft-tee");
	job_stdio_let_go(STDERR_FILENO);
	for (int i = 0; i < JOB_OUTPUTS; i++) {
		each[i].tee.stop = -1;
		tee_start(&each[i].tee);
	}
	job_stdio_join(streams);
	_exit(0);
}

void job_stdio_resize(const struct job_stdio *streams)
{
	struct window window = { 0 };

	platform_get_window(STDERR_FILENO, &window);
	if (streams->terminal >= 0)
		platform_set_window(streams->terminal, window);
}
