/* Layouts seen lately, by the hash of their text with its digits masked. */
#pragma once

#include "scan/layout.h"

struct memo;

struct memo_entry {
	uint64_t hash;
	struct layout layout;
	uint8_t check_count;
	struct pair pairs[]; /* followed by the checks */
};

struct memo *memo_new(void);
void memo_free(struct memo *memo);

/*
 * The entry for a text, lent until the next memo_store(), or NULL. Patterns that tell digits
 * apart are run again, so that "exit code 137" is not taken for "exit code 100".
 */
const struct memo_entry *memo_find(const struct memo *memo, struct matcher *matcher, uint64_t hash,
                                   const char *text);

/* The matcher's trials must be those of finding this layout. */
void memo_store(struct memo *memo, const struct matcher *matcher, uint64_t hash, const char *text,
                const struct layout *layout, const struct pair *pairs);
