#include "app/stand_in.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/console.h"
#include "app/forwarder.h"
#include "base/clock.h"
#include "base/io.h"
#include "recorder/job.h"
#include "recorder/launch.h"
#include "recorder/packet.h"

/* A scheduler signals the job and us together: this is time to print the summary all the same. */
#define GRACE_MS 1000
/* How long a summary that nobody asked for may keep the next command waiting. */
#define SUMMARY_PATIENCE_MS 15000

enum {
	WATCH_RECORDER,
	WATCH_TEES,
	WATCH_RELEASE,
	WATCH_SIGNALS,
};

struct stand_in {
	struct stand_in_spec spec;
	pid_t self;
	struct inheritance inheritance;
	struct job_stdio streams;
	struct recorder recorder; /* its pid is 0 once it has gone */
	struct inbox inbox;
	struct forwarder forwarder;

	pid_t viewer; /* or 0 */
	bool viewer_died;
	struct job_report job; /* as we know it */
	bool is_recorded, is_filed;
	int64_t deadline; /* by clock_ticks(), once the job is over */
};

/* A byte in it says that the viewer need not be waited for. */
static int release_pipe[2] = { -1, -1 };

static bool is_parent(const struct stand_in *self)
{
	return self->spec.mode != STAND_IN_TERMINAL;
}

/* ---- Starting ---- */

static void dismiss_recorder(struct stand_in *self)
{
	io_close(&self->recorder.control);
	io_close(&self->recorder.socket);
	io_close(&self->recorder.far_end);
	job_stdio_close(&self->streams);
	self->recorder.pid = 0;
}

/* Returns 0, or the exit status for a command that the recorder could not run. */
static int start_recorder(struct stand_in *self)
{
	struct recorder_spec spec = { self->spec.command, self->spec.name, self->spec.log,
		                      is_parent(self) ? &self->streams : NULL, true };
	sigset_t passed = forwarder_signals(true);
	struct window window = { 24, 80 };
	struct problem problem;

	platform_get_window(STDERR_FILENO, &window);
	platform_get_window(STDOUT_FILENO, &window);
	if (is_parent(self))
		job_stdio_open(&self->streams, self->spec.mode == STAND_IN_CAPTURING);

	int status = recorder_fork(&self->recorder, &spec, &problem) ? 2 : 0;

	if (!is_parent(self))
		sigprocmask(SIG_BLOCK, &passed, NULL);
	if (!status)
		status = recorder_start(&self->recorder, window, &problem);
	self->is_recorded = !status;
	if (status == 2) {
		console_complain("%s; the job runs unwatched", problem.text);
		if (self->recorder.pid)
			kill(self->recorder.pid, SIGKILL);
		dismiss_recorder(self);
		self->spec.mode = STAND_IN_PASSING;
		return 0;
	}
	if (status)
		console_complain("%s", problem.text);
	else if (*self->recorder.warning.text)
		console_complain("%s; the job runs all the same", self->recorder.warning.text);
	return status;
}

static void prepare_job(const void *context)
{
	const struct stand_in *self = context;

	/* SIGKILL cannot be passed on. */
	platform_die_with_parent();
	if (getppid() != self->self)
		raise(SIGKILL);
	job_stdio_enter(&self->streams);
}

/* Returns 0 or an exit status. Short of processes, the job takes the place of ours. */
static int start_job(struct stand_in *self, bool can_stand_in)
{
	struct launch launch = { self->spec.command, &self->inheritance, prepare_job, self };
	sigset_t all = forwarder_signals(false);
	struct problem problem;
	pid_t job = -1;

	/* Until now a signal ends us, as it would have a job that had only just begun. */
	sigprocmask(SIG_BLOCK, &all, NULL);

	int status = can_stand_in ? launch_job(&launch, &job, &problem) : 0;

	if (job < 0) {
		console_complain("no process or descriptor is to spare; the job runs unwatched");
		dismiss_recorder(self);
		forwarder_stop(&self->forwarder);
		status = launch_in_place(&launch, &problem);
	}
	if (status) {
		pid_t recorder = self->recorder.pid;

		console_complain("%s", problem.text);
		dismiss_recorder(self);
		if (recorder)
			waitpid(recorder, NULL, 0);
		return status;
	}
	self->job.pid = self->recorder.job_pid = job;
	recorder_tell(&self->recorder, &self->job);
	job_stdio_keep_for_stand_in(&self->streams);
	return 0;
}

