#include "scan/naming.h"

#include "base/split.h"
#include "scan/cells.h"
#include "scan/numeral.h"

enum {
	QUALIFIERS_MAX = 2,
	WORDS_WITHIN_MAX = 2, /* between a dataset and a result, as in "val l1 loss" */
	WORDS_BEFORE_COUNT = 5,
	WORDS_OF_PHRASE = 9,
	REMARK_MAX = 20,
	WRAPPER_MAX = 64,
};

static enum metric_role role_between(const struct hunt *hunt, size_t start, size_t end)
{
	return role_of_name(hunt->finder, hunt->cache, span_slice(hunt->text, start, end));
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

static struct span up_to(const struct hunt *hunt, size_t at)
{
	return span_slice(hunt->text, hunt->from, at);
}

static bool is_not_in_name(char c)
{
	return !is_in_name(c);
}

static bool is_quote(char c)
{
	return c == '\'' || c == '"';
}

static bool is_in_words(char c)
{
	return is_letter(c) || c == ' ';
}

static bool is_in_remark(char c)
{
	return is_in_name(c) || c == ' ' || c == '%';
}

/* ---- Between a name and its number ---- */

/* Where the like of "tensor([", "np.float32(" or "<tf.Tensor: ... numpy=" starts, or else the
 * number. */
static size_t wrapper_start(const struct hunt *hunt, size_t number)
{
	/* An array is a metric only if it has one element. */
	bool is_alone =
		before(hunt, number) == '[' &&
		span_starts_with(span_from(hunt->text, numeral_at(hunt->text, number).end), "]");
	size_t open = number - is_alone;

	if (before(hunt, open) == '(') {
		size_t start = back_over(hunt, open - 1, is_in_name);
		struct span name = span_slice(hunt->text, start, open - 1);
		bool is_type = name.len && is_letter(*name.ptr) &&
		               (*name.ptr >= 'a' || span_ends_with(name, "Array") ||
		                span_ends_with(name, "Tensor"));

		return is_type ? start : number;
	}
	if (!span_ends_with(up_to(hunt, number), ", numpy="))
		return number;
	for (size_t at = number; at > hunt->from && number - at < WRAPPER_MAX; at--)
		if (before(hunt, at) == '<')
			return at - 1;
	return number;
}

/* In "│ test_acc │ 0.93 │", the end of the first cell if the number is all of the second; else 0.
 */
static size_t first_cell_end(const struct hunt *hunt, size_t number)
{
	struct span rest = span_from(hunt->text, hunt->from);

	if (!cells_rule_at(rest, 0))
		return 0;

	struct span name = cells_next(&rest, CELLS_BY_RULES),
		    value = cells_next(&rest, CELLS_BY_RULES);

	if (value.ptr != hunt->text.ptr + number || memchr(value.ptr, ' ', value.len))
		return 0;
	return name.ptr + name.len - hunt->text.ptr;
}

static size_t name_end(const struct hunt *hunt, size_t value, bool *separated)
{
	size_t at = back_over(hunt, value, is_blank);

	at -= is_quote(before(hunt, at)) || before(hunt, at) == '[';
	at = back_over(hunt, at, is_blank);
	*separated = before(hunt, at) == ':' || before(hunt, at) == '=';
	if (!*separated)
		return span_ends_with(up_to(hunt, at), " is") ? at - strlen(" is") : at;
	at = back_over(hunt, at - 1, is_blank);
	return at - is_quote(before(hunt, at));
}

/* ---- Names that stand further off ---- */

/* The end of the last result's name in the words before an offset, or 0. */
static size_t result_before(const struct hunt *hunt, size_t at, size_t limit, int words)
{
	while (words--) {
		size_t end = back_over(hunt, at, is_not_in_name);

		at = back_over(hunt, end, is_in_name);
		if (at == end || at < limit)
			break;
		if (metric_is_result(role_between(hunt, at, end)))
			return end;
	}
	return 0;
}

/* In "loss at step 30: 0.5" a count stands between name and value. Returns the name's end, or 0. */
static size_t name_before_count(const struct hunt *hunt, size_t number)
{
	if (!hunt->latest || !metric_is_count(hunt->latest->role) ||
	    !span_is_among(span_trim(span_slice(hunt->text, hunt->latest_end, number)), " : = is "))
		return 0;
	return result_before(hunt, hunt->latest->name, hunt->unread, WORDS_BEFORE_COUNT);
}

static bool is_in_phrase(char c)
{
	return is_letter(c) || is_digit(c) || c == ' ' || c == '-';
}

/* So does a dataset in "Accuracy on the test images: 54" and "rmse test: 0.1". */
static size_t name_before_dataset(const struct hunt *hunt, size_t word, size_t end)
{
	size_t limit = GREATER(back_over(hunt, end, is_in_phrase), hunt->latest_end);

	if (limit >= word || !dataset_of_name(span_slice(hunt->text, limit, end)))
		return 0;

	size_t result = result_before(hunt, word, limit, WORDS_OF_PHRASE);

	return result && dataset_of_name(span_slice(hunt->text, result, end)) ? result : 0;
}

/* What print(loss) writes has only its grad_fn for a name: "tensor(0.5,
 * grad_fn=<NllLossBackward0>)". */
static struct naming name_of_bare_tensor(const struct hunt *hunt, size_t wrapper, size_t number)
{
	struct span text = hunt->text;
	struct naming naming = { wrapper, wrapper + strlen("tensor"), METRIC_OTHER, true, false };
	size_t at = number;

