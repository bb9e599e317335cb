#include "scan/layout.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "base/utf8.h"
#include "scan/cells.h"
#include "scan/head_memo.h"

static struct span slot_text(const char *text, struct slot slot)
{
	return (struct span){ text + slot.at, slot.len };
}

static void end_at(struct form *form, struct span text, size_t len)
{
	struct span body = span_trim(span_slice(text, form->header_end, len));

	form->len = len;
	form->body = body.ptr - text.ptr;
	form->body_end = form->body + body.len;
}

/* Ends the message within its body, leaving the rest to be the next one. */
static void split_body(struct form *form, struct span text, size_t len)
{
	if (len && form->body + len < form->body_end)
		end_at(form, text, form->body + len);
}

/* How much of a body comes before the next message on its line. */
static size_t unglued_len(struct finder *finder, const struct subject *subject)
{
	size_t glue = finder_glue(finder, subject);

	if (glue < subject->body.len && rule_quotes(finder_first(finder, STAGE_MESSAGE, subject)))
		return subject->body.len;
	return glue;
}

static bool is_in_number(char c)
{
	return is_word(c) || c == '.' || c == '-' || c == '+';
}

uint32_t layout_shape(struct span text)
{
	uint64_t hash = 0;

	for (size_t at = 0; at < text.len;) {
		size_t digit = bytes_find_digit(text, at), word = digit;

		while (digit < text.len && word > at && is_in_number(text.ptr[word - 1]))
			word--;

		struct span between = span_trim(span_slice(text, at, word));

		hash = between.len ? hash_span(between, hash) : hash;
		for (at = digit; at < text.len && is_in_number(text.ptr[at]);)
			at++;
	}
	return (uint32_t)hash_mix(hash, 0);
}

static bool gives_metrics(const struct rule *rule)
{
	return !rule || rule->means == MEANS_TEXT || rule->means == MEANS_BAR ||
	       rule->means == MEANS_SUCCESS;
}

static void find_metrics(struct finder *finder, struct role_cache *roles, struct span text,
                         struct form *form, struct pair pairs[PAIRS_MAX])
{
	struct span body = span_slice(text, form->body, form->body_end);

	form->pair_count =
		pairs_find(finder, roles, span_slice(text, 0, form->body_end), form->body, pairs);
	for (size_t i = 0; i < form->pair_count; i++) {
		form->has_result |= metric_is_result(pairs[i].role);
		form->counts |= i < 32 && metric_is_count(pairs[i].role) ? 1U << i : 0;
	}
	form->is_heading = !form->pair_count && cells_are_heading(finder, roles, body);
	form->is_chore = rule_means(form->rule, MEANS_BAR) && !form->has_result && !form->counts &&
	                 finder_says(finder, STAGE_METRIC, METRIC_NONE, body);
}

static void load_body(struct finder *finder, struct span text, const struct head *head)
{
	finder_reset(finder);
	finder_load_body(finder,
	                 span_from(text, span_skip_blanks(text, head->layout.form.header_end)));
}

/* Takes off prefixes and headers, and leaves the finder loaded with what is left. */
static void take_head(struct finder *finder, struct head_memo *heads, struct span text,
                      struct layout *layout)
{
	struct head head;

	head_memo_find(heads, finder, text, &head);
	load_body(finder, text, &head);
	if ((finder_found_literal(finder, STAGE_PREFIX) ||
	     finder_found_literal(finder, STAGE_HEADER)) &&
	    head_extend(&head, finder, text))
		load_body(finder, text, &head);
	finder_load_header(finder, span_slice(text, 0, head.layout.form.header_end), head.hash);
	*layout = head.layout;
}

static uint8_t traits_of(const struct form *form)
{
	enum meaning means = form->rule ? form->rule->means : MEANS_TEXT;
	bool is_bar = means == MEANS_BAR;
	bool is_apart = is_bar || form->level >= LEVEL_WARNING || means == MEANS_NOISE ||
	                means == MEANS_FRAME || means == MEANS_WARNING || means == MEANS_CLUE;
	bool is_compared = (!is_bar && means != MEANS_NOISE) || form->rule->has_facts;

	return (is_bar ? TRAIT_BAR : 0) | (is_apart ? TRAIT_APART : 0) |
	       (is_bar || form->counts || form->has_result ? TRAIT_PROGRESS : 0) |
	       (form->body == form->body_end && !form->header ? TRAIT_BLANK : 0) |
	       (is_compared ? TRAIT_COMPARED : 0);
}

