#include "ui/listing_page.h"

#include "ui/commands.h"
#include "ui/job_control.h"
#include "ui/listing_draw.h"
#include "ui/state.h"

struct listing *listing_page_shown(struct ui *ui)
{
	if (ui->page == SCOPE_RUNS)
		return run_list_refresh(&ui->runs, ui->analysis);
	listing_refresh(&ui->listing);
	return ui->page == SCOPE_CAUSES ? cause_list_refresh(&ui->causes, ui->listing.data)
	                                : &ui->listing;
}

void listing_page_draw(struct ui *ui, struct canvas canvas)
{
	struct listing *listing = listing_page_shown(ui);

	listing_draw(ui, listing, ui->page == SCOPE_CAUSES ? ui->causes.banner : NULL, canvas);
	if (ui->chooser.is_open)
		chooser_draw(ui, canvas);
}

void listing_page_move(struct ui *ui, int rows)
{
	selection_move(ui->chooser.is_open ? &ui->chooser.selection
	                                   : &listing_page_shown(ui)->selection,
	               rows);
}

void listing_page_click(struct ui *ui, int x, int y)
{
	struct listing *listing = listing_page_shown(ui);
	const struct list_column *heading = listing_heading_at(listing, x, y);

	if (ui->chooser.is_open) {
		if (selection_click(&ui->chooser.selection, x, y))
			chooser_toggle(ui);
	} else if (heading) {
		listing_sort_by(listing, *heading,
		                list_columns_match(*heading, listing->order) && !listing->reversed);
	} else if (selection_click(&listing->selection, x, y)) {
		listing_page_choose(ui);
	}
}

void listing_page_return(struct ui *ui)
{
	const struct listing_data *data = ui->listing.data;

	ui->page = data && data->kind == LISTING_JOBS ? SCOPE_JOBS : SCOPE_ARCHIVE;
}

/* ---- Opening and searching ---- */

void listing_page_choose(struct ui *ui)
{
	const struct listing_entry *entry = listing_selected(listing_page_shown(ui));

	if (!entry)
		return;
	if (ui->page == SCOPE_RUNS) {
		runs_show(ui, entry->id);
	} else if (ui->page == SCOPE_CAUSES) {
		listing_keep_text(&ui->listing, "");
		listing_keep_cause(&ui->listing, entry->id);
		listing_page_return(ui);
	} else {
		ui_request(ui, REQUEST_OPEN, entry->id, NULL);
	}
}

void listing_page_show_causes(struct ui *ui)
{
	listing_refresh(&ui->listing);
	if (ui->listing.wanted_cause)
		listing_keep_cause(&ui->listing, 0);
	ui->page = SCOPE_CAUSES;
}

static void on_search_changed(struct ui *ui, const char *text)
{
	listing_keep_text(listing_page_shown(ui), text);
}

static void on_search_cancelled(struct ui *ui)
{
	on_search_changed(ui, "");
}

void listing_page_search(struct ui *ui)
{
	static const struct prompt_kind kind = {
		"/", "part of a name, an outcome or a cause; or setting=value", on_search_changed,
		on_search_changed, on_search_cancelled
	};

	prompt_open(ui, &kind);
}

void listing_page_escape(struct ui *ui)
{
	struct listing *listing = listing_page_shown(ui);

	if (listing->wanted)
		on_search_cancelled(ui);
	else if (listing->wanted_cause)
		listing_keep_cause(&ui->listing, 0);
	else if (listing->mark_count)
		listing_unmark_all(listing);
	else if (ui->page & (SCOPE_RUNS | SCOPE_CAUSES))
		command_back(ui);
}

/* ---- Sorting ---- */

static void sort_along(struct listing *listing, int step)
{
	size_t count = listing->column_count, at = 0;

	while (at < count && !list_columns_match(listing->columns[at], listing->order))
		at++;
	if (at == count)
		return;
	do
		at = (at + count + step) % count;
	while (listing->columns[at].field == LIST_CURVE);
	listing_sort_by(listing, listing->columns[at], false);
}

void listing_page_sort_next(struct ui *ui)
{
	sort_along(listing_page_shown(ui), 1);
}

void listing_page_sort_previous(struct ui *ui)
{
	sort_along(listing_page_shown(ui), -1);
}

static const struct list_column *score_column(const struct listing *listing)
{
	for (size_t i = 0; i < listing->column_count; i++) {
		enum list_field field = listing->columns[i].field;

		if (field == LIST_MAIN_BEST || field == LIST_BEST || field == LIST_LAST)
			return &listing->columns[i];
	}
	return NULL;
}

void listing_page_sort_best(struct ui *ui)
{
	struct listing *listing = listing_page_shown(ui);

	if (score_column(listing))
		listing_sort_by(listing, *score_column(listing), false);
	else
		ui_tell(ui, ROLE_MUTED, "No column is a score.");
}

void listing_page_reverse(struct ui *ui)
{
	struct listing *listing = listing_page_shown(ui);

	listing_sort_by(listing, listing->order, !listing->reversed);
}

