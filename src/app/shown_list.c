#include "app/shown_list.h"

#include "analysis/comparison.h"
#include "app/catalog_reader.h"
#include "app/job_catalog.h"
#include "base/memory.h"

struct shown_list {
	const struct workspace *workspace;
	struct display *display;
	struct ui *ui;
	struct catalog *catalog;

	/* While logs are compared. */
	struct catalog_reader *reader;
	struct comparison *comparison; /* the ui's */
};

static void on_changed(void *context)
{
	struct shown_list *self = context;

	display_changed(self->display);
}

void shown_list_pause(struct shown_list *self)
{
	catalog_stop(self->catalog);
}

void shown_list_resume(struct shown_list *self)
{
	if (!self->reader)
		catalog_start(self->catalog, on_changed, self);
}

struct session *shown_list_open(struct shown_list *self, size_t id)
{
	struct problem problem;
	struct session *session = catalog_open(self->catalog, id, true, &problem);

	if (!session)
		ui_tell(self->ui, ROLE_WARNING, "%s", problem.text);
	return session;
}

/* ---- Comparing ---- */

/* Many jobs have one command, so theirs end with their numbers. The caller frees it. */
static char *name_to_compare(const struct shown_list *self, size_t id, const char *name)
{
	return self->catalog->data.kind == LISTING_JOBS ? xprintf("%s (job %zu)", name, id)
	                                                : xstrdup(name);
}

static void show_progress(struct shown_list *self)
{
	ui_await_logs(self->ui, catalog_reader_awaited(self->reader));
	display_changed(self->display);
}

static void on_log_read(void *context, size_t id, const char *name, struct analysis *analysis)
{
	struct shown_list *self = context;
	char *shown = name_to_compare(self, id, name);

	comparison_take_log(self->comparison, id, shown, analysis);
	show_progress(self);
	free(shown);
}

static void on_log_failed(void *context, size_t id, const char *name, const char *why)
{
	struct shown_list *self = context;
	char *shown = name_to_compare(self, id, name);

	comparison_take_failure(self->comparison, id, shown, why);
	show_progress(self);
	free(shown);
}

/* With no ids it is of all the catalog's logs, and the first page. */
void shown_list_compare(struct shown_list *self, const size_t *ids, size_t count)
{
	shown_list_pause(self);
	self->comparison = ui_show_comparison(self->ui, count, !ids);
	self->reader = catalog_reader_start(
		self->workspace, self->catalog, ids, count,
		(struct catalog_reader_listener){ on_log_read, on_log_failed, self });
}

void shown_list_end_comparison(struct shown_list *self)
{
	catalog_reader_free(self->reader);
	self->reader = NULL;
	shown_list_resume(self);
}

/* ---- Acting on jobs ---- */

static void act_on_jobs(struct shown_list *self, const size_t *ids, size_t count,
                        int (*act)(struct catalog *jobs, size_t number, struct problem *problem),
                        const char *what_was_done)
{
	struct problem problem;
	size_t done = 0;

	for (size_t i = 0; i < count; i++)
		done += !act(self->catalog, ids[i], &problem);
	if (done < count)
		ui_tell(self->ui, ROLE_WARNING, "%s", problem.text);
	else
		ui_tell(self->ui, ROLE_TEXT, "%s %s.", what_was_done,
		        format_count(done, "job").text);
	/* This reads the jobs again at once. */
	shown_list_resume(self);
}

void shown_list_interrupt(struct shown_list *self, const size_t *ids, size_t count)
{
	act_on_jobs(self, ids, count, job_catalog_interrupt, "Sent SIGINT to");
}

void shown_list_remove(struct shown_list *self, const size_t *ids, size_t count)
{
	act_on_jobs(self, ids, count, job_catalog_remove, "Removed");
}

/* ---- Its life ---- */

struct shown_list *shown_list_begin(const struct workspace *workspace, struct display *display,
                                    struct catalog *catalog)
{
	struct shown_list *self = xcalloc(1, sizeof(*self));

	*self = (struct shown_list){ workspace, display, display_ui(display), catalog, NULL, NULL };
	ui_show_list(self->ui, &catalog->data);
	if (workspace->options->compare)
		shown_list_compare(self, NULL, catalog->data.count);
	else
		shown_list_resume(self);
	return self;
}

void shown_list_end(struct shown_list *self)
{
	catalog_reader_free(self->reader);
	catalog_stop(self->catalog);
	free(self);
}
