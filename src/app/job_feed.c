#include "app/job_feed.h"

#include <sys/wait.h>

#include "app/feed.h"
#include "app/handle.h"
#include "app/job_logs.h"
#include "app/watcher.h"
#include "app/watcher_link.h"
#include "base/io.h"
#include "base/memory.h"
#include "recorder/gpu_file.h"
#include "recorder/job.h"
#include "recorder/store.h"
#include "report/redact.h"

#define PROMPT_SILENCE_MS 100

struct job_feed {
	struct feed feed;
	struct session *session;
	struct session_listener listener;
	struct job_logs logs;
	struct job job;
	const struct workspace *workspace;
	struct watcher *watcher;  /* if this process is it */
	struct watcher_link link; /* else, for a command; zeroed for a pipe */
	char *name;
	pid_t child;       /* the recorder, if it is ours to reap */
	bool is_spool;     /* a pipe that was recorded only so that we could show it */
	bool has_stand_in; /* which returns as soon as the job's own process has ended */
	bool over, lost, is_removed;

	/* Without a socket, as from another host, the job's folder is read instead. */
	int socket;
	uv_poll_t *poll;
	struct inbox inbox;
};

/* Reads the job's folder again, for what its reports do not carry. */
static void refresh_paths(struct job_feed *self)
{
	struct job_report report = self->job.report;

	job_refresh(&self->job);
	self->job.report = report;
}

