#include "app/archive.h"

#include <sys/stat.h>

#include "app/file_feed.h"
#include "app/handle.h"
#include "base/clock.h"
#include "base/memory.h"

struct sized {
	uint64_t size;
	size_t index;
};

struct archive {
	struct catalog catalog;
	uv_idle_t idle; /* between one job and the next */
	const struct workspace *workspace;
	const struct file_set *files;
	struct strings names; /* the title, and then each entry's */
	struct synopsis *synopses;
	struct sized *order; /* smallest first, so that one huge log does not hold up the rest */
	size_t judged;
	bool skips_figures;
	struct session *judging;
	struct session_listener listener;
};

static struct session *open_job(struct catalog *catalog, size_t id, bool follow,
                                struct problem *problem)
{
	struct archive *archive = (struct archive *)catalog;

	return file_feed_open(archive->workspace, &archive->files->jobs[id], follow, problem);
}

/* ---- Judging ---- */

static void judge_next(uv_idle_t *idle);

static void record_judgement(struct archive *archive, const char *failure)
{
	size_t index = archive->order[archive->judged++].index;
	struct synopsis *synopsis = &archive->synopses[index];
	struct analysis *analysis = failure ? NULL : session_analysis(archive->judging);

	if (failure)
		synopsis_take_failure(synopsis, failure);
	else
		synopsis_take_verdict(synopsis, analysis, NULL);
	if (!failure && !archive->skips_figures)
		synopsis_take_figures(synopsis, analysis,
		                      verdict_last_run(analysis_verdict(analysis)));
	archive->catalog.data.entries[index].synopsis = synopsis;
	uv_idle_start(&archive->idle, judge_next);
	catalog_announce(&archive->catalog);
}

static void on_ended(void *context)
{
	struct archive *archive = context;

	record_judgement(archive, session_status(archive->judging).failure);
}

static void start(struct catalog *catalog)
{
	uv_idle_start(&((struct archive *)catalog)->idle, judge_next);
}

static void stop(struct catalog *catalog)
{
	struct archive *archive = (struct archive *)catalog;

	uv_idle_stop(&archive->idle);
	if (archive->judging)
		session_free(archive->judging);
	archive->judging = NULL;
}

static void judge_next(uv_idle_t *idle)
{
	struct archive *archive = idle->data;
	struct problem problem;

	stop(&archive->catalog);
	if (archive->judged == archive->catalog.data.count)
		return;
	archive->judging =
		open_job(&archive->catalog, archive->order[archive->judged].index, false, &problem);
	archive->listener = (struct session_listener){ .ended = on_ended, .context = archive };
	if (archive->judging)
		session_listen(archive->judging, &archive->listener);
	else
		record_judgement(archive, problem.text);
}

void archive_judge_all(struct catalog *catalog)
{
	struct archive *archive = (struct archive *)catalog;

	archive->skips_figures = true;
	start(catalog);
	while (archive->judged < catalog->data.count)
		uv_run(archive->workspace->loop, UV_RUN_ONCE);
}

/* ---- Listing ---- */

static int compare_sizes(const void *left, const void *right)
{
	const struct sized *a = left, *b = right;

	return a->size != b->size ? (a->size > b->size) - (a->size < b->size)
	                          : (a->index > b->index) - (a->index < b->index);
}

static const char *within_folder(const struct file_set *files, const char *path)
{
	const char *folder = files->folders.count == 1 ? files->folders.items[0] : "";
	size_t length = strlen(folder);

	if (length && !strncmp(path, folder, length) && path[length] &&
	    (path[length] == '/' || path[length - 1] == '/'))
		return path + length + (path[length] == '/');
	return path;
}

static struct listing_entry describe_job(struct archive *archive, size_t index)
{
	const struct file_set *job = &archive->files->jobs[index];
	char *name = safe_copy(within_folder(archive->files, job->title));
	struct listing_entry entry = { .id = index, .name = name };
	struct stat status;

	for (size_t i = 0; i < job->logs.count; i++) {
		if (stat(job->logs.items[i], &status))
			continue;
		entry.size += status.st_size;
		entry.modified = GREATER(entry.modified, clock_milliseconds(status.st_mtim));
	}
	strings_add(&archive->names, name);
	return entry;
}

static void free_archive(struct catalog *catalog)
{
	struct archive *archive = (struct archive *)catalog;

	for (size_t i = 0; i < catalog->data.count; i++)
		synopsis_free(&archive->synopses[i]);
	strings_free(&archive->names);
	free(catalog->data.entries);
	free(archive->synopses);
	free(archive->order);
	handle_close_and_free(&archive->idle);
}

struct catalog *archive_new(const struct workspace *workspace, const struct file_set *files)
{
	struct archive *archive = xcalloc(1, sizeof(*archive));
	size_t count = files->job_count;
	struct listing_entry *entries = xcalloc(count + 1, sizeof(*entries));
	char *title = safe_copy(files->title);

	*archive = (struct archive){
		.catalog = { .data = { LISTING_ARCHIVE, title, entries, count, 0 },
		             .start = start,
		             .stop = stop,
		             .open = open_job,
		             .free = free_archive },
		.workspace = workspace,
		.files = files,
		.synopses = xcalloc(count + 1, sizeof(*archive->synopses)),
		.order = xcalloc(count + 1, sizeof(*archive->order)),
	};
	strings_add(&archive->names, title);
	for (size_t i = 0; i < count; i++) {
		entries[i] = describe_job(archive, i);
		archive->order[i] = (struct sized){ entries[i].size, i };
	}
	qsort(archive->order, count, sizeof(*archive->order), compare_sizes);
	uv_idle_init(workspace->loop, &archive->idle);
	archive->idle.data = archive;
	return &archive->catalog;
}
