#include "recorder/log_file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/io.h"
#include "base/memory.h"
#include "base/paths.h"
#include "base/platform.h"
#include "recorder/job.h"

#define ALLOWANCE_MAX (1 << 20)

struct log_file log_file_new(int fd, const char *path, const char *folder)
{
	char *found = path ? platform_path_of(fd) : NULL;

	return (struct log_file){ .fd = fd,
		                  .path = found || !path ? found : paths_absolute(path),
		                  .folder = folder };
}

void log_file_free(struct log_file *file)
{
	io_close(&file->fd);
	free(file->path);
	free(file->wanted);
}

/* Asks the disk only now and then, since over a network that takes a round trip. */
static size_t allow(struct log_file *file, struct span bytes)
{
	if (file->allowance < bytes.len) {
		uint64_t room = io_room(file->fd, file->size);

		file->allowance = LESSER(room, ALLOWANCE_MAX);
	}
	return LESSER(bytes.len, file->allowance);
}

enum disk_trouble log_file_write(struct log_file *file, struct span *bytes)
{
	while (bytes->len) {
		size_t allowed = allow(file, *bytes);

		if (!allowed)
			return DISK_FULL;

		ssize_t count = write(file->fd, bytes->ptr, allowed);

		if (count <= 0)
			return errno == ENOSPC || errno == EDQUOT || errno == EFBIG ? DISK_FULL
			                                                            : DISK_FAILED;
		for (const char *at = bytes->ptr, *end = at + count;
		     (at = memchr(at, '\n', end - at)); at++)
			file->lines++;
		*bytes = span_from(*bytes, count);
		file->size += count;
		file->allowance -= count;
	}
	return DISK_FINE;
}

/* Returns the descriptor of a whole copy, or -1 and leaves none. */
static int copy_to(const struct log_file *file, const char *path)
{
	static char bytes[64 << 10];
	int copy = open(path, O_RDWR | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0600);
	bool failed = copy < 0 || io_room(copy, 0) < file->size;

	for (uint64_t done = 0; !failed && done < file->size;) {
		struct span some = io_sample(file->fd, bytes, sizeof(bytes), done);

		failed = !some.len || io_write(copy, some);
		done += some.len;
	}
	if (failed && copy >= 0) {
		unlink(path);
		io_close(&copy);
	}
	return copy;
}

static bool save_in_folder(struct log_file *file)
{
	char *path = paths_join(file->folder, JOB_LOG);
	int copy = copy_to(file, path);

	if (copy < 0) {
		free(path);
		return false;
	}
	close(file->fd);
	file->fd = copy;
	file->allowance = 0;
	file->wanted = file->path;
	file->path = path;
	return true;
}

bool log_file_follow(struct log_file *file)
{
	struct stat status;

	if (!file->path || file->wanted || fstat(file->fd, &status))
		return false;

	char *path = platform_path_of(file->fd);
	/* NFS renames a deleted file that is still open. */
	bool deleted =
		!status.st_nlink || (path && span_starts_with(span_of(paths_base(path)), ".nfs"));
	bool renamed = !deleted && path && strcmp(path, file->path) != 0 && !access(path, F_OK);

	if (renamed)
		xreplace(&file->path, span_of(path));
	free(path);
	return deleted ? save_in_folder(file) : renamed;
}

void log_file_put_back(const struct log_file *file)
{
	int copy = file->wanted && file->size ? copy_to(file, file->wanted) : -1;

	io_close(&copy);
}
