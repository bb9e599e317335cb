#include "ui/listing.h"

#include <math.h>
#include <stdio.h>
#include <strings.h>

#include "base/memory.h"
#include "ui/state.h"

#define DETAIL_ROWS 5
#define DETAIL_FROM 16 /* rows, under which the table needs them all */

struct listing_row {
	size_t index;
	struct listing_entry entry;

	/* What it is sorted by: first whether it has a value, then the number, then the text. */
	bool blank;
	double number;
	const char *text;
	int direction;
};

static const char *const headings[LISTING_COLUMNS] = { "name",    "age",  "size",
	                                               "outcome", "loss", "cause" };

void listing_free(struct listing *listing)
{
	free(listing->rows);
	free(listing->wanted);
}

struct listing_tally listing_tally(const struct listing *listing)
{
	struct listing_tally tally = { 0 };

	for (size_t i = 0; i < listing->data.count; i++) {
		struct listing_entry entry = listing->data.entry(listing->data.context, i);

		tally.unread += !entry.word;
		tally.failed += entry.word && entry.outcome == OUTCOME_FAILED;
		tally.ok += entry.word && entry.outcome == OUTCOME_OK;
	}
	return tally;
}

static bool contains(const char *text, const char *part)
{
	size_t len = strlen(part);
	bool exact = strpbrk(part, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");

	for (; text && *text; text++)
		if (exact ? !strncmp(text, part, len) : !strncasecmp(text, part, len))
			return true;
	return false;
}

static bool is_wanted(const struct listing_entry *entry, const char *wanted)
{
	return !wanted || contains(entry->name, wanted) || contains(entry->word, wanted) ||
	       contains(entry->cause, wanted);
}

static void set_sort_key(struct listing_row *row, enum listing_column order)
{
	const struct listing_entry *entry = &row->entry;

	if (order == LISTING_NAME) {
		row->number = (double)row->index;
	} else if (order == LISTING_AGE) {
		row->number = -(double)entry->modified;
	} else if (order == LISTING_SIZE) {
		row->number = -(double)entry->size;
	} else if (order == LISTING_OUTCOME) {
		row->blank = !entry->word;
		row->number = -(double)entry->outcome;
		row->text = entry->word;
	} else if (order == LISTING_LOSS) {
		row->blank = !entry->has_loss;
		row->number = isnan(entry->loss) ? INFINITY : entry->loss;
	} else {
		row->blank = !entry->cause;
		row->text = entry->cause;
	}
}

static int compare_rows(const void *first, const void *second)
{
	const struct listing_row *a = first, *b = second;
	int order = (a->number > b->number) - (a->number < b->number);

	if (a->blank != b->blank)
		return a->blank - b->blank;
	if (!order && a->text && b->text)
		order = strcmp(a->text, b->text);
	if (order && !a->blank)
		return order * a->direction;
	return (a->index > b->index) - (a->index < b->index);
}

/* The cursor stays on its log, unless it is at the top, where new arrivals should be seen. */
static void arrange(struct listing *listing)
{
	struct selection *selection = &listing->selection;
	size_t selected =
		selection->row && listing->rows ? listing->rows[selection->row].index : SIZE_MAX;

	listing->rows = xrealloc(listing->rows, listing->data.count, sizeof(*listing->rows));
	listing->count = listing->unread = 0;
	for (size_t i = 0; i < listing->data.count; i++) {
		struct listing_row row = { .index = i,
			                   .entry = listing->data.entry(listing->data.context, i),
			                   .direction = listing->reversed ? -1 : 1 };

		listing->unread += !row.entry.word;
		set_sort_key(&row, listing->order);
		if (is_wanted(&row.entry, listing->wanted))
			listing->rows[listing->count++] = row;
	}
	qsort(listing->rows, listing->count, sizeof(*listing->rows), compare_rows);
	selection->count = (int)listing->count;
	selection->row = 0;
	for (size_t i = 0; i < listing->count; i++)
		if (listing->rows[i].index == selected)
			selection->row = (int)i;
}

static void refresh(struct listing *listing)
{
	if (!listing->rows || listing->unread != listing_tally(listing).unread)
		arrange(listing);
}

void listing_move(struct ui *ui, int rows)
{
	refresh(&ui->listing);
	selection_move(&ui->listing.selection, rows);
}

void listing_choose(struct ui *ui)
{
	const struct listing *listing = &ui->listing;

	if (listing->count)
		ui_request(ui, REQUEST_OPEN, listing->rows[listing->selection.row].index, NULL);
}

static void sort_by(struct listing *listing, enum listing_column order, bool reversed)
{
	listing->order = order;
	listing->reversed = reversed;
	listing->selection.row = 0;
	arrange(listing);
}

void listing_sort(struct ui *ui)
{
	sort_by(&ui->listing, (ui->listing.order + 1) % LISTING_COLUMNS, false);
}

void listing_reverse(struct ui *ui)
{
	sort_by(&ui->listing, ui->listing.order, !ui->listing.reversed);
}

void listing_click(struct ui *ui, int x, int y)
{
	struct listing *listing = &ui->listing;
	struct rect area = listing->selection.area;

	if (selection_click(&listing->selection, x, y))
		listing_choose(ui);
	for (enum listing_column i = 0; i < LISTING_COLUMNS; i++) {
		struct rect heading = { area.x + 1 + listing->columns[i].x, area.y - 1,
			                listing->columns[i].width, 1 };

		if (rect_has(heading, x, y))
			sort_by(listing, i, i == listing->order && !listing->reversed);
	}
}

static void search_changed(struct ui *ui, const char *text)
{
	free(ui->listing.wanted);
	ui->listing.wanted = *text ? xstrdup(text) : NULL;
	arrange(&ui->listing);
}

void listing_show_all(struct ui *ui)
{
	search_changed(ui, "");
}

void listing_search(struct ui *ui)
{
	static const struct prompt_kind kind = { "/", "part of a name, an outcome or a cause",
		                                 search_changed, search_changed, listing_show_all };

	prompt_open(ui, &kind);
}

static void plan_columns(struct listing *listing, int width)
{
	static const struct column blank[LISTING_COLUMNS] = {
		[LISTING_AGE] = { .width = 7, .spare = 2, .right = true },
		[LISTING_SIZE] = { .width = 8, .spare = 4, .right = true },
		[LISTING_OUTCOME] = { .width = 12 },
		[LISTING_LOSS] = { .width = 9, .spare = 3, .right = true },
		[LISTING_CAUSE] = { .width = 12, .spare = 1, .stretch = MOVE_FAR },
	};
	size_t longest = strlen(headings[LISTING_NAME]) + 2;

	for (size_t i = 0; i < listing->count; i++)
		longest = GREATER(longest, strlen(listing->rows[i].entry.name));
	memcpy(listing->columns, blank, sizeof(blank));
	listing->columns[LISTING_NAME].width = LESSER((int)longest, GREATER(width / 3, 20));
	columns_fit(listing->columns, LISTING_COLUMNS, width);
}

static void draw_headings(const struct listing *listing, struct canvas canvas)
{
	const struct glyphs *glyphs = canvas.look->glyphs;

	for (enum listing_column i = 0; i < LISTING_COLUMNS; i++) {
		char heading[32];

		snprintf(heading, sizeof(heading), "%s %s", headings[i],
		         listing->reversed ? glyphs->descending : glyphs->ascending);
		column_put(canvas, &listing->columns[i], 0,
		           i == listing->order ? ROLE_FOCUS : ROLE_TITLE,
		           i == listing->order ? heading : headings[i]);
	}
}

/* A run that has not failed has an alert in place of a cause. */
static enum role cause_role(const struct listing_entry *entry)
{
	return entry->outcome == OUTCOME_FAILED ? ROLE_MESSAGE : ROLE_WARNING;
}

static void draw_entry(struct ui *ui, struct canvas canvas, int y)
{
	const struct listing_entry *entry = &ui->listing.rows[y].entry;
	const struct column *columns = ui->listing.columns;
	char outcome[64];

	canvas_tail(canvas, columns[LISTING_NAME].x, y, ROLE_TEXT, entry->name,
	            columns[LISTING_NAME].width);
	column_put(canvas, &columns[LISTING_AGE], y, ROLE_MUTED,
	           format_duration(ui->status.now - entry->modified).text);
	column_put(canvas, &columns[LISTING_SIZE], y, ROLE_MUTED, format_bytes(entry->size).text);
	if (!entry->word) {
		column_put(canvas, &columns[LISTING_OUTCOME], y, ROLE_FAINT,
		           canvas.look->glyphs->more);
		return;
	}
	snprintf(outcome, sizeof(outcome), "%s %s",
	         outcome_glyph(canvas.look->glyphs, entry->outcome), entry->word);
	column_put(canvas, &columns[LISTING_OUTCOME], y, outcome_role(entry->outcome), outcome);
	if (entry->has_loss)
		column_put(canvas, &columns[LISTING_LOSS], y,
		           isfinite(entry->loss) ? ROLE_TEXT : ROLE_ERROR,
		           format_value(entry->loss).text);
	if (entry->cause)
		column_put(canvas, &columns[LISTING_CAUSE], y, cause_role(entry), entry->cause);
}

/* The selected log's name and cause in full, for a table that is too narrow for them. */
static void draw_detail(const struct listing *listing, struct canvas canvas)
{
	const struct listing_entry *entry = &listing->rows[listing->selection.row].entry;
	struct canvas inside = widget_box(canvas, ROLE_FAINT, ROLE_TITLE, "Selected");

	canvas_tail(inside, 0, 0, ROLE_STRONG, entry->name, inside.area.width);
	if (entry->cause)
		canvas_paragraph(inside, 0, 1, cause_role(entry), entry->cause,
		                 inside.area.height - 1);
}

static bool cuts_text(const struct listing *listing)
{
	for (size_t i = 0; i < listing->count; i++) {
		const struct listing_entry *entry = &listing->rows[i].entry;

		if (strlen(entry->name) > (size_t)listing->columns[LISTING_NAME].width ||
		    (entry->cause &&
		     strlen(entry->cause) > (size_t)listing->columns[LISTING_CAUSE].width))
			return true;
	}
	return false;
}

void listing_draw(struct ui *ui, struct canvas canvas)
{
	struct listing *listing = &ui->listing;
	int width = canvas.area.width, height = canvas.area.height, top = height > 2;

	refresh(listing);
	plan_columns(listing, width - 2);
	draw_headings(listing, canvas_part(canvas, 1, 0, width - 2, top));

	int detail = height >= DETAIL_FROM && cuts_text(listing) ? DETAIL_ROWS : 0;
	struct canvas rows =
		selection_fit(&listing->selection, (int)listing->count,
	                      canvas_part(canvas, 0, top, width, height - top - detail));
	struct canvas table = canvas_part(rows, 1, 0, width - 2, height);

	table.scroll = rows.scroll;
	ui->page_rows = rows.area.height;
	for (int y = rows.scroll; y < (int)listing->count && canvas_shows(rows, y); y++)
		draw_entry(ui, table, y);
	if (!listing->count) {
		canvas_put(table, 0, 0, ROLE_MUTED, "No log matches.");
		return;
	}
	canvas_put(rows, 0, listing->selection.row, ROLE_FOCUS, canvas.look->glyphs->cursor);
	canvas_tint(rows, listing->selection.row, ROLE_CURSOR);
	if (detail)
		draw_detail(listing, canvas_part(canvas, 0, height - detail, width, detail));
}
