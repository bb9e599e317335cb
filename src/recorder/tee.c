#include "recorder/tee.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/io.h"
#include "base/thread.h"

#define COPY_PATIENCE_MS 5000
#define STREAM_HOLDS (1 << 20) /* as much as a pipe can */

/* A write of this much is never torn by another's, so ranks that share a pipe keep whole lines. */
static struct span whole_lines(struct span bytes)
{
	size_t length = PIPE_BUF;

	if (bytes.len <= length)
		return bytes;
	while (length && bytes.ptr[length - 1] != '\n')
		length--;
	return span_slice(bytes, 0, length ? length : PIPE_BUF);
}

/* Returns what was not written. A non-blocking descriptor is waited for, as by poll(). */
static struct span put(int fd, struct span bytes, int patience)
{
	while (bytes.len && fd >= 0) {
		ssize_t count = write(fd, bytes.ptr, whole_lines(bytes).len);

		if (count >= 0)
			bytes = span_from(bytes, count);
		else if (errno != EINTR && (errno != EAGAIN ||
		                            !poll(&(struct pollfd){ fd, POLLOUT, 0 }, 1, patience)))
			break;
	}
	return bytes;
}

/* Returns how many bytes were passed on, or -1 if either side has gone. */
static ssize_t pass_on(struct tee *tee)
{
	char room[64 << 10];
	ssize_t count = read(tee->from, room, sizeof(room));

	if (count <= 0)
		return count && errno == EINTR ? 0 : -1;

	struct span bytes = { room, count };
	bool refused = tee->to >= 0 && put(tee->to, bytes, -1).len;
	struct span uncopied = put(tee->copy, bytes, COPY_PATIENCE_MS);

	if (uncopied.len) {
		io_close(&tee->copy);
		tee->uncopied += uncopied.len;
		put(tee->spare, uncopied, -1);
	}
	/* The job must find a socket broken, though the recorder holds this end too. */
	if (refused)
		shutdown(tee->from, SHUT_RDWR);
	return refused ? -1 : count;
}

/* Returns false if the stream is over first: its reader, or all its writers, have gone. */
static bool await_cue(const struct tee *tee)
{
	struct pollfd watch[] = { { tee->begin, POLLIN, 0 },
		                  { tee->from, 0, 0 },
		                  { tee->to, 0, 0 } };

	while (tee->begin >= 0 && poll(watch, COUNT_OF(watch), -1) <= 0)
		;
	return tee->begin < 0 || watch[0].revents;
}

/* Returns whether the stream is still open. */
static bool relay(struct tee *tee)
{
	for (size_t drained = 0; drained <= STREAM_HOLDS;) {
		struct pollfd watch[] = { { tee->stop, POLLIN, 0 },
			                  { tee->from, POLLIN, 0 },
			                  { tee->to, 0, 0 } };

		if (poll(watch, COUNT_OF(watch), -1) <= 0)
			continue;
		if (!watch[1].revents)
			return !watch[2].revents;

		ssize_t count = pass_on(tee);

		if (count < 0)
			return false;
		drained += watch[0].revents ? count : 0;
	}
	return true;
}

static void *run(void *context)
{
	struct tee *tee = context;

	if (!await_cue(tee) || !relay(tee))
		tee_close(tee);
	io_close(&tee->done);
	return NULL;
}

bool tee_start(struct tee *tee)
{
	tee->is_running = tee->from >= 0 && thread_start(&tee->thread, run, tee);
	return tee->is_running;
}

void tee_join(struct tee *tee)
{
	if (tee->is_running)
		pthread_join(tee->thread, NULL);
	tee->is_running = false;
}

void tee_close(struct tee *tee)
{
	io_close(&tee->from);
	io_close(&tee->to);
	io_close(&tee->copy);
	io_close(&tee->spare);
}
