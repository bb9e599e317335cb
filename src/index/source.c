#include "index/source.h"

int source_read(const struct source *source, uint64_t offset, size_t size, struct batch *batch)
{
	batch_reserve(batch, size);
	batch->count = 0;
	for (batch->len = 0; batch->len < size;) {
		ssize_t got = source->read(source->context, batch->bytes + batch->len,
		                           size - batch->len, offset + batch->len);

		if (got <= 0)
			return (int)got;
		batch->len += got;
	}
	return 0;
}

/* Skips the rest of a line or frame that began before the source's start. */
static void seek_line(struct source *source, const struct batch *batch)
{
	size_t at = 0;

	while (at < batch->len && batch->bytes[at] != '\n' && batch->bytes[at] != '\r')
		at++;
	source->seeking_line = false;
	source->taken = source->offset += at < batch->len ? at + 1 : 0;
}

int source_next(struct source *source, size_t size, struct batch *batch)
{
	while (source->offset < source->size && source->examined != source->size) {
		size_t wanted = LESSER(size, source->size - source->offset);
		int status = source_read(source, source->offset, wanted, batch);
		bool is_all = batch->len < size;

		if (status < 0) {
			source->examined = source->size;
			return status;
		}
		if (source->seeking_line) {
			seek_line(source, batch);
			continue;
		}
		batch->len = batch_whole(batch);
		source->offset += batch->len;
		if (is_all)
			source->examined = source->size;
		if (batch->len)
			return 1;
		size = 2 * SEGMENT_MAX;
	}
	return 0;
}
