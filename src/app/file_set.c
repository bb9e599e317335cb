#include "app/file_set.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "input/job_files.h"
#include "input/metric_files.h"

const char *file_set_name_of(const char *path)
{
	return strcmp(path, "-") != 0 ? path : "stdin";
}

static int add_folder(struct file_set *files, const struct workspace *workspace, const char *folder,
                      struct problem *problem)
{
	struct path_list none = { 0 }, found = { 0 };
	struct folder_search search = { &workspace->reading, FOLDER_DEPTH, &none,
		                        workspace->options->list };
	int result = folder_scan(folder, search, &found, problem);
	bool lacks_logs = !found.count && !result;
	bool wants_runs = workspace->options->compare || workspace->options->list;

	path_list_sort(&found);
	for (size_t i = 0; i < found.count; i++)
		path_list_add(&files->logs, found.items[i]);
	/* One that has only files of metrics is itself a log, or else each run in it is. */
	if (lacks_logs && wants_runs)
		metric_files_find_runs(folder, search.reading, &files->logs);
	if (lacks_logs && !wants_runs && metric_files_exist(folder, search.reading))
		path_list_add(&files->logs, folder);
	else
		path_list_add(&files->folders, folder);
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

static void split_into_jobs(struct file_set *files, bool each_file_alone)
{
	const struct path_list *logs = &files->logs;
	size_t *numbers = xcalloc(logs->count + 1, sizeof(*numbers));

	files->job_count = each_file_alone ? logs->count : job_files_number(logs, numbers);
	files->jobs = xcalloc(files->job_count + 1, sizeof(*files->jobs));
	for (size_t i = 0; i < logs->count; i++)
		path_list_add(&files->jobs[each_file_alone ? i : numbers[i]].logs, logs->items[i]);
	for (struct file_set *job = files->jobs; job < files->jobs + files->job_count; job++)
		job->title = job->logs.count > 1 ? job_files_pattern(&job->logs)
		                                 : xstrdup(file_set_name_of(job->logs.items[0]));
	free(numbers);
}

static int check_metrics(const struct file_set *files, const struct options *options,
                         struct problem *problem)
{
	bool may_appear = options->follow || !options->operand_count;

	if (files->is_many)
		return problem_set(problem, "--metrics goes beside one job or log, and %s has many",
		                   files->title);
	if (!may_appear && access(options->metrics, R_OK))
		return problem_set(problem, "%s: %s", options->metrics, strerror(errno));
	return 0;
}

int file_set_make(struct file_set *files, const struct workspace *workspace,
                  struct problem *problem)
{
	const struct options *options = workspace->options;
	size_t count = options->operand_count;
	const char *first = count ? options->operands[0] : "-";

	files->title = count > 1 ? xprintf("%s and %zu more", file_set_name_of(first), count - 1)
	                         : xstrdup(file_set_name_of(first));
	if (!count)
		path_list_add(&files->logs, first);
	for (size_t i = 0; i < count; i++) {
		const char *path = options->operands[i];
		struct stat status;

		if (stat(path, &status) || !S_ISDIR(status.st_mode))
			path_list_add(&files->logs, path);
		else if (add_folder(files, workspace, path, problem))
			return -1;
	}
	if (!files->logs.count && (!options->follow || options->list))
		return problem_set(problem, "%s holds no logs", files->title);
	files->is_many = options->list || options->causes || options->compare ||
	                 (!options->merge && files->folders.count && files->logs.count &&
	                  !job_files_are_one(&files->logs));
	if (!options->list)
		drop_duplicates(&files->logs);
	if (files->is_many)
		split_into_jobs(files, options->list);
	return options->metrics ? check_metrics(files, options, problem) : 0;
}

void file_set_free(struct file_set *files)
{
	for (size_t i = 0; i < files->job_count; i++)
		file_set_free(&files->jobs[i]);
	free(files->jobs);
	free(files->title);
	path_list_free(&files->logs);
	path_list_free(&files->folders);
}
