#include "errors/exception.h"

#include "base/memory.h"

static bool is_capital(char c)
{
	return c >= 'A' && c <= 'Z';
}

static bool is_named_like_one(struct span type)
{
	static const char *const endings[] = { "Error", "Exception", "Interrupt", "Exit", "Group" };

	for (size_t i = 0; i < COUNT_OF(endings); i++)
		if (span_ends_with(type, endings[i]))
			return true;
	return false;
}

struct exception exception_parse(struct span line)
{
	struct exception none = { .text = line, .whole = line, .type = span_slice(line, 0, 0) };
	size_t name = 0, end = 0;

	for (; end < line.len; end++) {
		if (line.ptr[end] == '.')
			name = end + 1;
		else if (!is_word(line.ptr[end]) && !(name && strchr("<>", line.ptr[end])))
			break;
	}
	if (end == name || is_digit(line.ptr[0]))
		return none;

	/* A lower-case class, such as socket.timeout, says little without its module. */
	size_t start = is_capital(line.ptr[name]) ? name : 0;
	struct span type = span_slice(line, start, end), rest = span_from(line, end);
	bool certain = is_named_like_one(type);

	if (certain && (span_starts_with(rest, "(") || span_starts_with(rest, " ("))) {
		const char *close = memchr(rest.ptr, ')', rest.len);

		if (!close || close + 1 == rest.ptr + rest.len)
			return none;
		rest = span_from(rest, close + 1 - rest.ptr);
	}
	if (rest.len && !span_is(rest, ":") && !span_starts_with(rest, ": "))
		return none;
	/* A class may be named in lower case, but a plain word is far more often just that. */
	if (!name && !is_capital(line.ptr[0]) && !(rest.len && span_ends_with(type, "error")))
		return none;
	return (struct exception){ certain ? EXCEPTION_CERTAIN : EXCEPTION_POSSIBLE, type,
		                   span_trim(span_from(rest, rest.len > 0)),
		                   span_from(line, start) };
}

/* The shortest start of the line that is named like an exception, with its module. */
static struct span first_type(struct span line)
{
	for (size_t end = 1;
	     end <= line.len && (is_word(line.ptr[end - 1]) || line.ptr[end - 1] == '.'); end++) {
		struct span type = span_slice(line, 0, end), rest = span_from(line, end);
		bool again = rest.len >= end && !memcmp(rest.ptr, line.ptr, end);

		if (is_named_like_one(type) && (again || !rest.len || !is_word(rest.ptr[0])))
			return type;
	}
	return span_slice(line, 0, 0);
}

static struct span skip_pieces(struct span text, struct span type, unsigned *types)
{
	for (;;) {
		bool is_type = text.len >= type.len && !memcmp(text.ptr, type.ptr, type.len);

		if (!is_type && !span_starts_with(text, ": ") && !span_is(text, ":"))
			return text;
		*types += is_type;
		text = span_from(text, LESSER(is_type ? type.len : 2, text.len));
	}
}

/* Whether all of a text is that message again, names and colons. */
static bool only_repeats(struct span text, struct span message, struct span type)
{
	unsigned ignored = 0;

	while ((text = skip_pieces(text, type, &ignored)).len) {
		if (text.len < message.len || memcmp(text.ptr, message.ptr, message.len) != 0)
			return false;
		text = span_from(text, message.len);
	}
	return true;
}

char *exception_untangle(struct span line, unsigned copies)
{
	enum {
		MESSAGE_LEAST = 4,
		LINE_MAX_BYTES = 4096
	};
	struct span type = first_type(line);
	unsigned types = 0;

	if (!type.len || line.len > LINE_MAX_BYTES)
		return NULL;

	struct span rest = skip_pieces(line, type, &types);
	bool glued = line.len > type.len && line.ptr[type.len] != ':' && types > 1;
	size_t len = LESSER(MESSAGE_LEAST, rest.len);

	if (copies < 2 && !glued)
		return NULL;
	while (!only_repeats(span_from(rest, len), span_slice(rest, 0, len), type))
		len++;
	if (types == 1 && len == rest.len)
		return NULL;
	return xprintf("%.*s:%s%.*s", SPAN_ARGS(type), len ? " " : "", (int)len, rest.ptr);
}

struct span exception_innermost(struct span line)
{
	static const char start[] = "Traceback (most recent call last):\\n";
	const char *at = memmem(line.ptr, line.len, start, strlen(start));
	struct span found = line;

	while (at) {
		struct span rest = span_from(line, at - line.ptr);
		const char *end = memmem(rest.ptr, rest.len, "\\n", 2);
		struct span quoted = span_slice(rest, 0, end ? (size_t)(end - rest.ptr) : rest.len);

		if (exception_parse(quoted).likeness == EXCEPTION_CERTAIN)
			found = quoted;
		at = end ? end + 2 : NULL;
	}
	return found;
}
