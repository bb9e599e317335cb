#include "scan/termtext.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "base/utf8.h"

enum {
	ESCAPE = 0x1b,
	PARAMETERS_MAX = 32,
	NO_BREAK_SPACE = 0xa0,
	BYTE_ORDER_MARK = 0xfeff
};

/* What web pages and pagers show in place of an escape character. */
enum {
	PICTURED_ESCAPE = 0x241b
};

/* Text after the cursor, left there by backspaces, waits at the far end of the output. */
struct line {
	char *out;
	size_t len, after, size;
	struct style style;
	struct style_runs *styles;
	uint8_t lines_up;
	bool erases;
};

/* Reads "5;n" or "2;r;g;b" and returns how many parameters that took. */
static size_t read_color(const unsigned *values, size_t count, uint32_t *color)
{
	if (count >= 2 && values[0] == 5) {
		*color = COLOR_PALETTE | (values[1] & 0xff);
		return 2;
	}
	if (count >= 4 && values[0] == 2) {
		*color = COLOR_RGB | (values[1] & 0xff) << 16 | (values[2] & 0xff) << 8 |
		         (values[3] & 0xff);
		return 4;
	}
	return count;
}

static void apply_graphics(struct style *style, const unsigned *values, size_t count)
{
	static const uint8_t attributes[8] = { [1] = STYLE_BOLD,
		                               [2] = STYLE_DIM,
		                               [3] = STYLE_ITALIC,
		                               [4] = STYLE_UNDERLINE,
		                               [7] = STYLE_REVERSE };

	for (size_t i = 0; i < count; i++) {
		unsigned group = values[i] / 10, digit = values[i] % 10;
		uint32_t *color =
			group == 4 || group == 10 ? &style->background : &style->foreground;

		if (!values[i])
			*style = (struct style){ 0 };
		else if (group == 0 && digit < 8)
			style->attributes |= attributes[digit];
		else if (group == 2 && digit < 8)
			style->attributes &= ~(attributes[digit] | (digit == 2 ? STYLE_BOLD : 0));
		else if ((group == 3 || group == 4) && digit == 8)
			i += read_color(values + i + 1, count - i - 1, color);
		else if (group == 3 || group == 4)
			*color = digit == 9 ? COLOR_DEFAULT : COLOR_PALETTE | digit;
		else if ((group == 9 || group == 10) && digit < 8)
			*color = COLOR_PALETTE | (digit + 8);
	}
}

static void set_style(struct line *line, struct span parameters)
{
	struct style_runs *styles = line->styles;
	unsigned values[PARAMETERS_MAX] = { 0 };
	size_t count = 1;

	for (size_t i = 0; i < parameters.len; i++) {
		if (is_digit(parameters.ptr[i]))
			values[count - 1] = values[count - 1] % 1000 * 10 + parameters.ptr[i] - '0';
		else if (count < PARAMETERS_MAX)
			count++;
	}
	apply_graphics(&line->style, values, count);
	while (styles->count && styles->items[styles->count - 1].start >= line->len)
		styles->count--;
	RESERVE(styles->items, styles->capacity, styles->count + 1);
	styles->items[styles->count++] = (struct style_run){ line->len, line->style };
}

/* `text` starts at the "[". Returns the sequence's length from there, or 0 if it has no end. */
static size_t control_sequence(struct line *line, struct span text)
{
	size_t end = 1;

	while (end < text.len && text.ptr[end] >= '!' && text.ptr[end] <= '?')
		end++;
	if (end == text.len || text.ptr[end] < '@' || text.ptr[end] > '~')
		return 0;
	if (text.ptr[end] == 'A' || text.ptr[end] == 'F')
		line->lines_up = LESSER(
			line->lines_up + GREATER(span_number(span_from(text, 1)), 1), UINT8_MAX);
	line->erases |= line->lines_up && (text.ptr[end] == 'K' || text.ptr[end] == 'J');
	if (text.ptr[end] == 'm' && line->styles)
		set_style(line, span_slice(text, 1, end));
	return end + 1;
}

