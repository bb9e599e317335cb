#include "ui/ui.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "ui/actions.h"
#include "ui/footer.h"
#include "ui/header.h"
#include "ui/listing_page.h"
#include "ui/log_draw.h"
#include "ui/state.h"

#define WHEEL_ROWS 3

struct ui *ui_new(const struct look *look, const struct preferences *preferences)
{
	struct ui *ui = xcalloc(1, sizeof(*ui));

	ui->look = *look;
	ui->preferences = *preferences;
	ui->status.percent = 100;
	return ui;
}

void ui_free(struct ui *ui)
{
	ui_show_analysis(ui, NULL);
	listing_free(&ui->listing);
	cause_list_free(&ui->causes);
	compare_page_free(&ui->compared_logs);
	free(ui->targets.ids);
	prompt_free(&ui->prompt);
	buffer_free(&ui->told);
	buffer_free(&ui->request_text);
	free(ui);
}

void ui_show_analysis(struct ui *ui, struct analysis *analysis)
{
	view_free(ui->view);
	log_pane_free(&ui->log);
	findings_free(&ui->findings);
	stacks_page_free(&ui->stacks);
	search_free(&ui->search);
	run_list_free(&ui->runs);
	compare_page_free(&ui->compared_runs);
	chooser_close(ui);
	ui->plot = (struct plot){ .cursor = PLOT_LATEST };
	ui->panels = (struct panels){ .focus = NO_PANEL };
	job_control_free(&ui->job);
	ui->failed = false;
	ui->page = SCOPE_LOG;
	ui->analysis = analysis;
	ui->view = analysis ? view_new(analysis, ui->look.ascii) : NULL;
	if (!analysis) {
		listing_page_return(ui);
		compare_return(ui);
		return;
	}
	view_set_raw(ui->view, ui->preferences.raw);
	view_set_period(ui->view, ui->preferences.period);
}

static void copy_view_state(struct view *to, struct view *from)
{
	struct view_state state = view_state(from);
	struct problem ignored; /* the patterns have compiled before */

	view_set_raw(to, state.raw);
	view_show_rank(to, state.rank);
	view_set_period(to, state.period);
	view_show_gaps(to, state.shows_gaps);
	if (state.folds_open)
		view_toggle_folds(to);
	if (state.errors_open)
		view_toggle_errors(to);
	if (state.search)
		view_search(to, state.search, &ignored);
	if (state.filter)
		view_filter(to, state.filter, state.filter_excludes, &ignored);
}

void ui_replace_analysis(struct ui *ui, struct analysis *analysis)
{
	struct view *view = view_new(analysis, ui->look.ascii);
	struct analysis_extent before = analysis_extent(ui->analysis),
			       after = analysis_extent(analysis);

	copy_view_state(view, ui->view);
	view_free(ui->view);
	ui->view = view;
	ui->analysis = analysis;
	plot_latest(ui);
	if (before.partial && after.marks >= before.marks)
		log_shift(ui, after.marks - before.marks);
	else
		log_pane_free(&ui->log);
	search_rebase(ui);
	run_list_free(&ui->runs);
	if (ui->page == SCOPE_COMPARE)
		compare_close(ui);
	if (ui->page == SCOPE_FINDINGS)
		findings_open(ui);
}

void ui_show_list(struct ui *ui, const struct listing_data *data)
{
	listing_init(&ui->listing, data);
	ui_show_analysis(ui, NULL);
}

struct comparison *ui_show_comparison(struct ui *ui, size_t logs, bool is_first)
{
	return compare_open_logs(ui, logs, is_first);
}

void ui_await_logs(struct ui *ui, size_t count)
{
	compare_await_logs(ui, count);
}

void ui_show_stacks(struct ui *ui, const struct snapshot *snapshot)
{
	stacks_page_fill(ui, snapshot);
}

