/* Borrowed text: a pointer and a length, with no terminating NUL. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

/*
 * The path that every message takes is made one function, across files if the build can. What few
 * messages need is kept out of it, so that it stays small.
 */
#define INLINE_CALLS __attribute__((flatten))
#define OUT_OF_LINE __attribute__((noinline))

struct span {
	const char *ptr;
	size_t len;
};

/* For printf's "%.*s". */
#define SPAN_ARGS(span) (int)(span).len, (span).ptr

static inline bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
	return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool is_word(char c)
{
	static const bool words[256] = {
		['0' ... '9'] = true, ['A' ... 'Z'] = true, ['_'] = true, ['a' ... 'z'] = true
	};

	return words[(unsigned char)c];
}

static inline bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static inline struct span span_of(const char *string)
{
	return (struct span){ string, strlen(string) };
}

static inline struct span span_slice(struct span span, size_t from, size_t to)
{
	return (struct span){ span.ptr + from, to - from };
}

static inline struct span span_from(struct span span, size_t from)
{
	return span_slice(span, from, span.len);
}

static inline bool span_starts_with(struct span span, const char *start)
{
	size_t len = strlen(start);

	return span.len >= len && (!len || !memcmp(span.ptr, start, len));
}

static inline bool span_ends_with(struct span span, const char *end)
{
	size_t len = strlen(end);

	return span.len >= len && (!len || !memcmp(span.ptr + span.len - len, end, len));
}

static inline bool span_is(struct span span, const char *string)
{
	return span.len == strlen(string) && span_starts_with(span, string);
}

static inline struct span span_trim(struct span span)
{
	while (span.len && is_blank(span.ptr[0]))
		span = span_from(span, 1);
	while (span.len && is_blank(span.ptr[span.len - 1]))
		span.len--;
	return span;
}

/* The number that the span starts with, or -1. Digits past the eighteenth are ignored. */
static inline int64_t span_number(struct span span)
{
	int64_t number = 0;
	size_t i = 0;

	for (; i < span.len && i < 18 && is_digit(span.ptr[i]); i++)
		number = number * 10 + (span.ptr[i] - '0');
	return i ? number : -1;
}

/* The first offset from `at` on that holds no blank, or the span's length. */
static inline size_t span_skip_blanks(struct span span, size_t at)
{
	while (at < span.len && is_blank(span.ptr[at]))
		at++;
	return at;
}

static inline size_t span_skip_digits(struct span span, size_t at)
{
	while (at < span.len && is_digit(span.ptr[at]))
		at++;
	return at;
}
