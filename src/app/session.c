#include "app/session.h"

#include "app/console.h"
#include "app/feed.h"
#include "app/indexer.h"
#include "app/inputs.h"
#include "base/clock.h"
#include "base/memory.h"

#define POLL_BUSY_MS 10
#define POLL_QUIET_MS 250
#define FILES_PER_POLL 24
#define TICK_MS 1000
#define SETTLE_MS 1000
#define STILL_MS 60000 /* a file that has not grown for this long is no longer a running job's */
#define NOTICE_MS 10000

/* What the analysis has been told of the present silence. */
enum silence_taken {
	SILENCE_NONE,
	SILENCE_AS_PAUSE,
	SILENCE_AS_END,
};

struct session {
	uv_timer_t timer; /* while it waits */
	uv_idle_t idle;   /* while it has work */
	int handles;

	const struct workspace *workspace;
	struct feed *feed;
	struct inputs *inputs;
	struct inputs *beside; /* what --metrics names; or NULL */
	struct indexer *indexer;
	struct session_listener *listeners;
	char *title, *notice, *failure;
	bool follow, started, watched_live;
	bool has_job; /* a feed says how the job stands; else only the logs can */
	bool job_over, caught_up, has_grown;
	bool must_reorder, reordered;
	bool last_look; /* the next poll is of every input */
	enum job_state job;
	enum silence_taken silence_taken;
	int64_t job_started, longest_pause; /* the second is negative while unknown */

	/* By clock_ticks(). */
	int64_t opened, grown, ticked, next_poll, notice_until;
	int64_t poll_interval;

	/* What the listeners were last told of. */
	uint64_t revision;
	bool waiting, status_changed;
};

/* Sets the notice; one that passes is withdrawn after a few seconds. */
static void remark(struct session *session, const char *text, bool passes)
{
	session_set_notice(session, text);
	session->notice_until = passes ? clock_ticks() + NOTICE_MS : 0;
}

/* ---- One step: poll the inputs, index a slice, and see whether they are over ---- */

/* A log that is moved aside after a failure and begun again is a new run's, not the old one's. */
static bool is_new_attempt(struct session *session)
{
	return session->workspace->interactive && session->job == JOB_NONE && session->caught_up &&
	       inputs_count(session->inputs) == 1 &&
	       analysis_verdict(indexer_analysis(session->indexer))->outcome == OUTCOME_FAILED;
}

/* Returns whether it has more to do at once. */
static bool poll_beside(struct session *session, int64_t now)
{
	struct analysis *analysis = indexer_analysis(session->indexer);
	bool due = session->follow && session->job != JOB_ENDED && now >= session->next_poll;

	if (session->last_look)
		log_expect_end(inputs_log(session->beside, 0));
	if (inputs_poll(session->beside, due || session->last_look) == LOG_RESTARTED)
		analysis_drop_beside(analysis);
	inputs_sync(session->beside, analysis_beside(analysis));
	return inputs_state(session->beside).busy;
}

static void poll_logs(struct session *session, int64_t now)
{
	bool due = now >= session->next_poll;

	for (size_t i = 0; session->last_look && i < inputs_count(session->inputs); i++)
		log_expect_end(inputs_log(session->inputs, i));

	enum log_event event =
		inputs_poll(session->inputs, session->last_look ? SIZE_MAX : due * FILES_PER_POLL);

	session->last_look = false;
	if (event == LOG_ROTATED && is_new_attempt(session)) {
		log_forget_past(inputs_log(session->inputs, 0));
		remark(session, "the failed run's log was moved aside; this is the new one", true);
		event = LOG_RESTARTED;
	}
	if (event == LOG_RESTARTED) {
		session->caught_up = false;
		indexer_restart(session->indexer);
	}
	if (event != LOG_STILL) {
		session->has_grown |= session->caught_up;
		session->grown = now;
		session->silence_taken = SILENCE_NONE;
		session->poll_interval = POLL_BUSY_MS;
	} else if (due) {
		session->poll_interval = LESSER(session->poll_interval * 3 / 2, POLL_QUIET_MS);
	}
	if (due)
		session->next_poll = now + session->poll_interval;
	if (event != LOG_STILL || due)
		indexer_sync(session->indexer);
}

static void keep_time(struct session *session, int64_t now, bool tick)
{
	bool is_file = session->job == JOB_NONE;
	bool live = is_file ? session->has_grown && now - session->grown < STILL_MS
	                    : !session->job_over && session->job != JOB_ENDED;
	/* A pipe that is over within a second was a file being read, whose timing means nothing. */
	bool timed = session->caught_up &&
	             (session->job_started > 0 || now - session->opened > SETTLE_MS);

	if (session->job == JOB_ENDED)
		return;
	indexer_set_live(session->indexer, live);
	if (live && timed && (tick || session->grown == now))
		analysis_set_time(indexer_analysis(session->indexer), clock_now());
}

