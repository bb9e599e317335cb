#include "records/record.h"

#include "base/hash.h"
#include "base/split.h"
#include "records/stacks.h"

#define NAME_BYTES_MAX 200

/* ---- Finding the field for a role ---- */

/* The journal writes text that holds controls as a list of its bytes. */
static bool is_bytes(json_t *value)
{
	size_t index;
	json_t *item;

	json_array_foreach (value, index, item) {
		struct span digits = object_text(item);

		if (!digits.len || span_skip_digits(digits, 0) < digits.len ||
		    span_number(digits) > 255)
			return false;
	}
	return json_is_array(value);
}

static bool is_logger_name(struct span name)
{
	for (size_t i = 0; i < name.len; i++)
		if (!is_word(name.ptr[i]) && name.ptr[i] != '.')
			return false;
	return name.len && *name.ptr >= '_';
}

/* A value that cannot play its role stays among the other fields. */
static bool suits(const struct record_format *format, enum record_role role, json_t *value)
{
	struct span text = object_text(value);

	switch (role) {
	case RECORD_TEXT:
		return json_is_string(value) || (format->from_platform && is_bytes(value));
	case RECORD_TIME:
		return *stamp_read(text).text;
	case RECORD_LEVEL:
		return record_format_level(format, text);
	case RECORD_RANK:
		return text.len && text.len < 7 && span_skip_digits(text, 0) == text.len;
	case RECORD_LOGGER:
		return is_logger_name(text);
	case RECORD_EXCEPTION:
		return memchr(text.ptr, '\n', text.len) || json_is_array(value);
	case RECORD_FIELDS:
		return json_is_object(value);
	default:
		return text.len || json_is_true(value);
	}
}

static const char *path_for(const struct record_format *format, enum record_role role,
                            json_t *object)
{
	const struct strings *paths = &format->paths[role];

	for (size_t i = 0; i < paths->count; i++) {
		json_t *value = object_find(object, paths->items[i]);

		if (value && suits(format, role, value))
			return paths->items[i];
	}
	return NULL;
}

static struct span value_for(const struct record_format *format, enum record_role role,
                             json_t *object)
{
	const char *path = path_for(format, role, object);

	return object_text(path ? object_find(object, path) : NULL);
}

/* A lone "message" could be anything, so one of the format's other marks must be there too. */
static bool fits(const struct record_format *format, json_t *object)
{
	static const enum record_role marks[] = { RECORD_TIME, RECORD_LEVEL, RECORD_EXCEPTION };
	const struct strings *needs = &format->paths[RECORD_NEEDS];
	bool has_marks = false;

	for (size_t i = 0; i < needs->count; i++)
		if (!object_find(object, needs->items[i]))
			return false;
	if (format->paths[RECORD_TEXT].count && !path_for(format, RECORD_TEXT, object))
		return false;
	for (size_t i = 0; i < COUNT_OF(marks) && !needs->count; i++) {
		if (path_for(format, marks[i], object))
			return true;
		has_marks |= format->paths[marks[i]].count > 0;
	}
	return !has_marks;
}

/* Every row of a table has every column, so a format that finds some text there is the better. */
const struct record_format *record_format_of(const struct record_formats *formats, json_t *object,
                                             bool in_table)
{
	const struct record_format *first = NULL;

	for (size_t i = 0; object && i < formats->count; i++) {
		const struct record_format *format = &formats->items[i];

		if ((format->only_in_tables && !in_table) || !fits(format, object))
			continue;
		if (!in_table || value_for(format, RECORD_TEXT, object).len)
			return format;
		first = first ? first : format;
	}
	return first;
}

struct stamp record_time(const struct record_format *format, json_t *object)
{
	return stamp_read(value_for(format, RECORD_TIME, object));
}

/* ---- Reading ---- */

static void add_name(struct buffer *out, struct span name)
{
	for (size_t i = 0; i < LESSER(name.len, NAME_BYTES_MAX); i++) {
		char c = name.ptr[i];

		buffer_putc(out, (char)(is_word(c) || c == '.' || c == '/' ? c : '-'));
	}
}

static void add_lines(struct buffer *out, struct span lines)
{
	buffer_add(out, lines);
	if (lines.len && !span_ends_with(lines, "\n"))
		buffer_putc(out, '\n');
}

static void add_text(struct buffer *out, json_t *text)
{
	size_t index;
	json_t *byte;

	buffer_add(out, object_text(text));
	json_array_foreach (text, index, byte)
		buffer_putc(out, (char)span_number(object_text(byte)));
}

/* What a logger put below the message, which is where loguru has the traceback. */
static struct span rendered_below(struct span rendered, struct span message)
{
	const char *found = memmem(rendered.ptr, rendered.len, message.ptr, message.len);

