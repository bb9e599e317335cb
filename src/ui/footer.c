#include "ui/footer.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/utf8.h"
#include "ui/actions.h"
#include "ui/commands.h"
#include "ui/listing_page.h"
#include "ui/state.h"
#include "ui/widgets.h"

#define HINTS_MAX 32
#define HINT_GAP 3
#define HINTS_LEAST 18   /* columns, for help and quit */
#define PATTERN_SHOWN 16 /* bytes */

__attribute__((format(printf, 4, 5))) static void add_state(struct ui *ui, struct text *text,
                                                            enum role role, const char *format, ...)
{
	struct buffer words = { 0 };
	va_list args;

	buffer_puts(&words, "  ");
	va_start(args, format);
	buffer_vprintf(&words, format, args);
	va_end(args);
	text_add(text, ui->look.styles[role], buffer_span(&words));
	buffer_free(&words);
}

static void add_matches(struct ui *ui, struct text *text, const struct view_state *state)
{
	uint64_t number = ui->log.empty ? 0 : view_match_number(ui->view, ui->log.cursor);
	struct label count = format_count(state->matches, "");

	if (number)
		add_state(ui, text, ROLE_TEXT, "match %s of %s", format_count(number, "").text,
		          count.text);
	else if (state->matches)
		add_state(ui, text, ROLE_TEXT, "%s match%s", count.text,
		          state->matches > 1 ? "es" : "");
	else if (state->percent == 100)
		add_state(ui, text, ROLE_WARNING, "no match");
}

static void add_position(struct ui *ui, struct text *text)
{
	const struct log_pane *log = &ui->log;
	struct analysis_extent extent = analysis_extent(ui->analysis);

	if (log->following && analysis_verdict(ui->analysis)->outcome == OUTCOME_RUNNING)
		add_state(ui, text, ROLE_RUNNING, "following");
	else if (log->shows_end)
		add_state(ui, text, ROLE_MUTED, log->shows_start ? "all" : "end");
	else if (extent.partial)
		add_state(ui, text, ROLE_MUTED, "near the end");
	else
		add_state(ui, text, ROLE_MUTED, "%2d%%",
		          (int)(100 * log->cursor.mark / GREATER(extent.marks, 1)));
}

static void add_period(struct ui *ui, struct text *text, struct period period)
{
	if (view_period_fault(ui->view)) {
		add_state(ui, text, ROLE_WARNING, "%s", view_period_fault(ui->view));
		return;
	}
	if (period.since.length)
		add_state(ui, text, ROLE_WARNING, "since %s", period.since.text);
	if (period.until.length)
		add_state(ui, text, ROLE_WARNING, "until %s", period.until.text);
}

static void add_log_state(struct ui *ui, struct text *text)
{
	struct view_state state = view_state(ui->view);

	if (state.percent < 100)
		add_state(ui, text, ROLE_RUNNING, "scanning %d%%, Esc cancels", state.percent);
	if (state.gave_up)
		add_state(ui, text, ROLE_WARNING, "pattern too slow: lines missed");
	if (state.search)
		add_matches(ui, text, &state);
	if (state.filter) {
		struct span shown = utf8_cut(span_of(state.filter), PATTERN_SHOWN);

		add_state(ui, text, ROLE_WARNING, "&%s%.*s%s", state.filter_excludes ? "!" : "",
		          SPAN_ARGS(shown), state.filter[shown.len] ? ui->look.glyphs->more : "");
	}
	add_period(ui, text, state.period);
	if (state.rank != NO_RANK)
		add_state(ui, text, role_series((size_t)state.rank), "rank %d only", state.rank);
	if (state.raw)
		add_state(ui, text, ROLE_WARNING, "raw");
	if (ui->log.left)
		add_state(ui, text, ROLE_MUTED, "column %d", ui->log.left + 1);
	add_position(ui, text);
}

static void add_place(struct ui *ui, struct text *text, const struct selection *selection)
{
	if (selection->count)
		add_state(ui, text, ROLE_MUTED, "%d of %d", selection->row + 1, selection->count);
}

static void add_search(struct ui *ui, struct text *text, const char *wanted)
{
	if (wanted)
		add_state(ui, text, ROLE_WARNING, "/%.*s",
		          SPAN_ARGS(utf8_cut(span_of(wanted), PATTERN_SHOWN)));
}

static void add_list_state(struct ui *ui, struct text *text, const struct listing *listing)
{
	if (listing->wanted_cause)
		add_state(ui, text, ROLE_WARNING, "one cause");
	add_search(ui, text, listing->wanted);
	if (listing->mark_count)
		add_state(ui, text, ROLE_FOCUS, "%zu marked", listing->mark_count);
	add_place(ui, text, &listing->selection);
}

static void add_page_state(struct ui *ui, struct text *text)
{
	enum scope scope = ui_scope(ui);

	if (scope & (SCOPE_LOG | SCOPE_PANEL))
		add_log_state(ui, text);
	if (scope & SCOPES_OF_LISTINGS)
		add_list_state(ui, text, listing_page_shown(ui));
	if (scope == SCOPE_COLUMNS) {
		add_search(ui, text, ui->chooser.wanted);
		add_place(ui, text, &ui->chooser.selection);
	}
	if (scope == SCOPE_COMPARE)
		add_place(ui, text, &compare_page_of(ui)->selection);
	if (scope == SCOPE_FINDINGS)
		add_place(ui, text, &ui->findings.selection);
}

