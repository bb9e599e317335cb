#include "input/spool.h"

#include <errno.h>
#include <unistd.h>

#include "base/io.h"
#include "base/paths.h"

static struct {
	int fd;
	size_t users;
} shared = { .fd = -1 };

int spool_add(struct spool *spool, struct span bytes, struct problem *problem)
{
	if (!bytes.len)
		return 0;

	if (shared.fd < 0)
		shared.fd = paths_create_temporary();

	int result = shared.fd < 0 ? -errno : 0;
	off_t offset = lseek(shared.fd, 0, SEEK_CUR);

	if (!result && spool->sparing && bytes.len > io_room(shared.fd, offset))
		result = -ENOSPC;
	if (!result)
		result = io_write(shared.fd, bytes);
	if (result)
		return problem_set(problem,
		                   "cannot keep a copy in %s: %s; set TMPDIR to a folder with room",
		                   paths_temporary(), strerror(-result));
	shared.users += !spool->extents.size;
	extents_append(&spool->extents, 0, offset, bytes.len);
	return 0;
}

static int read_extent(void *context, struct extent extent, char *out)
{
	ssize_t count = io_read_at(shared.fd, out, extent.length, extent.offset);

	(void)context;
	return count < 0 ? (int)count : (size_t)count < extent.length ? -EIO : 0;
}

ssize_t spool_read(const struct spool *spool, char *out, size_t size, uint64_t offset)
{
	return extents_read(&spool->extents, read_extent, NULL, out, size, offset);
}

void spool_free(struct spool *spool)
{
	shared.users -= spool->extents.size > 0;
	if (!shared.users)
		io_close(&shared.fd);
	extents_free(&spool->extents);
}
