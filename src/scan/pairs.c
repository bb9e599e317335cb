#include "scan/pairs.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "base/bytes.h"
#include "base/hash.h"
#include "base/split.h"
#include "base/utf8.h"
#include "rules/finder.h"

enum {
	NUMBER_MAX = 40,
	UNIT_MAX = 3,
	QUALIFIERS_MAX = 2,
	WORDS_BEFORE_COUNT = 5
};

struct hunt {
	struct finder *finder;
	struct role_cache *cache;
	struct span text;
	size_t from;
	size_t unread; /* where the text after the pairs before the latest begins */
	const struct pair *latest;
	size_t latest_end;
};

static char peek(struct span text, size_t at)
{
	return (char)(at < text.len ? text.ptr[at] : '\0');
}

static bool is_name(char c)
{
	return is_word(c) || c == '/' || c == '.' || c == '@' || c == '-';
}

static bool is_not_name(char c)
{
	return !is_name(c);
}

static bool has_digit(struct span text)
{
	for (size_t i = 0; i < text.len; i++)
		if (is_digit(text.ptr[i]))
			return true;
	return false;
}

static enum metric_role role_of(struct hunt *hunt, struct span name)
{
	uint64_t key = hash_span(name, 0);
	size_t slot = key % COUNT_OF(hunt->cache->keys);

	/* A name with a digit is always looked up, so that the memo learns if digits mattered. */
	if (hunt->cache->keys[slot] != key || has_digit(name)) {
		const struct rule *rule = finder_lookup(hunt->finder, STAGE_METRIC, name);

		hunt->cache->keys[slot] = key;
		hunt->cache->roles[slot] = rule ? rule->as : METRIC_OTHER;
	}
	return hunt->cache->roles[slot];
}

/* Returns the end of the number at an offset, or 0 if it is a date, a version or a word. */
static size_t number_end(struct span text, size_t start, bool *fractional)
{
	size_t digits = start + (peek(text, start) == '-' || peek(text, start) == '+');
	size_t end = span_skip_digits(text, digits), unit = 0;

	*fractional = true;
	if (end == digits && digits + 3 <= text.len && !is_word(peek(text, digits + 3)) &&
	    (!strncasecmp(text.ptr + digits, "nan", 3) ||
	     !strncasecmp(text.ptr + digits, "inf", 3)))
		return digits + 3;
	*fractional = peek(text, end) == '.' && is_digit(peek(text, end + 1));
	if (*fractional)
		end = span_skip_digits(text, end + 1);
	if (end == digits)
		return 0;
	if ((peek(text, end) | 0x20) == 'e') {
		size_t power = end + 1 + (peek(text, end + 1) == '-' || peek(text, end + 1) == '+');

		if (is_digit(peek(text, power))) {
			end = span_skip_digits(text, power);
			*fractional = true;
		}
	}
	while (is_letter(peek(text, end + unit)))
		unit++;

	*fractional &= !unit;

	char next = peek(text, end + unit);
	bool goes_on = (next == '.' || next == ':' || next == '-') && !unit &&
	               is_digit(peek(text, end + 1));

	return goes_on || is_word(next) || unit > UNIT_MAX || end - start > NUMBER_MAX ? 0 : end;
}

static size_t back_over(const struct hunt *hunt, size_t at, bool (*is_kind)(char))
{
	while (at > hunt->from && is_kind(hunt->text.ptr[at - 1]))
		at--;
	return at;
}

static char before(const struct hunt *hunt, size_t at)
{
	return (char)(at > hunt->from ? hunt->text.ptr[at - 1] : '\0');
}

static bool is_quote(char c)
{
	return c == '\'' || c == '"';
}

