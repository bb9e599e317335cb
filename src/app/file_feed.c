#include "app/file_feed.h"

#include "app/feed.h"
#include "app/run_logs.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/paths.h"
#include "input/job_files.h"
#include "input/run_folder.h"

#define SCAN_SHARE 500 /* scanning gets one part in this many of the time */

struct file_feed {
	struct feed feed;
	struct session *session;
	const struct reading *reading;
	struct run_logs runs;
	struct path_list folders, known;
	int depth;
	char *sibling; /* if set, only logs of this one's job are taken */
	int64_t next_scan;
};

static int add_log(struct file_feed *self, const char *path, unsigned flags, uint32_t job,
                   bool is_alone, struct problem *problem)
{
	if (run_folder_is(path))
		return run_logs_add(&self->runs, path, job, is_alone, problem);
	return session_add_log(self->session, path, file_set_name_of(path), flags, job, problem)
	               ? 0
	               : -1;
}

/* ---- Picking up new logs ---- */

/* train.log.1 beside train.log holds lines that have been read already. */
static bool is_rotated_copy(const struct file_feed *self, const char *path)
{
	char *stem = xstrdup(path);
	bool found = false;

	for (char *at = stem + strlen(stem); !found && at > paths_base(stem); at--) {
		if (*at == '.' || *at == '-') {
			*at = '\0';
			found = path_list_has(&self->known, stem);
		}
	}
	free(stem);
	return found;
}

static void take_new_log(struct file_feed *self, const char *path)
{
	struct problem problem;

	if (is_rotated_copy(self, path) || session_has_log(self->session, path) ||
	    (self->sibling && !job_files_match(self->sibling, path)))
		return;
	if (add_log(self, path, 0, 0, false, &problem))
		session_set_notice(self->session, problem.text);
}

static void scan(struct file_feed *self, bool take)
{
	struct path_list found = { 0 };
	struct folder_search search = { self->reading, self->depth, &self->known, false };
	struct problem ignored;
	int64_t began = clock_ticks();

	for (size_t i = 0; i < self->folders.count; i++)
		folder_scan(self->folders.items[i], search, &found, &ignored);
	path_list_sort(&found);
	for (size_t i = 0; take && i < found.count; i++)
		take_new_log(self, found.items[i]);
	for (size_t i = 0; i < found.count; i++)
		path_list_add(&self->known, found.items[i]);
	if (found.count)
		path_list_sort(&self->known);
	else
		self->next_scan = began + (clock_ticks() - began) * SCAN_SHARE;
	path_list_free(&found);
}

static void tick(struct feed *feed)
{
	struct file_feed *self = (struct file_feed *)feed;

	run_logs_update(&self->runs);
	if (self->folders.count && clock_ticks() >= self->next_scan)
		scan(self, true);
}

static void free_feed(struct feed *feed)
{
	struct file_feed *self = (struct file_feed *)feed;

	run_logs_free(&self->runs);
	path_list_free(&self->folders);
	path_list_free(&self->known);
	free(self->sibling);
	free(self);
}

/* The shell expanded rank*.log before the later ranks began. Those it left out stay out. */
static void watch_for_siblings(struct file_feed *self, const char *path)
{
	size_t length = paths_base(path) - path;
	char *folder = length ? xspandup((struct span){ path, length }) : xstrdup(".");

	self->sibling = xstrdup(path);
	path_list_add(&self->folders, folder);
	free(folder);
	scan(self, false);
}

static void watch_for_logs(struct file_feed *self, const struct file_set *files)
{
	const struct path_list *logs = &files->logs, *folders = &files->folders;

	if (!folders->count &&
	    (logs->count < 2 || !job_files_name_rank(paths_base(logs->items[0]))))
		return;
	self->depth = folders->count ? FOLDER_DEPTH : 0;
	for (size_t i = 0; i < logs->count; i++)
		path_list_add(&self->known, logs->items[i]);
	path_list_sort(&self->known);
	for (size_t i = 0; i < folders->count; i++)
		path_list_add(&self->folders, folders->items[i]);
	if (!folders->count)
		watch_for_siblings(self, logs->items[0]);
}

/* ---- Opening ---- */

struct session *file_feed_open(const struct workspace *workspace, const struct file_set *files,
                               bool follow, struct problem *problem)
{
	struct file_feed *self = xcalloc(1, sizeof(*self));
	struct session *session = session_new(workspace, files->title, &self->feed, follow);
	unsigned flags = follow && workspace->options->follow ? LOG_MAY_WAIT : 0;
	size_t *jobs = xcalloc(files->logs.count + 1, sizeof(*jobs));
	int result = 0;

	*self = (struct file_feed){ .feed = { .tick = follow ? tick : NULL, .free = free_feed },
		                    .session = session,
		                    .reading = &workspace->reading,
		                    .runs.session = session };
	if (follow)
		watch_for_logs(self, files);
	if (!workspace->options->merge)
		job_files_number(&files->logs, jobs);
	for (size_t i = 0; i < files->logs.count && !result; i++)
		result = add_log(self, files->logs.items[i], flags, (uint32_t)jobs[i],
		                 files->logs.count == 1, problem);
	free(jobs);
	if (result) {
		session_free(session);
		return NULL;
	}
	session_start(session);
	return session;
}
