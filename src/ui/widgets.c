#include "ui/widgets.h"

#include <stdio.h>

struct canvas widget_box(struct canvas canvas, enum role border, enum role title_role,
                         const char *title)
{
	const struct glyphs *glyphs = canvas.look->glyphs;
	int right = canvas.area.width - 1, bottom = canvas.area.height - 1;

	for (int y = 1; y < bottom; y++) {
		canvas_put(canvas, 0, y, border, glyphs->down);
		canvas_put(canvas, right, y, border, glyphs->down);
	}
	canvas_repeat(canvas, 1, 0, border, glyphs->across, right - 1);
	canvas_repeat(canvas, 1, bottom, border, glyphs->across, right - 1);
	canvas_put(canvas, 0, 0, border, glyphs->top_left);
	canvas_put(canvas, right, 0, border, glyphs->top_right);
	canvas_put(canvas, 0, bottom, border, glyphs->bottom_left);
	canvas_put(canvas, right, bottom, border, glyphs->bottom_right);
	canvas_print(canvas_part(canvas, 1, 0, right - 1, 1), 0, 0, title_role, " %s ", title);
	return canvas_part(canvas, 2, 1, right - 3, bottom - 1);
}

void widget_more(struct canvas box, int rows)
{
	char words[32];

	snprintf(words, sizeof(words), " %d more ", rows);
	if (rows > 0 && box.area.width > (int)strlen(words) + 4)
		canvas_right(box, box.area.width - 2, box.area.height - 1, ROLE_MUTED, words);
}

struct canvas widget_popup(struct canvas canvas, int width, int height, const char *title)
{
	int x = (canvas.area.width - width - 4) / 2, y = (canvas.area.height - height - 2) / 2;
	struct canvas popup = canvas_part(canvas, x, y, width + 4, height + 2);

	canvas_clear(canvas_part(canvas, x - 1, y, width + 6, height + 2));
	return widget_box(popup, ROLE_FOCUS, ROLE_FOCUS, title);
}

int widget_meter(struct canvas canvas, int x, int y, int width, double fraction, enum role role)
{
	const struct glyphs *glyphs = canvas.look->glyphs;
	int filled = (int)(LESSER(GREATER(fraction, 0), 1) * width + 0.5);

	x = canvas_repeat(canvas, x, y, role, glyphs->filled, filled);
	return canvas_repeat(canvas, x, y, ROLE_FAINT, glyphs->track, width - filled);
}

int widget_hint(struct canvas canvas, int x, int y, const char *key, const char *meaning)
{
	x = canvas_put(canvas, x, y, ROLE_KEY, key);
	return canvas_put(canvas, x + 1, y, ROLE_MUTED, meaning);
}

void widget_spark(struct canvas canvas, int x, int y, int rows, double fraction, enum role role)
{
	const struct glyphs *glyphs = canvas.look->glyphs;
	int eighths = 1 + (int)(LESSER(GREATER(fraction, 0), 1) * (8 * rows - 2) + 0.5);

	/* It stops an eighth short of the top, so as not to touch the row above. */
	for (y += rows - 1; eighths > 0; eighths -= 8)
		canvas_repeat(canvas, x, y--, role, glyphs->spark[LESSER(eighths, 8) - 1], 1);
}

double progress_fraction(const struct progress *progress)
{
	double of_steps = progress->steps > 0 && progress->step >= 0
	                          ? (double)progress->step / (double)progress->steps
	                          : -1;

	if (progress->epochs <= 0 || progress->epoch < 0)
		return of_steps;

	double finished = (double)progress->epoch - !progress->epochs_from_zero;

	return (finished + (of_steps < 0 ? 1 : of_steps)) /
	       ((double)progress->epochs + progress->epochs_from_zero);
}

enum role outcome_role(enum outcome outcome)
{
	static const enum role roles[] = {
		[OUTCOME_UNKNOWN] = ROLE_MUTED,
		[OUTCOME_RUNNING] = ROLE_RUNNING,
		[OUTCOME_OK] = ROLE_GOOD,
		[OUTCOME_FAILED] = ROLE_ERROR,
	};

	return roles[outcome];
}

const char *outcome_glyph(const struct glyphs *glyphs, enum outcome outcome)
{
	const char *const symbols[] = {
		[OUTCOME_UNKNOWN] = glyphs->unknown,
		[OUTCOME_RUNNING] = glyphs->running,
		[OUTCOME_OK] = glyphs->ok,
		[OUTCOME_FAILED] = glyphs->failed,
	};

	return symbols[outcome];
}
