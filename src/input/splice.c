#include "input/splice.h"

#include <errno.h>

enum {
	IN_ORIGINAL,
	IN_SPOOL
};

void splice_keep(struct splice *splice, uint64_t offset, uint64_t length)
{
	pieces_append(&splice->pieces, IN_ORIGINAL, offset, length);
}

int splice_add(struct splice *splice, struct span text, struct problem *problem)
{
	uint64_t offset = splice->spool.pieces.size;

	if (spool_add(&splice->spool, text, problem))
		return -1;
	pieces_append(&splice->pieces, IN_SPOOL, offset, text.len);
	return 0;
}

static int read_piece(void *context, struct piece piece, char *out)
{
	const struct splice *splice = context;
	struct store original = splice->original;
	ssize_t count = piece.store == IN_SPOOL
	                        ? spool_read(&splice->spool, out, piece.length, piece.offset)
	                        : original.read(original.context, out, piece.length, piece.offset);

	return count < 0 ? (int)count : (size_t)count < piece.length ? -ESTALE : 0;
}

ssize_t splice_read(struct splice *splice, char *out, size_t size, uint64_t offset)
{
	return pieces_read(&splice->pieces, read_piece, splice, out, size, offset);
}

void splice_free(struct splice *splice)
{
	spool_free(&splice->spool);
	pieces_free(&splice->pieces);
}
