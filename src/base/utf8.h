/* UTF-8, whatever the locale. */
#pragma once

#include "base/span.h"

#define UTF8_REPLACEMENT 0xfffd
#define UTF8_REPLACEMENT_TEXT "\xef\xbf\xbd"
#define UTF8_BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Reads the first character of non-empty text. An invalid byte is one UTF8_REPLACEMENT. */
size_t utf8_decode(struct span text, uint32_t *code);

/* Writes a character and returns its length. */
size_t utf8_write(uint32_t code, char out[4]);

/* Whether a terminal would act on the character rather than show it. */
static inline bool utf8_is_control(uint32_t code)
{
	return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
	       (code >= 0x2066 && code <= 0x2069);
}

static inline bool utf8_is_trail(char byte)
{
	return (byte & 0xc0) == 0x80;
}

/* The start of text, at most `limit` bytes, ending between characters. */
static inline struct span utf8_cut(struct span text, size_t limit)
{
	if (text.len <= limit)
		return text;
	for (int back = 0; back < 3 && limit && utf8_is_trail(text.ptr[limit]); back++)
		limit--;
	return span_slice(text, 0, limit);
}

/* Copies as many whole characters as fit into a string of `size` bytes. */
void utf8_copy(char *string, size_t size, struct span text);
#define SET_TEXT(array, text) utf8_copy(array, sizeof(array), text)