/* Logs are merged by time, which is only right when all of each is there. */
static bool must_hold(const struct session *session, struct inputs_state logs)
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
static bool index_logs(struct session *session, struct inputs_state logs)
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

/* With everything indexed, lets the analysis draw its conclusions from the silence. */
static void take_silence(struct session *session, struct inputs_state logs, int64_t now)
{
	struct analysis *analysis = indexer_analysis(session->indexer);
	bool is_file = session->job == JOB_NONE, was_there = is_file && !session->has_grown;
	int64_t silence = was_there ? clock_now() - logs.modified : now - session->grown;

	if (session->silence_taken < SILENCE_AS_END &&
	    (is_file ? silence >= STILL_MS : session->job == JOB_ENDED && silence >= SETTLE_MS)) {
		session->silence_taken = SILENCE_AS_END;
		analysis_finish(analysis);
	} else if (session->silence_taken < SILENCE_AS_PAUSE &&
	           (was_there || silence >= SETTLE_MS)) {
		session->silence_taken = SILENCE_AS_PAUSE;
		analysis_settle(analysis);
	}
}

static void recall_silence(struct session *session, struct inputs_state logs)
{
	struct analysis *analysis = indexer_analysis(session->indexer);
	int64_t now = clock_now(), wrote = GREATER(logs.modified, session->job_started);

	if (session->longest_pause < 0 || session->job_over || !logs.bytes)
		return;
	analysis_set_time(analysis, now);
	analysis_recall_silence(analysis, LESSER(wrote, now), session->longest_pause);
}

static bool input_is_over(const struct session *session, struct inputs_state logs)
{
	if (session->job_over || (session->failure && !session->workspace->interactive))
		return true;
	if (logs.piped)
		return false;
	return !session->follow || (!session->has_job && session->job == JOB_RUNNING);
}

/* The old analysis is finished first, for whoever has been printing its rows. */
static void reorder(struct session *session)
{
	analysis_finish(indexer_analysis(session->indexer));
	session->must_reorder = session->caught_up = false;
	session->reordered = true;
	indexer_restart(session->indexer);
}

