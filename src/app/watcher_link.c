#include "app/watcher_link.h"

#include <signal.h>
#include <stdlib.h>

#include "app/hooks.h"
#include "app/memory_watch.h"
#include "app/watcher_process.h"
#include "base/clock.h"

#define RESPAWN_MS 2000 /* before a second, and twice as long each time, should it keep dying */
#define FRESH_MS 5000   /* for which a reading is still shown */
#define EXPLANATION_MS 1000
#define RECHECK_MS 10

static void show(struct watcher_link *link, const char *kind)
{
	session_set_alert(link->session, kind, job_status_alert(&link->status, kind));
}

static void explain_failure(struct watcher_link *link)
{
	char *explanation =
		job_exit_status(&link->job->report) > 0 ? memory_watch_recall(link->job) : NULL;

	if (explanation)
		session_explain_kill(link->session, explanation);
	free(explanation);
}

static void take_news(struct watcher_link *link)
{
	const struct job *job = link->job;
	struct job_status *status = &link->status;
	int64_t before = status->updated;

	if (!job_status_load(status, job->folder))
		return;
	if ((job->report.ended && !job->report.lingering) ||
	    (job_is_here(job) && !watcher_is_there(job)))
		job_status_drop_live_alerts(status);
	if (status->updated != before) {
		session_set_longest_pause(link->session, status->longest_pause);
		if (status->gpu_count && clock_now() - status->updated < FRESH_MS)
			session_observe_gpus(link->session, status->gpus, status->gpu_count);
		explain_failure(link);
	}
	show(link, "stuck");
	show(link, "gpu-idle");
	show(link, "memory");
	show(link, HOOK_ALERT);
}

void watcher_link_update(struct watcher_link *link)
{
	take_news(link);
	if (clock_ticks() < link->next_spawn || !watcher_is_wanted(link->job, &link->status))
		return;
	watcher_spawn((int)link->job->report.number, link->workspace->options);
	link->next_spawn = clock_ticks() + ((int64_t)RESPAWN_MS << link->spawn_count);
	link->spawn_count += link->spawn_count < 16;
}

/* Only the watcher can explain a SIGKILL, so the verdict waits a moment for it. */
void watcher_link_job_ended(struct watcher_link *link)
{
	int64_t until = clock_ticks() + EXPLANATION_MS;

	while (watcher_link_is_busy(link) && !link->status.is_final && clock_ticks() < until &&
	       job_exit_status(&link->job->report) == 128 + SIGKILL)
		uv_sleep(RECHECK_MS);
	explain_failure(link);
}

bool watcher_link_is_busy(struct watcher_link *link)
{
	bool is_there = job_is_here(link->job) && watcher_is_there(link->job);

	take_news(link);
	/* One that has been spawned may not have the lock yet. */
	return !link->job->report.lingering &&
	       (is_there || (link->spawn_count && !link->status.has_ended));
}

void watcher_link_free(struct watcher_link *link)
{
	job_status_free(&link->status);
}
