#include "recorder/store.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/io.h"
#include "base/memory.h"
#include "base/paths.h"
#include "base/platform.h"
#include "recorder/job.h"

#define NUMBER_DIGITS 9
#define DRAFT ".draft-"

static char *store_root(struct problem *problem)
{
	char *root = paths_state("jobs");

	if (!root)
		problem_set(problem, "there is nowhere to keep jobs: set HOME or XDG_STATE_HOME");
	return root;
}

char *store_folder(int number, struct problem *problem)
{
	char *root = store_root(problem);
	char *folder = root ? xprintf("%s/%d", root, number) : NULL;

	free(root);
	return folder;
}

static int compare_numbers(const void *a, const void *b)
{
	return *(const int *)a - *(const int *)b;
}

int *store_list(size_t *count)
{
	char *root = paths_state("jobs");
	DIR *folder = root ? opendir(root) : NULL;
	int *numbers = NULL;
	size_t capacity = 0;

	free(root);
	*count = 0;
	if (!folder)
		return NULL;
	for (struct dirent *entry; (entry = readdir(folder));) {
		struct span name = span_of(entry->d_name);

		if (name.len > NUMBER_DIGITS || strspn(name.ptr, "0123456789") != name.len)
			continue;
		RESERVE(numbers, capacity, *count + 1);
		numbers[(*count)++] = (int)span_number(name);
	}
	closedir(folder);
	if (numbers)
		qsort(numbers, *count, sizeof(*numbers), compare_numbers);
	return numbers;
}

/* mkdir() is atomic, on NFS too, so jobs that start together get different numbers. */
static int claim_number(const char *root)
{
	size_t count;
	int *numbers = store_list(&count);
	int number = count ? numbers[count - 1] : 0, error;

	free(numbers);
	do {
		char *folder = xprintf("%s/%d", root, ++number);

		error = mkdir(folder, 0700) ? errno : 0;
		free(folder);
	} while (error == EEXIST);
	return error ? -error : number;
}

int store_create(struct problem *problem)
{
	char *root = store_root(problem);

	if (!root)
		return -1;

	int result = paths_make_folder(root);

	if (!result)
		result = claim_number(root);
	if (result < 0)
		result = problem_set(problem, "cannot keep a job in %s: %s; set XDG_STATE_HOME",
		                     root, strerror(-result));
	free(root);
	return result;
}

int store_latest(struct problem *problem)
{
	size_t count;
	int *numbers = store_list(&count);
	int latest = count ? numbers[count - 1] : problem_set(problem, "no job has been recorded");

	free(numbers);
	return latest;
}

void store_save(const char *folder, const char *name, struct span text)
{
	char *path = paths_join(folder, name), *draft = xprintf("%s" DRAFT "XXXXXX", path);
	int fd = io_close_on_exec(mkstemp(draft));

	if (fd >= 0 && (io_write(fd, text) || rename(draft, path)))
		unlink(draft);
	io_close(&fd);
	free(draft);
	free(path);
}

/* A draft stays behind if its writer is killed. */
static void remove_drafts(const char *path)
{
	DIR *folder = opendir(path);

	if (!folder)
		return;
	for (struct dirent *entry; (entry = readdir(folder));)
		if (strstr(entry->d_name, DRAFT))
			unlinkat(dirfd(folder), entry->d_name, 0);
	closedir(folder);
}

int store_remove(const char *folder)
{
	static const char *const names[] = { JOB_LOG,  JOB_SOCKET, JOB_RESERVE,
		                             JOB_GPUS, JOB_MEMORY, JOB_STACKS,
		                             JOB_LOCK, JOB_STATUS, JOB_FACTS };

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		char *path = paths_join(folder, names[i]);

		unlink(path);
		free(path);
	}
	remove_drafts(folder);
	return rmdir(folder) ? -errno : 0;
}

static int open_socket(const char *folder, bool listening)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	const struct sockaddr *generic = (const struct sockaddr *)&address;
	char *path = address.sun_path;
	size_t room = sizeof(address.sun_path);
	int shortcut = -1;

	if ((size_t)snprintf(path, room, "%s/%s", folder, JOB_SOCKET) >= room) {
		shortcut = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
		platform_short_path(shortcut, JOB_SOCKET, path, room);
	}

	int fd = io_never_block(io_close_on_exec(socket(AF_UNIX, SOCK_STREAM, 0)));
	bool failed = fd < 0;

	if (!failed && listening)
		failed = bind(fd, generic, sizeof(address)) || chmod(path, 0600) || listen(fd, 16);
	else if (!failed)
		failed = connect(fd, generic, sizeof(address));

	int result = failed ? -errno : fd;

	if (failed)
		io_close(&fd);
	io_close(&shortcut);
	return result;
}

int store_listen(const char *folder)
{
	return open_socket(folder, true);
}

int store_connect(const char *folder)
{
	return open_socket(folder, false);
}
