#include "scan/pairs.h"

#include "base/bytes.h"
#include "scan/naming.h"
#include "scan/numeral.h"

static char peek(struct span text, size_t at)
{
	return (char)(at < text.len ? text.ptr[at] : '\0');
}

static char before(const struct hunt *hunt, size_t at)
{
	return (char)(at > hunt->from ? hunt->text.ptr[at - 1] : '\0');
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

/* Settles what a name means with this number after it, which may be nothing. */
static enum metric_role role_with(const struct hunt *hunt, const struct naming *naming,
                                  struct numeral numeral)
{
	struct span name = span_slice(hunt->text, naming->start, naming->end);
	enum metric_role role = naming->role;

	if (naming->quoted)
		return role;
	/* In "Map: 50%|" the name is only the label of a bar. */
	if (span_starts_with(span_from(hunt->text, numeral.end), "%|"))
		return METRIC_NONE;
	if (!naming->separated)
		return role != METRIC_OTHER && role != METRIC_QUALIFIER &&
		                       (metric_is_count(role) || numeral.fractional)
		               ? role
		               : METRIC_NONE;
	/* A size or a duration under an unknown name is no metric, nor is the line in
	 * "module:function:22". */
	if (role == METRIC_OTHER &&
	    (numeral.unit || (!numeral.fractional && before(hunt, naming->start) == ':')))
		return METRIC_NONE;
	/* In "Test: [0/196]" it is a label. */
	if (role == METRIC_QUALIFIER && peek(hunt->text, numeral.end) == '/')
		return METRIC_NONE;
	/* A whole precision is a float's width. */
	if (span_is(name, "precision") && !numeral.fractional &&
	    peek(hunt->text, numeral.end) != '%')
		return METRIC_OTHER;
	return role;
}

/* Returns where the pair that has this number ends, or 0 if there is no such pair. */
static size_t read_pair(const struct hunt *hunt, size_t number, struct pair *pair, bool *plausible)
{
	struct numeral numeral = numeral_at(hunt->text, number);
	struct naming naming = numeral.end ? naming_find(hunt, number) : (struct naming){ 0 };

	if (naming.start == naming.end ||
	    (naming.role = role_with(hunt, &naming, numeral)) == METRIC_NONE)
		return 0;

	bool counts = metric_is_count(naming.role);
	bool is_share = naming.role == METRIC_SCORE && !numeral.fractional &&
	                peek(hunt->text, numeral.end) == '/';
	size_t total = counts || is_share
	                       ? total_start(hunt->text,
	                                     numeral.end + (numeral.rounded ? numeral.unit : 0))
	                       : 0;

	if (!counts && !naming.quoted)
		naming_widen(hunt, &naming);
	if (naming.role == METRIC_NONE)
		return 0;
	*pair = (struct pair){ .name = naming.start,
		               .name_len = naming.end - naming.start,
		               .number = number,
		               .total = total && total - number <= UINT8_MAX ? total - number : 0,
		               .rounded = numeral.rounded,
		               .role = naming.role == METRIC_QUALIFIER ? METRIC_OTHER
		                                                       : naming.role };
	if (!numeral.rounded)
		note_digits(pair, span_slice(hunt->text, number, numeral.end));
	*plausible = numeral.fractional || naming.quoted || pair->role != METRIC_OTHER;
	return numeral.end;
}

/* ---- Telling results of one name apart ---- */

/* The dataset that the last of some words stands for, if any does. */
static enum dataset dataset_among(struct span text, enum dataset dataset)
{
	for (size_t at = 0, end; at < text.len; at = end + 1) {
		for (end = at; end < text.len && is_in_name(text.ptr[end]) && text.ptr[end] != '-';)
			end++;

		/* In "eval=False" it is a setting's name. */
		enum dataset said = peek(text, end) == '='
		                            ? DATASET_UNSAID
		                            : dataset_of_word(span_slice(text, at, end));

		dataset = said ? said : dataset;
	}
	return dataset;
}

/* In "test: Loss: 0.7 Acc: 0.5" and "val Loss: 0.7 Acc: 0.5", one word speaks for all that follow.
 */
static void note_datasets(const struct hunt *hunt, struct pair *pairs, size_t count)
{
	enum dataset dataset = DATASET_UNSAID;
	size_t read = hunt->from;

	for (struct pair *pair = pairs; pair < pairs + count; pair++) {
		if (!metric_is_result(pair->role) || pair_is_quoted(pair, hunt->text))
			continue;
		dataset = dataset_among(span_slice(hunt->text, read, pair->number), dataset);
		read = pair->number;
		if (dataset_is_held_out(dataset) && !dataset_of_name(pair_name(pair, hunt->text)))
			pair->held_out = dataset;
	}
}

static void take_word_before(const struct hunt *hunt, struct pair *pair)
{
	size_t start = naming_word_before(hunt, pair->name),
	       len = pair->name + pair->name_len - start;

	if (len <= PAIR_NAME_MAX) {
		pair->name = start;
		pair->name_len = len;
	}
}

/* A name that comes twice, as in "Style Loss: 5 Content Loss: 3", needs the word before it. */
static void part_namesakes(struct hunt *hunt, struct pair *pairs, size_t count)
{
	hunt->latest_end = 0;
	for (size_t i = 0; i < count; i++) {
		if (!metric_is_result(pairs[i].role) || pair_is_quoted(&pairs[i], hunt->text))
			continue;

		uint64_t key = pair_key(&pairs[i], hunt->text);
		bool again = false;

		for (size_t j = i + 1; j < count; j++) {
			if (pairs[j].name_len != pairs[i].name_len ||
			    name_has_digit(pair_name(&pairs[j], hunt->text)) ||
			    pair_key(&pairs[j], hunt->text) != key)
				continue;
			take_word_before(hunt, &pairs[j]);
			again = true;
		}
		if (again)
			take_word_before(hunt, &pairs[i]);
	}
}

/* ---- The interface ---- */

/* What looks like a pair within "lr=0.1/loss"=2 is not one. */
static size_t skip_quoted_name(struct span text, size_t at)
{
	size_t open = at + (peek(text, at) == ' ');
	const char *close = peek(text, open) == '"'
	                            ? memchr(text.ptr + open + 1, '"', text.len - open - 1)
	                            : NULL;

	return close && peek(text, close + 1 - text.ptr) == '=' ? (size_t)(close - text.ptr) : at;
}

size_t pairs_find(struct finder *finder, struct role_cache *cache, struct span text, size_t from,
                  struct pair out[PAIRS_MAX])
{
	struct hunt hunt = { .finder = finder, .cache = cache, .text = text, .from = from };
	bool plausible[PAIRS_MAX];
	size_t count = 0, kept = 0, results = 0;

	for (size_t at = from;
	     count < PAIRS_MAX &&
	     (at = bytes_find_number(text, skip_quoted_name(text, at))) < text.len;) {
		size_t number = at - (before(&hunt, at) == '.'), after = 0;

		number -= before(&hunt, number) == '-' || before(&hunt, number) == '+';
		if (!is_in_name(before(&hunt, number)))
			after = read_pair(&hunt, number, &out[count], &plausible[count]);
		if (!after) {
			while (at < text.len && is_in_name(text.ptr[at]))
				at++;
			continue;
		}
		hunt.unread = hunt.latest_end;
		hunt.latest = &out[count];
		hunt.latest_end = at = after;
		results += metric_is_result(out[count++].role);
	}
	/* A whole number under an unknown name is a setting, unless it stands beside a result. */
	for (size_t i = 0; i < count; i++)
		if (results || plausible[i])
			out[kept++] = out[i];
	if (results)
		note_datasets(&hunt, out, kept);
	if (results > 1)
		part_namesakes(&hunt, out, kept);
	for (size_t i = 0; i < kept; i++) {
		out[i].key = pair_key(&out[i], text);
		out[i].is_unusual = name_has_digit(pair_name(&out[i], text)) ||
		                    (out[i].total && out[i].role == METRIC_SCORE);
	}
	return kept;
}

int64_t pair_total(const struct pair *pair, struct span text)
{
	size_t start = pair->number + pair->total, end = span_skip_digits(text, start);
	char next = peek(text, end);

	if (!pair->total)
		return -1;
	if (next != ',' && next != '.' && !is_letter(next))
		return span_number(span_from(text, start));

	double total = numeral_value(text, start);

	return total >= 1 && total < 1e15 ? (int64_t)total : span_number(span_from(text, start));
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

	if (!pair->digits)
		return numeral_value(text, pair->number);
	if (pair->has_power) {
		const char *exponent = number + pair->digits + (power > 0) + 2;

		power += (exponent[0] - '0') * 10 + (exponent[1] - '0');
		if (power >= COUNT_OF(tens))
			return numeral_value(text, pair->number);
	}
	return bytes_decimal((word & ~fraction) | (word >> 8 & fraction), pair->digits) /
	       tens[power];
}

static OUT_OF_LINE void read_unusual(struct span text, struct pair *pair)
{
	if (pair->total && pair->role == METRIC_SCORE) {
		int64_t total = pair_total(pair, text);

		pair->value /= (double)GREATER(total, 1);
	}
	pair->key = pair_key(pair, text);
}

void pairs_read(struct span text, const struct pair *found, size_t count, struct pair *out)
{
	for (const struct pair *end = found + count; found < end; found++, out++) {
		*out = *found;
		out->value = read_number(text, found);
		if (found->is_unusual)
			read_unusual(text, out);
	}
}
