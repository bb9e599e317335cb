#include "input/metric_files.h"

#include <dirent.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/paths.h"
#include "base/split.h"
#include "scalars/scalars.h"

#define CHECKPOINT "checkpoint-"

/* Keras and others write each dataset's metrics to a subfolder of the run's. */
static const char dataset_names[] = " train training val valid validation eval evaluation test ";

struct finds {
	struct path_list events, others;
	size_t most; /* the search stops at one more event file */
};

static bool is_trainer_state(const char *path)
{
	return !strcmp(paths_base(path), "trainer_state.json");
}

static bool is_event_file(const char *path)
{
	return strstr(paths_base(path), "tfevents");
}

static void scan(const char *path, int depth, struct finds *finds)
{
	DIR *folder = opendir(path);

	for (struct dirent *entry;
	     folder && finds->events.count <= finds->most && (entry = readdir(folder));) {
		char *inner = paths_join(path, entry->d_name);
		bool is_events = is_event_file(inner);
		struct stat status;

		/* Links to files are followed, and links to folders are not. */
		if (*entry->d_name != '.' && depth && !lstat(inner, &status) &&
		    S_ISDIR(status.st_mode))
			scan(inner, depth - 1, finds);
		else if (*entry->d_name != '.' &&
		         (is_events || is_trainer_state(inner) ||
		          span_is_among(paths_suffix(inner), " csv ")) &&
		         !stat(inner, &status) && S_ISREG(status.st_mode) && status.st_size)
			path_list_add(is_events ? &finds->events : &finds->others, inner);
		free(inner);
	}
	if (folder)
		closedir(folder);
}

/* A file's folder, with its slash; for a checkpoint's state, the folder of the checkpoints. */
static struct span home_of(const char *path)
{
	struct span home = { path, paths_base(path) - path }, above = home;

	above.len -= above.len > 0;
	while (above.len && !span_ends_with(above, "/"))
		above.len--;
	return is_trainer_state(path) && span_starts_with(span_from(home, above.len), CHECKPOINT)
	               ? above
	               : home;
}

/* Each trainer state has the whole history so far. The final one sorts after the checkpoints. */
static bool is_superseded(const struct path_list *paths, size_t index)
{
	struct span home = home_of(paths->items[index]);

	for (size_t i = index + 1; i < paths->count && is_trainer_state(paths->items[index]); i++)
		if (is_trainer_state(paths->items[i]) && home_of(paths->items[i]).len == home.len &&
		    !memcmp(paths->items[i], home.ptr, home.len))
			return true;
	return false;
}

static void find(const char *folder, const struct reading *reading, size_t most,
                 struct path_list *found)
{
	struct finds finds = { .most = most };

	scan(folder, FOLDER_DEPTH, &finds);
	path_list_sort(&finds.events);
	path_list_sort(&finds.others);
	*found = finds.events;
	for (size_t i = 0; !finds.events.count && found->count <= most && i < finds.others.count;
	     i++)
		if (!is_superseded(&finds.others, i) &&
		    scalars_format_of(
			    folder_head_of(reading, finds.others.items[i], SCALARS_SAMPLE), true))
			path_list_add(found, finds.others.items[i]);
	path_list_free(&finds.others);
}

void metric_files_find(const char *folder, const struct reading *reading, struct path_list *found)
{
	find(folder, reading, METRIC_FILES_MAX, found);
}

bool metric_files_exist(const char *folder, const struct reading *reading)
{
	struct path_list found = { 0 };

	find(folder, reading, 0, &found);

	bool exist = found.count;

	path_list_free(&found);
	return exist;
}

char *metric_files_subfolder(const char *folder, const char *path)
{
	struct span home = home_of(path);

	home = span_from(home, LESSER(strlen(folder), home.len));
	home = span_from(home, span_starts_with(home, "/"));
	home.len -= home.len > 0;
	return xspandup(home);
}

/* ---- Telling runs apart ---- */

/* The folder, at or below the one searched, of the run that wrote a file. To free. */
static char *run_folder_of(const char *folder, const char *path)
{
	struct span home = home_of(path);

	for (;;) {
		if (home.len <= strlen(folder) + 1)
			return xstrdup(folder);

		char *run = xspandup(span_slice(home, 0, home.len - 1));

		if (!span_is_among(span_of(paths_base(run)), dataset_names))
			return run;
		home.len = paths_base(run) - run;
		free(run);
	}
}

/* Whether a folder above the path, from the one searched down, is among the sorted runs. */
static bool is_within_a_run(const struct path_list *runs, const char *folder, const char *path)
{
	char *above = xstrdup(path);
	bool found = strcmp(path, folder) != 0 && path_list_has(runs, folder);

	for (char *slash; !found && (slash = strrchr(above + strlen(folder), '/'));) {
		*slash = '\0';
		found = path_list_has(runs, above);
	}
	free(above);
	return found;
}

/* A CSV history is a whole run's, unless it is named for a dataset. */
static bool is_whole_run(const char *path)
{
	struct span name = span_of(paths_base(path));

	return !is_event_file(path) && !is_trainer_state(path) &&
	       !span_is_among(span_take(&name, "._-"), dataset_names);
}

void metric_files_find_runs(const char *folder, const struct reading *reading,
                            struct path_list *runs)
{
	struct path_list files = { 0 }, all = { 0 };

	find(folder, reading, FOLDER_LOGS_MAX, &files);
	for (size_t i = 0; i < files.count; i++) {
		const char *path = files.items[i];
		char *run = is_whole_run(path) ? xstrdup(path) : run_folder_of(folder, path);

		path_list_add(&all, run);
		free(run);
	}
	path_list_sort(&all);
	for (size_t i = 0; i < all.count; i++)
		if ((!i || strcmp(all.items[i], all.items[i - 1]) != 0) &&
		    !is_within_a_run(&all, folder, all.items[i]))
			path_list_add(runs, all.items[i]);
	path_list_free(&files);
	path_list_free(&all);
}
