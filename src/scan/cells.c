#include "scan/cells.h"

#include "base/bytes.h"
#include "scan/pairs.h"

enum {
	HEADING_MAX = 400,
	WORDS_IN_NAME_MAX = 3,
};

size_t cells_rule_at(struct span text, size_t at)
{
	struct span rest = span_from(text, at);

	if (span_starts_with(rest, "|"))
		return 1;
	return span_starts_with(rest, "│") || span_starts_with(rest, "┃") ? strlen("│") : 0;
}

static bool parts_at(struct span text, size_t at, enum cells_by by)
{
	if (!is_blank(text.ptr[at]))
		return cells_rule_at(text, at);
	return by == CELLS_BY_BLANKS ||
	       (by == CELLS_BY_GAPS &&
	        (text.ptr[at] == '\t' || (at + 1 < text.len && is_blank(text.ptr[at + 1]))));
}

struct span cells_next(struct span *text, enum cells_by by)
{
	size_t start = span_skip_blanks(*text, 0), end;

	for (size_t rule; (rule = cells_rule_at(*text, start));)
		start = span_skip_blanks(*text, start + rule);
	for (end = start; end < text->len && !parts_at(*text, end, by);)
		end++;

	struct span cell = span_trim(span_slice(*text, start, end));

	*text = span_from(*text, end);
	return cell;
}

struct span cells_before_bar(struct span text)
{
	for (size_t at = 0; at < text.len; at++) {
		if (text.ptr[at] != ':')
			continue;

		size_t percent = span_skip_digits(text, span_skip_blanks(text, at + 1));

		if (percent < text.len && text.ptr[percent] == '%')
			return span_slice(text, 0, at);
	}
	return text;
}

static bool could_be_name(struct span cell)
{
	size_t words = 1;

	for (size_t i = 0; i < cell.len; i++)
		words += cell.ptr[i] == ' ';
	return !is_digit(*cell.ptr) && cell.len <= PAIR_NAME_MAX && words <= WORDS_IN_NAME_MAX &&
	       !memchr(cell.ptr, '=', cell.len) && !span_ends_with(cell, ":");
}

bool cells_are_heading(struct finder *finder, struct role_cache *cache, struct span text)
{
	/* Every new line is asked, and few have a gap as soon as the first name must end. */
	struct span start = span_slice(text, 0, LESSER(text.len, PAIR_NAME_MAX + 1));

	if (!text.len || is_digit(*text.ptr) || bytes_find_gap(start, 0) == start.len)
		return false;

	struct span rest = text = cells_before_bar(text), cell;
	size_t count = 0;

	if (text.len > HEADING_MAX)
		return false;
	for (; (cell = cells_next(&rest, CELLS_BY_GAPS)).len; count++)
		if (!could_be_name(cell))
			return false;
	while (count > 1 && (cell = cells_next(&text, CELLS_BY_BLANKS)).len) {
		cell.len -= span_ends_with(cell, ")");

		enum metric_role role = role_of_name(finder, cache, cell);

		if (metric_is_result(role) || metric_is_count(role))
			return true;
	}
	return false;
}
