#include "input/pieces.h"

#include "base/memory.h"

void pieces_append(struct pieces *pieces, size_t store, uint64_t offset, uint64_t length)
{
	struct piece *last = pieces->items ? &pieces->items[pieces->count - 1] : NULL;

	if (last && last->store == store && last->offset + last->length == offset) {
		last->length += length;
	} else if (length) {
		if (!last || pieces->count == pieces->capacity)
			pieces->items = xgrow(pieces->items, &pieces->capacity, pieces->count + 1,
			                      sizeof(*pieces->items));
		pieces->items[pieces->count++] =
			(struct piece){ pieces->size, offset, length, store };
	}
	pieces->size += length;
}

/* What remains, from `position` on, of the piece that holds it. */
static struct piece find(const struct pieces *pieces, uint64_t position)
{
	size_t low = 0, high = pieces->count;

	while (high - low > 1) {
		size_t middle = low + (high - low) / 2;

		if (pieces->items[middle].start <= position)
			low = middle;
		else
			high = middle;
	}

	const struct piece *piece = &pieces->items[low];
	uint64_t skipped = position - piece->start;

	return (struct piece){ position, piece->offset + skipped, piece->length - skipped,
		               piece->store };
}

ssize_t pieces_read(const struct pieces *pieces, piece_read_fn *read, void *context, char *out,
                    size_t size, uint64_t offset)
{
	size_t done = 0;

	while (done < size && offset + done < pieces->size) {
		struct piece piece = find(pieces, offset + done);

		piece.length = LESSER(piece.length, size - done);

		int result = read(context, piece, out + done);

		if (result)
			return result;
		done += piece.length;
	}
	return (ssize_t)done;
}

void pieces_free(struct pieces *pieces)
{
	free(pieces->items);
	*pieces = (struct pieces){ 0 };
}
