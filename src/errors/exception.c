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

/* Python writes an exception's module, a dot, its type, a colon and its message one at a time. */
struct writes {
	struct span module, type;
};

static bool begins_with(struct span text, struct span start)
{
	return start.len && text.len >= start.len && !memcmp(text.ptr, start.ptr, start.len);
}

/* The shortest start of the line that the rest of it, up to the type, only repeats. */
static struct span first_module(struct span line)
{
	size_t end = 0;

	while (end < line.len && (is_word(line.ptr[end]) || line.ptr[end] == '.') &&
	       !(is_capital(line.ptr[end]) && (!end || line.ptr[end - 1] == '.')))
		end++;
	while (end && line.ptr[end - 1] == '.')
		end--;
	for (size_t len = 2; len < end; len++)
		if (begins_with(span_from(line, len + (line.ptr[len] == '.')),
		                span_slice(line, 0, len)))
			return span_slice(line, 0, len);
	return span_slice(line, 0, end);
}

static struct span skip_writes(struct span text, struct writes writes, unsigned *types)
{
	for (;;) {
		size_t len = begins_with(text, writes.type)                     ? writes.type.len
		             : begins_with(text, writes.module)                 ? writes.module.len
		             : writes.module.len && span_starts_with(text, ".") ? 1
		             : span_starts_with(text, ": ") || span_is(text, ":")
		                     ? LESSER(2, text.len)
		                     : 0;

		if (!len)
			return text;
		*types += begins_with(text, writes.type);
		text = span_from(text, len);
	}
}

/* The type is the shortest name after the module that is like an exception's, and ends a write. */
static struct writes first_writes(struct span line)
{
	struct writes writes = { first_module(line), span_slice(line, 0, 0) };
	unsigned ignored = 0;
	struct span name = skip_writes(line, writes, &ignored);

	for (size_t end = 1; end <= name.len && is_word(name.ptr[end - 1]); end++) {
		struct span type = span_slice(name, 0, end), rest = span_from(name, end);

		if (is_named_like_one(type) &&
		    (!rest.len || !is_word(rest.ptr[0]) || begins_with(rest, type) ||
		     begins_with(rest, writes.module)))
			return (struct writes){ writes.module, type };
	}
	return writes;
}

/* Whether all of a text is that message again, names and colons. */
static bool only_repeats(struct span text, struct span message, struct writes writes)
{
	unsigned ignored = 0;

	while ((text = skip_writes(text, writes, &ignored)).len) {
		if (!begins_with(text, message))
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
	struct writes writes = first_writes(span_slice(line, 0, LESSER(line.len, LINE_MAX_BYTES)));
	unsigned types = 0;

	if (!writes.type.len || line.len > LINE_MAX_BYTES)
		return NULL;

	struct span rest = skip_writes(line, writes, &types);
	struct span after = span_from(line, writes.type.ptr + writes.type.len - line.ptr);
	bool glued = after.len && after.ptr[0] != ':' && (types > 1 || is_word(after.ptr[0]));
	size_t len = LESSER(MESSAGE_LEAST, rest.len);

	if (copies < 2 && !glued)
		return NULL;
	while (!only_repeats(span_from(rest, len), span_slice(rest, 0, len), writes))
		len++;
	if (types == 1 && len == rest.len && !glued)
		return NULL;
	return xprintf("%.*s%s%.*s:%s%.*s", SPAN_ARGS(writes.module), writes.module.len ? "." : "",
	               SPAN_ARGS(writes.type), len ? " " : "", (int)len, rest.ptr);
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