	if (!span_starts_with(span_from(text, wrapper), "tensor(") || before(hunt, number) != '(')
		return (struct naming){ 0 };
	while (at < text.len && at - number < WRAPPER_MAX && !strchr("<)", text.ptr[at]))
		at++;
	for (size_t end = at + 1; end < text.len && text.ptr[at] == '<' && is_letter(text.ptr[end]);
	     end++)
		if (span_starts_with(span_from(text, end), "LossBackward"))
			return (struct naming){ at + 1, end + strlen("Loss"), METRIC_LOSS, true,
				                false };
	return naming;
}

/* ---- The name itself ---- */

static struct naming quoted_name(const struct hunt *hunt, size_t number)
{
	size_t end = number - strlen("\"="), start = end;

	while (start > hunt->from && end - start < QUOTED_NAME_MAX && before(hunt, start) != '"')
		start--;
	if (before(hunt, start) != '"')
		return (struct naming){ 0 };

	enum metric_role role = role_between(hunt, start, end);

	return (struct naming){ start, end, role < METRIC_QUALIFIER ? role : METRIC_OTHER, true,
		                true };
}

/* Where the word ends that has a remark after it, as in "loss (batch)". */
static size_t before_remark(const struct hunt *hunt, size_t end)
{
	if (before(hunt, end) != ')')
		return end;

	size_t open = back_over(hunt, end - 1, is_in_remark);

	if (before(hunt, open) != '(' || end - open > REMARK_MAX)
		return end;
	return open - 1 - (before(hunt, open - 1) == ' ');
}

static struct naming word_ending_at(const struct hunt *hunt, size_t end, bool separated)
{
	size_t word_end = before_remark(hunt, end);
	bool is_of_dataset =
		word_end < end && dataset_of_name(span_slice(hunt->text, word_end, end));

	if (word_end < end && !separated && !is_of_dataset)
		return (struct naming){ 0 };

	size_t word = back_over(hunt, word_end, is_in_name);

	if (word == word_end || !is_letter(hunt->text.ptr[word]) || end - word > PAIR_NAME_MAX)
		return (struct naming){ 0 };

	enum metric_role role = role_between(hunt, word, word_end);

	if (!metric_is_count(role))
		return (struct naming){ word, end, role, separated, false };

	/* "Epoch(train) [3]" is a count, but "time per epoch: 14" and "step (ms): 80" are
	 * durations. */
	bool counts =
		(word_end == end || is_of_dataset) && !span_ends_with(up_to(hunt, word), " per ");

	return (struct naming){ word, counts ? word_end : end, counts ? role : METRIC_OTHER,
		                separated, false };
}

struct naming naming_find(const struct hunt *hunt, size_t number)
{
	if (span_ends_with(up_to(hunt, number), "\"="))
		return quoted_name(hunt, number);

	size_t end = name_before_count(hunt, number), value = wrapper_start(hunt, number);
	bool separated = end || (end = first_cell_end(hunt, number));

	if (!separated)
		end = name_end(hunt, value, &separated);

	struct naming naming = word_ending_at(hunt, end, separated);

	if (naming.start == naming.end)
		return value < number && !separated ? name_of_bare_tensor(hunt, value, number)
		                                    : naming;
	if (separated && (naming.role == METRIC_OTHER || naming.role == METRIC_QUALIFIER) &&
	    (end = name_before_dataset(hunt, naming.start, naming.end)))
		return word_ending_at(hunt, end, true);
	return naming;
}

size_t naming_word_before(const struct hunt *hunt, size_t start)
{
	if (before(hunt, start) != ' ')
		return start;

	size_t limit = start < hunt->latest_end ? hunt->unread : hunt->latest_end;
	size_t end = start - (span_ends_with(up_to(hunt, start), "'s ") ? strlen("'s ") : 1);
	size_t word = back_over(hunt, end, is_in_name);

	return word < end && word >= limit && is_letter(hunt->text.ptr[word]) ? word : start;
}

/* Where the dataset is named in "Train KL Loss", or else `start`. Prose and counts part the two. */
static size_t dataset_before(const struct hunt *hunt, size_t start)
{
	size_t at = start;

	for (int within = 0; within <= WORDS_WITHIN_MAX; within++) {
		size_t word = naming_word_before(hunt, at);

		if (word == at)
			break;

		struct span text = span_slice(hunt->text, word, at - 1);

		if (dataset_of_word(text))
			return word;
		if (span_is_among(text, " a and at batch done for has in is of on the to with ") ||
		    span_ends_with(text, "ed") || span_ends_with(text, ".") ||
		    metric_is_count(role_between(hunt, word, at - 1)))
			break;
		at = word;
	}
	return start;
}

static size_t qualifiers_before(const struct hunt *hunt, size_t start, int most)
{
	for (size_t word; most-- && (word = naming_word_before(hunt, start)) < start; start = word)
		if (role_between(hunt, word, start - 1) != METRIC_QUALIFIER)
			break;
	return start;
}

void naming_widen(const struct hunt *hunt, struct naming *naming)
{
	size_t field = back_over(hunt, naming->start, is_in_words), start = naming->start;

	if (naming->separated && before(hunt, field) == '|') {
		start = span_skip_blanks(hunt->text, field);
	} else {
		start = qualifiers_before(hunt, start, QUALIFIERS_MAX);
		if (metric_is_result(naming->role) &&
		    !dataset_of_name(span_slice(hunt->text, start, naming->end))) {
			size_t dataset = dataset_before(hunt, start);

			start = dataset < start ? qualifiers_before(hunt, dataset, 1) : start;
		}
	}
	if (start == naming->start || naming->end - start > PAIR_NAME_MAX)
		return;
	naming->start = start;
	naming->role = role_between(hunt, start, before_remark(hunt, naming->end));
	/* A name that only ends in a count, as "| skipped iteration: 0" does, is no count. */
	if (metric_is_count(naming->role))
		naming->role = METRIC_OTHER;
}
