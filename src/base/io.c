#include "base/io.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define DISK_HEADROOM (16ULL << 30)

int io_write(int fd, struct span bytes)
{
	while (bytes.len) {
		ssize_t count = write(fd, bytes.ptr, bytes.len);

		if (count >= 0)
			bytes = span_from(bytes, count);
		else if (errno == EAGAIN)
			poll(&(struct pollfd){ .fd = fd, .events = POLLOUT }, 1, -1);
		else if (errno != EINTR)
			return -errno;
	}
	return 0;
}

ssize_t io_read_at(int fd, char *out, size_t size, uint64_t offset)
{
	size_t done = 0;

	while (done < size) {
		ssize_t count = pread(fd, out + done, size - done, offset + done);

		if (count > 0)
			done += count;
		else if (!count)
			break;
		else if (errno != EINTR)
			return -errno;
	}
	return done;
}

static ssize_t read_descriptor(void *fd, char *out, size_t size, uint64_t offset)
{
	return io_read_at(*(int *)fd, out, size, offset);
}

struct store io_store(int *fd)
{
	return (struct store){ read_descriptor, fd };
}

struct span io_sample(int fd, char *out, size_t size, uint64_t offset)
{
	ssize_t count = io_read_at(fd, out, size, offset);

	return (struct span){ out, GREATER(count, 0) };
}

bool io_readable(int fd, int wait)
{
	return poll(&(struct pollfd){ .fd = fd, .events = POLLIN }, 1, wait) > 0;
}

int io_close_on_exec(int fd)
{
	if (fd >= 0)
		fcntl(fd, F_SETFD, FD_CLOEXEC);
	return fd;
}

int io_never_block(int fd)
{
	if (fd >= 0)
		fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) | O_NONBLOCK);
	return fd;
}

int io_pipe(int ends[2])
{
	if (pipe(ends))
		return -errno;
	io_close_on_exec(ends[0]);
	io_close_on_exec(ends[1]);
	return 0;
}

uint64_t io_room(int fd, uint64_t taken)
{
	struct statvfs disk;

	if (fstatvfs(fd, &disk) || !disk.f_blocks)
		return UINT64_MAX;

	uint64_t left = (uint64_t)disk.f_bavail * disk.f_frsize;
	uint64_t share = left > 4 * taken ? (left - 4 * taken) / 5 : 0;

	return left > DISK_HEADROOM ? GREATER(left - DISK_HEADROOM, share) : share;
}

bool io_is_null_device(const struct stat *status)
{
	struct stat null;

	return S_ISCHR(status->st_mode) && !stat("/dev/null", &null) &&
	       null.st_rdev == status->st_rdev;
}

void io_close(int *fd)
{
	if (*fd >= 0)
		close(*fd);
	*fd = -1;
}
