#include "app/job_feed.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/console.h"
#include "app/feed.h"
#include "app/memory_watch.h"
#include "base/format.h"
#include "base/io.h"
#include "base/memory.h"
#include "base/paths.h"
#include "recorder/gpu_file.h"
#include "recorder/job.h"
#include "recorder/store.h"
#include "report/redact.h"

#define PROMPT_SILENCE_MS 100

struct job_feed {
	struct feed feed;
	struct session *session;
	struct session_listener listener;
	struct log *logs[JOB_OUTPUTS]; /* each may be NULL */
	struct log *log;               /* the one that the recorder writes */
	char *log_place;               /* where that was last known to be */
	struct job job;
	struct gpu_file gpus;
	struct memory_watch *memory; /* while the job is watched as it runs */
	char *name, *log_path;
	struct buffer missing; /* tells of files that no longer hold the output */
	int echo;              /* reads the log for standard output, or is -1 */
	pid_t child;           /* the recorder, if it is ours to reap */
	bool is_spool;         /* a pipe that was recorded only so that we could show it */
	bool has_stand_in;     /* which returns as soon as the job's own process has ended */
	bool over, lost, is_removed;

	/* Without a socket, as from another host, the job's folder is read instead. */
	int socket;
	uv_poll_t *poll;
	struct inbox inbox;
};

static void describe_gap(const struct job_feed *self, struct buffer *out)
{
	const struct job_report *report = &self->job.report;

	buffer_add(out, buffer_span(&self->missing));
	if (report->lost && !report->gaps)
		buffer_printf(out, "The last %s of output were not recorded. ",
		              format_bytes(report->lost).text);
	if (report->trouble)
		buffer_printf(out,
		              "The log's disk is %s%s. The job runs on, and its latest output is "
		              "held in memory. ",
		              disk_trouble_name(report->trouble),
		              report->trouble == DISK_FULL ? ", or nearly" : "");
	if (report->gaps)
		buffer_printf(out,
		              "%s of output could not be recorded as the disk was %s: %s, %s"
		              "after line %" PRId64 ". ",
		              format_bytes(report->lost).text,
		              disk_trouble_name(report->gap_reason),
		              format_count(report->gaps, "gap").text,
		              report->gaps > 1 ? "the last " : "", report->gap_line);
	if (report->rescued > 0)
		buffer_printf(out, "The last %s did not fit in the log, and are in %s/%s. ",
		              format_bytes(report->rescued).text, self->job.folder, JOB_RESERVE);
	out->len -= out->len > 0;
}

/* Reads the job's folder again, for what its reports do not carry. */
static void refresh_paths(struct job_feed *self)
{
	struct job_report report = self->job.report;

	job_refresh(&self->job);
	self->job.report = report;
}

static void follow_moved_log(struct job_feed *self)
{
	if (!self->log || !strcmp(self->log_place, self->job.log))
		return;
	xreplace(&self->log_place, span_of(self->job.log));
	free(self->log_path);
	self->log_path = safe_copy(self->job.log);
	log_relocate(self->log, self->job.log);
}

static void on_memory(void *context, const char *warning)
{
	session_set_alert(((struct job_feed *)context)->session, "memory", warning);
}

static void end_memory_watch(struct job_feed *self)
{
	bool killed = job_exit_status(&self->job.report) == 128 + SIGKILL;
	char *explanation = killed ? memory_watch_explain(self->memory, &self->job) : NULL;

	on_memory(self, explanation);
	free(explanation);
	memory_watch_stop(self->memory);
	self->memory = NULL;
}

static void end(struct job_feed *self)
{
	const struct job_report *report = &self->job.report;
	struct ending ending = { (int)report->code, (int)report->signal, NULL };

	self->over = true;
	end_memory_watch(self);
	refresh_paths(self);
	for (int i = 0; i < JOB_OUTPUTS; i++) {
		const struct job_output *output = &self->job.outputs[i];

		if (self->logs[i] && output->place == OUTPUT_IN_FILE)
			log_set_range(self->logs[i], output->start, output->end);
	}
	if (report->rescued > 0 && self->log) {
		char *path = paths_join(self->job.folder, JOB_RESERVE);

		log_continue(self->log, path);
		free(path);
	}
	session_end(self->session,
	            job_exit_status(report) < 0 || report->lingering ? NULL : &ending,
	            report->ended);
}

