#include "ui/header.h"

#include <inttypes.h>
#include <stdio.h>

#include "ui/state.h"
#include "ui/widgets.h"

#define PHRASES_MAX 12
#define PHRASE_GAP 3
#define TITLE_KEPT 24
#define METER_FROM 50 /* columns that the words are left */
#define METER_MIN 6
#define METER_MAX 60
#define SILENCE_SHOWN 10000 /* milliseconds */

/* Each is a few words with a role. When room is short, the last are left out. */
struct phrases {
	struct {
		enum role role;
		char text[80];
	} items[PHRASES_MAX];
	int count;
};

__attribute__((format(printf, 3, 4))) static void
add_phrase(struct phrases *phrases, enum role role, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(phrases->items[phrases->count].text, sizeof(phrases->items[0].text), format,
	          args);
	va_end(args);
	phrases->items[phrases->count++].role = role;
}

static void add_count(struct phrases *phrases, enum role role, uint64_t count, const char *thing)
{
	if (count)
		add_phrase(phrases, role, "%s", format_count(count, thing).text);
}

/* Drops all but the first until they fit, and returns their width, gaps after each included. */
static int fit_phrases(struct phrases *phrases, int room)
{
	int width = 0;

	for (int i = 0; i < phrases->count; i++) {
		int more = text_width(phrases->items[i].text) + PHRASE_GAP;

		if (i && width + more > room)
			phrases->count = i;
		else
			width += more;
	}
	return width;
}

static int draw_phrases(struct canvas canvas, int x, int y, const struct phrases *phrases)
{
	for (int i = 0; i < phrases->count; i++)
		x = canvas_put(canvas, x, y, phrases->items[i].role, phrases->items[i].text) +
		    PHRASE_GAP;
	return x;
}

static void add_outcome(struct ui *ui, struct phrases *phrases)
{
	const struct verdict *verdict = analysis_verdict(ui->analysis);
	const struct glyphs *glyphs = ui->look.glyphs;

	if (ui->status.pending)
		add_phrase(phrases, ROLE_MUTED, "%s pending", glyphs->unknown);
	else if (ui->status.stopped)
		add_phrase(phrases, ROLE_WARNING, "%s stopped", glyphs->paused);
	else if (ui->status.notice && !ui->status.live && !analysis_extent(ui->analysis).lines &&
	         verdict->outcome == OUTCOME_UNKNOWN)
		add_phrase(phrases, ROLE_MUTED, "%s no log", glyphs->unknown);
	else if (ui_is_indexing(ui) && !ui->status.live)
		add_phrase(phrases, ROLE_MUTED, "%s reading", glyphs->unknown);
	else if (ui_is_indexing(ui))
		add_phrase(phrases, ROLE_RUNNING, "%s running", glyphs->running);
	else
		add_phrase(phrases, outcome_role(verdict->outcome), "%s %s",
		           outcome_glyph(glyphs, verdict->outcome), verdict_word(verdict));
}

static void add_log_phrases(struct ui *ui, struct phrases *phrases)
{
	const struct verdict *verdict = analysis_verdict(ui->analysis);
	const struct progress *progress = analysis_progress(ui->analysis);
	struct analysis_extent extent = analysis_extent(ui->analysis);

	add_outcome(ui, phrases);
	if (extent.partial)
		return;
	if (verdict->scheduler_state)
		add_phrase(phrases, ROLE_TEXT, "%s", verdict->scheduler_state);
	else if (verdict->exit_signal > 0)
		add_phrase(phrases, ROLE_TEXT, "signal %d", verdict->exit_signal);
	else if (verdict->exit_code > 0)
		add_phrase(phrases, ROLE_TEXT, "exit %d", verdict->exit_code);
	if (verdict->run_count > 1 && !ui_is_indexing(ui))
		add_phrase(phrases, verdict->failed_count ? ROLE_WARNING : ROLE_TEXT, "%s",
		           verdict_tally(verdict).text);
	add_count(phrases, ui->failed ? ROLE_MESSAGE : ROLE_WARNING, verdict->error_count, "error");
	add_count(phrases, ROLE_WARNING, verdict->alert_count, "alert");
	if (ui->status.live && progress->epoch < 0 && progress->step < 0 &&
	    progress->elapsed >= 1000)
		add_phrase(phrases, ROLE_MUTED, "%s", format_duration(progress->elapsed).text);
	add_count(phrases, ROLE_MUTED, analysis_gpus(ui->analysis)->count, "GPU");
	add_count(phrases, ROLE_MUTED, analysis_ranks(ui->analysis)->count, "rank");
	add_count(phrases, ROLE_MUTED, extent.sources > 1 ? extent.sources : 0, "file");
	add_count(phrases, ROLE_MUTED, extent.lines, "line");
}

