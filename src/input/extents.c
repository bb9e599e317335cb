#include "input/extents.h"

#include "base/memory.h"

void extents_append(struct extents *extents, size_t store, uint64_t offset, uint64_t length)
{
	struct extent *last = extents->items ? &extents->items[extents->count - 1] : NULL;

	if (last && last->store == store && last->offset + last->length == offset) {
		last->length += length;
	} else if (length) {
		if (!last || extents->count == extents->capacity)
			extents->items = xgrow(extents->items, &extents->capacity,
			                       extents->count + 1, sizeof(*extents->items));
		extents->items[extents->count++] =
			(struct extent){ extents->size, offset, length, store };
	}
	extents->size += length;
}

/* What remains, from `position` on, of the extent that holds it. */
static struct extent find(const struct extents *extents, uint64_t position)
{
	size_t low = 0, high = extents->count;

	while (high - low > 1) {
		size_t middle = low + (high - low) / 2;

		if (extents->items[middle].start <= position)
			low = middle;
		else
			high = middle;
	}

	const struct extent *extent = &extents->items[low];
	uint64_t skipped = position - extent->start;

	return (struct extent){ position, extent->offset + skipped, extent->length - skipped,
		                extent->store };
}

ssize_t extents_read(const struct extents *extents, extent_read_fn *read, void *context, char *out,
                     size_t size, uint64_t offset)
{
	size_t done = 0;

	while (done < size && offset + done < extents->size) {
		struct extent extent = find(extents, offset + done);

		extent.length = LESSER(extent.length, size - done);

		int result = read(context, extent, out + done);

		if (result)
			return result;
		done += extent.length;
	}
	return (ssize_t)done;
}

void extents_free(struct extents *extents)
{
	free(extents->items);
	*extents = (struct extents){ 0 };
}
