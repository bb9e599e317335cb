#include "ui/search.h"

#include "base/memory.h"
#include "ui/goto.h"
#include "ui/state.h"

void search_free(struct search *search)
{
	free(search->earlier_pattern);
	*search = (struct search){ 0 };
}

static bool swept_past(struct ui *ui, struct place place)
{
	return (uint64_t)view_state(ui->view).percent * analysis_extent(ui->analysis).marks / 100 >
	       place.mark;
}

void search_work(struct ui *ui, bool sweeping)
{
	struct search *search = &ui->search;
	struct place place = search->origin;
	int direction = search->seeking;

	if (!direction || (sweeping && direction < 0 && !swept_past(ui, place)))
		return;

	bool has_rows = view_nearest(ui->view, &place);
	bool here = has_rows && view_match_number(ui->view, place);

	if (has_rows && ((here && search->takes_origin) ||
	                 view_jump(ui->view, &place, LANDMARK_MATCH, direction))) {
		log_show_match(ui, place);
	} else if (sweeping) {
		return;
	} else if (has_rows &&
	           (view_outermost(ui->view, &place, LANDMARK_MATCH, direction) || here)) {
		log_show_match(ui, place);
		if (!search->takes_origin)
			goto_tell_wrapped(ui, direction);
	}
	search->seeking = 0;
}

void search_drop_jump(struct search *search)
{
	search->seeking = 0;
}

void search_rebase(struct ui *ui)
{
	ui->search.origin = ui->search.earlier_viewpoint.cursor = ui->log.cursor;
}

static void return_to_origin(struct ui *ui)
{
	log_restore(&ui->log, ui->search.earlier_viewpoint);
	search_drop_jump(&ui->search);
}

static void on_changed(struct ui *ui, const char *pattern)
{
	struct problem problem;

	if (view_search(ui->view, pattern, &problem) < 0) {
		ui_tell(ui, ROLE_WARNING, "%s", problem.text);
		return;
	}
	return_to_origin(ui);
	ui->search.takes_origin = true;
	if (*pattern)
		ui->search.seeking = ui->search.backward ? -1 : 1;
}

static void on_cancelled(struct ui *ui)
{
	on_changed(ui, ui->search.earlier_pattern);
	return_to_origin(ui);
}

static void on_entered(struct ui *ui, const char *pattern)
{
	const char *current = view_state(ui->view).search;

	if (!*pattern) {
		on_cancelled(ui);
		search_next_match(ui);
	} else if (!current || strcmp(current, pattern) != 0) {
		on_changed(ui, pattern);
	}
}

static void begin_search(struct ui *ui, bool backward)
{
	static const char help[] = "a regular expression; a capital makes case matter";
	static const struct prompt_kind kinds[] = {
		{ "/", help, on_changed, on_entered, on_cancelled },
		{ "?", help, on_changed, on_entered, on_cancelled },
	};
	struct search *search = &ui->search;
	const char *earlier = view_state(ui->view).search;

	xreplace(&search->earlier_pattern, span_of(earlier ? earlier : ""));
	search->backward = backward;
	search->seeking = 0;
	search->origin = ui->log.cursor;
	search->earlier_viewpoint = log_viewpoint(&ui->log);
	prompt_open(ui, &kinds[backward]);
}

void search_forward(struct ui *ui)
{
	begin_search(ui, false);
}

void search_backward(struct ui *ui)
{
	begin_search(ui, true);
}

static void seek(struct ui *ui, bool backward)
{
	struct view_state state = view_state(ui->view);

	if (!state.search) {
		ui_tell(ui, ROLE_MUTED, "Nothing has been searched for: press /.");
		return;
	}
	ui->search.origin = ui->log.cursor;
	ui->search.takes_origin = false;
	ui->search.seeking = backward ? -1 : 1;
	search_work(ui, state.percent < 100);
}

void search_next_match(struct ui *ui)
{
	seek(ui, ui->search.backward);
}

void search_previous_match(struct ui *ui)
{
	seek(ui, !ui->search.backward);
}

static void filter_entered(struct ui *ui, const char *pattern)
{
	bool exclude = *pattern == '!';
	struct problem problem;

	if (view_filter(ui->view, pattern + exclude, exclude, &problem) < 0)
		ui_tell(ui, ROLE_WARNING, "%s", problem.text);
}

void search_filter(struct ui *ui)
{
	static const struct prompt_kind kind = {
		.label = "&",
		.help = "PATTERN keeps lines, -C2 PATTERN their context too, !PATTERN hides them",
		.entered = filter_entered,
	};

	prompt_open(ui, &kind);
}

void search_cancel(struct ui *ui)
{
	struct view_state state = view_state(ui->view);
	struct problem problem;

	ui->search.seeking = 0;
	if (state.percent < 100) {
		view_cancel(ui->view);
		ui_tell(ui, ROLE_MUTED, "Cancelled.");
	} else if (state.search) {
		view_search(ui->view, "", &problem);
		log_scroll_home(&ui->log);
	} else {
		view_filter(ui->view, "", false, &problem);
		view_show_rank(ui->view, NO_RANK);
		if (!state.filter && state.rank == NO_RANK)
			view_set_period(ui->view, (struct period){ 0 });
	}
}

bool search_is_set(struct ui *ui)
{
	return view_state(ui->view).search;
}
