#include "recorder/relay.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/io.h"
#include "recorder/job.h"

#define VIEWERS_MAX 32
#define KEYS_MAX (64 << 10)
#define PROMPT_MS 50    /* after output or keys, before looking whether the job waits */
#define INSPECT_MS 1000 /* and again, while anyone watches */
#define STRAGGLER_MS 200
#define LINGER_MS 1000 /* for helpers to leave after a job that has exited 0 */
#define LINGER_CHECK_MS 20
#define TERMINAL_HOLDS (1 << 20) /* more than any system's pseudo-terminal does */

enum {
	WATCH_OUTPUT,
	WATCH_WAKE,
	WATCH_LISTENER,
	WATCH_VIEWERS,
};

struct viewer {
	int fd;
	struct inbox inbox;
	bool informed; /* it has been sent the latest report */
};

struct loop {
	struct relay *relay;
	bool output_over, job_over;
	int stand_in; /* one of the viewers, or negative */
	bool stopped; /* as the stand-in has said */
	int64_t inspect_at;
	size_t viewer_count, key_count;
	struct viewer viewers[VIEWERS_MAX];
	char keys[KEYS_MAX]; /* typed, and not yet taken by the terminal */
};

static void inspect_soon(struct loop *loop)
{
	loop->inspect_at = LESSER(loop->inspect_at, clock_ticks() + PROMPT_MS);
}

static size_t copy_output(struct loop *loop)
{
	static char bytes[64 << 10];
	ssize_t count = read(loop->relay->output, bytes, sizeof(bytes));

	if (count > 0) {
		writer_add(loop->relay->writer, (struct span){ bytes, count });
		inspect_soon(loop);
		return count;
	}
	if (!count || (errno != EAGAIN && errno != EINTR))
		loop->output_over = true;
	return 0;
}

static bool is_still_written(const struct loop *loop)
{
	const struct relay *relay = loop->relay;

	for (int i = 0; loop->output_over && relay->outputs && i < JOB_OUTPUTS; i++)
		if (platform_orphan_writes_to(relay->output_files[i], relay->group))
			return true;
	return !loop->output_over;
}

static void note_ends_of_files(struct relay *relay, struct buffer *facts)
{
	if (!relay->outputs)
		return;
	for (int i = 0; i < JOB_OUTPUTS; i++)
		job_output_end(&relay->outputs[i], relay->output_files[i]);
	job_note_output_ends(facts, relay->outputs);
}

/*
 * The terminal still holds the job's last bytes, and a `tee` that it started may have more. A
 * child that stays behind must not delay the ending, and is recorded afterwards.
 */
static void take_last_output(struct loop *loop, int patience)
{
	int64_t until = clock_ticks() + patience;

	for (size_t drained = 0; is_still_written(loop);) {
		int64_t left = until - clock_ticks();
		int output = loop->output_over ? -1 : loop->relay->output;
		bool readable = io_readable(output, left > 0 ? LINGER_CHECK_MS : 0);

		if (left <= 0 && (!readable || drained > TERMINAL_HOLDS))
			break;
		if (readable)
			drained += copy_output(loop);
	}
}

/* A script that starts its trainer in the background, and exits 0, has not yet succeeded. */
static void end_job(struct loop *loop, int code, int signal)
{
	struct relay *relay = loop->relay;
	struct buffer facts = { 0 };

	if (loop->job_over)
		return;
	loop->job_over = true;
	take_last_output(loop, code ? STRAGGLER_MS : LINGER_MS);
	relay->report.lingering = !code && is_still_written(loop);
	if (relay->report.lingering)
		job_note_number(&facts, "lingering", 1);
	else
		note_ends_of_files(relay, &facts);
	writer_end(relay->writer, code, signal, facts);
}

