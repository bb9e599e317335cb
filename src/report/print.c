#include "report/print.h"

#include "base/memory.h"
#include "base/paths.h"
#include "errors/incidents.h"
#include "report/paint.h"
#include "view/view.h"

enum {
	BYTES_AT_ONCE = 64 * 1024,
	WAITS_BETWEEN_FRAMES = 30,
	WAITS_FOR_EXCEPTION = 5,
	ROWS_AFTER_BAR = 64,
};

struct printer {
	struct analysis *analysis;
	struct view *view;
	struct report_options options;
	bool raw;
	bool line_open;        /* the last row's newline is owed */
	struct buffer started; /* what has been printed of an unfinished line */
	unsigned bar_waits, error_waits;
	uint64_t error_end; /* the last mark of the open error, when it was last waited for */
};

struct printer *printer_new(struct analysis *analysis, const struct report_options *options,
                            bool raw, bool live)
{
	struct printer *printer = xcalloc(1, sizeof(*printer));

	*printer = (struct printer){ .analysis = analysis,
		                     .view = view_new(analysis, options->ascii),
		                     .options = *options,
		                     .raw = raw };
	view_set_raw(printer->view, raw);
	/* A live log's runs are told apart too late, and each file that was named is there to be
	 * read. */
	view_show_runs(printer->view, !live, analysis_source_count(analysis) == 1);
	if (live)
		view_toggle_errors(printer->view);
	return printer;
}

void printer_set_period(struct printer *printer, const struct period *period)
{
	if (period_is_set(*period))
		view_set_period(printer->view, *period);
}

const char *printer_period_fault(struct printer *printer)
{
	return view_period_fault(printer->view);
}

void printer_free(struct printer *printer)
{
	if (!printer)
		return;
	view_free(printer->view);
	buffer_free(&printer->started);
	free(printer);
}

static enum tone tone_of(const struct row *row)
{
	switch (row->kind) {
	case ROW_FOLD:
	case ROW_FRAMES:
		return TONE_FAINT;
	case ROW_ERROR:
		return row->survived ? TONE_WARNING : TONE_BAD;
	case ROW_WARNING:
	case ROW_ALERT:
		return TONE_WARNING;
	case ROW_FRAME:
		return TONE_STRONG;
	default:
		return TONE_PLAIN;
	}
}

static const char *marker_of(const struct row *row, bool ascii)
{
	if (row->can_open)
		return row->open ? (ascii ? "v " : "▾ ") : (ascii ? "> " : "▸ ");
	return row->kind != ROW_ERROR ? "" : ascii ? "! " : "✖ ";
}

static void print_divider(const struct row *row, const struct report_options *options,
                          struct buffer *out)
{
	paint(out, options->color, TONE_FAINT, span_of(options->ascii ? "== " : "══ "));
	paint(out, options->color, TONE_STRONG, row->text);
	buffer_puts(out, ": ");
	paint(out, options->color, tone_of_outcome(row->run->outcome), span_of(run_word(row->run)));
	buffer_puts(out, "   ");
	paint(out, options->color, TONE_FAINT, row->note);
}

void print_row(const struct row *row, const struct report_options *options, struct buffer *out)
{
	enum tone tone = tone_of(row);

	if (row->kind == ROW_RUN) {
		print_divider(row, options, out);
		return;
	}
	if (row->depth)
		buffer_printf(out, "%*s", 2 + 2 * (int)row->depth, "");
	paint(out, options->color, tone, span_of(marker_of(row, options->ascii)));
	if (row->style_count)
		paint_styled(out, options->color, row->text, row->styles, row->style_count);
	else
		paint(out, options->color, tone, row->text);
	if (row->note.len) {
		buffer_puts(out, "   ");
		paint(out, options->color, TONE_FAINT, row->note);
	}
}

static void end_line(struct printer *printer, struct buffer *out)
{
	if (printer->line_open || printer->started.len)
		buffer_putc(out, '\n');
	printer->line_open = false;
	printer->started.len = 0;
}

static const char *name_of_source(const struct printer *printer, uint32_t source)
{
	const char *name = analysis_source_name(printer->analysis, source);
	const char *other = analysis_source_name(printer->analysis, !source);

	return printer->options.short_names && strcmp(paths_base(name), paths_base(other)) != 0
	               ? paths_base(name)
	               : name;
}

