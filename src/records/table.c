#include "records/table.h"

#include "base/split.h"

#define COLUMNS_MAX 1000

/* Leaves the row at the separator after the field, or empty. Returns false if the field is broken.
 */
static bool take_field(struct span *row, char separator, struct buffer *field)
{
	bool quoted = span_starts_with(*row, "\"");

	field->len = 0;
	for (*row = span_from(*row, quoted);;) {
		const char *end = memchr(row->ptr, quoted ? '"' : separator, row->len);
		size_t length = end ? (size_t)(end - row->ptr) : row->len;

		buffer_add(field, span_slice(*row, 0, length));
		*row = span_from(*row, length);
		if (!quoted || !end)
			return !quoted;
		*row = span_from(*row, 1);
		if (!span_starts_with(*row, "\""))
			return !row->len || *row->ptr == separator;
		buffer_putc(field, '"');
		*row = span_from(*row, 1);
	}
}

json_t *table_split(struct span row, char separator)
{
	json_t *fields = json_array();
	struct buffer field = { 0 };
	bool whole = false;

	while (!whole && json_array_size(fields) < COLUMNS_MAX &&
	       take_field(&row, separator, &field)) {
		json_array_append_new(fields,
		                      json_stringn_nocheck(buffer_span(&field).ptr, field.len));
		whole = !row.len;
		row = span_from(row, !whole);
	}
	buffer_free(&field);
	if (whole)
		return fields;
	json_decref(fields);
	return NULL;
}

bool table_may_be_header(struct span text)
{
	if (text.len && !is_letter(*text.ptr) && !strchr("\"@_", *text.ptr))
		return false;
	for (size_t i = 0; i < text.len; i++)
		if (!is_word(text.ptr[i]) &&
		    (!text.ptr[i] || !strchr(TABLE_SEPARATORS "\"@./-", text.ptr[i])))
			return false;
	return !memmem(text.ptr, text.len, "..", 2);
}

bool table_begin(struct table *table, struct span header)
{
	struct span rest = header, first = span_take(&rest, TABLE_SEPARATORS);

	if (first.len == header.len || !table_may_be_header(header))
		return false;
	table->separator = header.ptr[first.len];
	table->columns = table_split(header, table->separator);
	return table->columns;
}

json_t *table_row(const struct table *table, struct span row)
{
	json_t *columns = table->columns, *fields = table_split(row, table->separator);
	json_t *object = json_object(), *field;
	size_t index;

	json_array_foreach (fields, index, field)
		json_object_set(object, json_string_value(json_array_get(columns, index)), field);
	/* Columns with one name would hide each other. */
	if (json_array_size(fields) != json_array_size(columns) ||
	    json_object_size(object) != json_array_size(columns)) {
		json_decref(object);
		object = NULL;
	}
	json_decref(fields);
	return object;
}
