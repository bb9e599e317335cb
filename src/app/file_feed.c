#include "app/file_feed.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/feed.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/paths.h"
#include "input/job_files.h"
#include "input/metric_files.h"
#include "input/run_folder.h"

#define SCAN_SHARE 500 /* scanning gets one part in this many of the time */

struct file_feed {
	struct feed feed;
	struct session *session;
	const struct reading *reading;
	struct path_list folders, known;
	int depth;
	char *sibling; /* if set, only logs of this one's run are taken */
	int64_t next_scan;
};

static const char *name_of(const char *path)
{
	return strcmp(path, "-") != 0 ? path : "stdin";
}

/* ---- Selecting ---- */

static int select_folder(struct selection *selection, const struct workspace *workspace,
                         const char *folder, struct problem *problem)
{
	struct path_list none = { 0 }, found = { 0 };
	struct folder_search search = { &workspace->reading, FOLDER_DEPTH, &none,
		                        workspace->options->list };
	int result = folder_scan(folder, search, &found, problem);

	path_list_sort(&found);
	for (size_t i = 0; i < found.count; i++)
		path_list_add(&selection->logs, found.items[i]);
	/* One that has only files of metrics is itself a log. */
	if (!found.count && !result && metric_files_exist(folder, search.reading))
		path_list_add(&selection->logs, folder);
	else
		path_list_add(&selection->folders, folder);
	path_list_free(&found);
	return result;
}

static bool is_link(const char *path)
{
	struct stat status;

	return !lstat(path, &status) && S_ISLNK(status.st_mode);
}

struct identity {
	dev_t device;
	ino_t inode;
	size_t index;
};

static int compare_identities(const void *left, const void *right)
{
	const struct identity *a = left, *b = right;

	if (a->device != b->device)
		return a->device < b->device ? -1 : 1;
	if (a->inode != b->inode)
		return a->inode < b->inode ? -1 : 1;
	return a->index < b->index ? -1 : 1;
}

/*
 * Overlapping patterns, or a link such as latest.log, would put a file's lines in twice. The
 * file's own name is the one to keep: it may tell the rank, and a link may be pointed elsewhere.
 */
static void drop_duplicates(struct path_list *logs)
{
	struct identity *files = xcalloc(logs->count + 1, sizeof(*files));
	size_t count = 0, kept = 0;
	struct stat file;

	for (size_t i = 0; i < logs->count; i++)
		if (!stat(logs->items[i], &file))
			files[count++] = (struct identity){ file.st_dev, file.st_ino, i };
	qsort(files, count, sizeof(*files), compare_identities);
	for (size_t i = 1, first = 0; i < count; i++) {
		char **original = &logs->items[files[first].index],
		     **copy = &logs->items[files[i].index];

		if (files[i].device != files[first].device ||
		    files[i].inode != files[first].inode) {
			first = i;
			continue;
		}
		if (is_link(*original))
			xreplace(original, span_of(*copy));
		free(*copy);
		*copy = NULL;
	}
	for (size_t i = 0; i < logs->count; i++)
		if (logs->items[i])
			logs->items[kept++] = logs->items[i];
	logs->count = kept;
	free(files);
}

static void split_into_jobs(struct selection *selection, bool each_file_alone)
{
	const struct path_list *logs = &selection->logs;
	size_t *numbers = xcalloc(logs->count + 1, sizeof(*numbers));

	selection->job_count = each_file_alone ? logs->count : job_files_number(logs, numbers);
	selection->jobs = xcalloc(selection->job_count + 1, sizeof(*selection->jobs));
	for (size_t i = 0; i < logs->count; i++)
		path_list_add(&selection->jobs[each_file_alone ? i : numbers[i]].logs,
		              logs->items[i]);
	for (struct selection *job = selection->jobs; job < selection->jobs + selection->job_count;
	     job++)
		job->title = job->logs.count > 1 ? job_files_pattern(&job->logs)
		                                 : xstrdup(name_of(job->logs.items[0]));
	free(numbers);
}

static int check_metrics(const struct selection *selection, const struct options *options,
                         struct problem *problem)
{
	bool may_appear = options->follow || !options->operand_count;

	if (selection->is_many)
		return problem_set(problem, "--metrics goes beside one job or log, and %s has many",
		                   selection->title);
	if (!may_appear && access(options->metrics, R_OK))
		return problem_set(problem, "%s: %s", options->metrics, strerror(errno));
	return 0;
}

int selection_make(struct selection *selection, const struct workspace *workspace,
                   struct problem *problem)
{
	const struct options *options = workspace->options;
	size_t count = options->operand_count;
	const char *first = count ? options->operands[0] : "-";

	selection->title = count > 1 ? xprintf("%s and %zu more", name_of(first), count - 1)
	                             : xstrdup(name_of(first));
	if (!count)
		path_list_add(&selection->logs, first);
	for (size_t i = 0; i < count; i++) {
		const char *path = options->operands[i];
		struct stat status;

		if (stat(path, &status) || !S_ISDIR(status.st_mode))
			path_list_add(&selection->logs, path);
		else if (select_folder(selection, workspace, path, problem))
			return -1;
	}
	if (!selection->logs.count && (!options->follow || options->list))
		return problem_set(problem, "%s holds no logs", selection->title);
	selection->is_many = options->list || options->causes || options->compare ||
	                     (!options->merge && selection->folders.count &&
	                      selection->logs.count && !job_files_are_one(&selection->logs));
	if (!options->list)
		drop_duplicates(&selection->logs);
	if (selection->is_many)
		split_into_jobs(selection, options->list);
	return options->metrics ? check_metrics(selection, options, problem) : 0;
}

void selection_free(struct selection *selection)
{
	for (size_t i = 0; i < selection->job_count; i++)
		selection_free(&selection->jobs[i]);
	free(selection->jobs);
	free(selection->title);
	path_list_free(&selection->logs);
	path_list_free(&selection->folders);
}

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

static struct file_feed *watch_for_logs(const struct selection *selection,
                                        const struct reading *reading)
{
	const struct path_list *logs = &selection->logs, *folders = &selection->folders;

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

struct session *file_feed_open(const struct workspace *workspace, const struct selection *selection,
                               bool follow, struct problem *problem)
{
	struct file_feed *self = follow ? watch_for_logs(selection, &workspace->reading) : NULL;
	struct session *session =
		session_new(workspace, selection->title, self ? &self->feed : NULL, follow);
	unsigned flags = follow && workspace->options->follow ? LOG_MAY_WAIT : 0;
	size_t *jobs = xcalloc(selection->logs.count + 1, sizeof(*jobs));

	if (self)
		self->session = session;
	if (!workspace->options->merge)
		job_files_number(&selection->logs, jobs);
	for (size_t i = 0; i < selection->logs.count; i++) {
		const char *path = selection->logs.items[i];

		if (run_folder_is(path) ? add_run_folder(session, path, (uint32_t)jobs[i],
		                                         selection->logs.count == 1, problem)
		                        : add_file(session, path, name_of(path), flags,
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
