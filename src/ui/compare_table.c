#include "ui/compare_table.h"

#include "base/buffer.h"
#include "ui/columns.h"
#include "ui/listing_fields.h"
#include "ui/widgets.h"

#define GAP 2
#define KEY_WIDTH 4 /* a stroke and a letter, and the gap after */
#define NAME_LEAST 12
#define CELL_MOST 24
#define CAUSE_LEAST 16
#define OTHER_SCORES 3

enum cell_kind {
	CELL_OUTCOME,
	CELL_SCORE,
	CELL_SETTING,
};

struct table {
	const struct lineup *lineup;
	struct canvas headings, body;
	int from, to; /* the rows in sight */
	int x;        /* of the next column */
	struct buffer cell;
};

/* Leaves the text in table->cell. */
static enum role word_cell(struct table *table, enum cell_kind kind, const char *name, int row)
{
	const struct entrant *entrant = lineup_entrant(table->lineup, (size_t)row);
	const struct glyphs *glyphs = table->body.look->glyphs;
	const char *value =
		kind == CELL_SETTING ? config_value(&entrant->synopsis.config, name) : NULL;
	struct label best = entrant_best_text(entrant, kind == CELL_SCORE ? name : NULL);

	table->cell.len = 0;
	if (kind == CELL_OUTCOME) {
		struct list_cell outcome = list_outcome_cell(&entrant->synopsis, glyphs);

		buffer_puts(&table->cell, list_cell_text(&outcome));
		return outcome.role;
	}
	buffer_puts(&table->cell, value ? value : *best.text ? best.text : glyphs->dot);
	if (!value && !*best.text)
		return ROLE_FAINT;
	return kind == CELL_SCORE && name == table->lineup->judge ? ROLE_STRONG : ROLE_TEXT;
}

/* Over all the rows, so that columns hold still as they scroll. */
static int measure(struct table *table, enum cell_kind kind, const char *name)
{
	int width = text_width(name);

	for (int row = 0; row < (int)table->lineup->count; row++) {
		word_cell(table, kind, name, row);
		width = GREATER(width, text_width(buffer_string(&table->cell)));
	}
	return LESSER(width, CELL_MOST);
}

static int room_left(const struct table *table)
{
	return table->body.area.width - table->x;
}

/* A name or a path is told from its like by its end. */
static void put_cell(struct table *table, struct canvas canvas, int y, enum role role,
                     const char *text, const struct column *column)
{
	if (text_width(text) > column->width)
		canvas_put_end(canvas, table->x, y, role, text, column->width);
	else
		column_put(canvas, column, y, role, text);
}

static void draw_column(struct table *table, enum cell_kind kind, const char *name, int width)
{
	struct column column = { .x = table->x, .width = width, .right = kind == CELL_SCORE };

	put_cell(table, table->headings, 0, kind == CELL_SETTING ? ROLE_KEY : ROLE_TITLE, name,
	         &column);
	for (int row = table->from; row < table->to; row++) {
		enum role role = word_cell(table, kind, name, row);

		put_cell(table, table->body, row, role, buffer_string(&table->cell), &column);
	}
	table->x += width + GAP;
}

/* How many bytes of whole folders all the names begin with. */
static size_t shared_folders(const struct lineup *lineup)
{
	const char *first = lineup_entrant(lineup, 0)->name;
	size_t len = strlen(first);

	for (size_t row = 1; row < lineup->count; row++)
		while (strncmp(first, lineup_entrant(lineup, row)->name, len) != 0)
			len--;
	while (len && (first[len - 1] != '/' || !first[len]))
		len--;
	return len;
}

static void draw_names(struct table *table)
{
	const struct lineup *lineup = table->lineup;
	size_t skipped = shared_folders(lineup);
	struct column column = { .x = KEY_WIDTH, .width = (int)strlen("run") };

	for (size_t row = 0; row < lineup->count; row++)
		column.width = GREATER(column.width,
		                       text_width(lineup_entrant(lineup, row)->name + skipped));
	column.width = LESSER(column.width, GREATER(table->body.area.width / 4, NAME_LEAST));
	table->x = column.x;
	column_put(table->headings, &column, 0, ROLE_TITLE, "run");
	for (int row = table->from; row < table->to; row++) {
		bool hidden = lineup->slots[row] == SLOT_HIDDEN;

		put_cell(table, table->body, row, hidden ? ROLE_FAINT : ROLE_TEXT,
		         lineup_entrant(lineup, (size_t)row)->name + skipped, &column);
	}
	table->x += column.width + GAP;
}

static void draw_keys(const struct table *table)
{
	const struct glyphs *glyphs = table->body.look->glyphs;

	for (int row = table->from; row < table->to; row++) {
		char tag[2] = { lineup_tag(table->lineup, (size_t)row) };

		if (table->lineup->slots[row] != SLOT_HIDDEN)
			canvas_print(table->body, 0, row, lineup_role(table->lineup, (size_t)row),
			             "%s%s", *tag ? glyphs->filled : glyphs->dot, tag);
	}
}

