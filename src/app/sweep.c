#include "app/sweep.h"

#include "app/handle.h"
#include "base/memory.h"

#define REFRESH_INTERVAL 500 /* milliseconds between looks at a log that grows */

struct member {
	struct sweep *sweep;
	size_t id;
	char *name;
	struct session *session; /* while it is open */
	struct session_listener listener;
	uint64_t opened;   /* by the loop's clock */
	uint64_t revision; /* that was last told */
	bool told, ended;
};

struct sweep {
	uv_timer_t timer;
	struct catalog *catalog;
	struct sweep_listener listener;
	struct member *members;
	size_t count, begun, told;
	size_t first_open;
	bool follow;
};

static void on_timer(uv_timer_t *timer);

static void look_in(struct sweep *sweep, uint64_t delay)
{
	if (!delay || !uv_is_active((uv_handle_t *)&sweep->timer))
		uv_timer_start(&sweep->timer, on_timer, delay, 0);
}

static void on_changed(void *context)
{
	struct member *member = context;

	if (member->sweep->follow)
		look_in(member->sweep, member->told ? REFRESH_INTERVAL : 1);
}

static void on_replaced(void *context)
{
	((struct member *)context)->revision = 0;
	on_changed(context);
}

static void on_ended(void *context)
{
	struct member *member = context;

	member->ended = true;
	look_in(member->sweep, 0);
}

static void tell(struct member *member, const char *failure)
{
	struct sweep *sweep = member->sweep;
	struct sweep_listener to = sweep->listener;

	sweep->told += !member->told;
	member->told = true;
	if (failure)
		to.failed(to.context, member->id, member->name, failure);
	else
		to.read(to.context, member->id, member->name, session_analysis(member->session));
}

static void open_member(struct member *member)
{
	struct sweep *sweep = member->sweep;
	struct problem problem;

	member->session = catalog_open(sweep->catalog, member->id, sweep->follow, &problem);
	member->opened = uv_now(sweep->timer.loop);
	member->listener = (struct session_listener){
		.changed = on_changed, .replaced = on_replaced, .ended = on_ended, .context = member
	};
	if (member->session)
		session_listen(member->session, &member->listener);
	else
		tell(member, problem.text);
}

static void close_member(struct member *member)
{
	if (member->session)
		session_free(member->session);
	member->session = NULL;
}

/* A log is told of only when all of it is read, as the verdict on a part could be false. */
static void look_at(struct member *member)
{
	struct session_status status = session_status(member->session);
	struct analysis_extent extent = analysis_extent(session_analysis(member->session));
	/* At first there is no telling an empty log from one that has yet to be looked at. */
	bool has_begun = extent.bytes ||
	                 uv_now(member->sweep->timer.loop) - member->opened >= REFRESH_INTERVAL;
	bool caught_up = member->sweep->follow && status.percent == 100 && !extent.partial &&
	                 has_begun && (member->told || !extent.indexing);

	if (member->ended || status.failure || (caught_up && extent.revision != member->revision)) {
		member->revision = extent.revision;
		tell(member, status.failure);
	}
	if (member->ended || status.failure)
		close_member(member);
	else if (member->sweep->follow && !has_begun)
		look_in(member->sweep, REFRESH_INTERVAL);
}

static void on_timer(uv_timer_t *timer)
{
	struct sweep *sweep = timer->data;

	for (size_t i = sweep->first_open; i < sweep->begun; i++)
		if (sweep->members[i].session)
			look_at(&sweep->members[i]);
	while (sweep->first_open < sweep->begun && !sweep->members[sweep->first_open].session)
		sweep->first_open++;
	if (sweep->begun == sweep->count || (!sweep->follow && sweep->first_open < sweep->begun))
		return;
	open_member(&sweep->members[sweep->begun++]);
	look_in(sweep, 0);
}

struct sweep *sweep_start(const struct workspace *workspace, struct catalog *catalog,
                          const size_t *ids, size_t count, struct sweep_listener listener)
{
	struct sweep *sweep = xcalloc(1, sizeof(*sweep));

	*sweep = (struct sweep){ .catalog = catalog,
		                 .listener = listener,
		                 .members = xcalloc(count + 1, sizeof(*sweep->members)),
		                 .count = count,
		                 .follow = workspace->interactive && count <= SWEEP_OPEN_MAX };
	for (size_t i = 0; i < count; i++) {
		size_t id = ids ? ids[i] : catalog->data.entries[i].id;
		const char *name = catalog_name(catalog, id);

		sweep->members[i] = (struct member){ .sweep = sweep,
			                             .id = id,
			                             .name = xstrdup(name ? name : "") };
	}
	uv_timer_init(workspace->loop, &sweep->timer);
	sweep->timer.data = sweep;
	look_in(sweep, 0);
	return sweep;
}

size_t sweep_awaited(const struct sweep *sweep)
{
	return sweep->count - sweep->told;
}

void sweep_free(struct sweep *sweep)
{
	if (!sweep)
		return;
	for (size_t i = 0; i < sweep->count; i++) {
		close_member(&sweep->members[i]);
		free(sweep->members[i].name);
	}
	free(sweep->members);
	handle_close_and_free(&sweep->timer);
}