/* A pipe's age says nothing of its writer's. */
static void tell_state(const struct job_feed *self)
{
	session_set_job(self->session, self->job.report.stopped ? JOB_STOPPED : JOB_RUNNING,
	                *self->job.command ? self->job.started : 0);
}

static void take_report(struct job_feed *self)
{
	const struct job_report *report = &self->job.report;
	struct buffer gap = { 0 };

	if (self->over)
		return;
	describe_gap(self, &gap);
	session_set_alert(self->session, "gap", gap.len ? buffer_string(&gap) : NULL);
	buffer_free(&gap);
	session_set_alert(self->session, "lingering",
	                  report->lingering
	                          ? "The command exited 0, but left processes running that "
	                            "still had its output open."
	                          : NULL);
	follow_moved_log(self);
	tell_state(self);
	if (self->lost || (report->ended && !report->lingering))
		end(self);
	else if (report->ended && self->has_stand_in)
		session_stop_following(self->session);
	if (!self->over && self->poll && !self->memory && report->pid > 0)
		self->memory =
			memory_watch_start(self->poll->loop, (pid_t)report->pid, on_memory, self);
}

static enum job_standing read_folder(struct job_feed *self)
{
	struct job_report before = self->job.report;

	job_refresh(&self->job);

	enum job_standing standing = job_standing(&self->job);

	self->lost = standing == JOB_IS_LOST;
	if (self->lost)
		session_set_notice(self->session, "the job's recorder was killed, or its host went "
		                                  "down, so how the job ended is unknown");
	if (self->lost || memcmp(&before, &self->job.report, sizeof(before)) != 0)
		take_report(self);
	if (standing == JOB_IS_OVER && !self->over)
		end(self);
	return standing;
}

/* ---- The socket ---- */

static void free_handle(uv_handle_t *handle)
{
	free(handle);
}

static void hang_up(struct job_feed *self)
{
	if (self->poll)
		uv_close((uv_handle_t *)self->poll, free_handle);
	self->poll = NULL;
	io_close(&self->socket);
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
	struct job_feed *self = poll->data;
	struct packet packet;
	int result;

	(void)events;
	while ((result = inbox_receive(&self->inbox, self->socket, &packet)) > 0) {
		if (packet.type == PACKET_REPORT && !self->over) {
			if (packet.report.moves != self->job.report.moves)
				job_refresh(&self->job);
			packet.report.number = self->job.report.number;
			self->job.report = packet.report;
			take_report(self);
		}
	}
	if (result < 0 || status < 0)
		hang_up(self);
}

static void listen_to_recorder(struct job_feed *self, uv_loop_t *loop, int socket)
{
	self->socket = socket;
	self->poll = xcalloc(1, sizeof(*self->poll));
	uv_poll_init(loop, self->poll, socket);
	self->poll->data = self;
	uv_poll_start(self->poll, UV_READABLE, on_readable);
}

/* ---- The feed ---- */

static void tick(struct feed *feed)
{
	struct job_feed *self = (struct job_feed *)feed;

	if (self->child && waitpid(self->child, NULL, WNOHANG))
		self->child = 0;
	if (!self->over && self->socket < 0)
		read_folder(self);
}

static bool looks_like_prompt(struct span line)
{
	struct span words = span_trim(line);

	return words.len &&
	       strchr(span_ends_with(line, " ") ? ":?>])$#" : ":?>", words.ptr[words.len - 1]);
}

static bool seems_to_wait(const struct job_feed *self)
{
	const struct job_report *report = &self->job.report;

	if (report->stopped || session_silence(self->session) < PROMPT_SILENCE_MS)
		return false;

	struct span line = analysis_unfinished_line(session_analysis(self->session));

	return report->reading ||
	       (line.len && (report->editing || report->secret || looks_like_prompt(line)));
}

