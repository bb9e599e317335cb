#include "errors/margin.h"

#include "base/memory.h"
#include "scan/layout.h"

enum {
	MARGIN_MAX = 256
};

/* Past a number and the blanks that align it; `at` itself if none starts there. */
static size_t skip_number(struct span text, size_t at)
{
	size_t start = span_skip_blanks(text, at), end = span_skip_digits(text, start);

	return end > start ? end : at;
}

/* Returns 0 if the text does not start with the margin. Its last blanks may have been trimmed. */
static size_t width_in(struct span margin, struct span text)
{
	size_t at = 0, width = 0;

	while (at < margin.len) {
		size_t number = skip_number(margin, at), same = skip_number(text, width);

		if (number > at && same > width) {
			at = number;
			width = same;
		} else if (width < text.len && text.ptr[width] == margin.ptr[at]) {
			at++;
			width++;
		} else {
			return span_skip_blanks(margin, at) == margin.len ? width : 0;
		}
	}
	return width;
}

void margin_propose(struct margin *margin, const struct message *before)
{
	if (before->form.len <= MARGIN_MAX)
		margin->text = xspandup(message_text(before));
}

void margin_try(struct margin *margin, const struct message *next)
{
	if (!margin->text || margin->confirmed || message_is_blank(next))
		return;
	margin->confirmed = width_in(span_of(margin->text), message_text(next));
	if (!margin->confirmed)
		margin_free(margin);
}

const struct message *margin_strip(const struct margin *margin, struct scanner *scanner,
                                   const struct message *message, struct message *inner)
{
	struct span text = message_text(message);
	size_t width = margin->confirmed ? width_in(span_of(margin->text), text) : 0;
	struct pair pairs[PAIRS_MAX];
	struct layout layout;

	if (!width)
		return message;
	*inner = *message;
	layout_find(&scanner->finder, &scanner->roles, NULL, span_from(text, width), &layout,
	            pairs);
	layout_read(&layout, text.ptr + width, inner);
	return inner;
}

void margin_free(struct margin *margin)
{
	free(margin->text);
	*margin = (struct margin){ 0 };
}
