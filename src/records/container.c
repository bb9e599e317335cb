#include "records/container.h"

#include "base/split.h"
#include "records/table.h"
#include "records/transcript.h"

#define TRIES_MAX 8
#define CRI_HEADER_MAX 48

static struct span skip_space(struct span text)
{
	return span_from(text, span_skip_any(text, 0, " \t\r\n"));
}

/* The container, if one of its first few units is a record; otherwise lines. */
static enum container try_container(const struct record_formats *formats, enum container container,
                                    struct span text, const struct table *table)
{
	struct cutter cutter = { .container = container };
	bool is_object = !table && span_starts_with(text, "{");

	for (int tries = is_object ? 1 : TRIES_MAX; tries;) {
		struct unit unit = text.len ? cutter_next(&cutter, text) : (struct unit){ 0 };
		struct span bytes = without_line_end(span_slice(text, 0, unit.len));

		if (unit.kind == UNIT_UNFINISHED)
			return CONTAINER_UNDECIDED;
		if (cutter.unwrapped || (unit.kind == UNIT_SYNTAX && span_ends_with(bytes, "]")))
			break;
		text = span_from(text, unit.len);
		if (unit.kind == UNIT_SYNTAX)
			continue;

		json_t *object = table ? table_row(table, bytes) : object_parse(bytes);
		const struct record_format *format = record_format_of(formats, object, table);

		json_decref(object);
		/* Many a log begins with settings or data, in JSON that a logger's format might
		 * fit. */
		if (format && (format->from_platform || table))
			return container;
		tries--;
	}
	return CONTAINER_LINES;
}

static enum container try_notebook(struct span head)
{
	struct unit object = cutter_next(&(struct cutter){ .container = CONTAINER_LIST }, head);

	if (object.len)
		head.len = object.len;
	if (span_contains(head, "\"cell_type\"") || span_contains(head, "\"nbformat\"") ||
	    span_contains(head, "\"kernelspec\""))
		return CONTAINER_NOTEBOOK;
	return object.len ? CONTAINER_LINES : CONTAINER_UNDECIDED;
}

static enum container of_object(const struct record_formats *formats, struct span head)
{
	struct span rest = skip_space(span_from(head, 1));
	bool spans_lines = memchr(head.ptr, '\n', rest.ptr - head.ptr);

	if (rest.len && *rest.ptr != '"')
		return CONTAINER_LINES;
	span_take(&rest, "\"");

	struct span key = span_take(&rest, "\"\n");

	rest = skip_space(rest);
	rest = skip_space(span_from(rest, span_starts_with(rest, ":")));
	if (!rest.len)
		return CONTAINER_UNDECIDED;
	if (span_is_among(key, " cells metadata nbformat nbformat_minor "))
		return try_notebook(head);
	if (*rest.ptr == '[')
		return try_container(formats, CONTAINER_WRAPPED_LIST, head, NULL);
	return spans_lines ? try_container(formats, CONTAINER_LIST, head, NULL) : CONTAINER_LINES;
}

/* Whether some format would fit a row that had a time in each column. */
static bool names_fields(const struct record_formats *formats, json_t *columns)
{
	json_t *row = json_object(), *name;
	size_t index;

	json_array_foreach (columns, index, name)
		json_object_set_new(row, json_string_value(name),
		                    json_string("2025-01-02 03:04:05"));

	bool fits = record_format_of(formats, row, true);

	json_decref(row);
	return fits;
}

static bool may_be_cri(struct span line)
{
	static const char start[] = "0000-00-00T";

	for (size_t i = 0; i < LESSER(line.len, strlen(start)); i++)
		if (start[i] == '0' ? !is_digit(line.ptr[i]) : line.ptr[i] != start[i])
			return false;
	return true;
}

static bool is_cri(struct span line)
{
	struct record record = { 0 };
	bool is = may_be_cri(line) &&
	          record_read_cri(&record, span_slice(line, 0, LESSER(line.len, CRI_HEADER_MAX)));

	record_free(&record);
	return is;
}

static enum container of_lines(const struct record_formats *formats, struct span head)
{
	const char *end = memchr(head.ptr, '\n', head.len);
	size_t length = end ? (size_t)(end - head.ptr) + 1 : head.len;
	struct span line = without_line_end(span_slice(head, 0, length));

	if (!end && ((may_be_cri(line) && line.len < CRI_HEADER_MAX) || table_may_be_header(line)))
		return CONTAINER_UNDECIDED;
	if (is_cri(line))
		return CONTAINER_CRI;

	struct table table = { 0 };
	enum container container = CONTAINER_LINES;

	if (table_begin(&table, line) && names_fields(formats, table.columns))
		container =
			try_container(formats, CONTAINER_TABLE, span_from(head, length), &table);
	json_decref(table.columns);
	return container;
}

static enum container of_head(const struct record_formats *formats, struct span head)
{
	if (span_starts_with(head, "{"))
		return of_object(formats, head);
	if (!span_starts_with(head, "["))
		return of_lines(formats, head);

	struct span rest = skip_space(span_from(head, 1));

	if (rest.len && *rest.ptr != '{')
		return CONTAINER_LINES;
	return try_container(formats, CONTAINER_LIST, head, NULL);
}

enum container container_of(const struct record_formats *formats, struct span head, bool whole)
{
	struct buffer ended = { 0 };

	/* A last row needs no newline. */
	buffer_add(&ended, head);
	buffer_puts(&ended, whole ? "\n" : "");

	enum container container = of_head(formats, buffer_span(&ended));

	buffer_free(&ended);
	return container == CONTAINER_UNDECIDED && whole ? CONTAINER_LINES : container;
}
