#include "input/metric_files.h"

#include <dirent.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/paths.h"
#include "base/split.h"
#include "scalars/scalars.h"

#define CHECKPOINT "checkpoint-"

struct finds {
	struct path_list events, others;
};

static bool is_trainer_state(const char *path)
{
	return !strcmp(paths_base(path), "trainer_state.json");
}

static void scan(const char *path, int depth, struct finds *finds)
{
	DIR *folder = opendir(path);

	for (struct dirent *entry;
	     folder && finds->events.count <= METRIC_FILES_MAX && (entry = readdir(folder));) {
		char *inner = paths_join(path, entry->d_name);
		bool is_events = strstr(entry->d_name, "tfevents");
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

/* The folder that a file speaks for, with its slash. A checkpoint speaks for the one that holds it.
 */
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

/* Each trainer state has the whole history up to then. The final one sorts after the checkpoints.
 */
static bool is_superseded(const struct path_list *paths, size_t index)
{
	struct span home = home_of(paths->items[index]);

	for (size_t i = index + 1; i < paths->count && is_trainer_state(paths->items[index]); i++)
		if (is_trainer_state(paths->items[i]) && home_of(paths->items[i]).len == home.len &&
		    !memcmp(paths->items[i], home.ptr, home.len))
			return true;
	return false;
}

void metric_files_find(const char *folder, const struct reading *reading, struct path_list *found)
{
	struct finds finds = { 0 };

	scan(folder, FOLDER_DEPTH, &finds);
	path_list_sort(&finds.events);
	path_list_sort(&finds.others);
	*found = finds.events;
	for (size_t i = 0;
	     !finds.events.count && found->count <= METRIC_FILES_MAX && i < finds.others.count; i++)
		if (!is_superseded(&finds.others, i) &&
		    scalars_format_of(
			    folder_head_of(reading, finds.others.items[i], SCALARS_SAMPLE), true))
			path_list_add(found, finds.others.items[i]);
	path_list_free(&finds.others);
}

bool metric_files_exist(const char *folder, const struct reading *reading)
{
	struct path_list found = { 0 };

	metric_files_find(folder, reading, &found);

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