/* It keeps blocked the signals that we pass on, and so outlasts them. */
static _Noreturn void become_viewer(struct stand_in *self)
{
	sigset_t needed;

	platform_name_process("tft-viewer");
	if (is_parent(self)) {
		/* So it can tell of a job whose whole group is killed. */
		setsid();
		job_stdio_let_go(STDIN_FILENO);
	} else {
		platform_die_with_parent();
	}
	if (self->spec.mode == STAND_IN_PASSING && self->streams.outputs[0].place != OUTPUT_IN_FILE)
		job_stdio_let_go(STDOUT_FILENO);
	job_stdio_close(&self->streams);
	forwarder_close(&self->forwarder);
	io_close(&self->recorder.control);
	io_close(&self->recorder.far_end);
	sigemptyset(&needed);
	sigaddset(&needed, SIGCHLD);
	sigprocmask(SIG_UNBLOCK, &needed, NULL);
	self->recorder.pid = 0;
	exit(self->spec.view(self->spec.context, &self->recorder));
}

void stand_in_release(void)
{
	job_stdio_let_go(STDOUT_FILENO);
	job_stdio_let_go(STDERR_FILENO);
	io_write(release_pipe[1], span_of("."));
}

static void start_viewer(struct stand_in *self)
{
	io_pipe(release_pipe);

	pid_t viewer = fork();

	if (!viewer)
		become_viewer(self);
	self->viewer = GREATER(viewer, 0);
	self->viewer_died = viewer < 0;
	io_close(&release_pipe[1]);
	io_close(&self->recorder.socket);
}

/* ---- Waiting ---- */

static void end_job(struct stand_in *self, int64_t code, int64_t signal)
{
	self->job.code = code;
	self->job.signal = signal;
	self->job.ended = clock_now();
	forwarder_stop(&self->forwarder);
}

static void note_job(struct stand_in *self, int status)
{
	self->job.stopped = WIFSTOPPED(status);
	if (WIFEXITED(status))
		end_job(self, WEXITSTATUS(status), -1);
	else if (WIFSIGNALED(status))
		end_job(self, -1, WTERMSIG(status));
	else
		recorder_tell(&self->recorder, &self->job);
}

/* As the first process of a container, we are also given its orphans. */
static void reap(struct stand_in *self)
{
	int status;

	for (pid_t child; (child = waitpid(-1, &status, WNOHANG | WUNTRACED | WCONTINUED)) > 0;) {
		bool ended = WIFEXITED(status) || WIFSIGNALED(status);

		if (child == self->job.pid) {
			note_job(self, status);
		} else if (WIFSTOPPED(status) && (child == self->recorder.pid ||
		                                  (child == self->viewer && is_parent(self)))) {
			kill(child, SIGCONT);
		} else if (child == self->recorder.pid && ended) {
			self->recorder.pid = 0;
		} else if (child == self->viewer && ended) {
			self->viewer = 0;
			self->viewer_died = WIFSIGNALED(status);
		} else if (!WIFCONTINUED(status)) {
			forwarder_tend(&self->forwarder, child, ended);
		}
	}
}

static void hear_recorder(struct stand_in *self)
{
	struct packet packet;
	int result;

	while ((result = inbox_receive(&self->inbox, self->recorder.control, &packet)) > 0) {
		self->is_filed |= packet.report.ended > 0;
		if (self->is_filed && !self->job.ended)
			end_job(self, packet.report.code, packet.report.signal);
	}
	if (!result)
		return;
	io_close(&self->recorder.control);
	if (!is_parent(self) && !self->job.ended)
		end_job(self, 2, -1);
}

static void hurry(struct stand_in *self, int milliseconds)
{
	int64_t deadline = clock_ticks() + milliseconds;

	self->deadline = LESSER(self->deadline, deadline);
}

