#include "ui/listing_draw.h"

#include <math.h>

#include "ui/columns.h"
#include "ui/listing_command.h"
#include "ui/series.h"
#include "ui/state.h"
#include "ui/widgets.h"

#define DETAIL_ROWS 5
#define DETAIL_FROM 16    /* rows, under which the table needs them all */
#define ROWS_MEASURED 150 /* on each side of the cursor */
#define NAME_LEAST 18
#define JOB_NAME_LEAST 14
#define JOB_STATE_LEAST 10 /* a longer one is drawn over its neighbours */
#define OUTCOME_LEAST 12
#define CAUSE_LEAST 10
#define CAUSE_WHEN_RARE 20
#define CAUSE_WHEN_COMMON 36
#define CAUSE_WHEN_GROUPED 52

/* The order in which columns give way, last first. A number goes whole, and is never cut. */
enum {
	STAYS,
	SPARE_SORTED,
	SPARE_CAUSE,
	SPARE_SCORE,
	SPARE_CHOSEN, /* and up, one for each */
	SPARE_CURVE = SPARE_CHOSEN + FIGURES_SHOWN_MAX,
	SPARE_JOB_CAUSE, /* which can be drawn over the progress instead */
	SPARE_AGE,
	SPARE_SIZE,
};

static struct list_cell cell_at(const struct ui *ui, const struct listing *listing, size_t column,
                                size_t row)
{
	return list_cell_of(listing->columns[column], listing->rows[row].entry, ui->look.glyphs,
	                    ui->status.now);
}

static int widest_cell(const struct ui *ui, const struct listing *listing, size_t column)
{
	size_t cursor = listing->selection.row,
	       end = LESSER(cursor + ROWS_MEASURED, listing->count);
	int widest = 0;

	if (listing->columns[column].field == LIST_CURVE)
		return CURVE_WIDTH;
	for (size_t row = cursor - LESSER(cursor, ROWS_MEASURED); row < end; row++) {
		struct list_cell cell = cell_at(ui, listing, column, row);

		widest = GREATER(widest, text_width(list_cell_text(&cell)));
	}
	return widest;
}

static int spareness(const struct listing *listing, size_t column)
{
	bool of_jobs = listing->data->kind == LISTING_JOBS;

	switch (listing->columns[column].field) {
	case LIST_JOB:
	case LIST_RUN:
	case LIST_COUNT:
	case LIST_NAME:
	case LIST_OUTCOME:
		return STAYS;
	case LIST_CAUSE:
		return of_jobs ? SPARE_JOB_CAUSE : SPARE_CAUSE;
	case LIST_PROGRESS:
	case LIST_LAST_DATE:
		return SPARE_SCORE;
	case LIST_DURATION:
	case LIST_CURVE:
		return SPARE_CURVE - (listing->columns[column].field == LIST_CURVE);
	case LIST_AGE:
	case LIST_FIRST_DATE:
		return SPARE_AGE;
	case LIST_SIZE:
	case LIST_LINES:
		return SPARE_SIZE;
	default:
		return LESSER(SPARE_CHOSEN + (int)column, SPARE_CURVE - 1);
	}
}

/* The width that text is sure of. It stretches from there into what the rest leave. */
static int least_width(const struct listing *listing, enum list_field field, int width)
{
	bool is_common = 3 * listing->tally.failed >= listing->data->count;

	if (listing->data->kind == LISTING_JOBS && field == LIST_OUTCOME)
		return GREATER(width / 7, JOB_STATE_LEAST);
	if (listing->data->kind == LISTING_JOBS && field == LIST_NAME)
		return GREATER(width / 6, JOB_NAME_LEAST);
	if (field == LIST_NAME)
		return GREATER(width / 4, NAME_LEAST);
	if (field == LIST_OUTCOME)
		return GREATER(width / 6, OUTCOME_LEAST);
	if (field == LIST_SETTING)
		return SETTING_WIDTH;
	if (field != LIST_CAUSE)
		return MOVE_FAR;
	if (listing->data->kind == LISTING_CAUSES)
		return LESSER(CAUSE_WHEN_GROUPED, width * 2 / 3);
	if (listing->figures.is_chosen)
		return CAUSE_LEAST;
	return LESSER(is_common ? CAUSE_WHEN_COMMON : CAUSE_WHEN_RARE, width * 3 / 7);
}

