#include "input/splice.h"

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

ssize_t splice_read(const struct splice *splice, char *out, size_t size, uint64_t offset)
{
	size_t done = 0;

	while (done < size && offset + done < splice->pieces.size) {
		struct piece piece = pieces_find(&splice->pieces, offset + done);
		size_t wanted = LESSER(size - done, piece.length);
		ssize_t count =
			piece.store == IN_SPOOL
				? spool_read(&splice->spool, out + done, wanted, piece.offset)
				: splice->original.read(splice->original.context, out + done,
		                                        wanted, piece.offset);

		if (count < 0)
			return count;
		if (!count)
			break;
		done += count;
	}
	return (ssize_t)done;
}

void splice_free(struct splice *splice)
{
	spool_free(&splice->spool);
	pieces_free(&splice->pieces);
}
