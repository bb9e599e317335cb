/* Words each kind of row. */
#include "base/format.h"
#include "base/memory.h"
#include "view/caption.h"
#include "view/outline.h"
#include "view/times.h"

static void word_fold(struct view *view, struct fold fold, struct row *row)
{
	caption_fold(view, fold);
	row->kind = ROW_FOLD;
	row->text = buffer_span(&view->text);
	row->rank = NO_RANK;
	row->can_open = true;
	row->open = fold_is_open(view, fold);
}

static void note_frame(struct view *view, const char *lead, const struct frame *frame)
{
	struct frame place = { .path = frame->path, .line = frame->line };
	char *text = frame_describe(&place, false);

	note_add(view, *lead ? lead : text);
	buffer_puts(&view->note, *lead ? text : "");
	free(text);
}

static void word_error(struct view *view, uint64_t mark, struct row *row)
{
	const struct incident *incident = analysis_incident(view->analysis, mark);
	const struct digest *digest = &incident->trace.digest;

	row->kind = ROW_ERROR;
	row->text = span_of(digest->headline ? digest->headline : "Traceback");
	row->open = outline_rows_shown(view, mark) > 0;
	row->can_open = incident->trace.has_traceback || outline_of(view, mark)->count;
	if (!row->open && digest->frame.path)
		note_frame(view, "", &digest->frame);
	if (incident->trace.exceptions > 1) {
		note_add(view, format_count(incident->trace.exceptions, "").text);
		buffer_puts(&view->note, " chained");
	}
	/* The verdict's count and ranks include those of the error's echoes. */
	const struct error *error = analysis_error_at(view->analysis, mark);
	const char *ranks = error ? error->reporters : "";

	note_add(view, ranks);
	if (error && error->count > error->reporter_count)
		note_times(view, error->count);
	note_add(view, row->survived ? "survived" : "");
}

static void word_frames(struct view *view, const struct incident *incident,
                        const struct outline_row *fold, struct row *row)
{
	uint64_t roles[TRACE_FOREIGN + 1] = { 0 };

	for (uint64_t mark = fold->mark; mark < fold->end; mark++)
		roles[outline_role(view, incident, mark)]++;

	uint64_t others = roles[TRACE_DEFINITION_FRAME] + roles[TRACE_ASIDE_FRAME];

	if (roles[TRACE_LIBRARY_FRAME])
		buffer_puts(&view->text,
		            format_count(roles[TRACE_LIBRARY_FRAME], "library frame").text);
	else if (others)
		buffer_puts(&view->text, format_count(others, "frame").text);
	else
		buffer_puts(&view->text,
		            format_count(fold->end - fold->mark - roles[TRACE_FOREIGN], "more line")
		                    .text);
	if (roles[TRACE_DEFINITION_FRAME] && incident->trace.digest.defined_at.path)
		note_frame(view, "op defined at ", &incident->trace.digest.defined_at);
	else if (roles[TRACE_DEFINITION_FRAME])
		note_add(view, "where the op was defined");
	note_add(view, roles[TRACE_ASIDE_FRAME] ? "other threads" : "");
	row->text = buffer_span(&view->text);
	row->can_open = true;
	row->open = outline_fold_is_open(view, fold);
}

static void word_message(struct view *view, uint64_t mark, struct row *row)
{
	struct passage passage = reader_get(view->reader, mark);
	const struct style_runs *styles = reader_styles(view->reader, passage);
	const struct message *message = passage.message;

	row->text = message_text(message);
	row->styles = styles->items;
	row->style_count = styles->count;
	row->body = message->form.header_end;
	row->level = message->form.level;
	row->glued = passage.join == JOIN_GLUED || passage.join == JOIN_MORE;
	row->cut = passage.join == JOIN_MORE;
	if (row->kind == ROW_TEXT && message_is_bar(message))
		row->kind = ROW_BAR;
	if (row->kind == ROW_BAR)
		row->unfinished = !message_is_finished_bar(message) ||
		                  (message->end != END_LINE && mark + 1 == view->index->count);
}

/* A line of an error, less the margin that a group draws. */
static struct span inner_text(const struct message *message)
{
	struct span body = message_body(message);

	return span_starts_with(body, "| ") ? span_trim(span_from(body, 1)) : body;
}

static void word_user_frame(struct view *view, uint64_t mark, struct row *row)
{
	const struct frame *frame = view_frame_at(view, mark);

	row->text = inner_text(view_inner_message(view, mark));
	if (!frame)
		return;

	char *brief = frame_describe(frame, false), *whole = frame_describe(frame, true);
	size_t folder = strlen(whole) - strlen(brief);

	buffer_puts(&view->text, brief);
	buffer_add(&view->note, (struct span){ whole, folder > 1 ? folder - 1 : folder });
	row->text = buffer_span(&view->text);
	free(brief);
	free(whole);
}

static struct span code_text(struct view *view, const struct message *message)
{
	struct finder *finder = &reader_scanner(view->reader)->finder;
	struct span text = inner_text(message), code = { NULL, 0 };