/* ---- Marks, and what is done with them ---- */

void listing_page_mark(struct ui *ui)
{
	struct listing *listing = listing_page_shown(ui);
	const struct listing_entry *entry = listing_selected(listing);

	if (entry)
		listing_set_mark(listing, entry->id, !bitmap_has(&listing->marks, entry->id));
	selection_move(&listing->selection, 1);
}

void listing_page_mark_all(struct ui *ui)
{
	struct listing *listing = listing_page_shown(ui);

	if (listing->mark_count) {
		listing_unmark_all(listing);
		return;
	}
	for (size_t i = 0; i < listing->count; i++)
		listing_set_mark(listing, listing->rows[i].id, true);
}

/* Marks that a search hides count too, so that runs can be gathered from several searches. */
void listing_page_compare(struct ui *ui)
{
	const struct listing *listing = listing_page_shown(ui);

	ui_clear_targets(ui);
	for (size_t i = 0; i < listing->data->count; i++)
		if (bitmap_has(&listing->marks, listing->data->entries[i].id))
			ui_add_target(ui, listing->data->entries[i].id);
	for (size_t i = 0; i < listing->count && !listing->mark_count; i++)
		ui_add_target(ui, listing->rows[i].id);
	if (ui->targets.count < 2)
		ui_tell(ui, ROLE_MUTED, "Mark two or more with m, or none to compare them all.");
	else if (ui->page == SCOPE_RUNS)
		compare_open_runs(ui, ui->targets.ids, ui->targets.count);
	else
		ui_request_for_targets(ui, REQUEST_COMPARE);
}

static bool can_interrupt(const struct listing_entry *entry)
{
	return entry->can_interrupt;
}

static bool can_remove(const struct listing_entry *entry)
{
	return entry->can_remove;
}

/* Only jobs in sight are ever harmed. Returns words that name them, to free, or NULL if none. */
static char *target_jobs(struct ui *ui, bool (*suits)(const struct listing_entry *entry))
{
	const struct listing *listing = listing_page_shown(ui);
	struct buffer names = { 0 };

	ui_clear_targets(ui);
	for (size_t i = 0; i < listing->count; i++) {
		const struct listing_entry *entry = listing->rows[i].entry;

		if (!suits(entry) || !(listing->mark_count ? bitmap_has(&listing->marks, entry->id)
		                                           : entry == listing_selected(listing)))
			continue;
		ui_add_target(ui, entry->id);
		buffer_printf(&names, "%s%zu (%s)", names.len ? ", " : "", entry->id, entry->name);
	}

	size_t count = ui->targets.count;
	char *words = count > 1 ? xprintf("%zu jobs: %s", count, buffer_string(&names))
	              : count   ? xprintf("Job %s", buffer_string(&names))
	                        : NULL;

	buffer_free(&names);
	return words;
}

void listing_page_interrupt(struct ui *ui)
{
	char *jobs = target_jobs(ui, can_interrupt);

	if (jobs)
		job_ask_to_interrupt(ui, jobs);
	else
		ui_tell(ui, ROLE_MUTED,
		        "Only a job that runs on this host can be interrupted. q leaves.");
	free(jobs);
}

void listing_page_remove(struct ui *ui)
{
	char *jobs = target_jobs(ui, can_remove);

	if (jobs)
		job_ask_to_remove(ui, jobs);
	else
		ui_tell(ui, ROLE_MUTED, "Only a job that is over can be removed.");
	free(jobs);
}

void listing_page_run_again(struct ui *ui)
{
	const struct listing_entry *entry = listing_selected(listing_page_shown(ui));

	ui_clear_targets(ui);
	if (!listing_page_can_run_again(ui)) {
		ui_tell(ui, ROLE_MUTED, "Only a command that has ended can be run again.");
		return;
	}
	ui_add_target(ui, entry->id);
	job_ask_to_run_again(ui, entry->command, entry->note);
}

/* ---- Which keys are worth a hint ---- */

bool listing_page_has_entries(struct ui *ui)
{
	return listing_page_shown(ui)->data->count;
}

bool listing_page_has_failures(struct ui *ui)
{
	return listing_page_shown(ui)->tally.failed > 1;
}

bool listing_page_has_figures(struct ui *ui)
{
	return listing_page_shown(ui)->figures.count;
}

bool listing_page_has_score(struct ui *ui)
{
	return score_column(listing_page_shown(ui));
}

bool listing_page_has_marks(struct ui *ui)
{
	return listing_page_shown(ui)->mark_count > 1;
}

bool listing_page_can_interrupt(struct ui *ui)
{
	const struct listing_entry *entry = listing_selected(listing_page_shown(ui));

	return entry && entry->can_interrupt;
}

bool listing_page_can_remove(struct ui *ui)
{
	const struct listing_entry *entry = listing_selected(listing_page_shown(ui));

	return entry && entry->can_remove;
}

bool listing_page_can_run_again(struct ui *ui)
{
	const struct listing_entry *entry = listing_selected(listing_page_shown(ui));

	return entry && entry->command && !entry->is_live;
}
