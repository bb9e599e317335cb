#include "app/catalog_reader.h"

#include "app/handle.h"
#include "base/memory.h"

#define REFRESH_INTERVAL 500 /* milliseconds between looks at a log that grows */

struct member {
	struct catalog_reader *reader;
	size_t id;
	char *name;
	struct session *session; /* while it is open */
	struct session_listener listener;
	uint64_t opened;   /* by the loop's clock */
	uint64_t revision; /* that was last told */
	bool told, ended;
};

struct catalog_reader {
	uv_timer_t timer;
	struct catalog *catalog;
	struct catalog_reader_listener listener;
	struct member *members;
	size_t count, begun, told;
	size_t first_open;
	bool follow;
};

static void on_timer(uv_timer_t *timer);

static void look_in(struct catalog_reader *reader, uint64_t delay)
{
	if (!delay || !uv_is_active((uv_handle_t *)&reader->timer))
		uv_timer_start(&reader->timer, on_timer, delay, 0);
}

static void on_changed(void *context)
{
	struct member *member = context;

	if (member->reader->follow)
		look_in(member->reader, member->told ? REFRESH_INTERVAL : 1);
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
	look_in(member->reader, 0);
}

static void tell(struct member *member, const char *failure)
{
	struct catalog_reader *reader = member->reader;
	struct catalog_reader_listener to = reader->listener;

	reader->told += !member->told;
	member->told = true;
	if (failure)
		to.failed(to.context, member->id, member->name, failure);
	else
		to.read(to.context, member->id, member->name, session_analysis(member->session));
}

static void open_member(struct member *member)
{
	struct catalog_reader *reader = member->reader;
	struct problem problem;

	member->session = catalog_open(reader->catalog, member->id, reader->follow, &problem);
	member->opened = uv_now(reader->timer.loop);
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
	                 uv_now(member->reader->timer.loop) - member->opened >= REFRESH_INTERVAL;
	bool caught_up = member->reader->follow && status.percent == 100 && !extent.partial &&
	                 has_begun && (member->told || !extent.indexing);

	if (member->ended || status.failure || (caught_up && extent.revision != member->revision)) {
		member->revision = extent.revision;
		tell(member, status.failure);
	}
	if (member->ended || status.failure)
		close_member(member);
	else if (member->reader->follow && !has_begun)
		look_in(member->reader, REFRESH_INTERVAL);
}

static void on_timer(uv_timer_t *timer)
{
	struct catalog_reader *reader = timer->data;

	for (size_t i = reader->first_open; i < reader->begun; i++)
		if (reader->members[i].session)
			look_at(&reader->members[i]);
	while (reader->first_open < reader->begun && !reader->members[reader->first_open].session)
		reader->first_open++;
	if (reader->begun == reader->count ||
	    (!reader->follow && reader->first_open < reader->begun))
		return;
	open_member(&reader->members[reader->begun++]);
	look_in(reader, 0);
}

struct catalog_reader *catalog_reader_start(const struct workspace *workspace,
                                            struct catalog *catalog, const size_t *ids,
                                            size_t count, struct catalog_reader_listener listener)
{
	struct catalog_reader *reader = xcalloc(1, sizeof(*reader));

	*reader = (struct catalog_reader){ .catalog = catalog,
		                           .listener = listener,
		                           .members = xcalloc(count + 1, sizeof(*reader->members)),
		                           .count = count,
		                           .follow = workspace->interactive &&
		                                     count <= CATALOG_READER_OPEN_MAX };
	for (size_t i = 0; i < count; i++) {
		size_t id = ids ? ids[i] : catalog->data.entries[i].id;
		const char *name = catalog_name(catalog, id);

		reader->members[i] = (struct member){ .reader = reader,
			                              .id = id,
			                              .name = xstrdup(name ? name : "") };
	}
	uv_timer_init(workspace->loop, &reader->timer);
	reader->timer.data = reader;
	look_in(reader, 0);
	return reader;
}

size_t catalog_reader_awaited(const struct catalog_reader *reader)
{
	return reader->count - reader->told;
}

void catalog_reader_free(struct catalog_reader *reader)
{
	if (!reader)
		return;
	for (size_t i = 0; i < reader->count; i++) {
		close_member(&reader->members[i]);
		free(reader->members[i].name);
	}
	free(reader->members);
	handle_close_and_free(&reader->timer);
}