struct hint {
	char key[16];
	const char *meaning;
	const struct action *action;
};

/* A hint names the first key, and stands for its opposite too where that is an arrow. */
static struct hint hint_for(const struct ui *ui, const struct action *action)
{
	const struct glyphs *glyphs = ui->look.glyphs;
	struct hint hint = { .meaning = action->hint, .action = action };
	struct span key = { action->keys, strcspn(action->keys, " ") };

	if (span_is(key, "Enter"))
		key = span_of(glyphs->enter);
	else if (span_is(key, "Left"))
		key = span_of(glyphs->left_right);
	else if (span_is(key, "j"))
		key = span_of(glyphs->up_down);
	if (action->perform == command_leave && command_leads_back(ui))
		hint.meaning = "back";
	if (action->perform == compare_close && !ui->analysis && ui->compared_logs.is_first)
		hint.meaning = "quit";
	snprintf(hint.key, sizeof(hint.key), "%.*s", SPAN_ARGS(key));
	return hint;
}

static int compare_hints(const void *a, const void *b)
{
	return ((const struct hint *)a)->action->order - ((const struct hint *)b)->action->order;
}

static size_t gather_hints(struct ui *ui, struct hint *hints)
{
	size_t count = 0;

	for (const struct action_group *group = action_groups; group->title; group++)
		for (const struct action *action = group->actions; action->keys; action++)
			if (action->hint && action->scopes & ui_scope(ui) && count < HINTS_MAX &&
			    (!action->is_useful || action->is_useful(ui)))
				hints[count++] = hint_for(ui, action);
	qsort(hints, count, sizeof(*hints), compare_hints);
	return count;
}

static int hint_width(const struct hint *hint)
{
	return text_width(hint->key) + 1 + text_width(hint->meaning) + HINT_GAP;
}

static void draw_hints(struct ui *ui, struct canvas canvas)
{
	struct hint hints[HINTS_MAX];
	size_t count = gather_hints(ui, hints);
	int room = canvas.area.width - 1 + HINT_GAP, x = 1;

	for (size_t i = 0; i < count; i++)
		if (hints[i].action->order >= HINT_ALWAYS)
			room -= hint_width(&hints[i]);
	for (size_t i = 0; i < count; i++) {
		room -= hint_width(&hints[i]);
		if (room >= 0 || hints[i].action->order >= HINT_ALWAYS)
			x = widget_hint(canvas, x, 0, hints[i].key, hints[i].meaning) + HINT_GAP;
	}
}

static void draw_typing(struct ui *ui, struct canvas canvas)
{
	int x = canvas_put(canvas, 1, 0, ROLE_RUNNING, "Typing to the job");

	if (ui->status.hides_input)
		x = canvas_put(canvas, x, 0, ROLE_TEXT, ", which hides it");
	x = widget_hint(canvas, x + HINT_GAP, 0, "Esc", "stop");
	widget_hint(canvas, x + HINT_GAP, 0, "^D", "end of input");
}

static void draw_left(struct ui *ui, struct canvas canvas)
{
	bool on_log = ui_scope(ui) == SCOPE_LOG;

	if (ui->prompt.kind) {
		int x = prompt_draw(ui, canvas);

		canvas_put(canvas, x + HINT_GAP, 0, ui->told_role, buffer_string(&ui->told));
	} else if (ui->job.typing) {
		draw_typing(ui, canvas);
	} else if (on_log && ui->status.waiting && ui->status.controllable) {
		int x = canvas_put(canvas, 1, 0, ROLE_WARNING,
		                   "The job seems to be waiting for input.");

		widget_hint(canvas, x + HINT_GAP, 0, "i", "type to it");
	} else if (on_log && ui->status.notice && !ui->log.empty) {
		int x = canvas_put(canvas, 1, 0, ROLE_WARNING, ui->status.notice) + HINT_GAP - 1;

		draw_hints(ui, canvas_part(canvas, x, 0, canvas.area.width, 1));
	} else {
		draw_hints(ui, canvas);
	}
}

void footer_draw(struct ui *ui, struct canvas canvas)
{
	struct text state = { 0 };
	int width = canvas.area.width, wanted = HINTS_LEAST;
	bool telling = ui->told.len && !ui->prompt.kind;

	add_page_state(ui, &state);
	if (telling)
		wanted = text_width(buffer_string(&ui->told)) + 1;
	if (state.width + wanted < width) {
		width -= state.width + 1;
		canvas_text(canvas, width, 0, &state, 0, state.width);
	}
	text_free(&state);
	canvas = canvas_part(canvas, 0, 0, width, 1);
	if (telling)
		canvas_put(canvas, 1, 0, ui->told_role, buffer_string(&ui->told));
	else
		draw_left(ui, canvas);
}
