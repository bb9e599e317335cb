/* A session's life, and what feeds and viewers ask of it. Its work is in session_step.c. */
#include "app/console.h"
#include "app/session_state.h"
#include "base/clock.h"
#include "base/memory.h"

#define NOTICE_MS 10000

/* Looks for more output now, and often for a while. */
static void wake(struct session *session)
{
	session->next_poll = 0;
	session->poll_interval = POLL_BUSY_MS;
	session_step_soon(session);
}

static void on_readable(void *session)
{
	session_step_soon(session);
}

static void on_remark(void *session, const char *text, bool passes)
{
	session_remark(session, text, passes);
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
	session->title = safe_copy(title);
	session->sources = sources_new(
		workspace->loop, (struct sources_listener){ on_readable, on_remark, session });
	session->indexer = indexer_new(workspace, session->sources, on_replaced, session);
	session->opened = session->grown = session->ticked = clock_ticks();
	session->poll_interval = POLL_BUSY_MS;
	uv_timer_init(workspace->loop, &session->timer);
	uv_idle_init(workspace->loop, &session->idle);
	session->timer.data = session->idle.data = session;
	session->handles = 2;
	return session;
}

void session_start(struct session *session)
{
	bool piped = sources_state(session->sources).piped;

	if (piped && !session->has_job)
		session->job = JOB_RUNNING;
	session->watched_live = piped || (session->follow && !session->job_over);
	session->started = true;
	indexer_feed(session->indexer);
	if (session->workspace->interactive && session->follow)
		indexer_preview(session->indexer);
	session_step_soon(session);
}

struct log *session_add_log(struct session *session, const char *path, const char *name,
                            unsigned flags, struct problem *problem)
{
	if (sources_count(session->sources) == SOURCES_MAX) {
		problem_set(problem, "one run can have at most %d logs", SOURCES_MAX);
		return NULL;
	}
	if (session->follow && console_writes_to(path)) {
		problem_set(problem, "%s is also the output, so following it would never end",
		            name);
		return NULL;
	}

	struct log *log = log_open(path, name, flags | (session->follow ? LOG_FOLLOW : 0), problem);

	if (!log)
		return NULL;
	sources_add(session->sources, log);
	session->has_grown |= session->caught_up;
	session->grown = clock_ticks();
	session->repose = REPOSE_NONE;
	wake(session);
	return log;
}

void session_set_unbuffered(struct session *session)
{
	indexer_set_unbuffered(session->indexer);
}

bool session_has_log(const struct session *session, const char *path)
{
	return sources_hold(session->sources, path);
}

void session_set_job(struct session *session, enum job_state state, int64_t started)
{
	if (session->job_over)
		return;
	session->has_job = session->status_changed = true;
	session->has_start = started > 0;
	session->job = state;
	indexer_set_start(session->indexer, started);
	wake(session);
}

void session_end(struct session *session, const struct ending *ending, int64_t ended)
{
	if (session->job_over)
		return;
	session->job_over = true;
	if (ending)
		indexer_set_ending(session->indexer, ending, ended);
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

void session_remark(struct session *session, const char *text, bool passes)
{
	session_set_notice(session, text);
	session->notice_until = passes ? clock_ticks() + NOTICE_MS : 0;
}

void session_set_gap(struct session *session, const char *text)
{
	indexer_set_gap(session->indexer, text);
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
	struct sources_state logs = sources_state(session->sources);
	struct session_status status = {
		.title = session->title,
		.notice = session->failure ? session->failure : session->notice,
		.failure = session->failure,
		.job = session->job,
		.piped = logs.piped,
		.watched_live = session->watched_live,
		.percent = LESSER(indexer_percent(session->indexer), logs.percent),
	};

	if (!session->caught_up)
		status.percent = LESSER(status.percent, 99);
	if (session->feed && session->feed->describe)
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

static void send_to_job(struct session *session, const struct message *message)
{
	if (session->feed && session->feed->send)
		session->feed->send(session->feed, message);
	wake(session);
}

void session_type(struct session *session, struct span keys)
{
	while (keys.len) {
		struct span some = span_slice(keys, 0, LESSER(keys.len, MESSAGE_TEXT_MAX));

		send_to_job(session, &(struct message){ .type = MESSAGE_KEYS, .text = some });
		keys = span_from(keys, some.len);
	}
}

void session_signal(struct session *session, int signal)
{
	send_to_job(session, &(struct message){ .type = MESSAGE_SIGNAL_GROUP, .number = signal });
}

void session_resize(struct session *session, int rows, int columns)
{
	send_to_job(session,
	            &(struct message){ .type = MESSAGE_WINDOW, .window = { rows, columns } });
}

void session_observe_gpus(struct session *session, const struct gpu_reading *readings, size_t count)
{
	indexer_observe_gpus(session->indexer, readings, count);
	if (session->feed && session->feed->keep_gpus)
		session->feed->keep_gpus(session->feed, readings, count);
	session_step_soon(session);
}

static void on_closed(uv_handle_t *handle)
{
	struct session *session = handle->data;

	if (!--session->handles)
		free(session);
}

void session_free(struct session *session)
{
	if (session->feed)
		session->feed->free(session->feed);
	indexer_free(session->indexer);
	sources_free(session->sources);
	free(session->title);
	free(session->notice);
	free(session->failure);
	uv_close((uv_handle_t *)&session->timer, on_closed);
	uv_close((uv_handle_t *)&session->idle, on_closed);
}
