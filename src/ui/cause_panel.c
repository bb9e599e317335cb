/* Why and where the run under the cursor failed, its alerts, and its changes from the baseline. */
#include <stdio.h>

#include "ui/goto.h"
#include "ui/panel.h"
#include "ui/runs_page.h"
#include "ui/state.h"

#define ANY_ROWS 1000
#define TYPE_LIMIT 64 /* bytes of a headline that can be the name of an exception */

/* How many rows each part may take. */
struct allowance {
	int headline, advice, alert, why;
	bool details;
};

/* The cause, or else the last error that the log leaves open; or NULL. */
static const struct error *error_to_show(const struct run *run)
{
	for (size_t i = run->error_count; i-- && run->outcome == OUTCOME_UNKNOWN;)
		if (!run->errors[i].survived)
			return &run->errors[i];
	return run->cause;
}

static const char *title_of(const struct verdict *verdict, const struct run *run)
{
	if (error_to_show(run))
		return run->cause ? "Cause" : "Last error";
	return verdict->alert_count ? "Alerts" : "Since the baseline";
}

static enum role role_of(const struct verdict *verdict, const struct run *run)
{
	size_t alerts = run == verdict_last_run(verdict) ? verdict->alert_count : run->alert_count;

	if (run->cause)
		return ROLE_ERROR;
	return error_to_show(run) || alerts ? ROLE_WARNING : ROLE_TEXT;
}

static bool measure(struct ui *ui, struct panel_needs *needs)
{
	const struct verdict *verdict = analysis_verdict(ui->analysis);
	const struct run *run = ui_run(ui);

	*needs = (struct panel_needs){ .role = role_of(verdict, run),
		                       .least = 36,
		                       .wanted = 52,
		                       .stretch = 3,
		                       .most_rows = 10 };
	if (runs_are_several(ui))
		snprintf(needs->title, sizeof(needs->title), "Run %zu of %zu: %s",
		         (size_t)(run - verdict->runs) + 1, verdict->run_count, run_word(run));
	else
		snprintf(needs->title, sizeof(needs->title), "%s", title_of(verdict, run));
	return !ui_is_indexing(ui) && (error_to_show(run) || runs_are_several(ui) ||
	                               verdict->alert_count || verdict->has_baseline);
}

static int draw_headline(struct canvas canvas, const char *headline, int limit)
{
	struct span words = span_of(headline);
	size_t type = strcspn(headline, ": ");
	const char *stop = strstr(headline + type, ". ");
	size_t sentence = stop ? (size_t)(stop + 1 - headline) : words.len;
	struct text text = { 0 };

	if (headline[type] == ' ' || type > TYPE_LIMIT)
		type = 0;
	text_add(&text, canvas.look->styles[ROLE_ERROR], span_slice(words, 0, type));
	text_add(&text, canvas.look->styles[ROLE_STRONG], span_slice(words, type, sentence));
	text_add(&text, canvas.look->styles[ROLE_TEXT], span_from(words, sentence));

	int rows = canvas_wrap(canvas, 0, 0, &text, limit);

	text_free(&text);
	return rows;
}

static void draw_frame(struct canvas canvas, int x, int y, const struct frame *frame)
{
	const char *slash = strrchr(frame->path, '/');
	const char *path =
		slash && text_width(frame->path) > canvas.area.width / 3 ? slash + 1 : frame->path;

	x = canvas_print(canvas, x, y, ROLE_FRAME, "%s:%u", path, frame->line);
	if (frame->code)
		canvas_put(canvas, x + 2, y, ROLE_TEXT, frame->code);
	else if (frame->function)
		canvas_print(canvas, x, y, ROLE_MUTED, " in %s", frame->function);
}

static int draw_error(struct canvas canvas, const struct error *error, struct allowance allowed)
{
	int y = draw_headline(canvas, error->headline, allowed.headline);
	int x = *error->ranks
	                ? canvas_put(canvas, 0, y, role_series((size_t)GREATER(error->rank, 0)),
	                             error->ranks) +
	                          2
	                : 0;

	if (error->frame.path)
		draw_frame(canvas, x, y, &error->frame);
	y += x || error->frame.path;
	if (error->defined_at.path && allowed.details) {
		x = canvas_put(canvas, 0, y, ROLE_MUTED, "defined at ");
		draw_frame(canvas, x, y++, &error->defined_at);
	}
	return y;
}