static void type_keys(struct loop *loop)
{
	ssize_t count = write(loop->relay->terminal.master, loop->keys, loop->key_count);

	if (count < 0)
		count = errno == EAGAIN ? 0 : (ssize_t)loop->key_count;
	loop->key_count -= count;
	memmove(loop->keys, loop->keys + count, loop->key_count);
	inspect_soon(loop);
}

/* A stand-in's job shares its process group with whatever started tftail. */
static void obey_without_terminal(struct loop *loop, const struct packet *packet, int sender)
{
	const struct job_report *report = &packet->report;
	pid_t job = (pid_t)loop->relay->report.pid;

	if (packet->type == PACKET_REPORT && sender == loop->stand_in) {
		loop->stopped = report->stopped;
		inspect_soon(loop);
		if (report->ended)
			end_job(loop, (int)report->code, (int)report->signal);
	} else if (loop->job_over || platform_parent(job) != getppid()) {
		return;
	} else if (packet->type == PACKET_SIGNAL_LEADER) {
		kill(job, packet->number);
	} else if (packet->type == PACKET_SIGNAL_GROUP) {
		platform_signal_family(job, packet->number);
	}
}

static void obey(struct loop *loop, const struct packet *packet)
{
	struct job_terminal *terminal = &loop->relay->terminal;

	if (!terminal->job)
		return;
	if (packet->type == PACKET_KEYS && packet->text.len <= KEYS_MAX - loop->key_count) {
		memcpy(loop->keys + loop->key_count, packet->text.ptr, packet->text.len);
		loop->key_count += packet->text.len;
	} else if (packet->type == PACKET_SIGNAL_REST) {
		terminal->parting_signal = packet->number;
	} else if (packet->type == PACKET_WINDOW) {
		platform_set_window(terminal->master, packet->window);
	} else if (packet->type == PACKET_SIGNAL_GROUP || packet->type == PACKET_SIGNAL_LEADER) {
		job_terminal_signal(terminal, packet->number, packet->type == PACKET_SIGNAL_GROUP);
	}
}

static void add_viewer(struct loop *loop, int fd)
{
	if (fd >= 0 && loop->viewer_count < VIEWERS_MAX)
		loop->viewers[loop->viewer_count++] = (struct viewer){ .fd = fd };
	else
		io_close(&fd);
}

static void hear_viewer(struct loop *loop, size_t index)
{
	struct viewer *viewer = &loop->viewers[index];
	struct packet packet;
	int result;

	while ((result = inbox_receive(&viewer->inbox, viewer->fd, &packet)) > 0) {
		if (loop->relay->outputs)
			obey_without_terminal(loop, &packet, viewer->fd);
		else
			obey(loop, &packet);
	}
	if (!result)
		return;
	if (viewer->fd == loop->stand_in) {
		loop->stand_in = -1;
		/* Only SIGKILL ends a stand-in without a word, and its job dies with it. */
		if (loop->relay->outputs)
			end_job(loop, -1, SIGKILL);
	}
	close(viewer->fd);
	*viewer = loop->viewers[--loop->viewer_count];
}

/* A report is the whole state, so a viewer that is behind just gets the latest when it can. */
static void inform_viewers(struct loop *loop)
{
	for (size_t i = 0; i < loop->viewer_count; i++) {
		struct viewer *viewer = &loop->viewers[i];

		if (viewer->informed)
			continue;

		struct packet packet = { .type = PACKET_REPORT, .report = loop->relay->report };

		viewer->informed = packet_send(viewer->fd, &packet) != -EAGAIN;
	}
}

static void inspect(struct loop *loop)
{
	struct relay *relay = loop->relay;
	struct job_report before = relay->report;

	job_terminal_inspect(&relay->terminal, &relay->report);
	relay->report.viewers = (int64_t)loop->viewer_count - (loop->stand_in >= 0);
	relay->report.stopped |= loop->stopped;
	writer_report(relay->writer, &relay->report);
	if (memcmp(&before, &relay->report, sizeof(before)) != 0)
		for (size_t i = 0; i < loop->viewer_count; i++)
			loop->viewers[i].informed = false;
	loop->inspect_at = clock_ticks() + INSPECT_MS;
}

