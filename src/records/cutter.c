#include "records/cutter.h"

#include "records/table.h"
#include "records/transcript.h"

static struct unit finished(struct cutter *cutter, enum unit_kind kind, size_t len)
{
	cutter->seen = 0;
	return (struct unit){ kind, len };
}

static struct unit unfinished(struct cutter *cutter, size_t seen)
{
	cutter->seen = seen;
	return (struct unit){ UNIT_UNFINISHED, 0 };
}

static bool is_among(char c, const char *characters)
{
	return c && strchr(characters, c);
}

static struct unit cut_line(struct cutter *cutter, enum unit_kind kind, struct span text)
{
	const char *end = memchr(text.ptr + cutter->seen, '\n', text.len - cutter->seen);

	return end ? finished(cutter, kind, end - text.ptr + 1) : unfinished(cutter, text.len);
}

/* ---- Lines ---- */

/* Where the line or frame that holds `at` starts, if that is near enough for a margin; or SIZE_MAX.
 */
static size_t margin_start(const struct cutter *cutter, struct span text, size_t at)
{
	for (size_t start = at; at - start <= TRANSCRIPT_MARGIN_MAX; start--) {
		if (!start)
			return cutter->in_line ? SIZE_MAX : 0;
		if (text.ptr[start - 1] == '{')
			break;
		/* NULs are a hole, after which another writer begins. */
		if (text.ptr[start - 1] == '\n' || text.ptr[start - 1] == '\r' ||
		    !text.ptr[start - 1])
			return start;
	}
	return SIZE_MAX;
}

/* The start of the first line that may hold a JSON record, or SIZE_MAX. */
static size_t find_json_line(const struct cutter *cutter, struct span text)
{
	const char *end = text.ptr + text.len;

	for (const char *brace = text.ptr; (brace = memchr(brace, '{', end - brace)); brace++) {
		size_t at = brace - text.ptr, next = span_skip_blanks(text, at + 1);
		size_t start = next == text.len || text.ptr[next] == '"'
		                       ? margin_start(cutter, text, at)
		                       : SIZE_MAX;

		if (start != SIZE_MAX && transcript_is_margin(span_slice(text, start, at)))
			return start;
	}
	return SIZE_MAX;
}

static struct unit cut_lines(struct cutter *cutter, struct span text)
{
	size_t start = find_json_line(cutter, text);

	if (!start)
		return cut_line(cutter, UNIT_RECORD, text);
	/* A short unfinished line may be a margin. */
	if (start == SIZE_MAX)
		start = margin_start(cutter, text, text.len);
	if (!start)
		return unfinished(cutter, 0);
	cutter->in_line = start == SIZE_MAX;
	return finished(cutter, UNIT_PLAIN, LESSER(start, text.len));
}

/* ---- Tables ---- */

/* A quote in the middle of a field is only a quote. */
static struct unit cut_row(struct cutter *cutter, struct span text)
{
	for (size_t at = cutter->seen; at < text.len; at++) {
		char c = text.ptr[at];
		bool just_closed = cutter->escaped;

		cutter->escaped = c == '"' && cutter->in_string;
		if (c == '"')
			cutter->in_string = !cutter->in_string &&
			                    (just_closed || !at ||
			                     is_among(text.ptr[at - 1], TABLE_SEPARATORS));
		else if (c == '\n' && !cutter->in_string)
			return finished(cutter, UNIT_RECORD, at + 1);
	}
	return unfinished(cutter, text.len);
}

/* ---- JSON ---- */

/* No string spans lines, so a lost quote misleads only to the end of its line. */
static bool is_in_string(struct cutter *cutter, char c)
{
	bool was_in = cutter->in_string, escaped = cutter->escaped;

	cutter->escaped = was_in && !escaped && c == '\\';
	if (c == '\n')
		cutter->in_string = false;
	else if (c == '"' && !escaped)
		cutter->in_string = !was_in;
	return was_in;
}

static struct unit cut_object(struct cutter *cutter, struct span text)
{
	for (size_t at = cutter->seen; at < text.len; at++) {
		char c = text.ptr[at];

		if (is_in_string(cutter, c))
			continue;
		cutter->depth += c == '{';
		if (c == '}' && !--cutter->depth)
			return finished(cutter, UNIT_RECORD, at + 1);
	}
	return unfinished(cutter, text.len);
}

/* Up to the start of a list that is the wrapper's own member, or to the wrapper's end. */
static struct unit cut_wrapper(struct cutter *cutter, struct span text)
{
	size_t at = 0;

	while (at < text.len && !cutter->in_list && !cutter->unwrapped) {
		char c = text.ptr[at++];

		if (is_in_string(cutter, c))
			continue;
		cutter->in_list = c == '[' && cutter->wrapper_depth == 1;
		cutter->wrapper_depth += c == '{';
		cutter->unwrapped = c == '}' && cutter->wrapper_depth-- <= 1;
	}
	return finished(cutter, UNIT_SYNTAX, at);
}

/* Other text may lie among the objects, such as a command's complaint. */
static struct unit cut_list(struct cutter *cutter, struct span text)
{
	size_t at = span_skip_blanks(text, 0);

	if (at == text.len || (text.ptr[at] == '[' && at + 1 == text.len))
		return unfinished(cutter, 0);

	char c = text.ptr[at];

	if (c == '{')
		return cut_object(cutter, text);
	cutter->in_list &= c != ']';
	if (is_among(c, ",]\r\n") || (c == '[' && is_among(text.ptr[at + 1], "{] \r\n")))
		return finished(cutter, UNIT_SYNTAX, at + 1);
	cutter_distrust(cutter);
	return cut_line(cutter, UNIT_PLAIN, text);
}

/* ---- The interface ---- */

struct unit cutter_next(struct cutter *cutter, struct span text)
{
	if (cutter->container == CONTAINER_LINES)
		return cut_lines(cutter, text);
	if (cutter->container == CONTAINER_CRI)
		return cut_line(cutter, UNIT_RECORD, text);
	if (cutter->container == CONTAINER_TABLE)
		return cut_row(cutter, text);
	if (cutter->container == CONTAINER_LIST || cutter->in_list || cutter->unwrapped)
		return cut_list(cutter, text);
	return cut_wrapper(cutter, text);
}

enum unit_kind cutter_guess(const struct cutter *cutter, struct span text)
{
	if (cutter->container == CONTAINER_LINES)
		return find_json_line(cutter, text) ? UNIT_PLAIN : UNIT_RECORD;
	return UNIT_RECORD;
}

void cutter_drop(struct cutter *cutter)
{
	*cutter = (struct cutter){ .container = cutter->container,
		                   .in_line = true,
		                   .unwrapped = true };
}

void cutter_distrust(struct cutter *cutter)
{
	cutter->unwrapped = true;
}
