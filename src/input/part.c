#include "input/part.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/io.h"
#include "base/memory.h"

#define END_BYTES ((size_t)1024)

static size_t descriptors_kept;

static bool can_keep_descriptor(void)
{
	struct rlimit limit;

	return !getrlimit(RLIMIT_NOFILE, &limit) && descriptors_kept < limit.rlim_cur / 2;
}

int part_open_file(const char *path, struct open_file *file)
{
	*file = (struct open_file){ .fd = open(path,
		                               O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC) };

	int result = file->fd < 0 || fstat(file->fd, &file->status) ? -errno : 0;

	if (!result && !S_ISREG(file->status.st_mode))
		result = S_ISDIR(file->status.st_mode) ? -EISDIR : -EINVAL;
	if (result)
		io_close(&file->fd);
	return result;
}

/* Both ends of the first `size` bytes, padded with NULs. Returns whether they could be read. */
static bool read_ends(int fd, uint64_t size, char ends[2 * END_BYTES])
{
	size_t each = LESSER(size, END_BYTES);

	memset(ends, 0, 2 * END_BYTES);
	return io_read_at(fd, ends, each, 0) == (ssize_t)each &&
	       io_read_at(fd, ends + each, each, size - each) == (ssize_t)each;
}

bool part_is(const struct part *part, const struct open_file *file)
{
	return part->device == file->status.st_dev && part->inode == file->status.st_ino;
}

bool part_fits(const struct part *part, const struct open_file *file)
{
	char ends[2 * END_BYTES];

	if (!part->size)
		return true;
	if (!read_ends(file->fd, part->size, ends))
		return false;
	/* A NUL may have been a hole. */
	for (size_t i = 0; i < sizeof(ends); i++)
		if (part->ends[i] && part->ends[i] != ends[i])
			return false;
	return true;
}

static void unbind(struct part *part)
{
	descriptors_kept -= part->fd >= 0;
	io_close(&part->fd);
	free(part->path);
	part->path = NULL;
}

void part_release(struct part *part)
{
	unbind(part);
	free(part->ends);
	part->ends = NULL;
}

void part_bind(struct part *part, const char *path, const struct open_file *file)
{
	char *copy = path ? xstrdup(path) : NULL;

	unbind(part);
	part->path = copy;
	part->device = file->status.st_dev;
	part->inode = file->status.st_ino;
	if (!path || can_keep_descriptor())
		part->fd = fcntl(file->fd, F_DUPFD_CLOEXEC, 0);
	descriptors_kept += part->fd >= 0;
}

uint64_t part_extend(struct part *part, const struct open_file *file)
{
	uint64_t size = file->status.st_size, before = part->size;

	part->modified = file->status.st_mtim;
	part->size = GREATER(size, before);
	if (!part->ends)
		part->ends = xcalloc(2, END_BYTES);
	/* Bytes that have gone again match no file that could take their place. */
	if (!read_ends(file->fd, part->size, part->ends))
		memset(part->ends, 0xff, 2 * END_BYTES);
	return part->size - before;
}

bool part_is_on_disk(const struct part *part)
{
	struct stat status;

	return part->fd >= 0 && !fstat(part->fd, &status) && status.st_nlink > 0;
}

ssize_t part_read(const struct part *part, char *out, size_t size, uint64_t offset)
{
	struct open_file file;

	if (part->fd >= 0)
		return io_read_at(part->fd, out, size, offset);

	ssize_t result = part_open_file(part->path, &file);

	if (result)
		return result == -ENOENT ? 0 : result;
	result = part_is(part, &file) ? io_read_at(file.fd, out, size, offset) : 0;
	close(file.fd);
	return result;
}
