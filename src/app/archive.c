#include "app/archive.h"

#include <sys/stat.h>

#include "base/clock.h"
#include "base/memory.h"

struct sized {
	uint64_t size;
	size_t index;
};

struct archive {
	uv_idle_t idle; /* between one log and the next */
	const struct workspace *workspace;
	const struct selection *selection;
	char *title;
	struct archive_entry *entries;
	struct sized *order; /* smallest first, so that one huge log does not hold up the rest */
	size_t count, judged;
	struct session *judging;
	struct session_listener listener;
	void (*changed)(void *context);
	void *context;
};

static int compare_sizes(const void *left, const void *right)
{
	const struct sized *a = left, *b = right;

	return a->size != b->size ? (a->size > b->size) - (a->size < b->size)
	                          : (a->index > b->index) - (a->index < b->index);
}

static void describe_file(struct archive_entry *entry, const struct selection *selection,
                          const char *path)
{
	struct stat status;
	const char *folder = selection->folders.count == 1 ? selection->folders.items[0] : "";
	size_t length = strlen(folder);

	if (!stat(path, &status)) {
		entry->size = status.st_size;
		entry->modified = clock_milliseconds(status.st_mtim);
	}
	if (length && !strncmp(path, folder, length) &&
	    (path[length] == '/' || path[length - 1] == '/'))
		path += length + (path[length] == '/');
	entry->name = safe_copy(path);
}

struct archive *archive_new(const struct workspace *workspace, const struct selection *selection)
{
	struct archive *archive = xcalloc(1, sizeof(*archive));
	size_t count = selection->logs.count;

	*archive = (struct archive){ .workspace = workspace,
		                     .selection = selection,
		                     .title = safe_copy(selection->title),
		                     .entries = xcalloc(count, sizeof(*archive->entries)),
		                     .order = xcalloc(count, sizeof(*archive->order)),
		                     .count = count };
	for (size_t i = 0; i < count; i++) {
		describe_file(&archive->entries[i], selection, selection->logs.items[i]);
		archive->order[i] = (struct sized){ archive->entries[i].size, i };
	}
	qsort(archive->order, count, sizeof(*archive->order), compare_sizes);
	uv_idle_init(workspace->loop, &archive->idle);
	archive->idle.data = archive;
	return archive;
}

static void on_closed(uv_handle_t *handle)
{
	free(handle->data);
}

void archive_close(struct archive *archive)
{
	archive_stop(archive);
	for (size_t i = 0; i < archive->count; i++) {
		free(archive->entries[i].name);
		free(archive->entries[i].cause);
	}
	free(archive->entries);
	free(archive->order);
	free(archive->title);
	uv_close((uv_handle_t *)&archive->idle, on_closed);
}

const char *archive_title(const struct archive *archive)
{
	return archive->title;
}

size_t archive_count(const struct archive *archive)
{
	return archive->count;
}

const struct archive_entry *archive_entry(const struct archive *archive, size_t index)
{
	return &archive->entries[index];
}

static void take_verdict(struct archive_entry *entry, struct analysis *analysis)
{
	const struct verdict *verdict = analysis_verdict(analysis);
	const struct metric *notable[METRICS_MAX];

	entry->outcome = verdict->outcome;
	entry->word = verdict_word(verdict);
	if (verdict->cause || verdict->alert_count)
		entry->cause = xstrdup(verdict->cause ? verdict->cause->headline
		                                      : verdict->alerts[0].text);
	entry->has_loss = metrics_notable(analysis_run_metrics(analysis, verdict_last_run(verdict)),
	                                  notable) &&
	                  notable[0]->role == METRIC_LOSS;
	entry->loss = entry->has_loss ? notable[0]->last : 0;
}

static void judge_next(uv_idle_t *idle);

static void record_judgement(struct archive *archive, const char *failure)
{
	struct archive_entry *entry = &archive->entries[archive->order[archive->judged++].index];

	entry->judged = true;
	if (failure) {
		entry->word = "unreadable";
		entry->cause = xstrdup(failure);
	} else {
		take_verdict(entry, session_analysis(archive->judging));
	}
	uv_idle_start(&archive->idle, judge_next);
	archive->changed(archive->context);
}

static void on_ended(void *context)
{
	struct archive *archive = context;

	record_judgement(archive, session_status(archive->judging).failure);
}

static void judge_next(uv_idle_t *idle)
{
	struct archive *archive = idle->data;
	struct problem problem;

	archive_stop(archive);
	if (archive->judged == archive->count)
		return;

	const char *path = archive->selection->logs.items[archive->order[archive->judged].index];

	archive->judging = file_feed_open_one(archive->workspace, path, false, &problem);
	archive->listener = (struct session_listener){ .ended = on_ended, .context = archive };
	if (archive->judging)
		session_listen(archive->judging, &archive->listener);
	else
		record_judgement(archive, problem.text);
}

void archive_start(struct archive *archive, void (*changed)(void *context), void *context)
{
	archive->changed = changed;
	archive->context = context;
	uv_idle_start(&archive->idle, judge_next);
}

void archive_stop(struct archive *archive)
{
	uv_idle_stop(&archive->idle);
	if (archive->judging)
		session_free(archive->judging);
	archive->judging = NULL;
}

struct session *archive_open(struct archive *archive, size_t index, struct problem *problem)
{
	return file_feed_open_one(archive->workspace, archive->selection->logs.items[index], true,
	                          problem);
}