static void describe(struct feed *feed, struct session_status *status)
{
	struct job_feed *self = (struct job_feed *)feed;
	const struct job_report *report = &self->job.report;

	status->directory = self->job.directory;
	status->exit_status = self->lost ? 2 : GREATER(job_exit_status(report), 0);
	if (!self->is_spool || !self->over) {
		status->job_name = self->name;
		status->log_path = self->log_path;
	}
	status->controllable =
		self->socket >= 0 && !self->over && report->pid > 0 && !report->ended;
	if (!status->controllable)
		return;
	status->pid = (int)report->pid;
	status->has_terminal = self->job.has_terminal;
	status->waiting = status->has_terminal && seems_to_wait(self);
	status->hides_input = report->secret;
}

static void send_packet(struct feed *feed, const struct packet *packet)
{
	struct job_feed *self = (struct job_feed *)feed;

	if (self->socket >= 0)
		packet_send(self->socket, packet);
}

static void keep_gpus(struct feed *feed, const struct gpu_reading *readings, size_t count)
{
	struct job_feed *self = (struct job_feed *)feed;

	if (self->socket >= 0)
		gpu_file_update(&self->gpus, self->job.folder, readings, count);
}

/* A pipe that we have seen to its end need not stay on disk. Our descriptor still reads it. */
static void remove_spool(void *context)
{
	struct job_feed *self = context;

	if (self->log)
		log_unfollow(self->log);
	store_remove(self->job.folder);
	self->is_removed = true;
}

static void echo_log(void *context)
{
	struct job_feed *self = context;
	char bytes[16 << 10];

	for (ssize_t count; (count = read(self->echo, bytes, sizeof(bytes))) > 0;)
		if (io_write(STDOUT_FILENO, (struct span){ bytes, count }))
			io_close(&self->echo);
}

static void echo_last_bytes(void *context)
{
	struct job_feed *self = context;
	char *path = paths_join(self->job.folder, JOB_RESERVE);

	echo_log(self);
	io_close(&self->echo);
	if (self->job.report.rescued > 0)
		self->echo = open(path, O_RDONLY | O_CLOEXEC);
	echo_log(self);
	free(path);
}

static void free_feed(struct feed *feed)
{
	struct job_feed *self = (struct job_feed *)feed;

	if (self->is_spool && !self->is_removed && (self->over || !self->log))
		remove_spool(self);
	hang_up(self);
	memory_watch_stop(self->memory);
	gpu_file_free(&self->gpus);
	job_free(&self->job);
	io_close(&self->echo);
	buffer_free(&self->missing);
	free(self->log_place);
	free(self->name);
	free(self->log_path);
	free(self);
}

/* ---- Opening ---- */

static int open_log(struct job_feed *self, int index, bool is_ours, struct problem *problem)
{
	const char *path = self->job.log;
	bool is_pipe = !*self->job.command;
	/* The recorder writes to one file: another of that name is not this job's output. */
	unsigned flags = LOG_ONE_FILE | (is_pipe ? 0 : LOG_PLAIN);

	/* A job may begin by clearing the folder that holds its log, which is then moved. */
	if (is_ours && !is_pipe)
		flags |= LOG_MAY_WAIT;
	if (!self->log)
		self->log = self->logs[index] = session_add_log(
			self->session, path, self->is_spool ? "stdin" : path, flags, problem);
	return self->log ? 0 : -1;
}

/* Our own job's file is read through its descriptor, as it may have no name. */
static int open_file(struct job_feed *self, int index, bool is_ours, struct problem *problem)
{
	const struct job_output *output = &self->job.outputs[index];
	const char *path = !is_ours ? output->path : index ? "/dev/fd/2" : "/dev/fd/1";

	if (!is_ours && !job_output_is_intact(output)) {
		buffer_puts(&self->missing, "The job wrote to ");
		buffer_add_safe(&self->missing, span_of(output->path));
		buffer_puts(&self->missing, ", which has since been removed or overwritten. ");
		return 0;
	}
	if (!is_ours && console_writes_to(path))
		return problem_set(problem, "%s is also the output", path);
	self->logs[index] = session_add_log(self->session, path, output->path,
	                                    LOG_ONE_FILE | LOG_PLAIN, problem);
	if (!self->logs[index])
		return -1;
	log_set_range(self->logs[index], output->start, output->end);
	return 0;
}