void layout_find(struct finder *finder, struct role_cache *roles, struct head_memo *heads,
                 struct span text, struct layout *layout, struct pair pairs[PAIRS_MAX])
{
	struct form *form = &layout->form;

	take_head(finder, heads, text, layout);
	form->own_time = layout->clock.len && layout->clock.at >= form->header_start;
	end_at(form, text, text.len);

	struct subject subject = { span_slice(text, 0, form->header_end),
		                   span_slice(text, form->body, form->body_end), form->level };

	split_body(form, text, unglued_len(finder, &subject));
	subject.body = span_slice(text, form->body, form->body_end);
	if (subject.body.len || form->header)
		form->rule = finder_first(finder, STAGE_MESSAGE, &subject);
	if (rule_means(form->rule, MEANS_BAR)) {
		layout_note_groups(layout, &finder->matcher, text);
		split_body(form, text, finder->matcher.end);
	} else if (form->rule && form->rule->until &&
	           matcher_run(&finder->matcher, form->rule->until,
	                       utf8_cut(subject.body, MATCHED_BYTES_MAX))) {
		split_body(form, text, finder->matcher.end);
	}
	form->shape = layout_shape(rule_means(form->rule, MEANS_BAR)
	                                   ? slot_text(text.ptr, layout->label)
	                                   : span_slice(text, form->body, form->body_end));
	form->build = build_of(span_slice(text, form->body, form->body_end), form_is_indented(form),
	                       &form->key_len);
	if (gives_metrics(form->rule))
		find_metrics(finder, roles, text, form, pairs);
	form->traits = traits_of(form);
}

void layout_take_rest(struct form *form, size_t len)
{
	/* With the rest left on it, it must not fold as noise. */
	form->rule = NULL;
	form->len = form->body_end = len;
	form->traits = traits_of(form);
}

static unsigned small_number(const char *text, struct slot slot)
{
	return slot.len ? bytes_decimal(bytes_load(text + slot.at), LESSER(slot.len, 8)) : 0;
}

/* The first of two may be a space. */
static uint8_t two_digits(const char *text, struct slot slot)
{
	if (slot.len != 2)
		return small_number(text, slot);
	return (text[slot.at] & 0x0f) * 10 + (text[slot.at + 1] & 0x0f);
}

/* The clock is "HH:MM:SS", and may have a fraction after one more character. */
static struct written_time read_time(const struct layout *layout, const char *text)
{
	static const uint32_t kept[] = { 0, 0x0f, 0x0f0f, 0x0f0f0f };
	const char *clock = text + layout->clock.at;
	uint64_t digits = bytes_load(clock) & 0x0f0f000f0f000f0f;
	uint64_t parts = digits * 10 + (digits >> 8);
	unsigned seconds = (parts & 0xff) * 3600 + (parts >> 24 & 0xff) * 60 + (parts >> 48 & 0xff);
	uint32_t places = bytes_load(clock + 9) &
	                  kept[layout->clock.len > 9 ? LESSER(layout->clock.len - 9, 3) : 0];
	unsigned fraction = (places & 0xff) * 100 + (places >> 8 & 0xff) * 10 + (places >> 16);

	return (struct written_time){ seconds * 1000 + fraction + 1,
		                      small_number(text, layout->year),
		                      two_digits(text, layout->month),
		                      two_digits(text, layout->day) };
}

static void read_bar(const struct layout *layout, const char *text, struct message *message)
{
	message->bar.label = hash_span(slot_text(text, layout->label), 0);
	message->bar.done = (float)span_number(slot_text(text, layout->done));
	message->bar.total = (float)GREATER(span_number(slot_text(text, layout->total)), 0);
	if (!layout->total.len && layout->percent.len) {
		message->bar.done = (float)span_number(slot_text(text, layout->percent));
		message->bar.total = 100;
	}
}

void layout_read(const struct layout *layout, const char *text, struct message *message)
{
	const struct form *form = &layout->form;

	message->form = *form;
	message->text = text;
	message->exact = form->traits & TRAIT_COMPARED
	                         ? hash_span(message_body(message), form->body - form->header_end)
	                         : 0;
	message->rank = -1;
	message->stream = 0;
	message->time = (struct written_time){ 0 };
	if (layout->rank.len) {
		message->rank =
			(int32_t)LESSER(span_number(slot_text(text, layout->rank)), INT32_MAX);
		message->stream = (uint64_t)message->rank + 1;
	} else if (layout->stream.len) {
		message->stream = hash_span(slot_text(text, layout->stream), 0);
	}
	if (layout->clock.len >= 8)
		message->time = read_time(layout, text);
	if (message_is_bar(message))
		read_bar(layout, text, message);
}