/* Titles, links and the like. One with no end is left as text, lest it swallow a message. */
static size_t control_string(struct span text)
{
	for (size_t end = 1; end < text.len; end++) {
		if (text.ptr[end] == '\a')
			return end + 1;
		if (text.ptr[end] == ESCAPE)
			return span_starts_with(span_from(text, end), "\033\\") ? end + 2 : 0;
	}
	return 0;
}

/* Returns how much of the text after an escape character belongs to it. */
static size_t escape_sequence(struct line *line, struct span text)
{
	size_t end = 0;

	if (!text.len)
		return 0;
	if (text.ptr[0] == '[')
		return control_sequence(line, text);
	if (text.ptr[0] && strchr("]PX^_", text.ptr[0]))
		return control_string(text);
	while (end < text.len && text.ptr[end] > ' ' && text.ptr[end] < '0')
		end++;
	return end < text.len && text.ptr[end] >= '0' && text.ptr[end] <= '~' ? end + 1 : 0;
}

static size_t pasted_sequence(struct line *line, struct span text)
{
	bool plausible = text.len >= 2 && text.ptr[0] == '[' &&
	                 (is_digit(text.ptr[1]) || (text.ptr[1] && strchr("?AKm", text.ptr[1])));

	return plausible ? control_sequence(line, text) : 0;
}

static void back_up(struct line *line)
{
	while (line->len) {
		char byte = line->out[--line->len];

		line->out[line->size - ++line->after] = byte;
		if (!utf8_is_trail(byte))
			break;
	}
}

static void put(struct line *line, uint32_t code)
{
	if (line->after)
		line->after--;
	while (line->after && utf8_is_trail(line->out[line->size - line->after]))
		line->after--;
	line->len += utf8_write(code, line->out + line->len);
}

/* Backspaces can leave a style starting inside a character, or past the end. */
static void align_styles(const struct line *line)
{
	for (size_t i = 0; line->styles && i < line->styles->count; i++) {
		uint32_t *start = &line->styles->items[i].start;

		*start = LESSER(*start, line->len);
		while (*start < line->len && utf8_is_trail(line->out[*start]))
			++*start;
	}
}

/* U+2500 to U+25FF, of which bars and tables are drawn. */
static bool starts_with_drawing(struct span text)
{
	return text.len >= 3 && (uint8_t)text.ptr[0] == 0xe2 && (text.ptr[1] & 0xfc) == 0x94 &&
	       utf8_is_trail(text.ptr[2]);
}

/* How much of its start can be copied as it is, as far as is quick to tell. */
static size_t plain_length(struct span raw)
{
	for (size_t at = 0;;) {
		size_t printable = at = bytes_skip_printable(raw, at);

		while (starts_with_drawing(span_from(raw, at)))
			at += 3;
		if (at == printable)
			return at;
	}
}

struct cleaned termtext_clean(struct span raw, char *out, struct style_runs *styles)
{
	struct line line = { .out = out, .size = raw.len * TERMTEXT_GROWTH, .styles = styles };

	if (styles)
		styles->count = 0;
	while (raw.len) {
		size_t plain = line.after ? 0 : plain_length(raw), skip = 0;
		uint32_t code;

		if (plain) {
			memcpy(out + line.len, raw.ptr, plain);
			line.len += plain;
			raw = span_from(raw, plain);
			continue;
		}
		raw = span_from(raw, utf8_decode(raw, &code));
		if (code == UTF8_REPLACEMENT || code == PICTURED_ESCAPE)
			skip = pasted_sequence(&line, raw);
		else if (code == ESCAPE)
			skip = escape_sequence(&line, raw);

		if (skip)
			raw = span_from(raw, skip);
		else if (code == '\b')
			back_up(&line);
		else if (code == '\t' || !(utf8_is_control(code) || code == BYTE_ORDER_MARK))
			put(&line, code == NO_BREAK_SPACE ? ' ' : code);
	}
	memmove(out + line.len, out + line.size - line.after, line.after);
	line.len += line.after;
	align_styles(&line);
	return (struct cleaned){ line.len, line.lines_up > 0, line.erases ? line.lines_up : 0 };
}
