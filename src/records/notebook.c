#include "records/notebook.h"

#include "base/split.h"
#include "base/utf8.h"

#define CODE_BYTES_MAX 100

/* Text is a string, or a list of strings. */
static void add_text(struct buffer *out, json_t *text, const char *after_each)
{
	size_t index;
	json_t *item;

	buffer_add(out, object_text(text));
	json_array_foreach (text, index, item) {
		buffer_add(out, object_text(item));
		buffer_puts(out, after_each);
	}
}

static void write_heading(struct buffer *out, json_t *cell, size_t number)
{
	int64_t count = span_number(object_text(json_object_get(cell, "execution_count")));
	struct buffer code = { 0 };
	struct span line = span_of("");

	add_text(&code, json_object_get(cell, "source"), "");
	for (struct span rest = buffer_span(&code); rest.len && !line.len;)
		line = span_trim(span_take(&rest, "\r\n"));
	buffer_printf(out, "--- cell %zu", number);
	if (count >= 0)
		buffer_printf(out, ", In [%lld]", (long long)count);
	buffer_puts(out, line.len ? ": " : ":");
	buffer_add_safe(out, utf8_cut(line, CODE_BYTES_MAX));
	buffer_putc(out, '\n');
	buffer_free(&code);
}

/* An image's text is only "<Figure size 640x480>". */
static json_t *text_of_data(json_t *data)
{
	const char *type;
	json_t *value;

	json_object_foreach (data, type, value)
		if (span_starts_with(span_of(type), "image/"))
			return NULL;
	value = json_object_get(data, "text/plain");
	return value ? value : json_object_get(data, "text/markdown");
}

static void write_output(struct buffer *out, json_t *output)
{
	json_t *traceback = json_object_get(output, "traceback");
	struct span name = object_text(json_object_get(output, "ename"));
	struct span value = object_text(json_object_get(output, "evalue"));

	add_text(out, json_object_get(output, "text"), "");
	add_text(out, text_of_data(json_object_get(output, "data")), "");
	add_text(out, traceback, "\n");
	if (name.len && !out->len)
		buffer_printf(out, "%.*s%s%.*s", SPAN_ARGS(name), value.len ? ": " : "",
		              SPAN_ARGS(value));
}

bool notebook_add_cell(struct transcript *transcript, json_t *cell, size_t number)
{
	json_t *outputs = json_object_get(cell, "outputs"), *output, *last_stream = NULL;
	struct buffer text = { 0 };
	bool has_heading = false;
	size_t index;

	if (!json_object_get(cell, "cell_type"))
		return false;
	json_array_foreach (outputs, index, output) {
		json_t *stream = json_object_get(output, "name");

		text.len = 0;
		write_output(&text, output);
		if (!text.len)
			continue;
		if (!has_heading)
			write_heading(&transcript->out, cell, number);
		if (!stream || !json_equal(stream, last_stream))
			transcript_flush(transcript);
		transcript_add_output(transcript, buffer_span(&text));
		has_heading = true;
		last_stream = stream;
	}
	transcript_flush(transcript);
	buffer_free(&text);
	return true;
}
