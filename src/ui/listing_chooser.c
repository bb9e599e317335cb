#include "ui/listing_chooser.h"

#include "ui/columns.h"
#include "ui/listing_page.h"
#include "ui/state.h"
#include "ui/widgets.h"

#define CHOOSER_WIDTH 56

struct offers {
	struct figure **items;
	size_t count;
};

static int place_of(const struct figure *figure)
{
	if (figure->column.field == LIST_SETTING)
		return figure->differs ? 1 : 2;
	return 0;
}

/* Each metric's best beside its last, then the settings that differ, then the rest. */
static int compare_offers(const void *left, const void *right)
{
	const struct figure *a = *(struct figure *const *)left, *b = *(struct figure *const *)right;
	int order = place_of(a) - place_of(b);

	if (!order)
		order = strcmp(a->column.name ? a->column.name : "",
		               b->column.name ? b->column.name : "");
	return order ? order : (int)a->column.field - (int)b->column.field;
}

/* The caller frees the items. */
static struct offers gather_offers(struct ui *ui)
{
	struct listing *listing = listing_page_shown(ui);
	struct offers offers = { xcalloc(listing->figures.count + 1, sizeof(struct figure *)), 0 };

	for (size_t i = 0; i < listing->figures.count; i++) {
		struct figure *figure = &listing->figures.items[i];
		struct list_cell heading = list_heading_of(figure->column, listing->data->kind);

		if (figure->count &&
		    (!ui->chooser.wanted ||
		     listing_matches(list_cell_text(&heading), ui->chooser.wanted)))
			offers.items[offers.count++] = figure;
	}
	qsort(offers.items, offers.count, sizeof(struct figure *), compare_offers);
	return offers;
}

void chooser_open(struct ui *ui)
{
	struct listing *listing = listing_page_shown(ui);

	figures_survey(&listing->figures, listing->data, true);
	listing_arrange(listing);
	ui->chooser.is_open = listing->figures.count;
	if (!ui->chooser.is_open)
		ui_tell(ui, ROLE_MUTED, "No metric or setting has been seen.");
}

void chooser_close(struct ui *ui)
{
	free(ui->chooser.wanted);
	ui->chooser = (struct chooser){ 0 };
}

void chooser_toggle(struct ui *ui)
{
	struct listing *listing = listing_page_shown(ui);
	struct offers offers = gather_offers(ui);
	size_t row = ui->chooser.selection.row;
	struct figure *figure = row < offers.count ? offers.items[row] : NULL;

	free(offers.items);
	if (figure && figures_toggle(&listing->figures, figure))
		listing_arrange(listing);
	else if (figure)
		ui_tell(ui, ROLE_MUTED, "At most %d can be columns.", FIGURES_SHOWN_MAX);
}

static void on_search_changed(struct ui *ui, const char *text)
{
	free(ui->chooser.wanted);
	ui->chooser.wanted = *text ? xstrdup(text) : NULL;
	ui->chooser.selection.row = 0;
}

static void on_search_cancelled(struct ui *ui)
{
	on_search_changed(ui, "");
}

void chooser_search(struct ui *ui)
{
	static const struct prompt_kind kind = { "/", "part of a metric's or a setting's name",
		                                 on_search_changed, on_search_changed,
		                                 on_search_cancelled };

	prompt_open(ui, &kind);
}

static void draw_offer(struct canvas canvas, int y, const struct figure *figure, size_t entries)
{
	struct list_cell heading = list_heading_of(figure->column, LISTING_ARCHIVE);
	char *remark = figure->column.field == LIST_SETTING && !figure->differs
	                       ? xstrdup("constant")
	               : figure->count < entries ? xprintf("in %zu", figure->count)
	                                         : xstrdup("");
	int end = canvas_right(canvas, canvas.area.width, y, ROLE_MUTED, remark);

	canvas_put(canvas, 0, y, figure->is_shown ? ROLE_FOCUS : ROLE_FAINT,
	           figure->is_shown ? "[x]" : "[ ]");
	column_put(canvas, &(struct column){ .x = 4, .width = GREATER(end - 5, 0) }, y, ROLE_TEXT,
	           list_cell_text(&heading));
	free(remark);
}

void chooser_draw(struct ui *ui, struct canvas canvas)
{
	const struct listing *listing = listing_page_shown(ui);
	struct offers offers = gather_offers(ui);
	int width = LESSER(CHOOSER_WIDTH, canvas.area.width - 4);
	/* The headings stay in sight, to show what each choice does. */
	struct canvas below = canvas_part(canvas, 0, 2, canvas.area.width, canvas.area.height - 2);
	int height = LESSER((int)listing->figures.count, below.area.height - 2);
	struct canvas inside = selection_fit(&ui->chooser.selection, (int)offers.count,
	                                     widget_popup(below, width, height, "Columns"));

	ui->page_rows = inside.area.height;
	for (int y = inside.scroll; y < (int)offers.count && canvas_shows(inside, y); y++)
		draw_offer(inside, y, offers.items[y], listing->data->count);
	if (offers.count)
		canvas_tint(inside, ui->chooser.selection.row, ROLE_CURSOR);
	else
		canvas_put(inside, 0, 0, ROLE_MUTED, "Nothing matches.");
	free(offers.items);
}