const struct run *ui_run(struct ui *ui)
{
	return analysis_run_at(ui->analysis,
	                       ui->log.anchor == ANCHOR_NONE ? ui->log.cursor.mark : NO_MARK);
}

const struct error *ui_cause(struct ui *ui)
{
	if (ui_is_indexing(ui))
		return NULL;
	return ui_run(ui)->cause ? ui_run(ui)->cause : analysis_verdict(ui->analysis)->cause;
}

bool ui_is_indexing(struct ui *ui)
{
	return ui->status.percent < 100 || analysis_extent(ui->analysis).partial;
}

void ui_update(struct ui *ui, const struct status *status)
{
	ui->status = *status;
	if (!ui->analysis)
		return;

	bool failed =
		!ui_is_indexing(ui) && analysis_verdict(ui->analysis)->outcome == OUTCOME_FAILED;

	/* Someone who was following the job wants to see why it stopped. */
	if (failed && !ui->failed && ui->log.anchor == ANCHOR_END)
		log_anchor(&ui->log, ANCHOR_CAUSE);
	ui->failed = failed;
	compare_update(ui);
	job_update(ui);
}

enum scope ui_scope(const struct ui *ui)
{
	if (ui->help.is_open)
		return SCOPE_HELP;
	if (ui->chooser.is_open)
		return SCOPE_COLUMNS;
	return ui->page == SCOPE_LOG && ui->panels.focus != NO_PANEL ? SCOPE_PANEL : ui->page;
}

/* ---- Pages ---- */

static void draw_log_page(struct ui *ui, struct canvas body)
{
	int taken = panels_draw(ui, body);

	log_draw(ui, canvas_part(body, 0, taken, body.area.width, body.area.height));
}

static void move_in_panel(struct ui *ui, int rows)
{
	panels_move(ui, ui->panels.focus, rows);
}

static void click_log_page(struct ui *ui, int x, int y)
{
	if (!panels_click(ui, x, y))
		log_click(ui, x, y);
}

static const struct page {
	unsigned scopes;
	void (*draw)(struct ui *ui, struct canvas body);
	void (*move)(struct ui *ui, int rows);
	void (*click)(struct ui *ui, int x, int y); /* or NULL */
} pages[] = {
	{ SCOPE_LOG | SCOPE_PANEL, draw_log_page, move_in_panel, click_log_page },
	{ SCOPE_PLOT, plot_draw, plot_move, plot_click },
	{ SCOPE_FINDINGS, findings_draw, findings_move, findings_click },
	{ SCOPE_STACKS, stacks_page_draw, stacks_page_move, NULL },
	{ SCOPES_OF_LISTINGS | SCOPE_COLUMNS, listing_page_draw, listing_page_move,
	  listing_page_click },
	{ SCOPE_COMPARE, compare_draw, compare_move, compare_click },
	{ SCOPE_HELP, help_draw, help_move, help_click },
};

static const struct page *page_in_front(const struct ui *ui)
{
	const struct page *page = pages;

	while (!(page->scopes & ui_scope(ui)))
		page++;
	return page;
}

void ui_move(struct ui *ui, int rows, bool scroll)
{
	if (ui_scope(ui) == SCOPE_LOG)
		log_move(ui, rows, scroll);
	else
		page_in_front(ui)->move(ui, rows);
}

/* ---- Keys ---- */

static void click(struct ui *ui, int x, int y)
{
	if (page_in_front(ui)->click)
		page_in_front(ui)->click(ui, x, y);
}

static void use_mouse(struct ui *ui, struct press press)
{
	int rows = press.key == PRESS_WHEEL_UP ? -1 : 1;
	bool on_log_page = ui_scope(ui) & (SCOPE_LOG | SCOPE_PANEL);
	int panel = on_log_page ? panels_at(ui, press.x, press.y) : NO_PANEL;

	if (press.key == PRESS_CLICK)
		click(ui, press.x, press.y);
	else if (panel != NO_PANEL)
		panels_move(ui, panel, rows);
	else if (on_log_page)
		log_move(ui, rows * WHEEL_ROWS, true);
	else
		ui_move(ui, ui_scope(ui) & (SCOPE_PLOT | SCOPE_COMPARE) ? rows : rows * WHEEL_ROWS,
		        true);
}

