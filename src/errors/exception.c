#include "errors/exception.h"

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
