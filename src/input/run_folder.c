#include "input/run_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/io.h"
#include "base/memory.h"
#include "base/paths.h"

#define JSON_LIMIT (16 << 20)

/* Each gives a path to free, or NULL if there is no such file. */
static char *find(const char *folder, const char *name)
{
	char *path = paths_join(folder, name);
	struct stat status;

	if (!stat(path, &status) && S_ISREG(status.st_mode))
		return path;
	free(path);
	return NULL;
}

static char *find_journal(const char *path)
{
	DIR *folder = opendir(path);
	char *found = NULL;

	for (struct dirent *entry; folder && !found && (entry = readdir(folder));)
		if (span_ends_with(span_of(entry->d_name), ".wandb"))
			found = find(path, entry->d_name);
	if (folder)
		closedir(folder);
	return found;
}

static bool has(const char *folder, const char *name)
{
	char *path = find(folder, name);

	free(path);
	return path != NULL;
}

static bool has_journal(const char *folder)
{
	char *path = find_journal(folder);

	free(path);
	return path != NULL;
}

static bool is_sacred(const char *path)
{
	return has(path, "cout.txt") && has(path, "run.json");
}

/* Older versions, and the files/ of newer ones, have the output beside the metadata. */
static bool is_wandb(const char *path)
{
	if (has(path, "files/output.log"))
		return has(path, "files/wandb-metadata.json") || has(path, "logs/debug.log") ||
		       has_journal(path);
	if (has(path, "output.log"))
		return has(path, "wandb-metadata.json");
	return has(path, "logs/debug-internal.log") && has_journal(path);
}

bool run_folder_is(const char *path)
{
	return is_sacred(path) || is_wandb(path);
}

bool run_folder_is_debug_log(const char *folder, const char *name)
{
	if (!span_starts_with(span_of(name), "debug") || !span_ends_with(span_of(name), ".log"))
		return false;
	return has(folder, "debug-internal.log") || !strcmp(paths_base(folder), "wandb");
}

/* NULL if it is missing or broken, as it may be while it is written. */
static json_t *load_json(const char *folder, const char *name)
{
	char *path = find(folder, name);
	struct buffer text = { 0 };
	json_t *root = !path || buffer_add_file(&text, path, JSON_LIMIT)
	                       ? NULL
	                       : json_loads(buffer_string(&text), JSON_DECODE_INT_AS_REAL, NULL);

	buffer_free(&text);
	free(path);
	return root;
}

/* Sacred stops capturing before a traceback is printed, and keeps that with the status. */
static int read_sacred(struct run_folder *run)
{
	static const char *const states[] = { "COMPLETED", "FAILED", "INTERRUPTED", "TIMEOUT" };
	json_t *root = load_json(run->path, "run.json"),
	       *trace = json_object_get(root, "fail_trace");
	const char *status = json_string_value(json_object_get(root, "status"));
	int result = 0;

	for (size_t i = 0; status && i < COUNT_OF(states); i++)
		if (!strcmp(status, states[i]))
			run->state = states[i];
	if (run->state && json_array_size(trace)) {
		run->extract = paths_open_temporary();
		result = run->extract ? 0 : -errno;
	}
	for (size_t i = 0; run->extract && i < json_array_size(trace); i++)
		if (json_is_string(json_array_get(trace, i)))
			fputs(json_string_value(json_array_get(trace, i)), run->extract);
	json_decref(root);
	return result;
}

static int read_journal(struct run_folder *run)
{
	int fd = open(run->extract_name, O_RDONLY | O_CLOEXEC);
	struct stat status = { 0 };
	bool lacks_extract = !run->console && !run->extract;
	int result = fd < 0 || fstat(fd, &status) ||
	                             (lacks_extract && !(run->extract = paths_open_temporary()))
	                     ? -errno
	                     : 0;

	if (!result)
		wandb_file_read(&run->journal, io_store(&fd), status.st_size, run->extract);
	if (run->journal.has_exited)
		run->exit_status = run->journal.exit_status;
	io_close(&fd);
	return result;
}

/* Versions that keep no journal have the exit status there. */
static void read_metadata(struct run_folder *run)
{
	json_t *root = load_json(run->path, "wandb-metadata.json");
	json_t *code = json_object_get(root, "exitcode");
	double status = json_number_value(code);

	if (json_is_number(code))
		run->exit_status = status >= 0 && status < 256 ? (int)status : 255;
	json_decref(root);
}

int run_folder_read(struct run_folder *run, const char *path, struct problem *problem)
{
	*run = (struct run_folder){ .path = xstrdup(path),
		                    .exit_status = -1,
		                    .is_sacred = is_sacred(path) };
	run->console = find(path, run->is_sacred ? "cout.txt" : "files/output.log");
	if (!run->console)
		run->console = find(path, "output.log");
	run->extract_name = run->is_sacred ? paths_join(path, "run.json") : find_journal(path);
	return run_folder_update(run, problem);
}

int run_folder_update(struct run_folder *run, struct problem *problem)
{
	int result = 0;

	if (run->is_sacred)
		result = read_sacred(run);
	else if (run->extract_name)
		result = read_journal(run);
	else
		read_metadata(run);
	if (!result && run->extract && (fflush(run->extract) || ferror(run->extract)))
		return problem_set(problem, "%s: there is no room for a copy of its output",
		                   run->path);
	return result ? problem_set(problem, "%s: %s", run->extract_name, strerror(-result)) : 0;
}

bool run_folder_has_ended(const struct run_folder *run)
{
	return run->exit_status >= 0 || run->state;
}

void run_folder_free(struct run_folder *run)
{
	if (run->extract)
		fclose(run->extract);
	wandb_file_free(&run->journal);
	free(run->path);
	free(run->console);
	free(run->extract_name);
}