/* Returns whether a name or a cause is cut. */
static bool plan_columns(const struct ui *ui, struct listing *listing, int width)
{
	int needs[LISTING_COLUMNS_MAX] = { 0 };
	bool cuts = false;

	for (size_t i = 0; i < listing->column_count; i++) {
		struct list_column column = listing->columns[i];
		struct list_cell heading = list_heading_of(column, listing->data->kind);
		bool is_sorted = list_columns_match(column, listing->order);
		int titled = text_width(list_cell_text(&heading)) + 2 * is_sorted;

		needs[i] = widest_cell(ui, listing, i);

		int least = GREATER(LESSER(needs[i], least_width(listing, column.field, width)),
		                    titled);

		listing->places[i] = (struct column){
			.width = least,
			.spare = LESSER(spareness(listing, i), is_sorted ? SPARE_SORTED : MOVE_FAR),
			.stretch = column.field == LIST_OUTCOME ? 0 : GREATER(needs[i] - least, 0),
			.right = list_is_right_aligned(column),
		};
	}
	columns_fit(listing->places, listing->column_count, width);
	for (size_t i = 0; i < listing->column_count; i++)
		cuts |= listing->places[i].width < needs[i] &&
		        (listing->columns[i].field == LIST_NAME ||
		         listing->columns[i].field == LIST_CAUSE);
	return cuts;
}

static void draw_headings(const struct listing *listing, struct canvas canvas)
{
	const struct glyphs *glyphs = canvas.look->glyphs;

	for (size_t i = 0; i < listing->column_count; i++) {
		struct list_cell heading =
			list_heading_of(listing->columns[i], listing->data->kind);
		char *sorted = xprintf("%s %s", list_cell_text(&heading),
		                       listing->reversed ? glyphs->descending : glyphs->ascending);

		if (list_columns_match(listing->columns[i], listing->order))
			column_put(canvas, &listing->places[i], 0, ROLE_FOCUS, sorted);
		else
			column_put(canvas, &listing->places[i], 0, heading.role,
			           list_cell_text(&heading));
		free(sorted);
	}
}

const struct list_column *listing_heading_at(const struct listing *listing, int x, int y)
{
	struct rect area = listing->selection.area;

	for (size_t i = 0; i < listing->column_count; i++) {
		const struct column *place = &listing->places[i];

		if (rect_has((struct rect){ area.x + 1 + place->x, area.y - 1, place->width, 1 }, x,
		             y))
			return &listing->columns[i];
	}
	return NULL;
}

static void draw_curve(struct canvas canvas, int x, int y, const struct listing_entry *entry)
{
	size_t width = LESSER(entry->curve_length, CURVE_WIDTH);
	double values[CURVE_WIDTH], low = INFINITY, high = -INFINITY;

	for (size_t i = 0; width > 1 && i < width; i++) {
		values[i] = entry->curve[i * (entry->curve_length - 1) / (width - 1)];
		if (isfinite(values[i])) {
			low = fmin(low, values[i]);
			high = fmax(high, values[i]);
		}
	}
	for (size_t i = 0; width > 1 && i < width; i++, x++) {
		if (isfinite(values[i]))
			widget_spark(canvas, x, y, 1, series_fraction(values[i], low, high),
			             entry->is_live ? ROLE_SERIES : ROLE_MUTED);
		else
			canvas_put(canvas, x, y, ROLE_ERROR, canvas.look->glyphs->not_finite);
	}
}

/* A path is known by its end. */
static void draw_name(const struct listing *listing, struct canvas canvas,
                      const struct column *place, int y)
{
	const struct listing_entry *entry = listing->rows[y].entry;
	enum role role = bitmap_has(&listing->marks, entry->id) ? ROLE_FOCUS : ROLE_TEXT;

	if (listing->data->kind == LISTING_ARCHIVE || text_width(entry->name) <= place->width) {
		canvas_put_end(canvas, place->x, y, role, entry->name, place->width);
		return;
	}

	char *command =
		listing_shorten_command(listing, y, place->width, canvas.look->glyphs->more);

	column_put(canvas, place, y, role, command);
	free(command);
}

/* Returns the column that it reaches, which only a job's may have past its own. */
static int draw_outcome(struct canvas canvas, const struct column *place, int y,
                        const struct list_cell *cell, enum listing_kind kind)
{
	struct style style = canvas.look->styles[cell->role];

	if (kind != LISTING_JOBS)
		canvas.area.width = LESSER(canvas.area.width, place->x + place->width);
	if (cell->role == ROLE_WARNING)
		style.attributes |= STYLE_BOLD;

	int end = canvas_styled(canvas, place->x, y, style, list_cell_text(cell));

	return LESSER(end, canvas.area.width);
}