/* Waits for something to happen, and deals with it. Returns false once the deadline has passed. */
static bool take_turn(struct stand_in *self)
{
	struct pollfd watch[WATCH_SIGNALS + FORWARDER_WATCHES] = {
		{ self->recorder.control, POLLIN, 0 },
		{ self->streams.done, POLLIN, 0 },
		{ release_pipe[0], POLLIN, 0 }
	};
	int wait = forwarder_watch(&self->forwarder, watch + WATCH_SIGNALS);
	int64_t left = self->deadline - clock_ticks();

	poll(watch, COUNT_OF(watch), self->deadline == INT64_MAX ? wait : (int)GREATER(left, 0));
	forwarder_work(&self->forwarder);
	reap(self);
	if (watch[WATCH_RECORDER].revents)
		hear_recorder(self);
	if (watch[WATCH_TEES].revents)
		job_stdio_note_stopped(&self->streams);
	if (watch[WATCH_RELEASE].revents & POLLIN)
		self->viewer = 0;
	if (watch[WATCH_RELEASE].revents)
		io_close(&release_pipe[0]);
	if (forwarder_take_resize(&self->forwarder))
		job_stdio_resize(&self->streams);
	if (self->job.stopped)
		forwarder_job_stopped(&self->forwarder);
	if (self->forwarder.end_signal)
		hurry(self, GRACE_MS);
	return clock_ticks() < self->deadline;
}

/* ---- Ending ---- */

/* Returns false if we were told to end before the job's last output had been taken. */
static bool finish_tees(struct stand_in *self)
{
	job_stdio_stop_relaying(&self->streams);
	while (self->streams.done >= 0)
		if (!take_turn(self))
			return false;
	self->job.lost = (int64_t)job_stdio_join(&self->streams);
	/* One that has hung would keep the viewer waiting. */
	if (self->job.lost && self->recorder.pid) {
		kill(self->recorder.pid, SIGKILL);
		io_close(&self->recorder.control);
	}
	if (self->recorder.control < 0)
		job_stdio_relay_apart(&self->streams);
	job_stdio_close(&self->streams);
	return true;
}

static void speak_for_recorder(struct stand_in *self)
{
	struct packet packet = { .type = PACKET_REPORT, .report = self->job };

	console_complain("the recorder was killed, so the job's record has no end%s",
	                 self->job.lost && self->spec.mode == STAND_IN_CAPTURING
	                         ? "; its later output is above"
	                         : "");
	packet_send(self->recorder.far_end, &packet);
	self->is_filed = true;
}

/* Returns false if the summary was not waited for. */
static bool await_helpers(struct stand_in *self)
{
	if (self->spec.mode == STAND_IN_PASSING)
		hurry(self, SUMMARY_PATIENCE_MS);
	for (;;) {
		if (!self->is_filed && self->recorder.control < 0 && is_parent(self))
			speak_for_recorder(self);
		if (!self->viewer && (self->is_filed || self->recorder.control < 0))
			return true;
		if (!take_turn(self))
			return false;
	}
}

static int finish(struct stand_in *self)
{
	bool is_whole = !is_parent(self) || finish_tees(self);

	if (is_parent(self))
		recorder_tell(&self->recorder, &self->job);
	is_whole = is_whole && (!self->is_recorded || await_helpers(self));
	if (self->viewer)
		kill(self->viewer, SIGKILL);
	if (!is_whole && self->forwarder.end_signal)
		forwarder_die(self->forwarder.end_signal);
	if (self->viewer || self->viewer_died)
		console_complain("the viewer %s, so there is no summary%s",
		                 self->viewer ? "has not caught up" : "died",
		                 self->recorder.job ? "; see tftail --attach" : "");
	if (self->job.signal > 0 && self->spec.ends_alike)
		forwarder_die((int)self->job.signal);
	return job_exit_status(&self->job);
}

int stand_in_run(const struct stand_in_spec *spec)
{
	static struct stand_in self;

	self = (struct stand_in){
		.spec = *spec, .self = getpid(), .job = JOB_REPORT_EMPTY, .deadline = INT64_MAX
	};
	job_stdio_init(&self.streams);
	sigprocmask(SIG_BLOCK, NULL, &self.inheritance.mask);

	bool can_stand_in = !forwarder_open(&self.forwarder, &self.recorder);
	int status = start_recorder(&self);

	sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = SIG_DFL },
	          &self.inheritance.on_child);
	if (!status && is_parent(&self))
		status = start_job(&self, can_stand_in);
	if (status) {
		forwarder_stop(&self.forwarder);
		return status;
	}
	if (self.is_recorded)
		start_viewer(&self);
	if (is_parent(&self))
		job_stdio_start_relaying(&self.streams);
	/* Holding these would keep a lock locked, or a pipe open that the job has closed. */
	job_stdio_let_go(STDIN_FILENO);
	job_stdio_let_go(STDOUT_FILENO);
	platform_close_inherited();
	io_never_block(self.recorder.control);
	forwarder_start(&self.forwarder, self.recorder.job_pid, !is_parent(&self));
	while (!self.job.ended)
		take_turn(&self);
	return finish(&self);
}