static void add_list_phrases(struct ui *ui, struct phrases *phrases)
{
	listing_refresh(&ui->listing);

	struct listing_tally tally = ui->listing.tally;

	add_phrase(phrases, ROLE_TEXT, "%s", format_count(ui->listing.data->count, "job").text);
	if (tally.running)
		add_phrase(phrases, ROLE_RUNNING, "%zu running", tally.running);
	if (tally.failed)
		add_phrase(phrases, ROLE_ERROR, "%zu failed", tally.failed);
	if (tally.troubled)
		add_phrase(phrases, ROLE_WARNING, "%zu in trouble", tally.troubled);
	if (tally.ok)
		add_phrase(phrases, ROLE_GOOD, "%zu ok", tally.ok);
	if (tally.unread)
		add_phrase(phrases, ROLE_MUTED, "%zu to read", tally.unread);
}

static void add_comparison_phrases(const struct compare_page *page, struct phrases *phrases)
{
	size_t outcomes[OUTCOME_FAILED + 1] = { 0 };

	for (size_t i = 0; i < page->comparison.count; i++)
		outcomes[page->comparison.entrants[i].synopsis.outcome]++;
	add_phrase(phrases, ROLE_TEXT, "%s", format_count(page->comparison.count, "run").text);
	if (page->awaited)
		add_phrase(phrases, ROLE_MUTED, "%zu to read", page->awaited);
	if (outcomes[OUTCOME_RUNNING])
		add_phrase(phrases, ROLE_RUNNING, "%zu running", outcomes[OUTCOME_RUNNING]);
	if (outcomes[OUTCOME_FAILED])
		add_phrase(phrases, ROLE_ERROR, "%zu failed", outcomes[OUTCOME_FAILED]);
}

static void draw_title(struct ui *ui, struct canvas canvas)
{
	const char *title = ui->analysis ? ui->status.title : ui->listing.data->title;
	struct phrases phrases = { 0 };
	int width = canvas.area.width;

	if (ui->analysis)
		add_log_phrases(ui, &phrases);
	else if (ui->page == SCOPE_COMPARE)
		add_comparison_phrases(&ui->compared_logs, &phrases);
	else
		add_list_phrases(ui, &phrases);

	int taken = fit_phrases(&phrases, width - LESSER(text_width(title), TITLE_KEPT) - 1);
	int x = GREATER(width - taken + PHRASE_GAP - 1, 1);

	/* A command is known by its start, and a path by its end. */
	if (strchr(title, ' '))
		canvas_put(canvas_part(canvas, 0, 0, x - 2, 1), 1, 0, ROLE_STRONG, title);
	else
		canvas_put_end(canvas, 1, 0, ROLE_STRONG, title, x - 3);
	draw_phrases(canvas, x, 0, &phrases);
	canvas_tint(canvas, 0, ROLE_BAR);
}

static void add_counter(struct phrases *phrases, const char *name, int64_t count, int64_t total)
{
	if (count >= 0 && total > 0)
		add_phrase(phrases, ROLE_TEXT, "%s %*" PRId64 "/%" PRId64, name,
		           snprintf(NULL, 0, "%" PRId64, total), count, total);
	else if (count >= 0)
		add_phrase(phrases, ROLE_TEXT, "%s %" PRId64, name, count);
}

static void add_times(struct phrases *phrases, const struct progress *progress, bool running)
{
	if (running && progress->left >= 0)
		add_phrase(phrases, ROLE_TEXT, "ETA %s", format_duration(progress->left).text);
	if (running && progress->silence >= SILENCE_SHOWN)
		add_phrase(phrases, ROLE_MUTED, "quiet for %s",
		           format_duration(progress->silence).text);
	if (progress->elapsed >= 1000)
		add_phrase(phrases, ROLE_MUTED, "%s elapsed",
		           format_duration(progress->elapsed).text);
	if (progress->rate >= 1)
		add_phrase(phrases, ROLE_MUTED, "%.*f steps/s", progress->rate < 100,
		           progress->rate);
	else if (progress->rate > 0)
		add_phrase(phrases, ROLE_MUTED, "%.1f s/step", 1 / progress->rate);
}

/* The meter's width goes by the screen's alone, so that it holds still as the numbers change. */
static void draw_meter_row(struct canvas canvas, const struct phrases *left, double fraction,
                           enum role role, struct phrases *right)
{
	int width = canvas.area.width, x = draw_phrases(canvas, 1, 1, left);
	int meter = LESSER((width - METER_FROM) / 3, METER_MAX);

	if (fraction >= 0 && meter >= METER_MIN)
		x = canvas_print(canvas, widget_meter(canvas, x, 1, meter, fraction, role), 1,
		                 ROLE_TEXT, " %4s", format_percent(fraction).text) +
		    PHRASE_GAP;

	int start = width - fit_phrases(right, width - x + PHRASE_GAP - 1) + PHRASE_GAP - 1;

	if (start >= x)
		draw_phrases(canvas, start, 1, right);
}

static bool draw_progress(struct ui *ui, struct canvas canvas)
{
	const struct progress *progress = analysis_run_progress(ui->analysis, ui_run(ui));
	enum outcome outcome = ui_run(ui)->outcome;
	struct phrases left = { 0 }, right = { 0 };

	if (ui_is_indexing(ui)) {
		add_phrase(&left, ROLE_TEXT, "indexing");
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
