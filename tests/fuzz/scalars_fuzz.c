/*
 * Whatever the bytes are, where a read is cut does not change what is read from them. They are
 * tried as a file, and as events in sound records, which no fuzzer would otherwise get past.
 */
#include "base/buffer.h"
#include "base/hash.h"
#include "fuzz/fuzz.h"
#include "input/metric_file.h"

static size_t count_values(const struct buffer *text)
{
	size_t count = 0;

	for (size_t i = 1; i < text->len; i++)
		count += text->data[i - 1] == '"' && text->data[i] == '=';
	return count;
}

static void check(struct span file, size_t cut)
{
	struct buffer whole = metric_file_text(file, file.len),
		      in_two = metric_file_text(file, cut);

	require(count_values(&whole) == count_values(&in_two));
	buffer_free(&whole);
	buffer_free(&in_two);
}

static void fuzz(struct span input)
{
	struct buffer events = { 0 };

	check(input, hash_span(input, 0) % (input.len + 1));
	metric_file_add_record(&events, input);
	metric_file_add_record(&events, input);
	check(buffer_span(&events), hash_span(input, 0) % events.len);
	buffer_free(&events);
}
