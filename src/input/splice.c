#include "input/splice.h"

#include <errno.h>

enum {
	IN_ORIGINAL,
	IN_SPOOL
};

void splice_keep(struct splice *splice, uint64_t offset, uint64_t length)
{
	extents_append(&splice->extents, IN_ORIGINAL, offset, length);
}

int splice_add(struct splice *splice, struct span text, struct problem *problem)
{
	uint64_t offset = splice->spool.extents.size;

	if (spool_add(&splice->spool, text, problem))
		return -1;
	extents_append(&splice->extents, IN_SPOOL, offset, text.len);
	return 0;
}

static int read_extent(void *context, struct extent extent, char *out)
{
	const struct splice *splice = context;
	struct store original = splice->original;
	ssize_t count =
		extent.store == IN_SPOOL
			? spool_read(&splice->spool, out, extent.length, extent.offset)
			: original.read(original.context, out, extent.length, extent.offset);

	return count < 0 ? (int)count : (size_t)count < extent.length ? -ESTALE : 0;
}

ssize_t splice_read(struct splice *splice, char *out, size_t size, uint64_t offset)
{
	return extents_read(&splice->extents, read_extent, splice, out, size, offset);
}

void splice_free(struct splice *splice)
{
	spool_free(&splice->spool);
	extents_free(&splice->extents);
}
