#include "scan/layout.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "base/utf8.h"
#include "scan/cells.h"

enum {
	STACKED_MAX = 4
};

static struct slot slot_of(struct span text, struct span part)
{
	return (struct slot){ part.ptr - text.ptr, part.len };
}

static struct span slot_text(const char *text, struct slot slot)
{
	return (struct span){ text + slot.at, slot.len };
}

static enum level level_named(struct span name)
{
	switch (name.len ? name.ptr[0] | 0x20 : 0) {
	case 'd':
	case 't':
		return LEVEL_DEBUG;
	case 'w':
		return LEVEL_WARNING;
	case 'e':
		return LEVEL_ERROR;
	case 'c':
	case 'f':
		return LEVEL_FATAL;
	default:
		return LEVEL_INFO;
	}
}

static void note_groups(const struct matcher *matcher, struct span text, struct layout *layout)
{
#define AT(member) offsetof(struct layout, member)
	static const uint8_t slots[FIELD_OTHER + 1] = {
		[FIELD_RANK] = AT(rank),   [FIELD_STREAM] = AT(stream),
		[FIELD_YEAR] = AT(year),   [FIELD_MONTH] = AT(month),
		[FIELD_DAY] = AT(day),     [FIELD_CLOCK] = AT(clock),
		[FIELD_LABEL] = AT(label), [FIELD_DONE] = AT(done),
		[FIELD_TOTAL] = AT(total), [FIELD_PERCENT] = AT(percent),
	};
#undef AT
	/* A collector stamps every line, and its clock may be in another zone than the logger's. */
	bool has_time = layout->clock.len && layout->clock.at < layout->form.header_start;
	struct capture capture;

	for (size_t cursor = 0; matcher_capture(matcher, &cursor, &capture);) {
		if (has_time && capture.field >= FIELD_YEAR && capture.field <= FIELD_CLOCK)
			continue;
		if (capture.field == FIELD_LEVEL)
			layout->form.level = level_named(capture.text);
		else if (slots[capture.field])
			*(struct slot *)((char *)layout + slots[capture.field]) =
				slot_of(text, capture.text);
	}
}

/* Takes prefixes or headers off the text from an offset on, and returns where they end. */
static size_t strip(struct finder *finder, enum stage stage, struct span text, size_t at, int *left,
                    struct layout *layout)
{
	for (; *left; --*left) {
		size_t start = at;

		while (start < text.len && is_blank(text.ptr[start]))
			start++;

		struct subject subject = { span_slice(text, 0, start), span_from(text, start),
			                   layout->form.level };
		const struct rule *rule =
			subject.body.len ? finder_first(finder, stage, &subject) : NULL;

		if (!rule || finder->matcher.start || !finder->matcher.end)
			break;
		at = start + finder->matcher.end;
		if (stage == STAGE_HEADER) {
			layout->form.header = rule;
			layout->form.level = rule->as ? rule->as : layout->form.level;
		}
		note_groups(&finder->matcher, text, layout);
	}
	return at;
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
	                 role_of_name(finder, roles, body) == METRIC_NONE;
}

/* Takes off prefixes and headers, and leaves the finder loaded with what is left. */
static void strip_all(struct finder *finder, struct span text, struct layout *layout)
{
	struct form *form = &layout->form;
	int prefixes_left = STACKED_MAX, headers_left = STACKED_MAX;

	finder_unload(finder);
	/* Most are known by their first character. The rest wait until the literals have been
	 * found. */
	for (bool loaded = false;; loaded = true) {
		if (!form->header)
			form->header_end = form->header_start =
				strip(finder, STAGE_PREFIX, text, form->header_start,
			              &prefixes_left, layout);
		form->header_end =
			strip(finder, STAGE_HEADER, text, form->header_end, &headers_left, layout);
		if (loaded)
			break;
		finder_reset(finder);
		finder_load_body(finder, span_from(text, form->header_end));
		if (!finder_found_literal(finder, STAGE_PREFIX) &&
		    !finder_found_literal(finder, STAGE_HEADER))
			break;
	}
	finder_load_header(finder, span_slice(text, 0, form->header_end));
}

void layout_find(struct finder *finder, struct role_cache *roles, struct span text,
                 struct layout *layout, struct pair pairs[PAIRS_MAX])
{
	struct form *form = &layout->form;

	*layout = (struct layout){ 0 };
	strip_all(finder, text, layout);
	form->own_time = layout->clock.len && layout->clock.at >= form->header_start;
	end_at(form, text, text.len);
	split_body(form, text, finder_glue(finder, span_slice(text, form->body, form->body_end)));

	struct subject subject = { span_slice(text, 0, form->header_end),
		                   span_slice(text, form->body, form->body_end), form->level };

	if (subject.body.len || form->header)
		form->rule = finder_first(finder, STAGE_MESSAGE, &subject);
	if (rule_means(form->rule, MEANS_BAR)) {
		note_groups(&finder->matcher, text, layout);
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
}

static unsigned small_number(const char *text, struct slot slot)
{
	return slot.len ? bytes_decimal(bytes_load(text + slot.at), LESSER(slot.len, 8)) : 0;
}

/* The clock is "HH:MM:SS", and may have a fraction after one more character. */
static struct written_time read_time(const struct layout *layout, const char *text)
{
	static const unsigned scale[] = { 0, 100, 10, 1 };
	uint16_t places = layout->clock.len > 9 ? LESSER(layout->clock.len - 9, 3) : 0;
	uint64_t digits = bytes_load(text + layout->clock.at) & 0x0f0f000f0f000f0f;
	uint64_t parts = digits * 10 + (digits >> 8);
	unsigned seconds = (parts & 0xff) * 3600 + (parts >> 24 & 0xff) * 60 + (parts >> 48 & 0xff);
	unsigned fraction =
		small_number(text, (struct slot){ layout->clock.at + 9, places }) * scale[places];

	return (struct written_time){ seconds * 1000 + fraction + 1,
		                      small_number(text, layout->year),
		                      small_number(text, layout->month),
		                      small_number(text, layout->day) };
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

static bool may_be_compared(const struct rule *rule)
{
	return !rule || rule->has_facts || (rule->means != MEANS_NOISE && rule->means != MEANS_BAR);
}

void layout_read(const struct layout *layout, const char *text, struct message *message)
{
	const struct form *form = &layout->form;

	message->form = *form;
	message->text = text;
	message->exact = may_be_compared(form->rule)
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
