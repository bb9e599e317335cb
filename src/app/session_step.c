/* One turn of a session: poll the logs, index a slice, and see whether the input is over. */
#include "app/session_state.h"
#include "base/clock.h"
#include "base/memory.h"

#define POLL_QUIET_MS 250
#define FILES_PER_POLL 24
#define TICK_MS 1000
#define SETTLE_MS 1000
#define STILL_MS 60000 /* a file that has not grown for this long is no longer a running job's */

/* A log that is moved aside after a failure and begun again is a new run's, not the old one's. */
static bool is_new_attempt(struct session *session)
{
	return session->workspace->interactive && session->job == JOB_NONE && session->caught_up &&
	       sources_count(session->sources) == 1 &&
	       analysis_verdict(indexer_analysis(session->indexer))->outcome == OUTCOME_FAILED;
}

static void poll_logs(struct session *session, int64_t now)
{
	bool due = now >= session->next_poll;
	bool last_look = session->job_over && session->job != JOB_ENDED && !session->next_poll;
	enum log_event event =
		sources_poll(session->sources, last_look ? SIZE_MAX : due * FILES_PER_POLL);

	if (event == LOG_ROTATED && is_new_attempt(session)) {
		log_forget_past(sources_log(session->sources, 0));
		session_remark(session, "the failed run's log was moved aside; this is the new one",
		               true);
		event = LOG_RESTARTED;
	}
	if (event == LOG_RESTARTED) {
		session->caught_up = false;
		indexer_restart(session->indexer);
	}
	if (event != LOG_STILL) {
		session->has_grown |= session->caught_up;
		session->grown = now;
		session->repose = REPOSE_NONE;
		session->poll_interval = POLL_BUSY_MS;
	} else if (due) {
		session->poll_interval = LESSER(session->poll_interval * 3 / 2, POLL_QUIET_MS);
	}
	if (due)
		session->next_poll = now + session->poll_interval;
	if (event != LOG_STILL || due)
		indexer_feed(session->indexer);
}

static void keep_time(struct session *session, int64_t now, bool tick)
{
	bool is_file = session->job == JOB_NONE;
	bool live = is_file ? session->has_grown && now - session->grown < STILL_MS
	                    : !session->job_over && session->job != JOB_ENDED;
	/* A pipe that is over within a second was a file being read, whose timing means nothing. */
	bool timed =
		session->caught_up && (session->has_start || now - session->opened > SETTLE_MS);

	if (session->job == JOB_ENDED)
		return;
	indexer_set_live(session->indexer, live);
	if (live && timed && (tick || session->grown == now))
		analysis_set_time(indexer_analysis(session->indexer), clock_now());
}

/* Logs are merged by time, which is only right when all of each is there. */
static bool must_hold(const struct session *session, struct sources_state logs)
{
	if (logs.count > 1 && logs.piped && !session->follow)
		return true;
	return logs.busy && (logs.count > 1 || !session->workspace->interactive);
}

static void set_failure(struct session *session, const char *why)
{
	session->status_changed |= !why != !session->failure;
	free(session->failure);
	session->failure = why ? xstrdup(why) : NULL;
}

/* Returns whether there is more to do at once. */
static bool index_logs(struct session *session, struct sources_state logs)
{
	bool give_up = logs.failure && !session->follow;
	int result = give_up || must_hold(session, logs) ? 0 : indexer_work(session->indexer);
	struct problem problem;

	/* A followed file that has changed under us is noticed by the next poll. */
	if (result < 0 && !(result == -ESTALE && session->follow)) {
		problem_set(&problem, "%s: %s", session->title,
		            result == -ESTALE ? "it was cut while it was being read"
		                              : strerror(-result));
		logs.failure = problem.text;
	}
	if (logs.failure || session->follow)
		set_failure(session, logs.failure);
	return result > 0 || logs.busy;
}

/* With everything indexed, lets the run draw its conclusions from the silence. */
static void rest(struct session *session, struct sources_state logs, int64_t now)
{
	struct analysis *analysis = indexer_analysis(session->indexer);
	bool is_file = session->job == JOB_NONE, was_there = is_file && !session->has_grown;
	int64_t silence = was_there ? clock_now() - logs.modified : now - session->grown;

	if (session->repose < REPOSE_FINISHED &&
	    (is_file ? silence >= STILL_MS : session->job == JOB_ENDED && silence >= SETTLE_MS)) {
		session->repose = REPOSE_FINISHED;
		analysis_finish(analysis);
	} else if (session->repose < REPOSE_SETTLED && (was_there || silence >= SETTLE_MS)) {
		session->repose = REPOSE_SETTLED;
		analysis_settle(analysis);
	}
}

static bool input_is_over(const struct session *session, struct sources_state logs)
{
	if (session->job_over || (session->failure && !session->workspace->interactive))
		return true;
	if (logs.piped)
		return false;
	return !session->follow || (!session->has_job && session->job == JOB_RUNNING);
}

static void conclude(struct session *session)
{
	bool running = session->has_job ? !session->job_over : sources_outgrown(session->sources);

	/* Finishing would index whatever a compression bomb has left. */
	if (!session->failure || session->follow)
		indexer_conclude(session->indexer, running);
	session->repose = REPOSE_FINISHED;
	session->job = JOB_ENDED;
	session->status_changed = true;
}

static void tell_listeners(struct session *session, bool ended)
{
	uint64_t revision = indexer_revision(session->indexer);
	bool waiting = session_status(session).waiting;
	bool changed = session->status_changed || revision != session->revision ||
	               waiting != session->waiting;

	session->status_changed = false;
	session->revision = revision;
	session->waiting = waiting;
	for (struct session_listener *each = session->listeners; each; each = each->next)
		if (changed && each->changed)
			each->changed(each->context);
	for (struct session_listener *each = session->listeners; each; each = each->next)
		if (ended && each->ended)
			each->ended(each->context);
}

static void step(struct session *session);

static void on_idle(uv_idle_t *idle)
{
	step(idle->data);
}

static void on_timer(uv_timer_t *timer)
{
	step(timer->data);
}

static void step(struct session *session)
{
	int64_t now = clock_ticks();
	bool tick = now - session->ticked >= TICK_MS;

	if (tick)
		session->ticked = now;
	if (tick && session->feed && session->feed->tick)
		session->feed->tick(session->feed);
	if (session->notice_until && now > session->notice_until)
		session_set_notice(session, NULL);
	poll_logs(session, now);
	keep_time(session, now, tick);

	struct sources_state logs = sources_state(session->sources);
	bool busy = index_logs(session, logs);
	bool ends = !busy && session->job != JOB_ENDED && input_is_over(session, logs);

	session->status_changed |= logs.busy || (!busy && !session->caught_up);
	session->caught_up |= !busy;
	if (ends)
		conclude(session);
	else if (!busy && !must_hold(session, logs))
		rest(session, logs, now);
	if (busy)
		uv_idle_start(&session->idle, on_idle);
	else
		uv_idle_stop(&session->idle);
	uv_update_time(session->workspace->loop);
	uv_timer_start(&session->timer, on_timer, GREATER(session->next_poll - now, POLL_BUSY_MS),
	               0);
	tell_listeners(session, ends);
}

void session_step_soon(struct session *session)
{
	if (session->started)
		uv_idle_start(&session->idle, on_idle);
}
