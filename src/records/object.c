#include "records/object.h"

#include "base/utf8.h"

#define VALUES_MAX 2000000 /* each takes jansson about 100 bytes */
#define KEY_MAX 128

/* ---- Parsing ---- */

/* The surrogate that text starts with an escape for: 'h' for high, 'l' for low; or 0. */
static char surrogate_at(struct span text)
{
	if (text.len < 6 || !span_starts_with(text, "\\u") || (text.ptr[2] | 0x20) != 'd')
		return 0;

	char digit = (char)(text.ptr[3] | 0x20);

	return (char)(strchr("89ab", digit) ? 'h' : strchr("cdef", digit) ? 'l' : 0);
}

/* How much of a string's text is one valid character or escape, or 0 less how much is invalid. */
static int measure_character(struct span text)
{
	char surrogate = surrogate_at(text);
	uint32_t code;

	if (surrogate)
		return surrogate == 'h' && surrogate_at(span_from(text, 6)) == 'l' ? 12 : -6;
	if (*text.ptr == '\\')
		return text.len > 1 ? 2 : 1;

	int length = (int)utf8_decode(text, &code);

	return code == UTF8_REPLACEMENT ? -length : length;
}

/* Copies the string that text starts with, and returns its length. */
static size_t mend_string(struct span text, struct buffer *out)
{
	size_t copied = 0, at = 1;

	while (at < text.len && text.ptr[at] != '"') {
		char c = text.ptr[at];
		int length = !c                      ? -1
		             : c == '\\' || c & 0x80 ? measure_character(span_from(text, at))
		                                     : 1;

		if (length < 0) {
			buffer_add(out, span_slice(text, copied, at));
			buffer_puts(out, c ? UTF8_REPLACEMENT_TEXT : "");
			copied = at - length;
		}
		at += abs(length);
	}
	at += at < text.len;
	buffer_add(out, span_slice(text, copied, at));
	return at;
}

static size_t mend_number(struct span text, struct buffer *out)
{
	size_t length = 0;

	while (length < text.len && (is_word(text.ptr[length]) || text.ptr[length] == '.' ||
	                             text.ptr[length] == '-' || text.ptr[length] == '+'))
		length++;
	buffer_putc(out, '"');
	buffer_add(out, span_slice(text, 0, length));
	buffer_putc(out, '"');
	return length;
}

/*
 * Python writes NaN, Infinity, huge integers and lone surrogates, a disk leaves NULs and invalid
 * bytes, and jansson refuses them all. Returns how many values there may be.
 */
static size_t mend(struct span text, struct buffer *out)
{
	size_t values = 0;

	while (text.len && values <= VALUES_MAX) {
		char c = *text.ptr;
		size_t length = 1;

		if (c == '"')
			length = mend_string(text, out);
		else if (is_digit(c) || c == '-' || c == 'N' || c == 'I')
			length = mend_number(text, out);
		else if (c && c != ' ')
			buffer_putc(out, c);
		values += c == ',' || c == '[' ? 1 : c == '{' ? 4 : 0;
		text = span_from(text, length);
	}
	return values;
}

json_t *object_parse(struct span text)
{
	struct buffer mended = { 0 };
	json_t *object = mend(text, &mended) > VALUES_MAX
	                         ? NULL
	                         : json_loadb(buffer_span(&mended).ptr, mended.len,
	                                      JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, NULL);

	buffer_free(&mended);
	if (json_is_object(object))
		return object;
	json_decref(object);
	return NULL;
}

struct span object_text(const json_t *value)
{
	return (struct span){ json_is_string(value) ? json_string_value(value) : "",
		              json_string_length(value) };
}

/* ---- Paths ---- */

/* The object that holds the end of the path, which is left in *path. A key may have dots too. */
static json_t *holder_of(json_t *object, const char **path)
{
	if (json_object_get(object, *path))
		return object;
	for (const char *dot = *path; (dot = strchr(dot, '.')) && dot - *path < KEY_MAX; dot++) {
		const char *rest = dot + 1;
		char key[KEY_MAX];

		memcpy(key, *path, dot - *path);
		key[dot - *path] = '\0';

		json_t *inner = json_object_get(object, key);
		json_t *holder = json_is_object(inner) ? holder_of(inner, &rest) : NULL;

		if (holder) {
			*path = rest;
			return holder;
		}
	}
	return NULL;
}

json_t *object_find(json_t *object, const char *path)
{
	json_t *holder = holder_of(object, &path);
	json_t *value = holder ? json_object_get(holder, path) : NULL;

	return json_is_null(value) ? NULL : value;
}

json_t *object_take(json_t *object, const char *path)
{
	json_t *value = json_incref(object_find(object, path));
	json_t *holder = holder_of(object, &path);

	if (value)
		json_object_del(holder, path);
	return value;
}

/* ---- Writing ---- */

static void write_value(json_t *value, struct buffer *line)
{
	struct span text = object_text(value);
	const char *key, *separator = "";
	size_t index;
	json_t *item;

	if (json_is_string(value)) {
		const char *quote = !text.len || memchr(text.ptr, ' ', text.len) ? "\"" : "";

		buffer_puts(line, quote);
		buffer_add(line, text);
		buffer_puts(line, quote);
	} else if (json_is_array(value)) {
		buffer_putc(line, '[');
		json_array_foreach (value, index, item) {
			buffer_puts(line, index ? ", " : "");
			write_value(item, line);
		}
		buffer_putc(line, ']');
	} else if (json_is_object(value)) {
		buffer_putc(line, '{');
		json_object_foreach (value, key, item) {
			buffer_printf(line, "%s%s=", separator, key);
			write_value(item, line);
			separator = " ";
		}
		buffer_putc(line, '}');
	} else {
		buffer_puts(line, json_is_null(value)   ? "null"
		                  : json_is_true(value) ? "true"
		                                        : "false");
	}
}

static void write_fields(json_t *object, struct buffer *name, struct buffer *line,
                         struct buffer *below)
{
	size_t outer = name->len;
	const char *key;
	json_t *value;

	json_object_foreach (object, key, value) {
		struct span text = object_text(value);

		name->len = outer;
		buffer_printf(name, "%s%s", outer ? "." : "", key);
		if (json_is_object(value) && name->len < KEY_MAX) {
			write_fields(value, name, line, below);
		} else if (memchr(text.ptr, '\n', text.len)) {
			buffer_printf(below, "%s:\n", buffer_string(name));
			buffer_add(below, text);
			buffer_puts(below, span_ends_with(text, "\n") ? "" : "\n");
		} else if (json_is_string(value) ? text.len : !json_is_null(value)) {
			buffer_printf(line, " %s=", buffer_string(name));
			write_value(value, line);
		}
	}
}

void object_write(json_t *object, struct buffer *line, struct buffer *below)
{
	struct buffer name = { 0 };

	write_fields(object, &name, line, below);
	buffer_free(&name);
}
