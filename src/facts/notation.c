#include "facts/notation.h"

#include "base/buffer.h"

enum {
	NESTING_MAX = 8,
	NAME_WORDS_MAX = 5,
	LEADER_DOTS = 3, /* at least */
};

/* Sorts of bytes. */
enum {
	SPACE = 1 << 0,
	SEPARATOR = 1 << 1, /* between pairs */
	COMMA = 1 << 2,
	OPENER = 1 << 3,
	CLOSER = 1 << 4,
	QUOTE = 1 << 5,
	IN_NAME = 1 << 6, /* besides letters, digits and the underscore */
	SIGN = 1 << 7,    /* between a name and its value */
	BULLET = 1 << 8,
	DASH = 1 << 9,
	DOT = 1 << 10,
	OVERRIDE = 1 << 11,   /* as Hydra puts before a name */
	OPERATOR = 1 << 12,   /* of the shell */
	IN_ADDRESS = 1 << 13, /* after a colon, as in http:// or C:\ */
};

/* clang-format off */
static const uint16_t sorts[256] = {
	[' '] = SPACE | SEPARATOR | BULLET, ['\t'] = SPACE | SEPARATOR, ['\n'] = SPACE,
	[','] = SEPARATOR | COMMA, [';'] = SEPARATOR | OPERATOR, ['|'] = SEPARATOR | BULLET | OPERATOR,
	['('] = OPENER, ['['] = OPENER, ['{'] = OPENER, [')'] = CLOSER, [']'] = CLOSER, ['}'] = CLOSER,
	['\''] = QUOTE, ['"'] = QUOTE, [':'] = SIGN | IN_ADDRESS, ['='] = SIGN | BULLET,
	['.'] = IN_NAME | DOT, ['/'] = IN_NAME | IN_ADDRESS, ['-'] = IN_NAME | BULLET | DASH,
	['*'] = BULLET, ['#'] = BULLET, ['>'] = BULLET | OPERATOR, ['<'] = OPERATOR, ['&'] = OPERATOR,
	['+'] = OVERRIDE, ['~'] = OVERRIDE, ['\\'] = IN_ADDRESS,
};
/* clang-format on */

static bool is_among(char c, unsigned set)
{
	return sorts[(unsigned char)c] & set;
}

static bool is_quote(char c)
{
	return is_among(c, QUOTE);
}

static bool is_name_part(char c)
{
	return is_word(c) || is_among(c, IN_NAME);
}

static size_t skip_set(struct span text, size_t at, unsigned set)
{
	while (at < text.len && is_among(text.ptr[at], set))
		at++;
	return at;
}

static size_t skip_to(struct span text, size_t at, unsigned set)
{
	while (at < text.len && !is_among(text.ptr[at], set))
		at++;
	return at;
}

static size_t skip_name(struct span text, size_t at)
{
	if (at < text.len && (is_letter(text.ptr[at]) || text.ptr[at] == '_'))
		while (at < text.len && is_name_part(text.ptr[at]))
			at++;
	return at;
}

/* Past the string that starts at an offset, or else past one byte, as for the ' in "it's". */
static size_t skip_token(struct span text, size_t at)
{
	char quote = text.ptr[at];

	if (!is_quote(quote) || (at && (is_word(text.ptr[at - 1]) || text.ptr[at - 1] == '\\')))
		return at + 1;
	for (size_t end = at + 1; end < text.len && text.ptr[end] != '\n'; end++) {
		if (text.ptr[end] == quote)
			return end + 1;
		end += text.ptr[end] == '\\';
	}
	return at + 1;
}

static int bracket_step(char c)
{
	return is_among(c, OPENER) - is_among(c, CLOSER);
}