/* Goes back from a number over what may stand between it and its name. */
static size_t name_end(const struct hunt *hunt, size_t number, bool *separated)
{
	size_t at = back_over(hunt, number, is_blank);

	if (before(hunt, number) == '(') {
		/* As in loss=tensor(0.25) and loss: np.float32(0.25). */
		at = back_over(hunt, number - 1, is_name);
		if (hunt->text.ptr[at] < 'a' || !is_letter(hunt->text.ptr[at]))
			return hunt->from;
	} else if (is_quote(before(hunt, at)) || before(hunt, at) == '[') {
		at--;
	}
	at = back_over(hunt, at, is_blank);
	*separated = before(hunt, at) == ':' || before(hunt, at) == '=';
	if (!*separated)
		return at;
	at = back_over(hunt, at - 1, is_blank);
	return at - is_quote(before(hunt, at));
}

/* The offset of the 60 in "5/60" or "5 of 60", or 0. */
static size_t total_start(struct span text, size_t at)
{
	at = span_skip_blanks(text, at);
	if (peek(text, at) == '/')
		at = span_skip_blanks(text, at + 1);
	else if (span_starts_with(span_from(text, at), "of "))
		at += 3;
	else
		return 0;
	return is_digit(peek(text, at)) ? at : 0;
}

/* Takes in earlier words: all of "| grad norm: 1.5", or the qualifier of "best test loss: 2". */
static size_t name_start(struct hunt *hunt, size_t start, bool separated)
{
	const char *text = hunt->text.ptr;
	size_t field = start;

	while (field > hunt->from && (is_letter(text[field - 1]) || text[field - 1] == ' '))
		field--;
	if (separated && field > hunt->from && text[field - 1] == '|')
		return span_skip_blanks(hunt->text, field);
	for (int taken = 0; taken < QUALIFIERS_MAX && start > field + 1; taken++) {
		size_t word = start - 1;

		while (word > field && text[word - 1] != ' ')
			word--;
		if (text[start - 1] != ' ' || (word > hunt->from && is_name(text[word - 1])) ||
		    role_of(hunt, span_slice(hunt->text, word, start - 1)) != METRIC_QUALIFIER)
			break;
		start = word;
	}
	return start;
}

/* Notes how a short number is written, so that it can be read without looking for its parts. */
static void note_digits(struct pair *pair, struct span number)
{
	size_t whole = span_skip_digits(number, 0);
	size_t end = peek(number, whole) == '.' ? span_skip_digits(number, whole + 1) : whole;
	bool has_power = end + 4 == number.len && number.ptr[end + 1] == '-';

	if (end && end <= 8 && whole < 8 && (end == number.len || has_power)) {
		pair->whole_digits = whole;
		pair->digits = end - (end > whole);
		pair->has_power = has_power;
	}
}

/* In "loss at step 30: 0.5" a count stands between name and value. Returns the name's end, or 0. */
static size_t name_before_count(struct hunt *hunt, size_t number)
{
	if (!hunt->latest || !metric_is_count(hunt->latest->role))
		return 0;

	struct span link = span_trim(span_slice(hunt->text, hunt->latest_end, number));
	size_t at = hunt->latest->name;

	if (!span_is_among(link, " : = is "))
		return 0;
	for (int words = 0; words < WORDS_BEFORE_COUNT; words++) {
		size_t end = back_over(hunt, at, is_not_name);

		at = back_over(hunt, end, is_name);
		if (at == end || at < hunt->unread)
			break;
		if (metric_is_result(role_of(hunt, span_slice(hunt->text, at, end))))
			return end;
	}
	return 0;
}

