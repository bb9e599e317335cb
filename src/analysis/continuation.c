#include "analysis/continuation.h"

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

void continuation_await(struct analysis *analysis, const struct arrival *arrival)
{
	const struct form *form = &arrival->message->form;
	struct continuation *continuation = &arrival->stream->continuation;
	const struct rule *rule = form->rule && form->rule->continue_count ? form->rule : NULL;

	if (!rule && keeps_waiting(continuation, arrival))
		return;
	continuation->rule = rule;
	continuation->header = form->header && form->header->continue_count ? form->header : NULL;
	if (!rule && !continuation->header)
		return;
	continuation->left = rule ? rule->at_most : 0;
	continuation->unsure_left = continuation->header ? continuation->header->at_most : 0;
	continuation->first_unsure = NO_MARK;
	continuation->mark = index_get(&analysis->index, arrival->mark);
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

static uint64_t as_code_line(const struct message *message)
{
	return ~message->exact;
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
static void fold_unsure(struct analysis *analysis, const struct arrival *arrival)
{
	const struct continuation *continuation = &arrival->stream->continuation;

	for (uint64_t at = continuation->first_unsure; at < arrival->mark; at++) {
		struct mark mark = index_get(&analysis->index, at);

		if (mark.stream == arrival->stream->id && mark.kind == MARK_TEXT &&
		    continuation->mark.kind == MARK_FOLDED)
			index_set(&analysis->index, at, MARK_FOLDED, continuation->mark.value);
	}
}

/* Left in sight, the blank lines between tucked ones would stand for nothing. */
static void tuck_blanks(struct analysis *analysis, const struct arrival *arrival)
{
	for (uint64_t at = arrival->mark; at--;) {
		struct mark mark = index_get(&analysis->index, at);

		if (mark.kind != MARK_BLANK || mark.stream != arrival->stream->id)
			return;
		index_set(&analysis->index, at, MARK_DETAIL, 0);
	}
}

bool continuation_take(struct analysis *analysis, const struct arrival *arrival)
{
	const struct message *message = arrival->message;
	struct continuation *continuation = &arrival->stream->continuation;
	struct finder *finder = &analysis->scanner.finder;

	if (!may_continue(message))
		return false;
	if (continuation->left > 0 &&
	    finder_continues(finder, continuation->rule, message_body(message))) {
		continuation->left--;
		facts_read_groups(&analysis->facts, finder, arrival->stream);
	} else if (closes_header(finder, continuation, message)) {
		fold_unsure(analysis, arrival);
		continuation->rule = continuation->header = NULL;
		hash_set_recall(&analysis->warnings, as_code_line(message));
	} else {
		return false;
	}
	if (continuation->mark.kind == MARK_DETAIL)
		tuck_blanks(analysis, arrival);
	index_set(&analysis->index, arrival->mark, continuation->mark.kind,
	          continuation->mark.value);
	return true;
}

bool continuation_is_stray(const struct analysis *analysis, const struct message *message)
{
	return !message->form.header && message->form.body == message->form.header_end + 2 &&
	       hash_set_has(&analysis->warnings, as_code_line(message));
}
