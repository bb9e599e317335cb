#include "index/index.h"

#include "base/memory.h"

void index_add_chunk(struct index *index)
{
	size_t number = index->count / CHUNK_MARKS;

	RESERVE(index->chunks, index->chunk_capacity, number + 1);
	index->chunks[number] = xrealloc(NULL, 1, sizeof(struct chunk));
	index->chunks[number]->version = 0;
}

void index_set_apart(struct index *index, uint64_t mark, bool apart)
{
	bitmap_put(&index->apart, mark, apart);
	if (mark < index->count)
		index->chunks[mark / CHUNK_MARKS]->version++;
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
}