/* Up to one of `stops` outside all brackets and quotes, or a bracket that closes around it. */
static size_t skip_value(struct span text, size_t at, unsigned stops)
{
	/* As in <Mode.FAST: 1>. */
	const char *end =
		at < text.len && text.ptr[at] == '<'
			? memchr(text.ptr + at, '>', LESSER(text.len - at, SETTING_VALUE_MAX))
			: NULL;

	at = end ? (size_t)(end - text.ptr) : at;
	for (int depth = 0; at < text.len; at = skip_token(text, at)) {
		if (!depth && is_among(text.ptr[at], stops))
			break;
		depth += bracket_step(text.ptr[at]);
		if (depth < 0)
			break;
	}
	return at;
}

int notation_depth(struct span line)
{
	int depth = 0;

	for (size_t at = 0; at < line.len; at = skip_token(line, at))
		depth += bracket_step(line.ptr[at]);
	return depth;
}

static struct span unquoted(struct span text)
{
	return text.len > 1 && is_quote(*text.ptr) && skip_token(text, 0) == text.len
	               ? span_slice(text, 1, text.len - 1)
	               : text;
}

static void add_path(struct buffer *out, struct span path, struct span name)
{
	buffer_add(out, path);
	if (path.len && name.len)
		buffer_putc(out, '.');
	buffer_add(out, name);
}

/* So that a list is the same on one line or many. */
static void add_squeezed(struct buffer *out, struct span text)
{
	for (size_t at = 0; at < text.len;) {
		size_t end = skip_set(text, at, SPACE);

		if (end == at)
			buffer_putc(out, text.ptr[end++]);
		else if (at && end < text.len && bracket_step(text.ptr[at - 1]) <= 0 &&
		         bracket_step(text.ptr[end]) >= 0)
			buffer_putc(out, ' ');
		at = end;
	}
}

void notation_add(struct config *out, struct span path, struct span name, struct span value)
{
	struct buffer full = { 0 }, squeezed = { 0 };

	add_path(&full, path, name);
	add_squeezed(&squeezed, value);
	value = unquoted(buffer_span(&squeezed));
	config_add(out, buffer_span(&full), value, value.len < squeezed.len);
	buffer_free(&full);
	buffer_free(&squeezed);
}

/* ---- Literals ---- */

/* Reads "name=" or "'name':", and returns the offset after it, or 0. */
static size_t read_key(struct span text, size_t at, struct span *name)
{
	size_t end = at < text.len && is_quote(text.ptr[at]) ? skip_token(text, at)
	                                                     : skip_name(text, at);
	size_t sign = span_skip_blanks(text, end);

	*name = unquoted(span_slice(text, at, end));
	return name->len && sign < text.len && is_among(text.ptr[sign], SIGN) ? sign + 1 : 0;
}

/* Whether the bracket at an offset begins names and values, or ends the text so that it may. */
static bool opens_literal(struct span text, size_t at)
{
	size_t first = skip_set(text, at + 1, SPACE);
	struct span name;

	if (text.ptr[at] != '(' && text.ptr[at] != '{')
		return false;
	if (first == text.len)
		return true;

	size_t value = read_key(text, first, &name);

	return value && (text.ptr[at] == '{' || text.ptr[value - 1] == '=');
}

