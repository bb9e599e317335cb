#include "ui/row_text.h"

#include "ui/state.h"
#include "ui/widgets.h"

#define FOLD_COUNT_WIDTH 9 /* so that the notes of most folds line up */
#define BAR_LEAST 10
#define HEADER_KEPT 19 /* columns: a date and a time */

enum role row_role(const struct row *row)
{
	switch (row->kind) {
	case ROW_NOISE:
		return ROLE_MUTED;
	case ROW_WARNING:
	case ROW_ALERT:
		return ROLE_WARNING;
	case ROW_FOLD:
	case ROW_FRAMES:
		return ROLE_FOLD;
	case ROW_ERROR:
		return row->survived ? ROLE_WARNING : row->is_cause ? ROLE_ERROR : ROLE_MESSAGE;
	case ROW_MESSAGE:
		return row->survived ? ROLE_TEXT : ROLE_MESSAGE;
	case ROW_RUN:
		return ROLE_STRONG;
	case ROW_FRAME:
		return ROLE_FRAME;
	default:
		return row->level == LEVEL_DEBUG ? ROLE_MUTED : ROLE_TEXT;
	}
}

bool row_is_detail(const struct row *row)
{
	return row->kind == ROW_MESSAGE || row->kind == ROW_FRAME || row->kind == ROW_CODE ||
	       row->kind == ROW_FRAMES || row->kind == ROW_RUN;
}

static void pad(struct text *text, int column)
{
	while (text->width < column)
		text_add(text, (struct style){ 0 }, span_of(" "));
}

struct match {
	size_t start, end;
};

/* The first match that is not empty, from a byte on; or else an empty one at the end. */
static struct match next_match(struct ui *ui, const struct row *row, size_t from)
{
	struct match match = { from, from };
	bool searched = row->kind != ROW_FOLD && row->kind != ROW_FRAMES && row->kind != ROW_RUN;

	if (searched && from < row->text.len &&
	    view_find_match(ui->view, row->text, &match.start, &match.end) && match.start >= from &&
	    match.end > match.start)
		return match;
	return (struct match){ row->text.len, row->text.len };
}

/* The job's own colours show only where tftail has nothing to say with its own. */
static struct style style_at(const struct look *look, const struct row *row, size_t at, size_t runs)
{
	enum role role = row_role(row);

	if (role == ROLE_TEXT && runs) {
		struct style own = row->styles[runs - 1].style;

		if (own.foreground || own.background || own.attributes)
			return own;
	}
	return look->styles[at < row->body ? ROLE_MUTED : role];
}

static void add_message(struct ui *ui, const struct row *row, struct text *out,
                        struct row_parts *parts)
{
	struct match match = next_match(ui, row, 0);
	size_t runs = 0;

	for (size_t at = 0, end; at < row->text.len; at = end) {
		while (runs < row->style_count && row->styles[runs].start <= at)
			runs++;
		if (at >= match.end)
			match = next_match(ui, row, at);

		bool matched = at >= match.start;

		end = matched ? match.end : match.start;
		if (runs < row->style_count)
			end = LESSER(end, row->styles[runs].start);
		if (at < row->body)
			end = LESSER(end, row->body);
		if (matched && parts->match < 0)
			parts->match = out->width;
		text_add(out,
		         matched ? ui->look.styles[ROLE_MATCH] : style_at(&ui->look, row, at, runs),
		         span_slice(row->text, at, end));
		if (end <= row->body)
			parts->body = out->width;
	}
}

static bool can_be_in_bar(uint32_t code)
{
	return (code >= 0x2500 && code <= 0x259f) ||
	       (code && code < 0x80 && strchr(" #=>.-", (int)code));
}

/* A job sizes its bar to the whole terminal, which would push the numbers after it off the pane. */
static void narrow_bar(struct text *text, int width)
{
	int start = 0, length = 0;

	for (int at = 0, streak = 0; at < text->width; at++) {
		streak = can_be_in_bar(text->cells[at].code) ? streak + 1 : 0;
		if (streak > length) {
			length = streak;
			start = at + 1 - streak;
		}
	}

	int kept = GREATER(length - (text->width - width), BAR_LEAST);
	struct cell *bar = text->cells + start;

	if (kept >= length)
		return;
	for (int i = 0; i < kept; i++)
		bar[i] = bar[i * (length - 1) / (kept - 1)];
	memmove(bar + kept, bar + length, (text->width - start - length) * sizeof(*bar));
	text->width -= length - kept;
}

/* "Run 2 of 4  x failed  title ------", out to the edge of the pane. */
static void add_divider(struct ui *ui, const struct row *row, struct text *out)
{
	const struct look *look = &ui->look;
	enum outcome outcome = row->run->outcome;

	pad(out, out->width + 2);
	text_add(out, look->styles[outcome_role(outcome)],
	         span_of(outcome_glyph(look->glyphs, outcome)));
	pad(out, out->width + 1);
	text_add(out, look->styles[outcome_role(outcome)], span_of(run_word(row->run)));
	pad(out, out->width + 2);
	text_add(out, look->styles[ROLE_TEXT], row->note);
	pad(out, LESSER(out->width + 1, ui->log.text_width));
	while (out->width < ui->log.text_width)
		text_add(out, look->styles[ROLE_FAINT], span_of(look->glyphs->across));
}

struct row_parts row_text(struct ui *ui, const struct row *row, struct text *out)
{
	const struct look *look = &ui->look;
	struct row_parts parts = { .match = -1 };

	out->width = 0;
	if (row->depth)
		pad(out, 2 * ((int)row->depth - 1));
	if (row->depth && row->can_open) {
		text_add(out, look->styles[row_role(row)],
		         span_of(row->open ? look->glyphs->open : look->glyphs->closed));
		pad(out, out->width + 1);
	}
	add_message(ui, row, out, &parts);
	while (out->width > parts.body && out->cells[out->width - 1].code == ' ' &&
	       !(row->unfinished && row->kind != ROW_BAR))
		out->width--;
	if (row->kind == ROW_BAR && parts.match < 0 && !view_state(ui->view).raw) {
		narrow_bar(out, ui->log.text_width);
		parts.body = LESSER(parts.body, out->width);
	}
	if (row->kind == ROW_FOLD)
		pad(out, FOLD_COUNT_WIDTH);
	if (row->kind == ROW_RUN)
		add_divider(ui, row, out);
	parts.note = out->width;
	if (row->note.len && row->kind != ROW_RUN) {
		pad(out, out->width + 2);
		text_add(out, look->styles[ROLE_MUTED], row->note);
	}
	return parts;
}

struct column_range row_header_kept(struct ui *ui, const struct text *text, struct row_parts parts)
{
	int slash = parts.body - 1;

	if (text->width <= ui->log.text_width || parts.body <= HEADER_KEPT + 8 ||
	    (parts.match >= 0 && parts.match < parts.body) || view_state(ui->view).raw)
		return (struct column_range){ 0, parts.body };
	if (text->cells[0].code != '/')
		return (struct column_range){ 0, HEADER_KEPT + (text->cells[0].code == '[') };
	while (text->cells[slash].code != '/')
		slash--;
	return (struct column_range){ slash, parts.body };
}

int row_header_saving(struct ui *ui, const struct text *text, struct row_parts parts)
{
	struct column_range kept = row_header_kept(ui, text, parts);

	return parts.body - (kept.to - kept.from);
}
