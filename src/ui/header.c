#include "ui/header.h"

#include <inttypes.h>
#include <stdio.h>

#include "ui/state.h"

#define FACTS_MAX 12
#define FACT_GAP 3
#define TITLE_KEPT 24
#define METER_FROM 50 /* columns that the words are left */
#define METER_MIN 6
#define METER_MAX 60
#define SILENCE_SHOWN 10000 /* milliseconds */

/* A few words with a role. When room is short, the last are left out. */
struct facts {
	struct {
		enum role role;
		char text[80];
	} items[FACTS_MAX];
	int count;
};

__attribute__((format(printf, 3, 4))) static void add_fact(struct facts *facts, enum role role,
                                                           const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(facts->items[facts->count].text, sizeof(facts->items[0].text), format, args);
	va_end(args);
	facts->items[facts->count++].role = role;
}

static void add_count(struct facts *facts, enum role role, uint64_t count, const char *thing)
{
	if (count)
		add_fact(facts, role, "%s", format_count(count, thing).text);
}

/* Drops all but the first until they fit, and returns their width, gaps after each included. */
static int fit_facts(struct facts *facts, int room)
{
	int width = 0;

	for (int i = 0; i < facts->count; i++) {
		int more = text_width(facts->items[i].text) + FACT_GAP;

		if (i && width + more > room)
			facts->count = i;
		else
			width += more;
	}
	return width;
}

static int draw_facts(struct canvas canvas, int x, int y, const struct facts *facts)
{
	for (int i = 0; i < facts->count; i++)
		x = canvas_put(canvas, x, y, facts->items[i].role, facts->items[i].text) + FACT_GAP;
	return x;
}

static void add_outcome(struct ui *ui, struct facts *facts)
{
	const struct verdict *verdict = analysis_verdict(ui->analysis);
	const struct glyphs *glyphs = ui->look.glyphs;

	if (ui->status.pending)
		add_fact(facts, ROLE_MUTED, "%s pending", glyphs->unknown);
	else if (ui->status.stopped)
		add_fact(facts, ROLE_WARNING, "%s stopped", glyphs->paused);
	else if (ui->status.notice && !ui->status.live && !analysis_extent(ui->analysis).lines &&
	         verdict->outcome == OUTCOME_UNKNOWN)
		add_fact(facts, ROLE_MUTED, "%s no log", glyphs->unknown);
	else if (ui_is_indexing(ui) && !ui->status.live)
		add_fact(facts, ROLE_MUTED, "%s reading", glyphs->unknown);
	else if (ui_is_indexing(ui))
		add_fact(facts, ROLE_RUNNING, "%s running", glyphs->running);
	else
		add_fact(facts, outcome_role(verdict->outcome), "%s %s",
		         outcome_glyph(glyphs, verdict->outcome), verdict_word(verdict));
}

static void add_log_facts(struct ui *ui, struct facts *facts)
{
	const struct verdict *verdict = analysis_verdict(ui->analysis);
	const struct progress *progress = analysis_progress(ui->analysis);
	struct analysis_extent extent = analysis_extent(ui->analysis);

	add_outcome(ui, facts);
	if (extent.partial)
		return;
	if (verdict->scheduler_state)
		add_fact(facts, ROLE_TEXT, "%s", verdict->scheduler_state);
	else if (verdict->exit_signal > 0)
		add_fact(facts, ROLE_TEXT, "signal %d", verdict->exit_signal);
	else if (verdict->exit_code > 0)
		add_fact(facts, ROLE_TEXT, "exit %d", verdict->exit_code);
	if (verdict->run_count > 1 && !ui_is_indexing(ui))
		add_fact(facts, verdict->failed_count ? ROLE_WARNING : ROLE_TEXT, "%s",
		         verdict_tally(verdict).text);
	add_count(facts, ui->failed ? ROLE_MESSAGE : ROLE_WARNING, verdict->error_count, "error");
	add_count(facts, ROLE_WARNING, verdict->alert_count, "alert");
	if (ui->status.live && progress->epoch < 0 && progress->step < 0 &&
	    progress->elapsed >= 1000)
		add_fact(facts, ROLE_MUTED, "%s", format_duration(progress->elapsed).text);
	add_count(facts, ROLE_MUTED, analysis_gpus(ui->analysis)->count, "GPU");
	add_count(facts, ROLE_MUTED, analysis_ranks(ui->analysis)->count, "rank");
	add_count(facts, ROLE_MUTED, extent.sources > 1 ? extent.sources : 0, "file");
	add_count(facts, ROLE_MUTED, extent.lines, "line");
}

static void add_list_facts(struct ui *ui, struct facts *facts)
{
	listing_refresh(&ui->listing);

	struct listing_tally tally = ui->listing.tally;

	add_fact(facts, ROLE_TEXT, "%s", format_count(ui->listing.data->count, "job").text);
	if (tally.running)
		add_fact(facts, ROLE_RUNNING, "%zu running", tally.running);
	if (tally.failed)
		add_fact(facts, ROLE_ERROR, "%zu failed", tally.failed);
	if (tally.troubled)
		add_fact(facts, ROLE_WARNING, "%zu in trouble", tally.troubled);
	if (tally.ok)
		add_fact(facts, ROLE_GOOD, "%zu ok", tally.ok);
	if (tally.unread)
		add_fact(facts, ROLE_MUTED, "%zu to read", tally.unread);
}