static void draw_row(const struct ui *ui, const struct listing *listing, struct canvas canvas,
                     int y)
{
	const struct listing_entry *entry = listing->rows[y].entry;
	size_t last = listing->column_count - 1;
	const char *cause_without_column =
		entry->synopsis && !listing->places[last].width ? entry->synopsis->cause : NULL;
	int covered = 0;

	for (size_t i = 0; i <= last; i++) {
		const struct column *place = &listing->places[i];
		enum list_field field = listing->columns[i].field;
		struct list_cell cell = cell_at(ui, listing, i, y);

		if (place->x < covered)
			continue;
		if (cause_without_column && listing->data->kind == LISTING_JOBS &&
		    field >= LIST_PROGRESS) {
			canvas_put(canvas, place->x, y, ROLE_MESSAGE, cause_without_column);
			return;
		}
		if (field == LIST_NAME)
			draw_name(listing, canvas, place, y);
		else if (field == LIST_OUTCOME)
			covered = draw_outcome(canvas, place, y, &cell, listing->data->kind) + 1;
		else if (field == LIST_CURVE && place->width)
			draw_curve(canvas, place->x, y, entry);
		else
			column_put(canvas, place, y, cell.role, list_cell_text(&cell));
	}
}

static void draw_last_scores(struct canvas canvas, int y, const struct synopsis *synopsis)
{
	struct buffer words = { 0 };

	for (size_t i = 0; i < synopsis->score_count; i++)
		buffer_printf(&words, "%s %s %s", i ? "," : "last", synopsis->scores[i].name,
		              format_value(synopsis->scores[i].last).text);
	canvas_put(canvas, 0, y, ROLE_MUTED, buffer_string(&words));
	buffer_free(&words);
}

/* The selected entry in full, for a table that is too narrow for it. */
static void draw_detail(const struct listing *listing, struct canvas canvas)
{
	const struct listing_entry *entry = listing_selected(listing);
	struct canvas inside = widget_box(canvas, ROLE_FAINT, ROLE_TITLE, "Selected");
	struct list_cell cause = list_cell_of((struct list_column){ LIST_CAUSE, NULL }, entry,
	                                      canvas.look->glyphs, 0);
	int y = listing->data->kind != LISTING_CAUSES;

	if (listing->data->kind == LISTING_ARCHIVE)
		canvas_put_end(inside, 0, 0, ROLE_STRONG, entry->name, inside.area.width);
	else if (y)
		canvas_put(inside, 0, 0, ROLE_STRONG,
		           entry->command ? entry->command : entry->name);
	if (*cause.text)
		y += canvas_paragraph(inside, 0, y, cause.role, cause.text, 2);
	if (entry->note)
		canvas_put(inside, 0, y, ROLE_MUTED, entry->note);
	else if (entry->synopsis)
		draw_last_scores(inside, y, entry->synopsis);
}

static const char *why_empty(const struct listing *listing)
{
	if (listing->data->count)
		return "Nothing matches. Esc shows all again.";
	if (listing->data->kind == LISTING_CAUSES)
		return "Nothing is known to have failed.";
	return "No job has been recorded. Start one with: tftail python train.py";
}

void listing_draw(struct ui *ui, struct listing *listing, const char *banner, struct canvas canvas)
{
	int width = canvas.area.width, height = canvas.area.height;
	int top = (height > 2) + (banner && height > 4);
	bool cuts = plan_columns(ui, listing, width - 2);
	bool has_notes = listing->count && listing->rows[0].entry->note;
	int detail =
		height >= DETAIL_FROM && listing->count && (cuts || has_notes) ? DETAIL_ROWS : 0;
	struct canvas rows =
		selection_fit(&listing->selection, (int)listing->count,
	                      canvas_part(canvas, 0, top, width, height - top - detail));
	struct canvas table = canvas_part(rows, 1, 0, width - 2, height);

	table.scroll = rows.scroll;
	ui->page_rows = rows.area.height;
	if (top > 1)
		canvas_put(canvas, 1, 0, ROLE_WARNING, banner);
	if (top && listing->data->count)
		draw_headings(listing, canvas_part(canvas, 1, top - 1, width - 2, 1));
	if (!listing->count) {
		canvas_put(table, 0, 0, ROLE_MUTED, why_empty(listing));
		return;
	}
	canvas_put(rows, 0, listing->selection.row, ROLE_FOCUS, canvas.look->glyphs->cursor);
	for (int y = rows.scroll; y < (int)listing->count && canvas_shows(rows, y); y++) {
		draw_row(ui, listing, table, y);
		if (bitmap_has(&listing->marks, listing->rows[y].id))
			canvas_put(rows, 0, y, ROLE_FOCUS, canvas.look->glyphs->mark);
	}
	if (!ui->chooser.is_open)
		canvas_tint(rows, listing->selection.row, ROLE_CURSOR);
	if (detail)
		draw_detail(listing, canvas_part(canvas, 0, height - detail, width, detail));
}