/* Returns how many are left out at the end. */
static size_t draw_settings(struct table *table)
{
	struct compare_page *page = table->lineup->page;
	const struct strings *names = &page->comparison.settings;
	size_t at = page->first_setting = LESSER(page->first_setting, GREATER(names->count, 1) - 1);

	for (; at < names->count; at++) {
		int width = measure(table, CELL_SETTING, names->items[at]);

		if (width > room_left(table) &&
		    (at > page->first_setting || room_left(table) < GAP))
			break;
		draw_column(table, CELL_SETTING, names->items[at], LESSER(width, room_left(table)));
	}
	return names->count - at;
}

static bool has_causes(const struct lineup *lineup)
{
	for (size_t row = 0; row < lineup->count; row++)
		if (entrant_remark(lineup_entrant(lineup, row)))
			return true;
	return false;
}

/* They have only the room that the settings and a cause do not need. */
static void draw_other_scores(struct table *table)
{
	const struct comparison *comparison = &table->lineup->page->comparison;
	int needed = has_causes(table->lineup) ? CAUSE_LEAST : 0;

	for (size_t i = 0; i < comparison->settings.count && needed < room_left(table); i++)
		needed += measure(table, CELL_SETTING, comparison->settings.items[i]) + GAP;
	for (size_t i = 0; i < LESSER(comparison->result_count, OTHER_SCORES + 1); i++) {
		const char *name = comparison->metrics.items[i];
		int width = measure(table, CELL_SCORE, name);

		if (name != table->lineup->judge && width + GAP + needed <= room_left(table))
			draw_column(table, CELL_SCORE, name, width);
	}
}

static enum role cause_role(const struct entrant *entrant)
{
	return entrant->synopsis.outcome == OUTCOME_FAILED ? ROLE_MESSAGE : ROLE_WARNING;
}

static void draw_causes(const struct table *table)
{
	for (int row = table->from; row < table->to && room_left(table) >= CAUSE_LEAST / 2; row++) {
		const struct entrant *entrant = lineup_entrant(table->lineup, (size_t)row);

		if (entrant_remark(entrant))
			canvas_put(table->body, table->x, row, cause_role(entrant),
			           entrant_remark(entrant));
	}
}

/* In the lower border: the cause that its row had no room for, or else what is not shown. */
static void draw_note(const struct lineup *lineup, struct canvas box, size_t left_out,
                      int cause_room)
{
	const struct entrant *chosen = lineup_entrant(lineup, (size_t)lineup->page->selection.row);
	const struct comparison *comparison = &lineup->page->comparison;
	struct canvas border = canvas_part(box, 1, box.area.height - 1, box.area.width - 2, 1);
	size_t unseen = left_out + lineup->page->first_setting, printed = 0;

	for (size_t i = 0; i < comparison->count; i++)
		printed += comparison->entrants[i].synopsis.config.count > 0;
	if (entrant_remark(chosen) && text_width(entrant_remark(chosen)) > cause_room)
		canvas_print(border, 0, 0, cause_role(chosen), " %s ", entrant_remark(chosen));
	else if (unseen)
		canvas_print(border, 0, 0, ROLE_MUTED, " %s ",
		             format_count(unseen, "more setting").text);
	else if (!comparison->settings.count && comparison->count > 1)
		canvas_put(border, 0, 0, ROLE_MUTED,
		           printed > 1 ? " The settings that they printed are the same "
		           : printed   ? " Only one printed its settings "
		                       : " None printed its settings ");
}

void compare_draw_table(const struct lineup *lineup, struct canvas box)
{
	struct compare_page *page = lineup->page;
	char *title =
		lineup->judge ? xprintf("Runs by their best %s", lineup->judge) : xstrdup("Runs");
	struct canvas inside = widget_box(box, ROLE_FAINT, ROLE_TITLE, title);
	struct table table = { .lineup = lineup, .headings = inside };

	table.body =
		selection_fit(&page->selection, (int)lineup->count,
	                      canvas_part(inside, 0, 1, inside.area.width, inside.area.height));
	table.from = table.body.scroll;
	table.to = LESSER((int)lineup->count, table.from + table.body.area.height);
	draw_names(&table);
	draw_column(&table, CELL_OUTCOME, "outcome", measure(&table, CELL_OUTCOME, "outcome"));
	if (lineup->judge)
		draw_column(&table, CELL_SCORE, lineup->judge,
		            measure(&table, CELL_SCORE, lineup->judge));
	draw_other_scores(&table);

	size_t left_out = draw_settings(&table);

	page->more_settings = left_out;
	if (!left_out)
		draw_causes(&table);
	draw_keys(&table);
	canvas_tint(table.body, page->selection.row, ROLE_CURSOR);
	draw_note(lineup, box, left_out, left_out ? 0 : room_left(&table));
	widget_more(box, (int)lineup->count - table.to);
	buffer_free(&table.cell);
	free(title);
}