bool notation_find_literal(struct span line, struct literal *literal)
{
	for (size_t at = 0; (at = skip_to(line, at, OPENER | QUOTE)) < line.len;
	     at = skip_token(line, at)) {
		size_t start = at;

		if (!opens_literal(line, at))
			continue;
		/* As in Munch({...}). */
		start -= start && line.ptr[start - 1] == '(';

		size_t end = start;

		while (start && (is_word(line.ptr[start - 1]) || line.ptr[start - 1] == '.'))
			start--;
		*literal = (struct literal){ span_trim(span_slice(line, 0, start)),
			                     span_slice(line, start, end), span_from(line, at) };
		return true;
	}
	return false;
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by NESTING_MAX */
static void read_members(struct span text, struct span path, int nesting, struct config *out)
{
	for (size_t at = 1; at < text.len && bracket_step(text.ptr[at]) >= 0;) {
		struct span name;
		struct literal inner;
		size_t key = skip_set(text, at, SPACE), start = read_key(text, key, &name);

		start = start ? skip_set(text, start, SPACE) : 0;
		at = skip_value(text, start ? start : key, COMMA);

		struct span value = span_slice(text, start, at);

		at += at < text.len && text.ptr[at] == ',';
		if (!start)
			continue;
		if (nesting < NESTING_MAX && notation_find_literal(value, &inner) &&
		    !inner.lead.len) {
			struct buffer longer = { 0 };

			add_path(&longer, path, name);
			if (inner.type.len && !span_is(inner.type, "Namespace"))
				notation_add(out, path, name, inner.type);
			read_members(inner.text, buffer_span(&longer), nesting + 1, out);
			buffer_free(&longer);
		} else {
			notation_add(out, path, name, value);
		}
	}
}

void notation_read_literal(struct span text, struct span path, struct config *out)
{
	read_members(text, path, 0, out);
}

/* ---- Pairs ---- */

size_t notation_read_pairs(struct span line, struct config *out)
{
	size_t first = line.len, words = 0;

	for (size_t at = 0; at < line.len;) {
		struct span name, next;
		size_t key = skip_set(line, at, OVERRIDE), start = read_key(line, key, &name);
		size_t value = span_skip_blanks(line, start);

		/* In "train: lr=1" the first word is only a label, and "http://" is none at all. */
		if (start && line.ptr[start - 1] == ':' &&
		    (read_key(line, value, &next) ||
		     (value == start && span_starts_with(span_from(line, value), "/")))) {
			words = value;
			start = 0;
		}
		at = skip_value(line, start ? value : at, SEPARATOR);
		if (start && at > value) {
			/* Only a colon has names of several words. */
			if (line.ptr[start - 1] == ':' && words < key && !is_quote(line.ptr[key]))
				name = span_slice(line, words, key + name.len);
			first = LESSER(first, key);
			notation_add(out, span_of(""), name, span_slice(line, value, at));
		}

		bool is_plain_word = !start && at > key && skip_name(line, key) == at &&
		                     at + 1 < line.len && line.ptr[at] == ' ' &&
		                     is_letter(line.ptr[at + 1]);

		at = skip_set(line, at + (at < line.len), SEPARATOR);
		words = is_plain_word ? words : at;
	}
	return first;
}

/* ---- Commands ---- */

static struct span next_word(struct span command, size_t *at)
{
	size_t start = span_skip_blanks(command, *at);

	for (*at = start; *at < command.len && !is_blank(command.ptr[*at]);)
		*at = skip_token(command, *at);
	return span_slice(command, start, *at);
}

static bool is_option(struct span word)
{
	size_t dashes = skip_set(word, 0, DASH);

	return dashes && dashes <= 2 && skip_name(word, dashes) > dashes;
}

/* Whether the shell would end the command there. */
static bool is_operator(struct span word)
{
	size_t digits = span_skip_digits(word, 0);

	return digits < word.len && is_among(word.ptr[digits], OPERATOR);
}

static bool is_script(struct span word)
{
	return span_ends_with(word, ".py") || span_ends_with(word, ".sh");
}

/* Named as argparse would, so that it is one setting with that of a Namespace. */
static void add_option(struct config *out, struct span name, struct span value)
{
	struct buffer spelled = { 0 };

	for (size_t i = 0; i < name.len; i++)
		buffer_putc(&spelled, (char)(name.ptr[i] == '-' ? '_' : name.ptr[i]));
	notation_add(out, span_of(""), buffer_span(&spelled), value);
	buffer_free(&spelled);
}

/* The words up to the next option or assignment; "True" if there are none. */
static struct span option_value(struct span command, size_t *at, bool in_script)
{
	size_t start = *at;

	for (size_t ahead = *at;; *at = ahead) {
		struct span word = next_word(command, &ahead);

		if (!word.len || is_option(word) || is_operator(word) ||
		    (!in_script && is_script(word)) ||
		    (*at > start && (!in_script || memchr(word.ptr, '=', word.len))))
			break;
	}
	return *at > start ? span_slice(command, start, *at) : span_of("True");
}

void notation_read_command(struct span command, struct config *out)
{
	bool in_script = false; /* single letters before it are the interpreter's or launcher's */
	struct span word;

	for (size_t at = 0; (word = next_word(command, &at)).len && !is_operator(word);) {
		word = unquoted(word);

		size_t start = skip_set(word, 0, DASH | OVERRIDE), end = skip_name(word, start);
		struct span name = span_slice(word, start, end);

		if (name.len && end < word.len && word.ptr[end] == '=')
			add_option(out, name, span_from(word, end + 1));
		else if (is_option(word) && end == word.len && (in_script || start == 2))
			add_option(out, name, option_value(command, &at, in_script));
		else
			in_script |= is_script(word) || span_is(word, "-m");
	}
}

/* ---- Lines ---- */

bool notation_may_name(struct span line)
{
	size_t at = 0;

	while ((at = skip_to(line, at, SIGN | OPENER | DOT)) < line.len && line.ptr[at] == '.' &&
	       (at + 1 == line.len || line.ptr[at + 1] != '.'))
		at++;
	return at < line.len || (line.len && !is_word(*line.ptr));
}

/* Past a name of a few words. */
static size_t skip_words(struct span line, size_t at)
{
	at = skip_name(line, at);
	for (int words = 1; at && words < NAME_WORDS_MAX && at + 1 < line.len &&
	                    line.ptr[at] == ' ' && is_letter(line.ptr[at + 1]);
	     words++)
		at = skip_name(line, at + 1);
	return at;
}

/* The first and last cells of "| name | value |" or "| name | type | value |". */
static bool split_row(struct span line, const char *bar, struct span *name, struct span *value)
{
	size_t cells = 0, from = strlen(bar);

	for (size_t at = from; at < line.len; at++) {
		if (!span_starts_with(span_from(line, at), bar))
			continue;
		*(cells++ ? value : name) = span_trim(span_slice(line, LESSER(from, at), at));
		from = at + strlen(bar);
	}
	return (cells == 2 || cells == 3) && name->len && skip_words(*name, 0) == name->len;
}

bool notation_split(struct span line, struct span *name, struct span *value)
{
	static const char *const bars[] = { "|", "│" };

	for (size_t i = 0; i < COUNT_OF(bars); i++)
		if (span_starts_with(line, bars[i]) && span_ends_with(line, bars[i]))
			return split_row(line, bars[i], name, value);
	line = span_from(line, skip_set(line, 0, BULLET));

	/* As Lightning prints its hparams. */
	if (line.len && is_quote(*line.ptr)) {
		size_t start = read_key(line, 0, name);

		*value = span_trim(span_from(line, start));
		return start && value->len && skip_name(*name, 0) == name->len;
	}

	size_t end = skip_words(line, 0);

	while (end && line.ptr[end - 1] == '.')
		end--;

	size_t dots = span_skip_blanks(line, end), after = skip_set(line, dots, DOT);
	size_t sign = span_skip_blanks(line, after);
	bool has_sign = sign < line.len && is_among(line.ptr[sign], SIGN);

	*name = span_slice(line, 0, end);
	*value = span_trim(span_from(line, sign + has_sign));
	if (!has_sign)
		return end && after >= dots + LEADER_DOTS && sign > after && value->len &&
		       !memchr(name->ptr, ' ', name->len);
	/* In "Syncing run seed=0" the words before the name are no part of it. */
	if (line.ptr[sign] == '=' && sign == end && memchr(name->ptr, ' ', name->len))
		return false;
	return end && !(sign + 1 < line.len && line.ptr[sign] == ':' &&
	                is_among(line.ptr[sign + 1], IN_ADDRESS));
}