static int open_outputs(struct job_feed *self, bool is_ours, struct problem *problem)
{
	const char *last = self->job.log;

	for (int i = 0; i < JOB_OUTPUTS; i++) {
		const struct job_output *output = &self->job.outputs[i];

		if (output->place == OUTPUT_NOWHERE)
			continue;
		if ((output->place == OUTPUT_IN_LOG ? open_log : open_file)(self, i, is_ours,
		                                                            problem))
			return -1;
		last = output->place == OUTPUT_IN_LOG ? self->job.log : output->path;
	}
	/* A makeshift folder is gone by the time that anyone reads of it. */
	if (self->name || !span_starts_with(span_of(last), self->job.folder))
		self->log_path = safe_copy(last);
	return self->logs[0] || self->logs[1] ? 0 : open_log(self, 0, is_ours, problem);
}

/* Takes over the job. */
static struct job_feed *open_job(const struct workspace *workspace, struct job job, bool follow,
                                 bool is_ours, struct problem *problem)
{
	struct job_feed *self = xcalloc(1, sizeof(*self));
	bool is_pipe = !*job.command;
	char *title = masked_copy(is_pipe ? "stdin" : job.command);

	*self = (struct job_feed){
		.feed = { tick, describe, send_packet, keep_gpus, free_feed },
		.job = job,
		.name = job.report.number ? xprintf("%d", (int)job.report.number) : NULL,
		.log_place = xstrdup(job.log),
		.is_spool = is_pipe && is_ours && !workspace->options->log,
		.echo = -1,
		.socket = -1,
	};
	self->session = session_new(workspace, title, &self->feed, follow);
	free(title);
	if (open_outputs(self, is_ours, problem)) {
		session_free(self->session);
		return NULL;
	}
	if (job.has_terminal)
		session_set_unbuffered(self->session);
	gpu_file_load(&self->gpus, job.folder);
	tell_state(self);
	return self;
}

struct session *job_feed_watch(const struct workspace *workspace, const struct recorder *recorder,
                               bool echoes, struct problem *problem)
{
	struct job job;

	if (recorder->folder ? job_load_folder(&job, recorder->folder, 0, problem)
	                     : job_load(&job, recorder->job, problem))
		return NULL;
	job.report.pid = recorder->job_pid;

	struct job_feed *self = open_job(workspace, job, true, true, problem);

	if (!self)
		return NULL;
	self->child = recorder->pid;
	self->has_stand_in = *job.command && !workspace->interactive;
	self->listener.context = self;
	if (self->is_spool)
		self->listener.ended = remove_spool;
	if (echoes) {
		self->echo = open(job.log, O_RDONLY | O_CLOEXEC);
		self->listener.changed = echo_log;
		self->listener.ended = echo_last_bytes;
	}
	session_listen(self->session, &self->listener);
	listen_to_recorder(self, workspace->loop, recorder->socket);
	session_start(self->session);
	return self->session;
}

struct session *job_feed_attach(const struct workspace *workspace, int number, bool follow,
                                struct problem *problem)
{
	struct job job;

	if ((number < 0 && (number = store_latest(problem)) < 0) || job_load(&job, number, problem))
		return NULL;

	struct job_feed *self = open_job(workspace, job, follow, false, problem);

	if (!self)
		return NULL;
	take_report(self);

	enum job_standing standing = self->over ? JOB_IS_OVER : read_folder(self);
	int socket = standing == JOB_IS_LIVE && follow ? store_connect(self->job.folder) : -1;

	if (socket < 0 && self->gpus.count)
		session_observe_gpus(self->session, self->gpus.items, self->gpus.count);
	if (socket >= 0)
		listen_to_recorder(self, workspace->loop, socket);
	if (standing == JOB_IS_ELSEWHERE) {
		char *notice = xprintf("job %d is on %s, so it can only be read from here", number,
		                       self->job.host);

		session_set_notice(self->session, notice);
		free(notice);
	}
	session_start(self->session);
	return self->session;
}
