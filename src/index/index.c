#include "index/index.h"

#include "base/memory.h"

void index_add_chunk(struct index *index)
{
	size_t number = index->count / CHUNK_MARKS;

	RESERVE(index->chunks, index->chunk_capacity, number + 1);
	index->chunks[number] = xrealloc(NULL, 1, sizeof(struct chunk));
	index->chunks[number]->version = 0;
}

void index_add_block(struct index *index, const struct block *block)
{
	RESERVE(index->blocks, index->block_capacity, index->block_count + 1);
	index->blocks[index->block_count++] = *block;
}

size_t index_block_of(const struct index *index, uint64_t mark)
{
	size_t low = 0, high = index->block_count;

	while (high - low > 1) {
		size_t middle = low + (high - low) / 2;

		if (index->blocks[middle].first_mark <= mark)
			low = middle;
		else
			high = middle;
	}
	return low;
}

/* The line before that of a block's first mark, if that mark starts one. */
static uint64_t line_at_start(const struct block *block)
{
	return block->lines_before + block->joiner.in_line;
}

struct position index_position(const struct index *index, uint64_t mark)
{
	const struct block *block = &index->blocks[index_block_of(index, mark)];
	uint64_t line = line_at_start(block);

	for (uint64_t at = block->first_mark; at <= mark; at++)
		line += index_get(index, at).starts_line;
	return (struct position){ mark, line, block->source };
}

uint64_t index_find_line(const struct index *index, uint32_t source, uint64_t line)
{
	uint64_t found = NO_MARK;

	for (size_t i = index->block_count; i-- && found == NO_MARK;) {
		const struct block *block = &index->blocks[i];
		uint64_t end = i + 1 < index->block_count ? block[1].first_mark : index->count;
		uint64_t current = line_at_start(block);

		if (block->source != source)
			continue;
		for (uint64_t at = block->first_mark; at < end && current < line; at++) {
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
		"repeated",      "similar",     "repeated warning",   "repeated error",
		"earlier error", "overwritten", "as in the baseline", "folded shape", "earlier run",
	};

	if (tag >= TAGS_MAX)
		return names[tag - TAGS_MAX];
	return tag < rules->tags.count ? rules->tags.items[tag] : "noise";
}

void index_free(struct index *index)
{
	for (size_t i = 0; i * CHUNK_MARKS < index->count; i++)
		free(index->chunks[i]);
	free(index->chunks);
	free(index->blocks);
}