static void conclude(struct session *session)
{
	bool running = session->has_job ? !session->job_over
	                                : inputs_outgrown(session->inputs) ||
	                                          inputs_state(session->inputs).overflowing;

	/* Finishing would index whatever a compression bomb has left. */
	if (!session->failure || session->follow)
		indexer_conclude(session->indexer, running);
	if (session->beside && log_state(inputs_log(session->beside, 0)).missing) {
		struct problem none;

		problem_set(&none, "found no metrics at %s", session->workspace->options->metrics);
		session_set_notice(session, none.text);
	}
	session->silence_taken = SILENCE_AS_END;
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

/* The pipe is read on all the same, or its writer would be broken. */
static void pass_on_overflow(struct session *session, struct log *log)
{
	struct span bytes = log_take_unkept(log);

	indexer_set_alert(session->indexer, "gap", "There was no room for the rest of the input.");
	for (struct session_listener *each = session->listeners; each; each = each->next)
		if (each->overflowed)
			each->overflowed(each->context, bytes);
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
	if (tick && session->feed->tick)
		session->feed->tick(session->feed);
	if (session->notice_until && now > session->notice_until)
		session_set_notice(session, NULL);

	bool is_busy_beside = session->beside && poll_beside(session, now);

	poll_logs(session, now);
	keep_time(session, now, tick);

	struct inputs_state logs = inputs_state(session->inputs);
	bool busy = index_logs(session, logs) || is_busy_beside;

	if (logs.overflowing && !busy) {
		pass_on_overflow(session, logs.overflowing);
		logs = inputs_state(session->inputs);
	}

	bool ends = !busy && session->job != JOB_ENDED && input_is_over(session, logs);

	if (ends && session->must_reorder) {
		reorder(session);
		ends = false;
		busy = true;
	}
	session->status_changed |= logs.busy || (!busy && !session->caught_up);
	if (!busy && !session->caught_up)
		recall_silence(session, logs);
	session->caught_up |= !busy;
	if (ends)
		conclude(session);
	else if (!busy && !must_hold(session, logs))
		take_silence(session, logs, now);
	if (busy)
		uv_idle_start(&session->idle, on_idle);
	else
		uv_idle_stop(&session->idle);
	uv_update_time(session->workspace->loop);
	uv_timer_start(&session->timer, on_timer, GREATER(session->next_poll - now, POLL_BUSY_MS),
	               0);
	tell_listeners(session, ends);
}

static void step_soon(struct session *session)
{
	if (session->started)
		uv_idle_start(&session->idle, on_idle);
}

/* Looks for more output now, and often for a while. */
static void wake(struct session *session)
{
	session->next_poll = 0;
	session->poll_interval = POLL_BUSY_MS;
	step_soon(session);
}

static void on_readable(void *session)
{
	step_soon(session);
}

static void on_remark(void *session, const char *text, bool passes)
{
	remark(session, text, passes);
}

static void on_replaced(void *context)
{
	struct session *session = context;

	session->status_changed = true;
	for (struct session_listener *each = session->listeners; each; each = each->next)
		if (each->replaced)
			each->replaced(each->context);
}

/* ---- For feeds ---- */

struct session *session_new(const struct workspace *workspace, const char *title, struct feed *feed,
                            bool follow)
{
	struct session *session = xcalloc(1, sizeof(*session));

	session->workspace = workspace;
	session->feed = feed;
	session->follow = follow;
	session->longest_pause = -1;
	session->title = safe_copy(title);
	session->inputs = inputs_new(workspace->loop,
	                             (struct inputs_listener){ on_readable, on_remark, session });
	session->indexer = indexer_new(workspace, session->inputs, on_replaced, session);
	session->opened = session->grown = session->ticked = clock_ticks();
	session->poll_interval = POLL_BUSY_MS;
	uv_timer_init(workspace->loop, &session->timer);
	uv_idle_init(workspace->loop, &session->idle);
	session->timer.data = session->idle.data = session;
	session->handles = 2;
	return session;
}

/* Trouble with them is only remarked on, as the log and its job matter more. */
static void open_beside(struct session *session, const char *path)
{
	struct problem problem;
	struct log *log = log_open(path, path, &session->workspace->reading,
	                           LOG_METRICS | (session->follow ? LOG_FOLLOW : 0), &problem);

	if (!log) {
		session_set_notice(session, problem.text);
		return;
	}
	session->beside = inputs_new(session->workspace->loop,
	                             (struct inputs_listener){ on_readable, on_remark, session });
	inputs_add(session->beside, log, 0);
}

void session_start(struct session *session)
{
	bool piped = inputs_state(session->inputs).piped;

	if (session->workspace->options->metrics)
		open_beside(session, session->workspace->options->metrics);
	if (piped && !session->has_job)
		session->job = JOB_RUNNING;
	session->watched_live = piped || (session->follow && !session->job_over);
	session->started = true;
	indexer_sync(session->indexer);
	if (session->workspace->interactive && session->follow)
		indexer_preview(session->indexer);
	step_soon(session);
}

struct log *session_add_log(struct session *session, const char *path, const char *name,
                            unsigned flags, uint32_t job, struct problem *problem)
{
	if (inputs_count(session->inputs) == SOURCES_MAX) {
		problem_set(problem, "at most %d logs can be opened together", SOURCES_MAX);
		return NULL;
	}
	if (session->follow && !(flags & LOG_ONE_FILE) && console_writes_to(path)) {
		problem_set(problem, "%s is also the output, so following it would never end",
		            name);
		return NULL;
	}

	struct log *log = log_open(path, name, &session->workspace->reading,
	                           flags | (session->follow ? LOG_FOLLOW : 0), problem);

	if (!log)
		return NULL;
	inputs_add(session->inputs, log, job);
	session->has_grown |= session->caught_up;
	session->grown = clock_ticks();
	session->silence_taken = SILENCE_NONE;
	wake(session);
	return log;
}

void session_renumber_job(struct session *session, uint32_t job, uint32_t number)
{
	inputs_renumber(session->inputs, job, number);
	session->must_reorder = session->started;
}

void session_set_command(struct session *session, const char *command)
{
	indexer_set_command(session->indexer, command);
}

void session_set_directory(struct session *session, const char *directory)
{
	indexer_set_directory(session->indexer, directory);
}

void session_explain_kill(struct session *session, const char *advice)
{
	indexer_explain_kill(session->indexer, advice);
}

void session_set_longest_pause(struct session *session, int64_t milliseconds)
{
	session->longest_pause = milliseconds;
	analysis_recall_silence(indexer_analysis(session->indexer), 0, milliseconds);
}

void session_set_unbuffered(struct session *session)
{
	indexer_set_unbuffered(session->indexer);
}

bool session_has_log(const struct session *session, const char *path)
{
	return inputs_hold(session->inputs, path);
}

void session_set_job(struct session *session, enum job_state state, int64_t started)
{
	if (session->job_over)
		return;
	session->has_job = session->status_changed = true;
	session->job_started = started;
	session->job = state;
	indexer_set_start(session->indexer, started);
	wake(session);
}

void session_end(struct session *session, const struct ending *ending, int64_t ended)
{
	if (session->job_over)
		return;
	session->job_over = session->last_look = true;
	if (ending)
		indexer_set_ending(session->indexer, ending, ended);
	wake(session);
}

void session_stop_following(struct session *session)
{
	session->follow = false;
	session->last_look = true;
	wake(session);
}

void session_set_notice(struct session *session, const char *text)
{
	char *safe = text ? safe_copy(text) : NULL;

	if (safe && !session->workspace->interactive &&
	    (!session->notice || strcmp(safe, session->notice) != 0))
		console_complain("%s", safe);
	free(session->notice);
	session->notice = safe;
	session->notice_until = 0;
	session->status_changed = true;
}

void session_set_alert(struct session *session, const char *kind, const char *text)
{
	indexer_set_alert(session->indexer, kind, text);
}

int64_t session_silence(const struct session *session)
{
	return clock_ticks() - session->grown;
}

/* ---- For viewers ---- */

struct analysis *session_analysis(struct session *session)
{
	return indexer_shown(session->indexer);
}

struct session_status session_status(struct session *session)
{
	struct inputs_state logs = inputs_state(session->inputs);
	struct session_status status = {
		.title = session->title,
		.notice = session->failure ? session->failure : session->notice,
		.failure = session->failure,
		.job = session->job,
		.piped = logs.piped,
		.overflowed = logs.overflowing,
		.reordered = session->reordered,
		.watched_live = session->watched_live,
		.percent = LESSER(indexer_percent(session->indexer), logs.percent),
	};

	if (!session->caught_up)
		status.percent = LESSER(status.percent, 99);
	if (session->feed->describe)
		session->feed->describe(session->feed, &status);
	return status;
}

void session_listen(struct session *session, struct session_listener *listener)
{
	listener->next = session->listeners;
	session->listeners = listener;
}

void session_unlisten(struct session *session, struct session_listener *listener)
{
	struct session_listener **link = &session->listeners;

	while (*link && *link != listener)
		link = &(*link)->next;
	if (*link)
		*link = listener->next;
}

static void send_to_job(struct session *session, const struct packet *packet)
{
	if (session->feed->send)
		session->feed->send(session->feed, packet);
	wake(session);
}

void session_type(struct session *session, struct span keys)
{
	while (keys.len) {
		struct span some = span_slice(keys, 0, LESSER(keys.len, PACKET_TEXT_MAX));

		send_to_job(session, &(struct packet){ .type = PACKET_KEYS, .text = some });
		keys = span_from(keys, some.len);
	}
}

void session_terminate(struct session *session)
{
	send_to_job(session, &(struct packet){ .type = PACKET_SIGNAL_REST, .number = SIGTERM });
	send_to_job(session, &(struct packet){ .type = PACKET_SIGNAL_LEADER, .number = SIGTERM });
}

void session_signal(struct session *session, int signal)
{
	send_to_job(session, &(struct packet){ .type = PACKET_SIGNAL_GROUP, .number = signal });
}

void session_resize(struct session *session, int rows, int columns)
{
	send_to_job(session,
	            &(struct packet){ .type = PACKET_WINDOW, .window = { rows, columns } });
}

void session_observe_gpus(struct session *session, const struct gpu_reading *readings, size_t count)
{
	indexer_observe_gpus(session->indexer, readings, count);
	if (session->feed->keep_gpus)
		session->feed->keep_gpus(session->feed, readings, count);
	step_soon(session);
}

bool session_is_busy(struct session *session)
{
	return session->feed->is_busy && session->feed->is_busy(session->feed);
}

static void on_closed(uv_handle_t *handle)
{
	struct session *session = handle->data;

	if (!--session->handles)
		free(session);
}

void session_free(struct session *session)
{
	session->feed->free(session->feed);
	indexer_free(session->indexer);
	inputs_free(session->inputs);
	if (session->beside)
		inputs_free(session->beside);
	free(session->title);
	free(session->notice);
	free(session->failure);
	uv_close((uv_handle_t *)&session->timer, on_closed);
	uv_close((uv_handle_t *)&session->idle, on_closed);
}