static int draw_item(struct canvas canvas, int y, enum role role, const char *glyph,
                     const char *words, int limit)
{
	canvas_put(canvas, 0, y, role, glyph);
	return canvas_paragraph(canvas, 2, y, ROLE_TEXT, words, limit);
}

/* The last run's panel also names the latest failures before it. */
static int draw_earlier_failures(struct ui *ui, struct canvas canvas, int y, int limit)
{
	enum {
		FAILURES_NAMED = 2
	};
	const struct verdict *verdict = analysis_verdict(ui->analysis);
	const struct run *run = ui_run(ui);
	const char *glyph = canvas.look->glyphs->warning;
	size_t earlier =
		run == verdict_last_run(verdict) ? verdict->alert_count - run->alert_count : 0;

	for (size_t i = verdict->alert_count - LESSER(earlier, FAILURES_NAMED);
	     i < verdict->alert_count; i++)
		y += draw_item(canvas, y, ROLE_WARNING, glyph, verdict->alerts[i].text,
		               LESSER(limit, 2));
	return y;
}

static int draw_all(struct ui *ui, struct canvas canvas, struct allowance allowed)
{
	const struct verdict *verdict = analysis_verdict(ui->analysis);
	const struct glyphs *glyphs = canvas.look->glyphs;
	const struct run *run = ui_run(ui);
	const struct error *error = error_to_show(run);
	int y = error ? draw_error(canvas, error, allowed) : 0;

	/* Facts come before advice: in a hang, it is an alert that names the rank to blame. */
	for (size_t i = 0; i < run->alert_count; i++)
		y += draw_item(canvas, y, ROLE_WARNING, glyphs->warning, run->alerts[i].text,
		               allowed.alert);
	if (run->cause && run->cause->advice)
		y += canvas_paragraph(canvas, 0, y, ROLE_ADVICE, run->cause->advice,
		                      allowed.advice);
	y = draw_earlier_failures(ui, canvas, y, allowed.alert);
	if ((error || runs_are_several(ui)) && (allowed.why || !y)) {
		char *why = run_explain(run);

		y += canvas_paragraph(canvas, 0, y, ROLE_MUTED, why, GREATER(allowed.why, 1));
		free(why);
	}
	for (size_t i = 0; i < verdict->changes.count; i++)
		y += draw_item(canvas, y, ROLE_KEY, glyphs->changed, verdict->changes.items[i],
		               allowed.alert);
	if (verdict->has_baseline && !verdict->changes.count)
		y += canvas_paragraph(
			canvas, 0, y, ROLE_MUTED,
			"Settings, GPUs, libraries and versions are as in the baseline.",
			allowed.alert);
	return y;
}

/* Says as much as fits, so that a long headline never pushes the user's line out of sight. */
static int draw(struct ui *ui, struct canvas canvas)
{
	static const struct allowance whole = { ANY_ROWS, ANY_ROWS, ANY_ROWS, ANY_ROWS, true };
	static const struct allowance steps[] = {
		{ 4, 3, 4, 3, true },  { 3, 3, 2, 2, false }, { 3, 3, 2, 1, false },
		{ 3, 3, 2, 0, false }, { 3, 2, 2, 0, false }, { 2, 2, 1, 0, false },
		{ 2, 1, 1, 0, false }, { 1, 1, 1, 0, false },
	};
	struct canvas trial = canvas_part(canvas, 0, 0, canvas.area.width, 0);
	int height = canvas.area.height;
	size_t step = 0;

	if (ui->panels.focus == PANEL_CAUSE || draw_all(ui, trial, whole) <= height)
		return draw_all(ui, canvas, whole);
	while (height && step + 1 < COUNT_OF(steps) && draw_all(ui, trial, steps[step]) > height &&
	       (steps[step + 1].headline > 1 || height < 3))
		step++;
	canvas.scroll = 0;
	return draw_all(ui, canvas, steps[step]);
}

static void open_row(struct ui *ui, int row)
{
	(void)row;
	if (ui_run(ui)->cause)
		goto_cause(ui);
	else
		findings_open(ui);
}

const struct panel cause_panel = { measure, draw, open_row, false, 0 };
