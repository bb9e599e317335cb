/*
 * Whatever container and records the bytes are, where a read is cut does not change their text,
 * and bytes that hold no record come out as they went in.
 */
#include "base/hash.h"
#include "fuzz/fuzz.h"
#include "input/stored.h"
#include "records/units.h"

static bool same(struct span a, struct span b)
{
	return a.len == b.len && !memcmp(a.ptr, b.ptr, a.len);
}

/* The same for the same lines in any order. */
static uint64_t weight(struct span text)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < text.len; i++)
		sum += text.ptr[i] == '\n' ? 0 : (unsigned char)text.ptr[i];
	return sum;
}

/* Whether its records may be turned round, which those that have come so far decide. */
static bool may_be_reversed(struct span text)
{
	struct units units = units_new(stored_formats(), false);

	for (struct unit unit; text.len && (unit = units_next(&units, text, true)).len;)
		text = span_from(text, unit.len);

	bool may = units_may_be_reversed(&units);

	units_free(&units);
	return may;
}

static void fuzz(struct span input)
{
	size_t cut = hash_span(input, 0) % (input.len + 1);
	struct span unmarked = span_from(input, span_starts_with(input, "\xef\xbb\xbf") ? 3 : 0);
	struct buffer whole = stored_text(input, 0, false), in_two = stored_text(input, cut, false);
	struct buffer paused = stored_text(input, cut, true);

	require(weight(buffer_span(&whole)) == weight(buffer_span(&in_two)));
	require(may_be_reversed(input) || same(buffer_span(&whole), buffer_span(&in_two)));
	require(units_hold_log(stored_formats(), input, true) ||
	        same(buffer_span(&whole), unmarked));
	buffer_free(&whole);
	buffer_free(&in_two);
	buffer_free(&paused);
}
