#include "index/streams.h"

#include "base/hash.h"
#include "base/memory.h"

struct stream *streams_get(struct streams *streams, uint32_t source, uint64_t writer, int rank)
{
	uint64_t key = hash_mix(writer, source);
	size_t at = key % COUNT_OF(streams->slots);

	for (; streams->slots[at]; at = (at + 1) % COUNT_OF(streams->slots))
		if (streams->items[streams->slots[at] - 1]->key == key)
			return streams->items[streams->slots[at] - 1];
	if (streams->count == STREAMS_MAX)
		return NULL;

	struct stream *stream = xcalloc(1, sizeof(*stream));

	*stream = (struct stream){ .key = key,
		                   .id = streams->count,
		                   .rank = rank,
		                   .source = source,
		                   .last_mark = NO_MARK };
	streams->items[streams->count++] = stream;
	streams->slots[at] = streams->count;
	return stream;
}

void streams_free(struct streams *streams)
{
	for (size_t i = 0; i < streams->count; i++)
		free(streams->items[i]);
}