static void add_row(struct printer *printer, const struct row *row, struct buffer *out)
{
	size_t started = printer->started.len;

	if (started && row->text.len >= started &&
	    !memcmp(row->text.ptr, printer->started.data, started)) {
		buffer_add(out, span_from(row->text, started));
	} else if (printer->line_open && (printer->raw ? row->glued : row->cut)) {
		print_row(row, &printer->options, out);
	} else {
		end_line(printer, out);
		if (analysis_source_count(printer->analysis) > 1 && row->kind != ROW_RUN) {
			paint(out, printer->options.color, TONE_FAINT,
			      span_of(name_of_source(printer, row->at.source)));
			buffer_puts(out, ": ");
		}
		print_row(row, &printer->options, out);
	}
	printer->started.len = 0;
	printer->line_open = true;
}

static bool only_bars_follow(struct printer *printer, struct place place)
{
	struct row row;

	for (int n = 0; view_next(printer->view, &place); n++) {
		view_row(printer->view, place, &row);
		if (n == ROWS_AFTER_BAR || (row.kind != ROW_BAR && !row.unfinished))
			return false;
	}
	return true;
}

static bool only_blanks_follow(struct printer *printer, struct place place)
{
	while (view_next(printer->view, &place))
		if (index_get(analysis_marks(printer->analysis), place.mark).kind != MARK_BLANK)
			return false;
	return true;
}

static bool error_may_grow(struct printer *printer, uint64_t mark, enum print_reach reach)
{
	const struct incident *incident = analysis_incident(printer->analysis, mark);

	if (incident->key || reach == PRINT_SETTLED)
		return !incident->key;
	printer->error_waits =
		incident->last_mark == printer->error_end ? printer->error_waits + 1 : 0;
	printer->error_end = incident->last_mark;
	return printer->error_waits < (incident->trace.digest.headline ? 1 : WAITS_FOR_EXCEPTION);
}

/* Whether a row must wait. One that does may still be shown as it stands. */
static bool holds(struct printer *printer, struct place place, enum print_reach reach,
                  struct buffer *out)
{
	struct place next = place;
	struct row row;

	view_row(printer->view, place, &row);
	if (row.kind == ROW_ERROR)
		return error_may_grow(printer, place.mark, reach);
	if (row.kind == ROW_FOLD)
		return reach == PRINT_SETTLED && !view_next(printer->view, &next);
	if (row.kind == ROW_WARNING)
		return reach == PRINT_SETTLED && only_blanks_follow(printer, place);
	if (!row.unfinished || (row.kind == ROW_BAR && !only_bars_follow(printer, place)))
		return false;
	if (reach == PRINT_SETTLED ||
	    (row.kind == ROW_BAR && ++printer->bar_waits < WAITS_BETWEEN_FRAMES))
		return true;
	view_row(printer->view, place, &row);
	add_row(printer, &row, out);
	printer->bar_waits = 0;
	if (row.kind != ROW_BAR) {
		buffer_add(&printer->started, row.text);
		printer->line_open = false;
	}
	return true;
}

bool printer_print(struct printer *printer, enum print_reach reach, struct buffer *out)
{
	size_t limit = out->len + BYTES_AT_ONCE;
	uint64_t current = NO_MARK, stop = analysis_marks(printer->analysis)->count;
	bool full = false;
	struct place place;
	struct row row;

	while (view_work(printer->view))
		continue;
	for (bool more = view_first(printer->view, &place); more;
	     more = view_next(printer->view, &place)) {
		/* An error's rows share a mark, and are printed together. */
		if (place.mark != current &&
		    ((full = out->len > limit) ||
		     (reach != PRINT_ALL && holds(printer, place, reach, out)))) {
			stop = place.mark;
			break;
		}
		current = place.mark;
		view_row(printer->view, place, &row);
		add_row(printer, &row, out);
	}
	view_drop_before(printer->view, stop);
	if (!full && (printer->line_open || reach == PRINT_ALL))
		end_line(printer, out);
	return full;
}
