#include "records/table.h"

#define COLUMNS_MAX 1000

/* Leaves the row at the comma after the field, or empty. Returns false if the field is broken. */
static bool take_field(struct span *row, struct buffer *field)
{
	bool quoted = span_starts_with(*row, "\"");

	field->len = 0;
	for (*row = span_from(*row, quoted);;) {
		const char *end = memchr(row->ptr, quoted ? '"' : ',', row->len);
		size_t length = end ? (size_t)(end - row->ptr) : row->len;

		buffer_add(field, span_slice(*row, 0, length));
		*row = span_from(*row, length);
		if (!quoted || !end)
			return !quoted;
		*row = span_from(*row, 1);
		if (!span_starts_with(*row, "\""))
			return !row->len || *row->ptr == ',';
		buffer_putc(field, '"');
		*row = span_from(*row, 1);
	}
}

static json_t *split(struct span row)
{
	json_t *fields = json_array();
	struct buffer field = { 0 };
	bool whole = false;

	while (!whole && json_array_size(fields) < COLUMNS_MAX && take_field(&row, &field)) {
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
		if (!is_word(text.ptr[i]) && (!text.ptr[i] || !strchr(",\"@./-", text.ptr[i])))
			return false;
	return !memmem(text.ptr, text.len, "..", 2);
}

json_t *table_columns(struct span header)
{
	return table_may_be_header(header) && memchr(header.ptr, ',', header.len) ? split(header)
	                                                                          : NULL;
}

json_t *table_row(json_t *columns, struct span row)
{
	json_t *fields = split(row), *object = json_object(), *field;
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
