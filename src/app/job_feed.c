#include "app/job_feed.h"

#include <inttypes.h>
#include <sys/wait.h>

#include "app/feed.h"
#include "base/format.h"
#include "base/io.h"
#include "base/memory.h"
#include "base/paths.h"
#include "recorder/gpu_file.h"
#include "recorder/job.h"
#include "recorder/store.h"

#define PROMPT_SILENCE_MS 100

struct job_feed {
	struct feed feed;
	struct session *session;
	struct session_listener listener;
	struct log *log;
	struct job job;
	struct gpu_file gpus;
	char *name, *log_path;
	pid_t child;   /* the recorder, if it is ours to reap */
	bool is_spool; /* a pipe that was recorded only so that we could show it */
	bool over, lost, is_removed;

	/* Without a socket, as from another host, the job's folder is read instead. */
	int socket;
	uv_poll_t *poll;
	struct inbox inbox;
};

static void describe_gap(const struct job_feed *self, struct buffer *out)
{
	const struct job_report *report = &self->job.report;

	if (report->trouble)
		buffer_printf(out,
		              "The log's disk is %s. The job runs on, and its latest output is "
		              "held in memory. ",
		              disk_trouble_name(report->trouble));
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

static void end(struct job_feed *self)
{
	const struct job_report *report = &self->job.report;
	struct ending ending = { (int)report->code, (int)report->signal, NULL };

	self->over = true;
	if (report->rescued > 0) {
		char *path = paths_join(self->job.folder, JOB_RESERVE);

		log_continue(self->log, path);
		free(path);
	}
	session_end(self->session, job_exit_status(report) < 0 ? NULL : &ending, report->ended);
}

/* A pipe's age says nothing of its writer's. */
static void tell_state(const struct job_feed *self)
{
	session_set_job(self->session, self->job.report.stopped ? JOB_STOPPED : JOB_RUNNING,
	                *self->job.command ? self->job.started : 0);
}

static void take_report(struct job_feed *self)
{
	struct buffer gap = { 0 };

	if (self->over)
		return;
	describe_gap(self, &gap);
	session_set_alert(self->session, "gap", gap.len ? buffer_string(&gap) : NULL);
	buffer_free(&gap);
	tell_state(self);
	if (self->job.report.ended || self->lost)
		end(self);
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
	status->controllable = self->socket >= 0 && !self->over && report->pid > 0;
	if (!status->controllable)
		return;
	status->pid = (int)report->pid;
	status->waiting = seems_to_wait(self);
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

static void free_feed(struct feed *feed)
{
	struct job_feed *self = (struct job_feed *)feed;

	if (self->is_spool && !self->is_removed && (self->over || !self->log))
		remove_spool(self);
	hang_up(self);
	gpu_file_free(&self->gpus);
	job_free(&self->job);
	free(self->name);
	free(self->log_path);
	free(self);
}

static struct job_feed *open_job(const struct workspace *workspace, int number, bool follow,
                                 bool is_ours, struct problem *problem)
{
	struct job job;

	if (job_load(&job, number, problem))
		return NULL;

	struct job_feed *self = xcalloc(1, sizeof(*self));
	bool is_pipe = !*job.command;
	/* The recorder writes to one file: another of that name is not this job's output. */
	unsigned flags = LOG_ONE_FILE | (is_pipe ? 0 : LOG_PLAIN);

	/* A job that begins by clearing the folder that holds its log still has a status. */
	if (is_ours && !is_pipe)
		flags |= LOG_MAY_WAIT;
	*self = (struct job_feed){
		.feed = { tick, describe, send_packet, keep_gpus, free_feed },
		.job = job,
		.name = xprintf("%d", number),
		.log_path = safe_copy(job.log),
		.is_spool = is_pipe && is_ours && !workspace->options->log,
		.socket = -1,
	};
	self->session =
		session_new(workspace, is_pipe ? "stdin" : job.command, &self->feed, follow);
	self->log = session_add_log(self->session, job.log, self->is_spool ? "stdin" : job.log,
	                            flags, problem);
	if (!self->log) {
		session_free(self->session);
		return NULL;
	}
	if (!is_pipe)
		session_set_unbuffered(self->session);
	gpu_file_load(&self->gpus, job.folder);
	tell_state(self);
	return self;
}

struct session *job_feed_watch(const struct workspace *workspace, const struct recorder *recorder,
                               struct problem *problem)
{
	struct job_feed *self = open_job(workspace, recorder->job, true, true, problem);

	if (!self)
		return NULL;
	self->child = recorder->pid;
	self->listener = (struct session_listener){ .ended = remove_spool, .context = self };
	if (self->is_spool)
		session_listen(self->session, &self->listener);
	listen_to_recorder(self, workspace->loop, recorder->socket);
	session_start(self->session);
	return self->session;
}

static int find_latest(struct problem *problem)
{
	size_t count;
	int *numbers = store_list(&count);
	int latest = count ? numbers[count - 1] : problem_set(problem, "no job has been recorded");

	free(numbers);
	return latest;
}

struct session *job_feed_attach(const struct workspace *workspace, int number, bool follow,
                                struct problem *problem)
{
	if (number < 0 && (number = find_latest(problem)) < 0)
		return NULL;

	struct job_feed *self = open_job(workspace, number, follow, false, problem);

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
