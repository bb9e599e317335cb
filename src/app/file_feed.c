#include "app/file_feed.h"

#include "app/feed.h"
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
	struct path_list folders, known;
	int depth;
	char *sibling; /* if set, only logs of this one's job are taken */
	int64_t next_scan;
};

/* ---- Adding a log ---- */

static int add_file(struct session *session, const char *path, const char *name, unsigned flags,
                    uint32_t job, struct problem *problem)
{
	if (!session_add_log(session, path, name, flags, problem))
		return -1;
	session_assign_log(session, job);
	return 0;
}

/* How the run ended is told only to a session that is of that run alone. */
static int add_run_folder(struct session *session, const char *path, uint32_t job, bool is_alone,
                          struct problem *problem)
{
	struct run_folder run;
	int result = run_folder_read(&run, path, problem);

	if (!result && run.console)
		result = add_file(session, run.console, run.console, 0, job, problem);
	if (!result && run.extract) {
		char *unnamed = xprintf("/dev/fd/%d", fileno(run.extract));

		result = add_file(session, unnamed, run.extract_name, LOG_ONE_FILE | LOG_PLAIN, job,
		                  problem);
		free(unnamed);
	}
	if (!result && is_alone && (run.exit_status >= 0 || run.state))
		session_end(session, &(struct ending){ run.exit_status, -1, run.state }, 0);
	run_folder_free(&run);
	return result;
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
	if (run_folder_is(path) ? add_run_folder(self->session, path, 0, false, &problem)
	                        : add_file(self->session, path, path, 0, 0, &problem))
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

	if (clock_ticks() >= self->next_scan)
		scan(self, true);
}

static void free_feed(struct feed *feed)
{
	struct file_feed *self = (struct file_feed *)feed;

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

static struct file_feed *watch_for_logs(const struct file_set *files, const struct reading *reading)
{
	const struct path_list *logs = &files->logs, *folders = &files->folders;

	if (!folders->count &&
	    (logs->count < 2 || !job_files_name_rank(paths_base(logs->items[0]))))
		return NULL;

	struct file_feed *self = xcalloc(1, sizeof(*self));

	self->feed = (struct feed){ .tick = tick, .free = free_feed };
	self->reading = reading;
	self->depth = folders->count ? FOLDER_DEPTH : 0;
	for (size_t i = 0; i < logs->count; i++)
		path_list_add(&self->known, logs->items[i]);
	path_list_sort(&self->known);
	for (size_t i = 0; i < folders->count; i++)
		path_list_add(&self->folders, folders->items[i]);
	if (!folders->count)
		watch_for_siblings(self, logs->items[0]);
	return self;
}

/* ---- Opening ---- */

struct session *file_feed_open(const struct workspace *workspace, const struct file_set *files,
                               bool follow, struct problem *problem)
{
	struct file_feed *self = follow ? watch_for_logs(files, &workspace->reading) : NULL;
	struct session *session =
		session_new(workspace, files->title, self ? &self->feed : NULL, follow);
	unsigned flags = follow && workspace->options->follow ? LOG_MAY_WAIT : 0;
	size_t *jobs = xcalloc(files->logs.count + 1, sizeof(*jobs));

	if (self)
		self->session = session;
	if (!workspace->options->merge)
		job_files_number(&files->logs, jobs);
	for (size_t i = 0; i < files->logs.count; i++) {
		const char *path = files->logs.items[i];

		if (run_folder_is(path) ? add_run_folder(session, path, (uint32_t)jobs[i],
		                                         files->logs.count == 1, problem)
		                        : add_file(session, path, file_set_name_of(path), flags,
		                                   (uint32_t)jobs[i], problem)) {
			session_free(session);
			free(jobs);
			return NULL;
		}
	}
	free(jobs);
	session_start(session);
	return session;
}
