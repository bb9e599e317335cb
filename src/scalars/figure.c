#include "scalars/figure.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/split.h"

enum {
	GROUP = 3
};

/* Takes one of the strings off the start of the text. */
static bool take_any(struct span *text, const char *const *strings)
{
	for (; *strings; strings++) {
		if (span_starts_with(*text, *strings)) {
			*text = span_from(*text, strlen(*strings));
			return true;
		}
	}
	return false;
}

static void put(char **out, struct span text)
{
	memcpy(*out, text.ptr, text.len);
	*out += text.len;
}

static size_t copy_digits(struct span *text, char **out)
{
	size_t count = span_skip_digits(*text, 0);

	put(out, span_slice(*text, 0, count));
	*text = span_from(*text, count);
	return count;
}

static void copy_sign(struct span *text, char **out)
{
	if (take_any(text, (const char *const[]){ "-", "−", NULL }))
		put(out, span_of("-"));
	else
		take_any(text, (const char *const[]){ "+", NULL });
}

static size_t copy_whole_part(struct span *text, char decimal_mark, char **out)
{
	const char *const marks[] = {
		decimal_mark == '.' ? "," : ".", " ", "'", "’", "\u00a0", "\u202f", NULL
	};
	bool has_zero = span_starts_with(*text, "0");
	size_t count = copy_digits(text, out);

	for (struct span rest = *text; count && count <= GROUP && !has_zero &&
	                               take_any(&rest, marks) && span_skip_digits(rest, 0) == GROUP;
	     *text = rest)
		copy_digits(&rest, out);
	return count;
}

/* Returns what is left of the cell, or all of it if it does not start with a number. */
static struct span copy_number(struct span cell, char decimal_mark, char *out)
{
	struct span rest = cell;

	copy_sign(&rest, &out);
	if (span_is_among(rest, " nan inf infinity ")) {
		put(&out, rest);
		return span_of("");
	}

	size_t digits = copy_whole_part(&rest, decimal_mark, &out);

	if (rest.len && *rest.ptr == decimal_mark) {
		rest = span_from(rest, 1);
		put(&out, span_of(span_skip_digits(rest, 0) ? "." : ""));
		digits += copy_digits(&rest, &out);
	}
	if (take_any(&rest, (const char *const[]){ "e", "E", NULL })) {
		put(&out, span_of("e"));
		copy_sign(&rest, &out);
		digits = copy_digits(&rest, &out) ? digits : 0;
	}
	return digits ? rest : cell;
}

struct figure figure_read(struct span cell, char decimal_mark)
{
	struct figure figure = { 0 };
	struct span rest =
		cell.len <= FIGURE_MAX ? copy_number(cell, decimal_mark, figure.text) : cell;

	if (rest.len == cell.len)
		return (struct figure){ 0 };
	if (!rest.len)
		return figure;
	take_any(&rest, (const char *const[]){ " ", "\u00a0", "\u202f", NULL });
	if (!span_is(rest, "%"))
		return (struct figure){ 0 };
	snprintf(figure.text, sizeof(figure.text), "%.15g", strtod(figure.text, NULL) / 100);
	return figure;
}

char figure_decimal_mark(struct span cell)
{
	bool with_point = *figure_read(cell, '.').text, with_comma = *figure_read(cell, ',').text;

	return (char)(with_point == with_comma ? '\0' : with_point ? '.' : ',');
}
