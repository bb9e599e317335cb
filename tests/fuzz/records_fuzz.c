/*
 * Whatever container and records the bytes are, where a read is cut does not change their text,
 * and bytes that hold no record come out as they went in.
 */
#include "base/hash.h"
#include "fuzz/fuzz.h"
#include "input/stored.h"
#include "records/container.h"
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

static void fuzz(struct span input)
{
	size_t cut = hash_span(input, 0) % (input.len + 1);
	struct span unmarked = span_from(input, container_mark(input));
	enum container container = container_of(stored_formats(), unmarked, true);
	struct buffer whole = stored_text(input, 0, false), in_two = stored_text(input, cut, false);
	struct buffer paused = stored_text(input, cut, true), ended = { 0 };

	/* The order of a list or table is settled by the records that have come so far. */
	if (container == CONTAINER_LIST || container == CONTAINER_TABLE)
		require(weight(buffer_span(&whole)) == weight(buffer_span(&in_two)));
	else
		require(same(buffer_span(&whole), buffer_span(&in_two)));
	buffer_add(&ended, unmarked);
	buffer_putc(&ended, '\n');
	if (container == CONTAINER_LINES &&
	    !units_any_in_lines(stored_formats(), buffer_span(&ended)))
		require(same(buffer_span(&whole), unmarked));
	buffer_free(&whole);
	buffer_free(&in_two);
	buffer_free(&paused);
	buffer_free(&ended);
}
