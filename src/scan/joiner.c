#include "scan/joiner.h"

static bool redraws(const struct joiner *joiner, const struct message *message)
{
	if (!joiner->bar)
		return joiner->plain && !message->form.rule && joiner->shape == message->form.shape;
	if (!joiner->finished)
		return message_is_bar(message);
	return message_is_finished_bar(message) && joiner->label == message->bar.label;
}

enum join joiner_step_within_line(struct joiner *joiner, const struct message *message)
{
	bool blank = message_is_blank(message);
	bool was_cut = joiner->in_line && joiner->end == END_CUT && message->form.len;
	enum join join = JOIN_OVERWRITES;

	if (blank && !was_cut && (joiner->in_line || message->end == END_RETURN))
		join = JOIN_NOTHING;
	else if (!joiner->in_line)
		join = JOIN_LINE;
	else if (joiner->end == END_GLUE || was_cut)
		join = was_cut ? JOIN_MORE : JOIN_GLUED;
	else if (redraws(joiner, message))
		join = JOIN_REDRAWS;

	if (join != JOIN_NOTHING) {
		joiner->in_line = true;
		joiner->bar = message_is_bar(message);
		joiner->finished = message_is_finished_bar(message);
		joiner->plain = !message->form.rule && message->form.level < LEVEL_WARNING &&
		                (join == JOIN_LINE || joiner->end == END_RETURN);
		joiner->shape = message->form.shape;
		joiner->label = joiner->bar ? message->bar.label : 0;
	}
	joiner->end = message->end;
	joiner->in_line &= message->end != END_LINE;
	return join;
}
