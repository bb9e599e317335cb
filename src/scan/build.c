#include "scan/build.h"

#include "base/bytes.h"

enum {
	FIRST_COLUMN_BYTES = 28
};

static bool is_among(char c, const char *set)
{
	return c && strchr(set, c);
}

/* U+2500 to U+257F. */
static bool starts_with_box(struct span text)
{
	return span_starts_with(text, "\xe2\x94") || span_starts_with(text, "\xe2\x95");
}

static bool has_word(struct span text)
{
	for (size_t at = 0; at < text.len; at++)
		if (is_letter(text.ptr[at]) || is_digit(text.ptr[at]))
			return true;
	return false;
}

/* The top bit of each of eight bytes that is a blank, given that the text has no other controls. */
static uint64_t blanks_in(uint64_t word)
{
	const uint64_t ones = 0x0101010101010101;

	return ~(((word & 0x7f * ones) + (0x7f - ' ') * ones) | word) & 0x80 * ones;
}

/* Whether a first column ends in a wide gap, and another follows: one may be a logger's padding. */
static bool has_columns(struct span text)
{
	if (memchr(text.ptr, '\t', LESSER(text.len, FIRST_COLUMN_BYTES)))
		return true;
	for (size_t at = 0; at < LESSER(text.len, FIRST_COLUMN_BYTES); at += 7) {
		uint64_t blanks = blanks_in(bytes_load(text.ptr + at)), gaps = blanks & blanks >> 8;

		if (!gaps)
			continue;
		text = span_trim(span_from(text, LESSER(at + __builtin_ctzll(gaps) / 8, text.len)));
		return memmem(text.ptr, text.len, "  ", 2);
	}
	return false;
}

static bool is_in_key(char c)
{
	return is_word(c) || c == '\'' || c == '"' || c == '.' || c == '/' || c == '-';
}

/* The one word before a colon, an equals sign or a leader of dots; else nothing. */
static struct span key_of(struct span body)
{
	size_t end = body.ptr[0] == '{' ? span_skip_blanks(body, 1) : 0;

	while (end < body.len && is_in_key(body.ptr[end]))
		end++;

	struct span rest = span_from(body, span_skip_blanks(body, end));
	bool is_key = rest.len &&
	              (rest.ptr[0] == ':' || rest.ptr[0] == '=' || span_starts_with(rest, "..."));

	return span_slice(body, 0, is_key && !is_digit(body.ptr[0]) ? end : 0);
}

enum build build_of(struct span body, bool indented, uint8_t *key_len)
{
	*key_len = 0;
	if (!body.len)
		return BUILD_PROSE;

	char first = body.ptr[0], last = body.ptr[body.len - 1];

	if (!is_word(first) && !has_word(body) && (starts_with_box(body) || !(first & 0x80)))
		return is_among(first, ")]}")   ? BUILD_CLOSER
		       : is_among(first, "([{") ? BUILD_OPENER
		                                : BUILD_BORDER;

	size_t key_bytes = key_of(body).len;

	*key_len = LESSER(key_bytes, UINT8_MAX);
	if (key_bytes || span_starts_with(body, "- "))
		return BUILD_SETTING;
	if ((last == '(' || last == '{' || last == '[') && !memchr(body.ptr, ' ', body.len))
		return BUILD_OPENER;
	if (first == '|' || starts_with_box(body) || (indented && !is_letter(first)))
		return BUILD_ROW;
	return has_columns(body) || (indented && memmem(body.ptr, body.len, ": ", 2)) ? BUILD_ROW
	                                                                              : BUILD_PROSE;
}
