#include "scan/head.h"

#include "base/bytes.h"

enum {
	STACKED_MAX = 4
};

static struct slot slot_of(struct span text, struct span part)
{
	return (struct slot){ part.ptr - text.ptr, part.len };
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

void layout_note_groups(struct layout *layout, const struct matcher *matcher, struct span text)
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
static size_t strip(struct finder *finder, enum stage stage, struct span text, size_t at,
                    uint32_t *count, struct layout *layout)
{
	for (; *count < STACKED_MAX; ++*count) {
		size_t start = span_skip_blanks(text, at);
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
		layout_note_groups(layout, &finder->matcher, text);
	}
	return at;
}

bool head_extend(struct head *head, struct finder *finder, struct span text)
{
	struct layout *layout = &head->layout;
	struct form *form = &layout->form;
	size_t before = form->header_end;

	if (!form->header)
		form->header_end = form->header_start = strip(
			finder, STAGE_PREFIX, text, form->header_start, &head->prefixes, layout);
	form->header_end =
		strip(finder, STAGE_HEADER, text, form->header_end, &head->headers, layout);
	if (form->header_end == before)
		return false;
	head->hash = bytes_segment(span_slice(text, 0, form->header_end)).hash;
	return true;
}

void head_find(struct head *head, struct finder *finder, struct span text)
{
	*head = (struct head){ 0 };
	finder_unload(finder);
	head_extend(head, finder, text);
}

bool heads_are_equal(const struct head *a, const struct head *b)
{
	const struct form *one = &a->layout.form, *other = &b->layout.form;
	size_t slots = offsetof(struct layout, rank),
	       slots_end = offsetof(struct layout, percent) + sizeof(struct slot);

	return a->hash == b->hash && a->prefixes == b->prefixes && a->headers == b->headers &&
	       one->header == other->header && one->level == other->level &&
	       one->header_start == other->header_start && one->header_end == other->header_end &&
	       !memcmp((const char *)&a->layout + slots, (const char *)&b->layout + slots,
	               slots_end - slots);
}