	if (rule_means(finder_lookup(finder, STAGE_ERROR, text), MEANS_SOURCE))
		code = matcher_field(&finder->matcher, FIELD_SOURCE);
	return code.ptr ? code : text;
}

static void word_inside(struct view *view, struct place place, struct row *row)
{
	const struct outline *outline = outline_of(view, place.mark);
	struct outline_row inside = outline->rows[place.part - PART_INSIDE];

	row->kind = inside.kind;
	row->at = analysis_position(view->analysis, inside.mark);
	row->depth = 1 + (inside.in_fold || inside.kind == ROW_CODE);
	if (inside.kind == ROW_FRAMES)
		word_frames(view, outline->incident, &inside, row);
	else if (inside.kind == ROW_NOISE)
		word_message(view, inside.mark, row);
	else if (inside.kind == ROW_FRAME)
		word_user_frame(view, inside.mark, row);
	else if (inside.kind == ROW_CODE)
		row->text = code_text(view, view_inner_message(view, inside.mark));
	else
		row->text =
			exception_parse(inner_text(view_inner_message(view, inside.mark))).whole;
}

static void note_standing(struct view *view, uint64_t mark, struct row *row)
{
	const struct error *error = analysis_error_at(view->analysis, mark);

	row->is_cause = error && error->blamed;
	row->survived = error && error->survived;
}

static void word_run(struct view *view, uint64_t mark, struct row *row)
{
	const struct verdict *verdict = analysis_verdict(view->analysis);
	const struct run *run = analysis_run_at(view->analysis, mark);

	buffer_printf(&view->text, "Run %zu of %zu", (size_t)(run - verdict->runs) + 1,
	              verdict->run_count);
	note_add(view, run->title);
	if (overlay_is_terse(&view->overlay, view->analysis, mark) && !view->folds_open &&
	    run->last.source == row->at.source && row->at.line && run->last.line >= row->at.line)
		note_add(view, format_count(run->last.line - row->at.line + 1, "line").text);
	row->kind = ROW_RUN;
	row->text = buffer_span(&view->text);
	row->run = run;
	row->can_open = true;
	row->open = view->folds_open || !overlay_folds(&view->overlay, view->analysis, run);
}

/* A Python warning's source line goes without saying; the lines that a rule takes do not. */
static void note_details(struct view *view, uint64_t mark, struct row *row)
{
	const struct rule *rule = reader_get(view->reader, mark).message->form.rule;
	uint64_t hidden = rule && rule->continue_count ? view_hidden_details(view, mark) : 0;

	row->can_open = hidden > 0;
	if (hidden)
		note_add(view, format_count(hidden, "more line").text);
}

static enum row_kind kind_of(const struct view *view, struct mark mark)
{
	if (mark.kind == MARK_WARNING)
		return ROW_WARNING;
	if (mark.kind == MARK_ALERT)
		return ROW_ALERT;
	if (mark.kind == MARK_DETAIL || mark.kind == MARK_OLD_FRAME)
		return view_is_flat(view) ? ROW_TEXT : ROW_NOISE;
	return ROW_TEXT;
}

static void word_mark(struct view *view, struct place place, struct row *row)
{
	struct mark mark = view_mark(view, place.mark);
	struct fold fold;
	bool in_fold = folds_around(view, place.mark, &fold) && !fold_is_pointless(view, fold);

	row->rank = analysis_rank_of(view->analysis, mark);
	if (view->shows_gaps && place.part < PART_INSIDE)
		times_note_gap(view, row,
		               in_fold && place.part <= PART_FOLD ? fold.end : place.mark + 1);
	if (in_fold && place.part <= PART_FOLD) {
		word_fold(view, fold, row);
	} else if (mark.kind == MARK_ERROR && !view_is_flat(view)) {
		note_standing(view, place.mark, row);
		if (place.part >= PART_INSIDE &&
		    place.part - PART_INSIDE < outline_rows_shown(view, place.mark))
			word_inside(view, place, row);
		else
			word_error(view, place.mark, row);
	} else {
		row->kind = in_fold ? ROW_NOISE : kind_of(view, mark);
		row->depth = row->kind == ROW_NOISE;
		word_message(view, place.mark, row);
		if (row->kind == ROW_WARNING && !view_is_flat(view))
			note_details(view, place.mark, row);
	}
}

void view_row(struct view *view, struct place place, struct row *row)
{
	view_refresh(view);
	view->text.len = view->note.len = 0;
	*row = (struct row){ .kind = ROW_TEXT,
		             .at = analysis_position(view->analysis, place.mark),
		             .rank = NO_RANK,
		             .gap = NO_GAP };
	if (place.part == PART_RUN && view_starts_run(view, place.mark)) {
		word_run(view, place.mark, row);
	} else if (place.mark < view->index->count) {
		word_mark(view, place, row);
	} else {
		word_message(view, place.mark, row);
		row->unfinished = true;
	}
	row->note = buffer_span(&view->note);
}
