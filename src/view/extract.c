/* Takes text and frames out of rows, to copy or to edit. */
#include "base/utf8.h"
#include "view/folds.h"
#include "view/outline.h"

static void add_message(struct view *view, uint64_t mark, struct buffer *out)
{
	struct passage passage = reader_get(view->reader, mark);

	if (out->len && passage.join != JOIN_MORE)
		buffer_putc(out, '\n');
	buffer_add(out, message_text(passage.message));
}

char *view_copy(struct view *view, struct place place, size_t limit)
{
	struct buffer text = { 0 };
	struct fold fold;

	view_refresh(view);
	if (place.part == PART_RUN && view_starts_run(view, place.mark)) {
		buffer_puts(&text, analysis_run_at(view->analysis, place.mark)->title);
	} else if (place.part <= PART_FOLD && folds_around(view, place.mark, &fold)) {
		for (uint64_t mark = fold.first; mark < fold.end && text.len < limit; mark++)
			if (shown_ways(view, mark))
				add_message(view, mark, &text);
	} else if (place.mark < view->index->count && !view_is_flat(view) &&
	           view_mark(view, place.mark).kind == MARK_ERROR) {
		const struct incident *incident = analysis_incident(view->analysis, place.mark);

		for (uint64_t mark = place.mark; mark <= incident->last_mark && text.len < limit;
		     mark++)
			if (outline_role(view, incident, mark) != TRACE_FOREIGN)
				add_message(view, mark, &text);
	} else {
		add_message(view, place.mark, &text);
	}
	text.len = utf8_cut(buffer_span(&text), limit).len;
	return buffer_take(&text);
}

const struct message *view_inner_message(struct view *view, uint64_t mark)
{
	const struct message *message = reader_get(view->reader, mark).message;
	const struct incident *incident =
		mark < view->index->count ? analysis_incident(view->analysis, mark) : NULL;

	return incident ? margin_strip(&incident->margin, reader_scanner(view->reader), message,
	                               &view->inner)
	                : message;
}

const struct frame *view_frame_at(struct view *view, uint64_t mark)
{
	const struct message *message = view_inner_message(view, mark);
	struct finder *finder = &reader_scanner(view->reader)->finder;

	frame_free(&view->frame);
	if (rule_means(message->form.rule, MEANS_FRAME) &&
	    finder_rematch(finder, message->form.rule, message_body(message)))
		frame_read(&view->frame, &finder->matcher);
	return view->frame.path ? &view->frame : NULL;
}

const struct frame *view_frame(struct view *view, struct place place)
{
	view_refresh(view);
	if (place.mark >= view->index->count)
		return NULL;

	uint64_t mark = view_mark_at(view, place);
	enum mark_kind kind = view_mark(view, mark).kind;
	const struct incident *incident = kind == MARK_ERROR || kind == MARK_ERROR_PART
	                                          ? analysis_incident(view->analysis, mark)
	                                          : NULL;

	if (!incident)
		return view_frame_at(view, mark);

	enum trace_role role = outline_role(view, incident, mark);
	bool is_own_row = place.part >= PART_INSIDE || view_is_flat(view);

	if (is_own_row && (role == TRACE_USER_FRAME || role == TRACE_USER_CODE)) {
		while (mark > incident->first_mark &&
		       outline_role(view, incident, mark) != TRACE_USER_FRAME)
			mark--;
		if (view_frame_at(view, mark) && view->frame.line)
			return &view->frame;
	}
	return incident->trace.digest.frame.path ? &incident->trace.digest.frame : NULL;
}
