/*
 * Folds blocks: long stretches that their form holds together, such as a printed model or a dump of
 * settings. The forms are known here. Rules say what a block of a particular kind is called.
 */
#pragma once

#include "base/hash_set.h"
#include "index/arrival.h"

/* A stream's block, if it has any lines. */
struct block {
	uint64_t first, last;
	uint64_t folded_to;     /* the first mark that is not yet folded; 0 while it is open */
	uint32_t shape, indent; /* of its first line */
	uint32_t lines, settings, rows;
	uint32_t fractions, measured; /* lines with such a number, and with a long one */
	uint32_t prose;               /* lines in a row that only their indentation keeps in it */
	const struct rule *rule;      /* that names it, or NULL */
	unsigned tag;
	bool bordered, bracketed; /* it starts with a border, or by opening a bracket */
	bool apart;               /* it has a fold of its own, as the first of its kind */
};

/* Zeroed, it has seen nothing. */
struct blocks {
	struct block *by_stream;
	size_t capacity;
	struct hash_set folded; /* their tags, each with a first line */
	struct {
		uint64_t hash, exact, mark;
	} keys[256]; /* a dump names each setting once, and a loop does not */
};

enum membership {
	BLOCK_NONE,   /* it is in no block, or is the first line of one */
	BLOCK_OPEN,   /* it is in a block that is shown, so far */
	BLOCK_FOLDED, /* it has been marked */
};

/* Takes a line of ordinary text, or a bar. */
enum membership blocks_take(struct blocks *blocks, struct index *index, struct finder *finder,
                            const struct arrival *arrival);

/* Ends a stream's block. */
void blocks_interrupt(struct blocks *blocks, const struct stream *stream);

void blocks_free(struct blocks *blocks);
