#include "index/index.h"

#include "base/memory.h"

void index_add_chunk(struct index *index)
{
	size_t number = index->count / CHUNK_MARKS;

	RESERVE(index->chunks, index->chunk_capacity, number + 1);
	index->chunks[number] = xrealloc(NULL, 1, sizeof(struct chunk));
	index->chunks[number]->version = 0;
}

void index_add_piece(struct index *index, const struct piece *piece)
{
	RESERVE(index->pieces, index->piece_capacity, index->piece_count + 1);
	index->pieces[index->piece_count++] = *piece;
}

void index_set_apart(struct index *index, uint64_t mark, bool apart)
{
	bitmap_put(&index->apart, mark, apart);
	if (mark < index->count)
		index->chunks[mark / CHUNK_MARKS]->version++;
}

size_t index_piece_of(const struct index *index, uint64_t mark)
{
	size_t low = 0, high = index->piece_count;

	while (high - low > 1) {
		size_t middle = low + (high - low) / 2;

		if (index->pieces[middle].first_mark <= mark)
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

struct position index_position(const struct index *index, uint64_t mark)
{
	const struct piece *piece = &index->pieces[index_piece_of(index, mark)];
	uint64_t line = line_at_start(piece);

	for (uint64_t at = piece->first_mark; at <= mark; at++)
		line += index_get(index, at).starts_line;
	return (struct position){ mark, line, piece->source };
}

uint64_t index_find_line(const struct index *index, uint32_t source, uint64_t line)
{
	uint64_t found = NO_MARK;

	for (size_t i = index->piece_count; i-- && found == NO_MARK;) {
		const struct piece *piece = &index->pieces[i];
		uint64_t end = i + 1 < index->piece_count ? piece[1].first_mark : index->count;
		uint64_t current = line_at_start(piece);

		if (piece->source != source)
			continue;
		for (uint64_t at = piece->first_mark; at < end && current < line; at++) {
			if (index_get(index, at).starts_line) {
				current++;
				found = at;
			}
		}
	}
	return found;
}

const char *tag_name(const struct rules *rules, unsigned tag)
{
	static const char *const names[TAG_COUNT - TAGS_MAX] = {
		"repeated",           "similar",       "repeated warning",
		"repeated error",     "earlier error", "overwritten",
		"as in the baseline", "folded shape",  "earlier run",
		"settings",           "list",
	};

	if (tag >= TAGS_MAX)
		return names[tag - TAGS_MAX];
	return tag < rules->tags.count ? rules->tags.items[tag] : "noise";
}

void index_free(struct index *index)
{
	for (size_t i = 0; i * CHUNK_MARKS < index->count; i++)
		free(index->chunks[i]);
	bitmap_free(&index->apart);
	free(index->chunks);
	free(index->pieces);
}