/* Text goes where text is being typed. Anywhere else, its letters could signal the job. */
static void paste(struct ui *ui, uint32_t key)
{
	bool is_text = !utf8_is_control(key);

	if (ui->job.question || !ui_takes_text(ui))
		ui_tell(ui, ROLE_MUTED, "Pasted text is taken only after /, & or i.");
	else if (ui->prompt.kind && is_text)
		prompt_press(ui, key);
	else if (ui->job.typing && (is_text || key == PRESS_ENTER || key == PRESS_TAB))
		job_type(ui, key);
}

struct request ui_press(struct ui *ui, struct press press)
{
	ui->request = (struct request){ .kind = REQUEST_NONE };
	ui_untell(ui);
	/* Editing a prompt does not need the cursor, which is slow to place in a huge log. */
	if (ui->analysis && (!ui->prompt.kind || press.key == PRESS_ENTER))
		log_settle(ui);
	if (key_is_mouse(press.key)) {
		if (!ui->job.question && !ui->prompt.kind)
			use_mouse(ui, press);
	} else if (press.pasted) {
		paste(ui, press.key);
	} else if (ui->job.question) {
		job_answer(ui, press.key);
	} else if (ui->prompt.kind) {
		prompt_press(ui, press.key);
	} else if (ui->job.typing) {
		job_type(ui, press.key);
	} else {
		actions_press(ui, press.key);
	}
	return ui->request;
}

void ui_request(struct ui *ui, enum request_kind kind, size_t number, const char *text)
{
	ui->request_text.len = 0;
	buffer_puts(&ui->request_text, text ? text : "");
	ui->request =
		(struct request){ kind, number, span_of(buffer_string(&ui->request_text)), NULL };
}

void ui_clear_targets(struct ui *ui)
{
	ui->targets.count = 0;
}

void ui_add_target(struct ui *ui, size_t id)
{
	RESERVE(ui->targets.ids, ui->targets.capacity, ui->targets.count + 1);
	ui->targets.ids[ui->targets.count++] = id;
}

void ui_request_for_targets(struct ui *ui, enum request_kind kind)
{
	ui_request(ui, kind, ui->targets.count, NULL);
	ui->request.entries = ui->targets.ids;
}

void ui_draw(struct ui *ui, struct grid *grid)
{
	struct canvas canvas = canvas_begin(grid, &ui->look);
	int bottom = grid->height - (grid->height > 1);
	int top = header_draw(ui, canvas_part(canvas, 0, 0, grid->width, bottom / 3));

	page_in_front(ui)->draw(ui, canvas_part(canvas, 0, top, grid->width, bottom - top));
	footer_draw(ui, canvas_part(canvas, 0, bottom, grid->width, 1));
	if (ui->job.question)
		job_draw_question(ui, canvas);
}

bool ui_work(struct ui *ui)
{
	if (!ui->analysis)
		return false;

	bool more = view_work(ui->view);

	search_work(ui, more);
	return (ui->page == SCOPE_FINDINGS && findings_work(ui)) || more;
}

bool ui_takes_text(const struct ui *ui)
{
	return ui->prompt.kind || ui->job.typing;
}

bool ui_leaves_with_job(const struct ui *ui)
{
	return ui->job.leaves_with_job;
}

void ui_untell(struct ui *ui)
{
	ui->told.len = 0;
}

void ui_tell(struct ui *ui, enum role role, const char *format, ...)
{
	va_list args;

	ui_untell(ui);
	ui->told_role = role;
	va_start(args, format);
	buffer_vprintf(&ui->told, format, args);
	va_end(args);
}