static void end(struct job_feed *self)
{
	const struct job_report *report = &self->job.report;
	struct ending ending = { (int)report->code, (int)report->signal, NULL };

	self->over = true;
	if (self->watcher)
		watcher_job_ended(self->watcher);
	else if (self->link.job)
		watcher_link_job_ended(&self->link);
	refresh_paths(self);
	job_logs_end(&self->logs, &self->job);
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
	job_logs_describe_gap(&self->logs, &self->job, &gap);
	session_set_alert(self->session, "gap", gap.len ? buffer_string(&gap) : NULL);
	buffer_free(&gap);
	session_set_alert(self->session, "lingering",
	                  report->lingering
	                          ? "The command exited 0, but left processes running that "
	                            "still had its output open."
	                          : NULL);
	job_logs_follow(&self->logs, &self->job);
	tell_state(self);
	if (self->lost || (report->ended && !report->lingering))
		end(self);
	else if (report->ended && self->has_stand_in)
		session_stop_following(self->session);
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

static void hang_up(struct job_feed *self)
{
	if (self->poll)
		uv_close((uv_handle_t *)self->poll, handle_free);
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
	if (self->watcher)
		watcher_tick(self->watcher);
	else if (self->link.job)
		watcher_link_update(&self->link);
}

static bool is_busy(struct feed *feed)
{
	struct job_feed *self = (struct job_feed *)feed;

	return self->watcher ? watcher_is_busy(self->watcher)
	                     : self->link.job && watcher_link_is_busy(&self->link);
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
	status->has_watcher = *self->job.command;
	status->exit_status = self->lost ? 2 : GREATER(job_exit_status(report), 0);
	if (!self->is_spool || !self->over) {
		status->job_name = self->name;
		status->log_path = self->logs.path;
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

	if (self->watcher)
		watcher_keep_gpus(self->watcher, readings, count);
}

/* A pipe that we have seen to its end need not stay on disk. Our descriptor still reads it. */
static void remove_spool(void *context)
{
	struct job_feed *self = context;

	if (self->logs.recorded)
		log_unfollow(self->logs.recorded);
	store_remove(self->job.folder);
	self->is_removed = true;
}

static void echo_more(void *context)
{
	struct job_feed *self = context;

	job_logs_echo(&self->logs, &self->job, false);
}

static void echo_the_rest(void *context)
{
	struct job_feed *self = context;

	job_logs_echo(&self->logs, &self->job, true);
}

static void free_feed(struct feed *feed)
{
	struct job_feed *self = (struct job_feed *)feed;

	if (self->is_spool && !self->is_removed && (self->over || !self->logs.recorded))
		remove_spool(self);
	hang_up(self);
	watcher_stop(self->watcher);
	watcher_link_free(&self->link);
	job_free(&self->job);
	job_logs_free(&self->logs);
	free(self->name);
	free(self);
}

/* ---- Opening ---- */

/* The caller frees it. */
static char *title_of(const struct job *job)
{
	char *whole = xprintf("%s%s%s", job->name ? job->name : "", job->name ? ": " : "",
	                      *job->command ? job->title : "stdin");
	char *title = masked_copy(whole);

	free(whole);
	return title;
}

static void recall_gpus(struct job_feed *self)
{
	struct gpu_file gpus = { 0 };

	gpu_file_load(&gpus, self->job.folder);
	if (gpus.count)
		session_observe_gpus(self->session, gpus.items, gpus.count);
	gpu_file_free(&gpus);
}

static void take_up_duty(struct job_feed *self)
{
	if (!*self->job.command)
		return;
	if (self->workspace->duty != DUTY_VIEW)
		self->watcher = watcher_start(self->workspace, self->session, &self->job);
	if (self->watcher || self->workspace->duty == DUTY_WATCH)
		return;
	self->link = (struct watcher_link){ self->workspace, self->session, &self->job,
		                            .spawn_count = 0 };
	watcher_link_update(&self->link);
}

/* Takes over the job. */
static struct job_feed *open_job(const struct workspace *workspace, struct job job, bool follow,
                                 bool is_ours, struct problem *problem)
{
	struct job_feed *self = xcalloc(1, sizeof(*self));
	bool is_pipe = !*job.command;
	char *title = title_of(&job), *command = masked_copy(job.command);

	*self = (struct job_feed){
		.feed = { tick, describe, send_packet, keep_gpus, is_busy, free_feed },
		.workspace = workspace,
		.job = job,
		.name = job.report.number ? xprintf("%d", (int)job.report.number) : NULL,
		.is_spool = is_pipe && is_ours && !workspace->options->log,
		.socket = -1,
	};
	self->session = session_new(workspace, title, &self->feed, follow);
	if (!is_pipe)
		session_set_command(self->session, command);
	if (!is_pipe && self->job.directory)
		session_set_directory(self->session, self->job.directory);
	free(command);
	free(title);
	if (job_logs_open(&self->logs, self->session, &job, is_ours,
	                  self->is_spool ? "stdin" : NULL, problem)) {
		session_free(self->session);
		return NULL;
	}
	if (job.has_terminal)
		session_set_unbuffered(self->session);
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
		self->listener.changed = echo_more;
		self->listener.ended = echo_the_rest;
	}
	session_listen(self->session, &self->listener);
	listen_to_recorder(self, workspace->loop, recorder->socket);
	take_up_duty(self);
	session_start(self->session);
	return self->session;
}

struct session *job_feed_attach(const struct workspace *workspace, int number, bool follow,
                                struct problem *problem)
{
	struct job job;

	if (job_load(&job, number, problem))
		return NULL;

	enum job_standing standing = job_standing(&job);
	struct job_feed *self = open_job(workspace, job, follow, false, problem);

	if (!self)
		return NULL;

	int socket = standing == JOB_IS_LIVE && follow ? store_connect(job.folder) : -1;

	if (socket >= 0)
		listen_to_recorder(self, workspace->loop, socket);
	else
		recall_gpus(self);
	take_up_duty(self);
	if (workspace->duty == DUTY_WATCH && !self->watcher) {
		problem_set(problem, "job %d needs no watcher", number);
		session_free(self->session);
		return NULL;
	}
	take_report(self);
	if (!self->over)
		read_folder(self);
	if (standing == JOB_IS_ELSEWHERE) {
		char *notice = xprintf("job %d is on %s, so it can only be read from here", number,
		                       self->job.host);

		session_set_notice(self->session, notice);
		free(notice);
	}
	session_start(self->session);
	return self->session;
}