static void add_comparison_facts(const struct compare_page *page, struct facts *facts)
{
	size_t outcomes[OUTCOME_FAILED + 1] = { 0 };

	for (size_t i = 0; i < page->comparison.count; i++)
		outcomes[page->comparison.entrants[i].synopsis.outcome]++;
	add_fact(facts, ROLE_TEXT, "%s", format_count(page->comparison.count, "run").text);
	if (page->awaited)
		add_fact(facts, ROLE_MUTED, "%zu to read", page->awaited);
	if (outcomes[OUTCOME_RUNNING])
		add_fact(facts, ROLE_RUNNING, "%zu running", outcomes[OUTCOME_RUNNING]);
	if (outcomes[OUTCOME_FAILED])
		add_fact(facts, ROLE_ERROR, "%zu failed", outcomes[OUTCOME_FAILED]);
}

static void draw_title(struct ui *ui, struct canvas canvas)
{
	const char *title = ui->analysis ? ui->status.title : ui->listing.data->title;
	struct facts facts = { 0 };
	int width = canvas.area.width;

	if (ui->analysis)
		add_log_facts(ui, &facts);
	else if (ui->page == SCOPE_COMPARE)
		add_comparison_facts(&ui->compared_logs, &facts);
	else
		add_list_facts(ui, &facts);

	int taken = fit_facts(&facts, width - LESSER(text_width(title), TITLE_KEPT) - 1);
	int x = GREATER(width - taken + FACT_GAP - 1, 1);

	/* A command is known by its start, and a path by its end. */
	if (strchr(title, ' '))
		canvas_put(canvas_part(canvas, 0, 0, x - 2, 1), 1, 0, ROLE_STRONG, title);
	else
		canvas_tail(canvas, 1, 0, ROLE_STRONG, title, x - 3);
	draw_facts(canvas, x, 0, &facts);
	canvas_tint(canvas, 0, ROLE_BAR);
}

static void add_counter(struct facts *facts, const char *name, int64_t count, int64_t total)
{
	if (count >= 0 && total > 0)
		add_fact(facts, ROLE_TEXT, "%s %*" PRId64 "/%" PRId64, name,
		         snprintf(NULL, 0, "%" PRId64, total), count, total);
	else if (count >= 0)
		add_fact(facts, ROLE_TEXT, "%s %" PRId64, name, count);
}

static void add_times(struct facts *facts, const struct progress *progress, bool running)
{
	if (running && progress->left >= 0)
		add_fact(facts, ROLE_TEXT, "ETA %s", format_duration(progress->left).text);
	if (running && progress->silence >= SILENCE_SHOWN)
		add_fact(facts, ROLE_MUTED, "quiet for %s",
		         format_duration(progress->silence).text);
	if (progress->elapsed >= 1000)
		add_fact(facts, ROLE_MUTED, "%s elapsed", format_duration(progress->elapsed).text);
	if (progress->rate >= 1)
		add_fact(facts, ROLE_MUTED, "%.*f steps/s", progress->rate < 100, progress->rate);
	else if (progress->rate > 0)
		add_fact(facts, ROLE_MUTED, "%.1f s/step", 1 / progress->rate);
}

/* The meter's width goes by the screen's alone, so that it holds still as the numbers change. */
static void draw_meter_row(struct canvas canvas, const struct facts *left, double fraction,
                           enum role role, struct facts *right)
{
	int width = canvas.area.width, x = draw_facts(canvas, 1, 1, left);
	int meter = LESSER((width - METER_FROM) / 3, METER_MAX);

	if (fraction >= 0 && meter >= METER_MIN)
		x = canvas_print(canvas, widget_meter(canvas, x, 1, meter, fraction, role), 1,
		                 ROLE_TEXT, " %4s", format_percent(fraction).text) +
		    FACT_GAP;

	int start = width - fit_facts(right, width - x + FACT_GAP - 1) + FACT_GAP - 1;

	if (start >= x)
		draw_facts(canvas, start, 1, right);
}

static bool draw_progress(struct ui *ui, struct canvas canvas)
{
	const struct progress *progress = analysis_run_progress(ui->analysis, ui_run(ui));
	enum outcome outcome = ui_run(ui)->outcome;
	struct facts left = { 0 }, right = { 0 };

	if (ui_is_indexing(ui)) {
		add_fact(&left, ROLE_TEXT, "indexing");
		draw_meter_row(canvas, &left, ui->status.percent / 100.0, ROLE_METER, &right);
		return true;
	}
	add_counter(&left, "epoch", progress->epoch, progress->epochs);
	add_counter(&left, "step", progress->step, progress->steps);
	if (!left.count)
		return false;
	add_times(&right, progress, outcome == OUTCOME_RUNNING);
	draw_meter_row(canvas, &left, progress_fraction(progress),
	               outcome == OUTCOME_RUNNING ? ROLE_METER : outcome_role(outcome), &right);
	return true;
}

int header_draw(struct ui *ui, struct canvas canvas)
{
	if (!canvas.area.height)
		return 0;
	draw_title(ui, canvas);
	return 1 + (ui->analysis && canvas.area.height > 2 && draw_progress(ui, canvas));
}
