#include "app/watcher.h"

#include "app/gpu_watch.h"
#include "app/hooks.h"
#include "app/inspection.h"
#include "app/memory_watch.h"
#include "app/watcher_process.h"
#include "base/clock.h"
#include "base/io.h"
#include "base/memory.h"
#include "host/headline.h"
#include "recorder/gpu_file.h"

#define SAVE_MS 10000 /* between saves with no news in them, as the folder may be on NFS */

struct watcher {
	const struct workspace *workspace;
	struct session *session;
	const struct job *job;
	struct session_listener listener;
	int lock;
	struct job_status status;
	struct gpu_file gpus;

	struct hooks *hooks;
	struct gpu_watch *gpu_watch;
	struct memory_watch *memory;
	struct inspection *inspection; /* while one is under way */
	bool is_stalled;
	bool has_caught_up;
};

static void save(struct watcher *self)
{
	struct analysis *analysis = session_analysis(self->session);

	job_status_take(&self->status, analysis);
	self->status.is_final = session_status(self->session).job == JOB_ENDED &&
	                        self->status.outcome != OUTCOME_RUNNING;
	job_status_save(&self->status, self->job->folder);
}

/* ---- Stalls ---- */

static void on_stacks(void *context, struct snapshot *snapshot)
{
	struct watcher *self = context;
	char *headline = snapshot->groups.count ? headline_of(&snapshot->groups) : NULL;

	self->inspection = NULL;
	session_set_alert(self->session, "stuck", headline);
	free(headline);
	snapshot_free(snapshot);
	hooks_check(self->hooks);
}

static void end_stall(struct watcher *self)
{
	inspection_cancel(self->inspection);
	self->inspection = NULL;
	self->is_stalled = false;
	session_set_alert(self->session, "stuck", NULL);
}

static bool has_alert(const struct verdict *verdict, const char *kind)
{
	for (size_t i = 0; i < verdict->alert_count; i++)
		if (!strcmp(verdict->alerts[i].kind, kind))
			return true;
	return false;
}

static void attend_to_stall(struct watcher *self)
{
	pid_t job = session_status(self->session).pid;

	if (!has_alert(analysis_verdict(session_analysis(self->session)), "stall")) {
		end_stall(self);
		return;
	}
	if (!self->is_stalled && job)
		self->inspection = inspection_start(self->workspace->loop, self->workspace->rules,
		                                    job, self->job->folder, on_stacks, self);
	self->is_stalled = true;
}

/* ---- Hooks ---- */

/* So that the one call for a stall says where it is. */
static bool awaits_stacks(void *context)
{
	return ((struct watcher *)context)->inspection;
}

/* Saved first: a watcher that is killed in between misses a call, and never makes one twice. */
static void on_firing(void *context)
{
	save(context);
}

static void on_hook_finished(void *context, const char *complaint)
{
	struct watcher *self = context;

	if (!complaint)
		return;
	session_set_alert(self->session, HOOK_ALERT, complaint);
	save(self);
}

/* ---- The job ---- */

static void on_memory(void *context, const char *warning)
{
	session_set_alert(((struct watcher *)context)->session, "memory", warning);
}

static void on_ended(void *context)
{
	save(context);
}

void watcher_keep_gpus(struct watcher *self, const struct gpu_reading *readings, size_t count)
{
	self->status.gpus = xrealloc(self->status.gpus, count + 1, sizeof(*readings));
	self->status.gpu_count = count;
	memcpy(self->status.gpus, readings, count * sizeof(*readings));
	gpu_file_update(&self->gpus, self->job->folder, readings, count);
	/* Only other viewers need them. We count as one, and version 1.0's recorder gives 0. */
	if (self->job->report.viewers != 1 && self->has_caught_up)
		save(self);
}

void watcher_tick(struct watcher *self)
{
	struct session_status status = session_status(self->session);
	struct analysis *analysis = session_analysis(self->session);

	if (status.percent < 100 || status.job == JOB_ENDED)
		return;
	attend_to_stall(self);
	hooks_check(self->hooks);
	if (!self->has_caught_up ||
	    analysis_verdict(analysis)->alert_count != self->status.alert_count ||
	    (clock_now() - self->status.updated >= SAVE_MS &&
	     (analysis_progress(analysis)->silence < 2 * SAVE_MS || self->status.alert_count)))
		save(self);
	self->has_caught_up = true;
}

void watcher_job_ended(struct watcher *self)
{
	/* A launcher whose rank was killed exits with a status of its own. */
	bool failed = job_exit_status(&self->job->report) > 0;
	char *explanation = !failed        ? NULL
	                    : self->memory ? memory_watch_explain(self->memory, self->job)
	                                   : memory_watch_recall(self->job);

	if (explanation)
		session_explain_kill(self->session, explanation);
	free(explanation);
	on_memory(self, NULL);
	memory_watch_stop(self->memory);
	self->memory = NULL;
	self->status.gpu_count = 0;
	end_stall(self);
}

struct watcher *watcher_start(const struct workspace *workspace, struct session *session,
                              const struct job *job)
{
	int lock = watcher_lock(job->folder);

	if (lock < 0)
		return NULL;

	struct watcher *self = xcalloc(1, sizeof(*self));
	pid_t pid = session_status(session).pid;
	struct hooks_spec hooks = { workspace->settings,
		                    job,
		                    &self->status,
		                    { awaits_stacks, on_firing, on_hook_finished, self } };

	*self = (struct watcher){
		workspace, session, job, { .ended = on_ended, .context = self }, .lock = lock
	};
	job_status_load(&self->status, job->folder);
	gpu_file_load(&self->gpus, job->folder);
	session_set_alert(session, HOOK_ALERT, job_status_alert(&self->status, HOOK_ALERT));
	if (job->is_watched || self->status.updated)
		session_set_longest_pause(session, self->status.longest_pause);
	session_listen(session, &self->listener);
	self->hooks = hooks_start(workspace->loop, session, &hooks);
	self->gpu_watch = gpu_watch_start(workspace->loop, workspace->settings, session);
	if (pid)
		self->memory = memory_watch_start(workspace->loop, pid, on_memory, self);
	return self;
}

bool watcher_is_busy(const struct watcher *self)
{
	return hooks_are_busy(self->hooks);
}

void watcher_stop(struct watcher *self)
{
	if (!self)
		return;
	inspection_cancel(self->inspection);
	memory_watch_stop(self->memory);
	gpu_watch_stop(self->gpu_watch);
	hooks_stop(self->hooks);
	session_unlisten(self->session, &self->listener);
	io_close(&self->lock);
	if (self->workspace->duty == DUTY_BOTH && watcher_is_wanted(self->job, &self->status))
		watcher_spawn((int)self->job->report.number, self->workspace->options);
	gpu_file_free(&self->gpus);
	job_status_free(&self->status);
	free(self);
}