static void wake_up(struct loop *loop)
{
	char bytes[64];
	int status;

	while (read(loop->relay->wake, bytes, sizeof(bytes)) > 0)
		;
	if (job_terminal_reap(&loop->relay->terminal, &status))
		end_job(loop, WIFEXITED(status) ? WEXITSTATUS(status) : -1,
		        WIFSIGNALED(status) ? WTERMSIG(status) : -1);
	inspect(loop);
}

static void wait_for_events(const struct loop *loop, struct pollfd *watch)
{
	const struct relay *relay = loop->relay;
	int64_t left = loop->inspect_at - clock_ticks();

	watch[WATCH_OUTPUT] = (struct pollfd){ loop->output_over ? -1 : relay->output,
		                               POLLIN | (loop->key_count ? POLLOUT : 0), 0 };
	watch[WATCH_WAKE] = (struct pollfd){ relay->wake, POLLIN, 0 };
	watch[WATCH_LISTENER] = (struct pollfd){ relay->listener, POLLIN, 0 };
	for (size_t i = 0; i < loop->viewer_count; i++)
		watch[WATCH_VIEWERS + i] =
			(struct pollfd){ loop->viewers[i].fd,
			                 POLLIN | (loop->viewers[i].informed ? 0 : POLLOUT), 0 };
	poll(watch, WATCH_VIEWERS + loop->viewer_count,
	     loop->viewer_count || relay->report.lingering ? (int)GREATER(left, 0) : -1);
}

static void take_turn(struct loop *loop)
{
	struct relay *relay = loop->relay;
	struct pollfd watch[WATCH_VIEWERS + VIEWERS_MAX];

	wait_for_events(loop, watch);
	if (watch[WATCH_OUTPUT].revents & ~POLLOUT) {
		copy_output(loop);
		if (loop->output_over && !relay->report.pid)
			end_job(loop, -1, -1);
	}
	if (watch[WATCH_OUTPUT].revents & POLLOUT)
		type_keys(loop);
	for (size_t i = loop->viewer_count; i--;)
		if (watch[WATCH_VIEWERS + i].revents & ~POLLOUT)
			hear_viewer(loop, i);
	if (watch[WATCH_LISTENER].revents)
		add_viewer(loop, io_never_block(accept(relay->listener, NULL, NULL)));
	if (watch[WATCH_WAKE].revents)
		wake_up(loop);
	if (clock_ticks() >= loop->inspect_at)
		inspect(loop);
	inform_viewers(loop);
}

static bool is_needed(const struct loop *loop)
{
	const struct relay *relay = loop->relay;

	return !loop->output_over || !relay->report.ended ||
	       (relay->outlasts_viewers && loop->viewer_count > (loop->stand_in >= 0)) ||
	       (relay->report.lingering && is_still_written(loop));
}

static void stop_lingering(struct loop *loop)
{
	struct buffer facts = { 0 };

	note_ends_of_files(loop->relay, &facts);
	job_note_number(&facts, "lingering", 0);
	io_write(loop->relay->facts, buffer_span(&facts));
	buffer_free(&facts);
	loop->relay->report.lingering = false;
	for (size_t i = 0; i < loop->viewer_count; i++)
		loop->viewers[i].informed = false;
	inform_viewers(loop);
}

void relay_run(struct relay *relay, int first_viewer, int stand_in)
{
	static struct loop loop;

	loop.relay = relay;
	loop.output_over = relay->output < 0;
	loop.stand_in = stand_in;
	add_viewer(&loop, first_viewer);
	add_viewer(&loop, stand_in);
	inform_viewers(&loop);
	while (is_needed(&loop))
		take_turn(&loop);
	writer_stop(relay->writer);
	if (relay->report.lingering)
		stop_lingering(&loop);
}
