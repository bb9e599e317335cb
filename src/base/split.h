/* Taking text apart. */
#pragma once

#include <strings.h>

#include "base/span.h"

/* Takes the text up to any of the separators, or all of it, and skips that separator. */
static inline struct span span_take(struct span *text, const char *separators)
{
	size_t length = 0;

	while (length < text->len && (!text->ptr[length] || !strchr(separators, text->ptr[length])))
		length++;

	struct span taken = span_slice(*text, 0, length);

	*text = span_from(*text, LESSER(length + 1, text->len));
	return taken;
}

/* The first offset from `at` on that holds none of the bytes, or the text's length. */
static inline size_t span_skip_any(struct span text, size_t at, const char *bytes)
{
	while (at < text.len && text.ptr[at] && strchr(bytes, text.ptr[at]))
		at++;
	return at;
}

static inline bool span_contains(struct span text, const char *string)
{
	return memmem(text.ptr, text.len, string, strlen(string));
}

/* Whether it is, case aside, one of the words, each of which has a space on both sides. */
static inline bool span_is_among(struct span word, const char *words)
{
	for (const char *at = words; at[1]; at = strchr(at + 1, ' '))
		if (strcspn(at + 1, " ") == word.len && !strncasecmp(at + 1, word.ptr, word.len))
			return true;
	return false;
}
