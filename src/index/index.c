#include "index/index.h"

#include "base/memory.h"

enum {
	CHUNKS_IN_FLUX = 2 /* the latest, whose marks often change */
};

static uint32_t bits_of(struct mark mark)
{
	uint32_t bits;

	memcpy(&bits, &mark, sizeof(bits));
	return bits;
}

/* A mark's code, which it is given if it is new; or -1 if none is left. */
static int code_of(struct packed_marks *packed, struct mark mark)
{
	size_t code = 0;

	while (code < packed->count && bits_of(packed->palette[code]) != bits_of(mark))
		code++;
	if (code == COUNT_OF(packed->palette))
		return -1;
	packed->palette[code] = mark;
	packed->count += code == packed->count;
	return (int)code;
}

/* Returns NULL if there are too many different marks. */
static struct packed_marks *pack(const struct mark *marks)
{
	struct packed_marks *packed = xrealloc(NULL, 1, sizeof(*packed));
	uint8_t guesses[1024] = { 0 }; /* codes, by a hash of their marks */

	packed->palette[0] = marks[0];
	packed->count = 1;
	for (size_t at = 0; at < CHUNK_MARKS; at++) {
		uint32_t bits = bits_of(marks[at]);
		uint8_t *guess = &guesses[bits * 0x9e3779b1 >> 22];

		if (bits_of(packed->palette[*guess]) != bits) {
			int code = code_of(packed, marks[at]);

			if (code < 0) {
				free(packed);
				return NULL;
			}
			*guess = code;
		}
		packed->codes[at] = *guess;
	}
	return packed;
}

OUT_OF_LINE void chunk_set_packed(struct chunk *chunk, size_t at, struct mark mark)
{
	struct packed_marks *packed = chunk->packed;
	int code = code_of(packed, mark);

	if (code >= 0) {
		packed->codes[at] = code;
		return;
	}
	chunk->marks = xrealloc(NULL, CHUNK_MARKS, sizeof(struct mark));
	for (size_t i = 0; i < CHUNK_MARKS; i++)
		chunk->marks[i] = packed->palette[packed->codes[i]];
	chunk->marks[at] = mark;
	chunk->packed = NULL;
	free(packed);
}

OUT_OF_LINE void index_add_chunk(struct index *index)
{
	size_t number = index->count / CHUNK_MARKS;

	RESERVE(index->chunks, index->chunk_capacity, number + 1);

	struct chunk *chunk = &index->chunks[number];
	struct chunk *settled = number >= CHUNKS_IN_FLUX ? chunk - CHUNKS_IN_FLUX : NULL;

	*chunk = (struct chunk){ 0 };
	if (settled && (settled->packed = pack(settled->marks))) {
		chunk->marks = settled->marks;
		settled->marks = NULL;
	} else {
		chunk->marks = xrealloc(NULL, CHUNK_MARKS, sizeof(struct mark));
	}
}

void index_set_apart(struct index *index, uint64_t mark, bool apart)
{
	bitmap_put(&index->apart, mark, apart);
	if (mark < index->count)
		index->chunks[mark / CHUNK_MARKS].version++;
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
	for (size_t i = 0; i * CHUNK_MARKS < index->count; i++) {
		free(index->chunks[i].marks);
		free(index->chunks[i].packed);
	}
	bitmap_free(&index->apart);
	free(index->chunks);
}