	if (found)
		rendered = span_from(rendered, found - rendered.ptr + message.len);
	span_take(&rendered, "\n");
	return rendered;
}

static void write_exception(json_t *exception, struct buffer *line, struct buffer *below)
{
	if (json_is_string(exception)) {
		add_lines(below, object_text(exception));
	} else if (json_array_size(exception) && !stacks_write(exception, below)) {
		json_t *holder = json_pack("{sO}", "exception", exception);

		object_write(holder, line, below);
		json_decref(holder);
	}
}

static void write_fields(const struct record_format *format, json_t *object, json_t *taken,
                         struct buffer *line, struct buffer *below)
{
	const struct strings *ignored = &format->paths[RECORD_IGNORE],
			     *paths = &format->paths[RECORD_FIELDS];

	for (size_t i = 0; i < ignored->count; i++)
		json_decref(object_take(object, ignored->items[i]));
	object_write(paths->count && !strcmp(paths->items[0], ".") ? object : taken, line, below);
}

/* Fields go beside a message of one line, and above a longer one, which may be a traceback. */
static void join(struct buffer *text, struct span fields, struct span below)
{
	struct buffer message = *text;
	struct span lines = buffer_span(&message);

	lines.len -= span_ends_with(lines, "\n");
	*text = (struct buffer){ 0 };
	if (fields.len && (!lines.len || memchr(lines.ptr, '\n', lines.len))) {
		add_lines(text, span_from(fields, 1));
		add_lines(text, lines);
	} else {
		buffer_add(text, lines);
		buffer_add(text, fields);
		buffer_putc(text, '\n');
	}
	buffer_add(text, below);
	buffer_free(&message);
}

static void read_text(struct record *record, const struct record_format *format, json_t *object,
                      json_t *const values[RECORD_ROLES])
{
	struct buffer fields = { 0 }, below = { 0 };

	add_text(&record->text, values[RECORD_TEXT]);
	write_fields(format, object, values[RECORD_FIELDS], &fields, &below);
	write_exception(values[RECORD_EXCEPTION], &fields, &below);
	add_lines(&below,
	          rendered_below(object_text(values[RECORD_RENDERED]), buffer_span(&record->text)));
	if (fields.len || below.len)
		join(&record->text, buffer_span(&fields), buffer_span(&below));
	buffer_free(&fields);
	buffer_free(&below);
}

static void begin(struct record *record, struct span time, bool from_platform)
{
	record->time = stamp_read(time);
	record->level = NULL;
	record->rank = -1;
	record->writer.len = record->logger.len = record->text.len = 0;
	record->from_platform = from_platform;
}

void record_read(struct record *record, const struct record_format *format, json_t *object)
{
	json_t *values[RECORD_ROLES] = { 0 };

	for (size_t role = RECORD_TEXT; role < RECORD_ROLES; role++) {
		const char *path = path_for(format, role, object);

		values[role] = path ? object_take(object, path) : NULL;
	}
	begin(record, object_text(values[RECORD_TIME]), format->from_platform);
	record->level = record_format_level(format, object_text(values[RECORD_LEVEL]));
	record->rank = span_number(object_text(values[RECORD_RANK]));
	add_name(&record->logger, object_text(values[RECORD_LOGGER]));
	add_name(&record->writer, object_text(values[RECORD_WRITER]));
	if (values[RECORD_PROCESS]) {
		buffer_putc(&record->writer, '[');
		add_name(&record->writer, object_text(values[RECORD_PROCESS]));
		buffer_putc(&record->writer, ']');
	}
	record->channel = hash_span(object_text(values[RECORD_CHANNEL]),
	                            hash_span(buffer_span(&record->writer), 0));
	record->partial = format->own_newlines || json_is_true(values[RECORD_PARTIAL]) ||
	                  span_is_among(object_text(values[RECORD_PARTIAL]), " p true ");
	read_text(record, format, object, values);
	for (size_t role = 0; role < RECORD_ROLES; role++)
		json_decref(values[role]);
}

bool record_read_cri(struct record *record, struct span line)
{
	struct span time = span_take(&line, " "), stream = span_take(&line, " ");
	struct span tag = span_take(&line, " ");

	begin(record, time, true);
	if (!*record->time.text || !span_is_among(stream, " stdout stderr ") ||
	    !(span_is(tag, "F") || span_is(tag, "P")))
		return false;
	record->channel = hash_span(stream, 0);
	record->partial = span_is(tag, "P");
	buffer_add(&record->text, line);
	return true;
}

void record_free(struct record *record)
{
	buffer_free(&record->writer);
	buffer_free(&record->logger);
	buffer_free(&record->text);
}
