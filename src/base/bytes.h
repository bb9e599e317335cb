/* The loops that every byte of a log goes through. */
#pragma once

#include "base/span.h"

/* Segments are read in chunks, so this many bytes past the end of a text must be readable. */
#define BYTES_PADDING 32

struct segment {
	size_t len;    /* up to the first \n or \r, or all of the text */
	uint64_t hash; /* of those bytes, with every digit taken as 0 */
	bool ascii;    /* they are all printable ASCII */
};

struct segment bytes_segment(struct span text);

/* The same without vector instructions, as other processors run it. */
struct segment bytes_segment_portable(struct span text);

/* The offset of the first digit from an offset on, or the text's length. */
size_t bytes_find_digit(struct span text, size_t from);

/* The same for a byte that is no printable ASCII. */
size_t bytes_skip_printable(struct span text, size_t from);

/* The same for a digit, "nan" or "inf" in any case. It needs the padding. */
size_t bytes_find_number(struct span text, size_t from);

/* The same for what may part a table's cells: two spaces, a tab or a rule. It needs the padding. */
size_t bytes_find_gap(struct span text, size_t from);

/* Copies text with letters in lower case and digits as 0. */
void bytes_fold(struct span text, char *out);

static inline char bytes_fold_one(char c)
{
	return (char)(is_digit(c) ? '0' : is_letter(c) ? c | 0x20 : c);
}

/* Eight bytes, the first in the lowest place. */
static inline uint64_t bytes_load(const char *bytes)
{
	uint64_t word;

	memcpy(&word, bytes, sizeof(word));
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
	word = __builtin_bswap64(word);
#endif
	return word;
}

/* The value of the first one to eight bytes of a word, which are digits. */
static inline uint32_t bytes_decimal(uint64_t word, unsigned digits)
{
	word = word << (8 * (8 - digits) & 63) & 0x0f0f0f0f0f0f0f0f;
	word = (word * (10 * 0x100 + 1)) >> 8 & 0x00ff00ff00ff00ff;
	word = (word * (100 * 0x10000 + 1)) >> 16 & 0x0000ffff0000ffff;
	return (word * (10000 * 0x100000000 + 1)) >> 32;
}
