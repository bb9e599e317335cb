#include "scan/numeral.h"

#include <float.h>
#include <stdlib.h>
#include <strings.h>

enum {
	NUMERAL_MAX = 400, /* the largest double has 309 digits before its point */
	UNIT_MAX = 3,
	GROUP = 3,
};

static char peek(struct span text, size_t at)
{
	return (char)(at < text.len ? text.ptr[at] : '\0');
}

static size_t skip_sign(struct span text, size_t at)
{
	return at + (peek(text, at) == '-' || peek(text, at) == '+');
}

/* Passes the rest of 197,367, but not of a list such as [3,224,224] or 1,200,16. */
static size_t skip_groups(struct span text, size_t digits, size_t end)
{
	size_t at = end;

	if (end == digits || end - digits > GROUP)
		return end;
	while (peek(text, at) == ',' && span_skip_digits(text, at + 1) == at + 1 + GROUP)
		at += 1 + GROUP;
	if (peek(text, at) == ',' && is_digit(peek(text, at + 1)))
		return end;
	if (digits && (text.ptr[digits - 1] == '[' || text.ptr[digits - 1] == '(') &&
	    peek(text, at) != '/')
		return end;
	return at;
}

static size_t skip_power(struct span text, size_t at)
{
	size_t digits = skip_sign(text, at + 1);

	return (peek(text, at) | 0x20) == 'e' && is_digit(peek(text, digits))
	               ? span_skip_digits(text, digits)
	               : at;
}

static size_t skip_not_finite(struct span text, size_t at)
{
	static const char *const words[] = { "nan", "inf", "infinity" };

	for (size_t i = 0; i < COUNT_OF(words); i++) {
		size_t end = at + strlen(words[i]);

		if (end <= text.len && !is_word(peek(text, end)) &&
		    !strncasecmp(text.ptr + at, words[i], end - at))
			return end;
	}
	return 0;
}

static double scale_of(struct span text, struct numeral numeral)
{
	char unit = (char)(numeral.unit == 1 ? text.ptr[numeral.end] : '\0');

	return unit == 'k' || unit == 'K' ? 1e3 : unit == 'M' ? 1e6 : 1;
}

struct numeral numeral_at(struct span text, size_t start)
{
	size_t digits = skip_sign(text, start);

	if (is_letter(peek(text, digits)))
		return (struct numeral){ .end = skip_not_finite(text, digits), .fractional = true };

	size_t whole = skip_groups(text, digits, span_skip_digits(text, digits)), power = whole;

	/* NumPy writes 1.e-05. */
	if (peek(text, whole) == '.' &&
	    (is_digit(peek(text, whole + 1)) ||
	     (whole > digits && skip_power(text, whole + 1) > whole + 1)))
		power = span_skip_digits(text, whole + 1);

	struct numeral numeral = { .end = skip_power(text, power) };

	while (is_letter(peek(text, numeral.end + numeral.unit)))
		numeral.unit++;

	char next = peek(text, numeral.end + numeral.unit);
	bool goes_on = (next == '.' || next == ':' || next == '-') && !numeral.unit &&
	               is_digit(peek(text, numeral.end + 1));

	if (power == digits || goes_on || is_word(next) || numeral.unit > UNIT_MAX ||
	    numeral.end - start > NUMERAL_MAX)
		return (struct numeral){ 0 };
	numeral.fractional = numeral.end > whole && !numeral.unit;
	numeral.rounded =
		(numeral.end > power && text.ptr[power + 1] != '-') || scale_of(text, numeral) > 1;
	return numeral;
}

/*
 * Reads a plain decimal, such as Python prints with up to 17 digits, or returns false. A long
 * double holds its digits and its power of ten exactly.
 */
static bool read_decimal(struct span text, size_t start, double *value)
{
	static const long double tens[] = { 1e0L,  1e1L,  1e2L,  1e3L,  1e4L,  1e5L,  1e6L,
		                            1e7L,  1e8L,  1e9L,  1e10L, 1e11L, 1e12L, 1e13L,
		                            1e14L, 1e15L, 1e16L, 1e17L, 1e18L, 1e19L };
	size_t first = skip_sign(text, start), at = first, point = 0;
	uint64_t digits = 0;

	for (; at < text.len; at++)
		if (is_digit(text.ptr[at]))
			digits = digits * 10 + (text.ptr[at] - '0');
		else if (text.ptr[at] == '.' && !point && at > first)
			point = at;
		else
			break;

	char next = peek(text, at);

	if (!point || point + 1 == at || at - first > COUNT_OF(tens) || is_word(next) ||
	    ((next == '.' || next == ':' || next == '-') && is_digit(peek(text, at + 1))))
		return false;

	long double exact = digits / tens[at - point - 1], nudge = exact * LDBL_EPSILON;

	/* Rounding twice could go wrong only next to the middle of two doubles. */
	*value = (double)(text.ptr[start] == '-' ? -exact : exact);
	return (double)(exact - nudge) == (double)(exact + nudge);
}

static double read_any(struct span text, size_t start)
{
	struct numeral numeral = numeral_at(text, start);
	char copy[NUMERAL_MAX + 1];
	size_t len = 0;
	/* No group of thousands follows a lone zero, so that comma is a decimal one. */
	bool has_decimal_comma = span_starts_with(span_from(text, skip_sign(text, start)), "0,");

	for (size_t at = start; at < numeral.end; at++)
		if (text.ptr[at] != ',')
			copy[len++] = text.ptr[at];
		else if (has_decimal_comma)
			copy[len++] = '.';
	copy[len] = '\0';
	return strtod(copy, NULL) * scale_of(text, numeral);
}

OUT_OF_LINE double numeral_value(struct span text, size_t start)
{
	double value;

	return read_decimal(text, start, &value) ? value : read_any(text, start);
}
