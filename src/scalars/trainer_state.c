#include "scalars/trainer_state.h"

#include "base/split.h"
#include "base/utf8.h"
#include "records/cutter.h"
#include "records/object.h"
#include "scalars/figure.h"

size_t trainer_state_begin(struct span head)
{
	static const char key[] = "\"log_history\"";
	size_t at = span_skip_any(head, 0, UTF8_BYTE_ORDER_MARK " \t\r\n");
	const char *found = memmem(head.ptr, head.len, key, strlen(key));

	/* Only numbers and paths come before it, so a brace there would end some other object. */
	if (!found || head.ptr[at] != '{' || memchr(head.ptr, '}', found - head.ptr))
		return 0;
	at = span_skip_any(head, found - head.ptr + strlen(key), ": \t\r\n");
	return at < head.len && head.ptr[at] == '[' ? at + 1 : 0;
}

/* The length of the object that the text starts with, or 0 if it does not end there. */
static size_t object_length(struct span text)
{
	return cutter_next(&(struct cutter){ .container = CONTAINER_LIST }, text).len;
}

static void add_entry(json_t *entry, struct scalar_lines *lines)
{
	struct buffer counts = { 0 };
	const char *name;
	json_t *value;

	json_object_foreach (entry, name, value) {
		struct figure figure = figure_read(object_text(value), '.');

		if (*figure.text && scalar_is_count(span_of(name)))
			buffer_printf(&counts, "%s%s=%s", counts.len ? " " : "", name, figure.text);
	}
	scalar_lines_move(lines, buffer_span(&counts), 0);
	buffer_free(&counts);
	json_object_foreach (entry, name, value) {
		struct figure figure = figure_read(object_text(value), '.');

		if (*figure.text && !scalar_is_count(span_of(name)))
			scalar_lines_add(lines, span_of(name), span_of(figure.text));
	}
}

int trainer_state_next(struct byte_window *window, uint64_t *offset, bool *ended,
                       struct scalar_lines *lines, struct problem *problem)
{
	struct span text = window_at(window, *offset, 1);
	size_t between = span_skip_any(text, 0, ", \t\r\n");

	*offset += between;
	*ended = span_starts_with(text, "]");
	if (between || *ended || !text.len)
		return between > 0;
	if (*text.ptr == '{' && !object_length(text))
		text = window_at(window, *offset, WINDOW_SIZE);

	size_t length = span_starts_with(text, "{") ? object_length(text) : 0;

	if (!length && span_starts_with(text, "{") && text.len < WINDOW_SIZE)
		return 0;

	json_t *entry = length ? object_parse(span_slice(text, 0, length)) : NULL;

	if (!entry)
		return problem_set(
			problem,
			"the entry at byte %llu is broken; only what came before it is shown",
			(unsigned long long)*offset);
	add_entry(entry, lines);
	json_decref(entry);
	*offset += length;
	return 1;
}
