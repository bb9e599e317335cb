#include "index/pieces.h"

#include "base/memory.h"

struct piece *pieces_add(struct pieces *pieces, const struct piece *piece)
{
	RESERVE(pieces->items, pieces->capacity, pieces->count + 1);
	pieces->items[pieces->count] = *piece;
	return &pieces->items[pieces->count++];
}

size_t pieces_find(const struct pieces *pieces, uint64_t mark)
{
	size_t low = 0, high = pieces->count;

	while (high - low > 1) {
		size_t middle = low + (high - low) / 2;

		if (pieces->items[middle].first_mark <= mark)
			low = middle;
		else
			high = middle;
	}
	return low;
}

/* The line before that of a piece's first mark, if that mark starts one. */
static uint64_t line_at_start(const struct piece *piece)
{
	return piece->lines_before + piece->joiner.in_line;
}

uint64_t pieces_line_of(const struct pieces *pieces, uint64_t mark)
{
	const struct piece *piece = &pieces->items[pieces_find(pieces, mark)];
	uint64_t line = line_at_start(piece);

	for (uint64_t at = piece->first_mark; at <= mark; at++) {
		at = pieces_next_mark(pieces, at);
		line += index_get(pieces->index, at).starts_line;
	}
	return line;
}

uint64_t pieces_find_line(const struct pieces *pieces, uint64_t line)
{
	uint64_t found = NO_MARK;

	for (size_t i = pieces->count; i-- && found == NO_MARK;) {
		const struct piece *piece = &pieces->items[i];
		uint64_t current = line_at_start(piece), at = piece->first_mark;

		for (size_t n = 0; n < piece->mark_count && current < line; n++, at++) {
			at = pieces_next_mark(pieces, at);
			if (index_get(pieces->index, at).starts_line) {
				current++;
				found = at;
			}
		}
	}
	return found;
}

void pieces_free(struct pieces *pieces)
{
	free(pieces->items);
}
