#include "scan/head_memo.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/utf8.h"

enum {
	SLOTS = 1 << 14,
	HEADS_MAX = 254,
	NO_HEAD = HEADS_MAX + 1, /* some pattern looked further */
	COMMON = 8,              /* sightings that are worth finding that out, which is slow */
	WORD_MAX = 24,
};

struct entry {
	uint64_t tag : 48;
	uint8_t sightings;
	uint8_t head; /* 1 + its index, NO_HEAD, or 0 until it is common */
};

struct head_memo {
	uint16_t lengths[256]; /* of the last head that began in each way */
	size_t head_count;
	struct head heads[HEADS_MAX];
	struct entry entries[SLOTS];
};

struct head_memo *head_memo_new(void)
{
	return xcalloc(1, sizeof(struct head_memo));
}

/* What a head of some length is filed under: itself, the word after it, and two bytes more. */
static struct span key_of(struct span text, size_t length)
{
	size_t word = span_skip_blanks(text, LESSER(length, text.len));
	size_t most = LESSER(text.len - word, WORD_MAX);
	const char *space = memchr(text.ptr + word, ' ', most);

	return utf8_cut(text, (space ? (size_t)(space - text.ptr) : word + most) + 2);
}

static uint8_t add(struct head_memo *memo, const struct head *head)
{
	for (size_t i = 0; i < memo->head_count; i++)
		if (heads_are_equal(&memo->heads[i], head))
			return i + 1;
	if (memo->head_count == HEADS_MAX) {
		memset(memo->entries, 0, sizeof(memo->entries));
		memo->head_count = 0;
	}
	memo->heads[memo->head_count++] = *head;
	return memo->head_count;
}

static uint8_t examine(struct head_memo *memo, struct finder *finder, struct span key)
{
	struct matcher *matcher = &finder->matcher;
	size_t trials = matcher->trial_count;
	struct head head;

	matcher->cut = key.ptr + key.len;
	matcher->undecided = false;
	head_find(&head, finder, key);
	matcher->cut = NULL;

	bool reads_digits = matcher->trial_count != trials;

	matcher->trial_count = trials;
	if (reads_digits || matcher->undecided ||
	    span_skip_blanks(key, head.layout.form.header_end) == key.len)
		return NO_HEAD;
	return add(memo, &head);
}

/* A key's entry, or else the less used of the two that it may have. */
static struct entry *entry_for(struct head_memo *memo, uint64_t hash)
{
	struct entry *pair = &memo->entries[hash % SLOTS / 2 * 2];

	if (pair[0].tag == hash >> 16)
		return pair;
	return pair + (pair[1].tag == hash >> 16 || pair[1].sightings < pair[0].sightings);
}

static void note_sighting(struct head_memo *memo, struct finder *finder, struct span key,
                          uint64_t hash)
{
	struct entry *entry = entry_for(memo, hash);

	if (entry->tag != hash >> 16) {
		*entry = (struct entry){ hash >> 16, 1, 0 };
	} else if (!entry->head && ++entry->sightings == COMMON) {
		uint8_t head = examine(memo, finder, key);

		*entry = (struct entry){ hash >> 16, COMMON, head };
	}
}

void head_memo_find(struct head_memo *memo, struct finder *finder, struct span text,
                    struct head *head)
{
	if (!memo || text.len < sizeof(uint64_t)) {
		head_find(head, finder, text);
		return;
	}

	/* Without their low halves all digits are alike. */
	uint64_t opening = bytes_load(text.ptr) & 0xf0f0f0f0f0f0f0f0;
	uint16_t *length = &memo->lengths[hash_mix(opening, 0) % COUNT_OF(memo->lengths)];
	struct span key = key_of(text, *length);
	uint64_t hash = bytes_segment(key).hash;
	struct entry entry = *entry_for(memo, hash);

	if (entry.tag == hash >> 16 && entry.head && entry.head != NO_HEAD) {
		*head = memo->heads[entry.head - 1];
		return;
	}
	head_find(head, finder, text);
	if (head->layout.form.header_end == *length)
		note_sighting(memo, finder, key, hash);
	*length = head->layout.form.header_end;
}