/* Returns where the pair that has this number ends, or 0 if there is no such pair. */
static size_t read_pair(struct hunt *hunt, size_t number, struct pair *pair, bool *fractional)
{
	size_t end = name_before_count(hunt, number);
	bool separated = end > 0;

	if (!end)
		end = name_end(hunt, number, &separated);

	size_t word = back_over(hunt, end, is_name);

	if (word == end || !is_letter(hunt->text.ptr[word]) || end - word > PAIR_NAME_MAX)
		return 0;

	size_t after = number_end(hunt->text, number, fractional);

	/* In "Map: 50%|" the name is only the label of a bar. */
	if (!after || span_starts_with(span_from(hunt->text, after), "%|"))
		return 0;

	enum metric_role role = role_of(hunt, span_slice(hunt->text, word, end));
	bool counts = metric_is_count(role);

	/* A size or a duration under an unknown name is no metric. */
	if (role == METRIC_NONE || (role == METRIC_OTHER && is_letter(peek(hunt->text, after))))
		return 0;
	if (!separated &&
	    (role == METRIC_OTHER || role == METRIC_QUALIFIER || !(counts || *fractional)))
		return 0;

	size_t start = counts ? word : name_start(hunt, word, separated);
	bool is_share = role == METRIC_SCORE && !*fractional && peek(hunt->text, after) == '/';
	size_t total = counts || is_share ? total_start(hunt->text, after) : 0;
	struct span name = span_slice(hunt->text, start, end);

	if (name.len > PAIR_NAME_MAX)
		return 0;
	if (start != word)
		role = role_of(hunt, name);
	if (role == METRIC_NONE)
		return 0;
	*pair = (struct pair){ .key = hash_span(name, 0),
		               .name = start,
		               .name_len = name.len,
		               .name_has_digit = has_digit(name),
		               .number = number,
		               .total = total && total - number <= UINT8_MAX ? total - number : 0,
		               .role = role == METRIC_QUALIFIER ? METRIC_OTHER : role };
	note_digits(pair, span_slice(hunt->text, number, after));
	return after;
}

size_t pairs_find(struct finder *finder, struct role_cache *cache, struct span text, size_t from,
                  struct pair out[PAIRS_MAX])
{
	struct hunt hunt = { .finder = finder, .cache = cache, .text = text, .from = from };
	bool plausible[PAIRS_MAX], measured = false;
	size_t count = 0, kept = 0;

	for (size_t at = from;
	     count < PAIRS_MAX && (at = bytes_find_number(text, at)) < text.len;) {
		size_t number = at - (before(&hunt, at) == '.'), after = 0;

		number -= before(&hunt, number) == '-' || before(&hunt, number) == '+';
		if (!is_name(before(&hunt, number)))
			after = read_pair(&hunt, number, &out[count], &plausible[count]);
		if (!after) {
			while (at < text.len && is_name(text.ptr[at]))
				at++;
			continue;
		}

		enum metric_role role = out[count].role;

		hunt.unread = hunt.latest_end;
		hunt.latest = &out[count];
		hunt.latest_end = after;
		plausible[count++] |= role != METRIC_OTHER;
		measured |= metric_is_result(role);
		at = after;
	}
	/* A whole number under an unknown name is a setting, unless it stands beside a result. */
	for (size_t i = 0; i < count; i++)
		if (measured || plausible[i])
			out[kept++] = out[i];
	return kept;
}

static double read_by_library(struct span text, size_t at)
{
	char copy[NUMBER_MAX + 1];
	bool fractional;

	SET_TEXT(copy, span_slice(text, at, GREATER(number_end(text, at, &fractional), at)));
	return strtod(copy, NULL);
}

/* A few digits over a small power of ten round correctly, and much faster than by strtod. */
static double read_number(struct span text, const struct pair *pair)
{
	static const double tens[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
		                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
		                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };
	const char *number = text.ptr + pair->number;
	uint64_t word = bytes_load(number), fraction = UINT64_MAX << 8 * pair->whole_digits;
	size_t power = pair->digits - pair->whole_digits;

	if (pair->has_power)
		power += bytes_decimal(bytes_load(number + pair->digits + (power > 0) + 2), 2);
	if (!pair->digits || power >= COUNT_OF(tens))
		return read_by_library(text, pair->number);
	return bytes_decimal((word & ~fraction) | (word >> 8 & fraction), pair->digits) /
	       tens[power];
}

void pairs_read(struct span text, const struct pair *found, size_t count, struct pair *out)
{
	for (size_t i = 0; i < count; i++) {
		out[i] = found[i];
		out[i].value = read_number(text, &found[i]);
		if (found[i].total && found[i].role == METRIC_SCORE)
			out[i].value /= (double)GREATER(
				span_number(span_from(text, found[i].number + found[i].total)), 1);
		if (found[i].name_has_digit)
			out[i].key = hash_span(
				(struct span){ text.ptr + found[i].name, found[i].name_len }, 0);
	}
}
