#include "scalars/lines.h"

#include <stdio.h>

#include "base/split.h"
#include "base/utf8.h"
#include "records/stamp.h"

enum {
	/* These keep a line within what the scanner reads. */
	VALUES_MAX = 64,
	NAME_BYTES_MAX = 200,
	LINE_FULL = 12 << 10,

	/*
	 * Each line costs the index a mark. After this many, a curve's buckets hold far more than a
	 * line does, so lines are filled across steps and bear the last one's counts.
	 */
	LINES_APART_MAX = 200 * 1000,
};

bool scalar_is_count(struct span name)
{
	return span_is_among(name, " epoch step global_step iter iteration ");
}

static void add_time(struct buffer *out, double time)
{
	char milliseconds[32];

	if (!(time > 1e9 && time < 1e10))
		return;
	snprintf(milliseconds, sizeof(milliseconds), "%lld", (long long)(time * 1000));

	struct stamp stamp = stamp_read(span_of(milliseconds));

	if (*stamp.text)
		buffer_printf(out, "%s> ", stamp.text);
}

void scalar_lines_flush(struct scalar_lines *lines)
{
	if (!lines->values.len)
		return;
	add_time(&lines->out, lines->time);
	buffer_add(&lines->out, buffer_span(&lines->counts));
	buffer_add(&lines->out, span_from(buffer_span(&lines->values), !lines->counts.len));
	buffer_putc(&lines->out, '\n');
	lines->values.len = lines->value_count = 0;
	lines->line_count++;
}

void scalar_lines_move(struct scalar_lines *lines, struct span counts, double time)
{
	struct span before = buffer_span(&lines->counts);

	if (lines->line_count < LINES_APART_MAX &&
	    (before.len != counts.len || memcmp(before.ptr, counts.ptr, counts.len) != 0))
		scalar_lines_flush(lines);
	lines->counts.len = 0;
	buffer_add(&lines->counts, counts);
	lines->time = time;
}

/* A name that is too long loses its start, since its end says what it measures. */
static void add_name(struct buffer *values, const char *subfolder, struct span name)
{
	size_t start = values->len;

	if (subfolder && *subfolder) {
		buffer_add_safe(values, span_of(subfolder));
		buffer_putc(values, '/');
	}
	buffer_add_safe(values, name);
	if (values->len - start > NAME_BYTES_MAX) {
		size_t kept = values->len - NAME_BYTES_MAX;

		while (utf8_is_trail(values->data[kept]))
			kept++;
		memmove(values->data + start, values->data + kept, values->len - kept);
		values->len -= kept - start;
	}
	for (size_t i = start; i < values->len; i++)
		if (values->data[i] == '"')
			values->data[i] = '\'';
}

void scalar_lines_add(struct scalar_lines *lines, struct span name, struct span number)
{
	if (!name.len)
		return;
	buffer_puts(&lines->values, " \"");
	add_name(&lines->values, lines->subfolder, name);
	buffer_puts(&lines->values, "\"=");
	buffer_add(&lines->values, number);
	if (++lines->value_count == VALUES_MAX || lines->values.len >= LINE_FULL)
		scalar_lines_flush(lines);
}

void scalar_lines_add_text(struct scalar_lines *lines, struct span name, struct span text)
{
	buffer_putc(&lines->values, ' ');
	add_name(&lines->values, NULL, name);
	buffer_puts(&lines->values, "=`");
	buffer_add_safe(&lines->values, text);
	buffer_putc(&lines->values, '`');
	if (lines->values.len >= LINE_FULL)
		scalar_lines_flush(lines);
}

void scalar_lines_pass(struct scalar_lines *lines, struct span text)
{
	scalar_lines_flush(lines);
	buffer_add(&lines->out, text);
}

void scalar_lines_free(struct scalar_lines *lines)
{
	buffer_free(&lines->out);
	buffer_free(&lines->counts);
	buffer_free(&lines->values);
}
