#include "index/continuation.h"

#include "base/utf8.h"

/* A plain line may be the middle of a warning, which only the line that closes it can show. */
static bool keeps_waiting(struct continuation *continuation, const struct arrival *arrival)
{
	const struct form *form = &arrival->message->form;

	if (!continuation->header || !continuation->header->until || form->header ||
	    form->pair_count || message_is_bar(arrival->message) ||
	    continuation->unsure_left-- <= 0)
		return false;
	continuation->first_unsure = LESSER(continuation->first_unsure, arrival->mark);
	continuation->left = 0;
	return true;
}

void continuation_await(struct continuation *continuation, const struct index *index,
                        const struct arrival *arrival)
{
	const struct form *form = &arrival->message->form;
	const struct rule *rule =
		form->rule && form->rule->continue_count && form->rule->means != MEANS_BLOCK
			? form->rule
			: NULL;

	if (!rule && keeps_waiting(continuation, arrival))
		return;
	continuation->rule = rule;
	continuation->header = form->header && form->header->continue_count ? form->header : NULL;
	if (!rule && !continuation->header)
		return;
	continuation->left = rule ? rule->at_most : 0;
	continuation->unsure_left = continuation->header ? continuation->header->at_most : 0;
	continuation->first_unsure = NO_MARK;
	continuation->mark = index_get(index, arrival->mark);
	if (continuation->mark.kind == MARK_FOLDED)
		continuation->mark.value |= TAG_MORE;
	else if (continuation->mark.kind == MARK_WARNING)
		continuation->mark.kind = MARK_DETAIL;
}

static bool may_continue(const struct message *message)
{
	const struct form *form = &message->form;

	if (form->header || message_is_bar(message) || rule_means(form->rule, MEANS_TRACEBACK))
		return false;
	return !rule_is_error(form->rule) || form->body > form->header_end;
}

static bool closes_header(struct finder *finder, const struct continuation *continuation,
                          const struct message *message)
{
	struct span indented =
		span_slice(message_text(message), message->form.header_end, message->form.body_end);

	if (!continuation->header)
		return false;
	if (continuation->first_unsure == NO_MARK)
		return finder_continues(finder, continuation->header, indented);
	return matcher_run(&finder->matcher, continuation->header->until,
	                   utf8_cut(indented, MATCHED_BYTES_MAX));
}

/* The middle lines of a warning that is shown stay in sight; those of one that folds go with it. */
static void fold_unsure(const struct continuation *continuation, struct index *index,
                        const struct arrival *arrival)
{
	for (uint64_t at = continuation->first_unsure; at < arrival->mark; at++) {
		struct mark mark = index_get(index, at);

		if (mark.stream == arrival->stream->id && mark.kind == MARK_TEXT &&
		    continuation->mark.kind == MARK_FOLDED)
			index_set(index, at, MARK_FOLDED, continuation->mark.value);
	}
}

/* Left in sight, the blank lines between tucked ones would stand for nothing. */
static void tuck_blanks(struct index *index, const struct arrival *arrival)
{
	for (uint64_t at = arrival->mark; at--;) {
		struct mark mark = index_get(index, at);

		if (mark.kind != MARK_BLANK || mark.stream != arrival->stream->id)
			return;
		index_set(index, at, MARK_DETAIL, 0);
	}
}

enum continued continuation_take(struct continuation *continuation, struct index *index,
                                 struct finder *finder, const struct arrival *arrival)
{
	const struct message *message = arrival->message;
	enum continued continued = CONTINUED_BY_RULE;

	if (!may_continue(message))
		return CONTINUED_NOT;
	if (continuation->left > 0 &&
	    finder_continues(finder, continuation->rule, message_body(message))) {
		continuation->left--;
	} else if (closes_header(finder, continuation, message)) {
		fold_unsure(continuation, index, arrival);
		continuation->rule = continuation->header = NULL;
		continued = CONTINUED_BY_CODE;
	} else {
		return CONTINUED_NOT;
	}
	if (continuation->mark.kind == MARK_DETAIL)
		tuck_blanks(index, arrival);
	index_set(index, arrival->mark, continuation->mark.kind, continuation->mark.value);
	return continued;
}
