#include "ui/panels.h"

#include "ui/panel.h"
#include "ui/state.h"
#include "ui/widgets.h"

#define BORDER_WIDTH 4 /* with the margins */
#define BORDER_HEIGHT 2
#define FIRST_BAND_LEAST 4 /* rows inside, before a later band is given up */
#define LATER_BAND_LEAST 2
#define SHORT_SCREEN 30 /* rows, under which panels crowd together */
#define SHORT_SCREEN_ROWS 6
#define SCREEN_LEAST 30 /* columns */

static const struct panel *const all_panels[PANEL_COUNT] = {
	[PANEL_CAUSE] = &cause_panel,
	[PANEL_METRICS] = &metrics_panel,
	[PANEL_GPUS] = &gpu_panel,
	[PANEL_RANKS] = &ranks_panel,
};

/* How much of the width that they want, beyond what they must have, panels give up. */
enum crowding {
	ROOMY,
	SNUG,
	CROWDED,
};

struct slot {
	int id, band;
	struct panel_needs needs;
	int x, width, rows;
};

struct layout {
	struct slot slots[PANEL_COUNT];
	int heights[PANEL_COUNT]; /* of each band's inside */
	int count, bands;
};

static bool measure(struct ui *ui, int id, struct panel_needs *needs)
{
	*needs = (struct panel_needs){ 0 };
	return !ui->preferences.hidden[id] && all_panels[id]->measure(ui, needs);
}

/* Shares a band's width: to each what it must have, then what it wants, then the rest. */
static void share_width(struct slot *slots, int count, int width)
{
	int short_by = 0, shares = 0, x = 0, left = width;

	for (int i = 0; i < count; i++) {
		slots[i].width = LESSER(slots[i].needs.least + BORDER_WIDTH, width);
		left -= slots[i].width;
		short_by += slots[i].needs.wanted - slots[i].needs.least;
		shares += slots[i].needs.stretch;
	}
	for (int i = 0, room = left; i < count; i++) {
		int more = slots[i].needs.wanted - slots[i].needs.least;

		if (room < short_by)
			more = more * room / short_by;
		slots[i].width += more;
		left -= more;
	}
	for (int i = 0; i < count; i++) {
		int more = i + 1 == count ? left : 0;

		if (shares)
			more = left * slots[i].needs.stretch / shares;
		shares -= slots[i].needs.stretch;
		slots[i].width += more;
		slots[i].x = x;
		left -= more;
		x += slots[i].width;
	}
}

static void close_band(struct ui *ui, struct layout *layout, struct canvas canvas, int from, int to)
{
	bool tall = canvas.area.height >= SHORT_SCREEN;
	int height = 1;

	share_width(layout->slots + from, to - from, canvas.area.width);
	for (struct slot *slot = layout->slots + from; slot < layout->slots + to; slot++) {
		const struct panel *panel = all_panels[slot->id];

		slot->band = layout->bands;
		slot->rows =
			panel->draw(ui, canvas_part(canvas, 0, 0, slot->width - BORDER_WIDTH, 0));
		height = GREATER(height, LESSER(slot->rows * (1 + (tall && panel->most_padding)),
		                                slot->needs.most_rows));
	}
	layout->heights[layout->bands++] = height;
}

static void pack(struct ui *ui, struct layout *layout, struct canvas canvas, enum crowding crowding)
{
	int from = 0, used = 0;

	layout->bands = 0;
	for (int i = 0; i < layout->count; i++) {
		const struct panel_needs *needs = &layout->slots[i].needs;
		int width = needs->wanted -
		            (needs->wanted - needs->least) * (int)crowding / CROWDED + BORDER_WIDTH;

		if (i > from && used + width > canvas.area.width) {
			close_band(ui, layout, canvas, from, i);
			from = i;
			used = 0;
		}
		used += width;
	}
	close_band(ui, layout, canvas, from, layout->count);
}

static int total_height(const struct layout *layout)
{
	int total = 0;

	for (int band = 0; band < layout->bands; band++)
		total += layout->heights[band] + BORDER_HEIGHT;
	return total;
}

/* Takes rows from the tallest band, then gives up later bands, and at last the first. */
static void shrink(struct layout *layout, int budget)
{
	struct layout whole = *layout;

	while (layout->bands && total_height(layout) > budget) {
		int tallest = 0, most = 0;

		for (int band = 0; band < layout->bands; band++) {
			int least = layout->bands == 1 ? 1
			            : band             ? LATER_BAND_LEAST
			                               : FIRST_BAND_LEAST;

			if (layout->heights[band] - least >= GREATER(most, 1)) {
				most = layout->heights[band] - least;
				tallest = band;
			}
		}
		if (most) {
			layout->heights[tallest]--;
		} else {
			whole.bands--;
			*layout = whole;
		}
	}
}

/* A panel with the focus that would be cut is shown alone. */
static void enlarge_focus(struct ui *ui, struct layout *layout, struct canvas canvas)
{
	for (int i = 0; i < layout->count; i++) {
		struct slot slot = layout->slots[i];

		if (slot.id != ui->panels.focus)
			continue;
		if (slot.band < layout->bands && slot.rows <= layout->heights[slot.band] &&
		    slot.width >= slot.needs.wanted + BORDER_WIDTH)
			return;
		slot.needs.most_rows = MOVE_FAR;
		*layout = (struct layout){ .slots = { slot }, .count = 1 };
		pack(ui, layout, canvas, ROOMY);
		layout->heights[0] = LESSER(layout->heights[0], canvas.area.height);
		shrink(layout, canvas.area.height * 3 / 4);
		return;
	}
	ui->panels.focus = NO_PANEL;
}

static void draw_slot(struct ui *ui, const struct slot *slot, struct canvas box)
{
	const struct panel *panel = all_panels[slot->id];
	struct selection *selection = &ui->panels.selections[slot->id];
	bool focused = ui->panels.focus == slot->id;
	enum role own = focused ? ROLE_FOCUS : slot->needs.role;
	struct canvas inside =
		widget_box(box, own ? own : ROLE_FAINT, own ? own : ROLE_TITLE, slot->needs.title);

	if (panel->has_cursor) {
		inside = selection_fit(selection, slot->rows, inside);
		selection->padding = LESSER(GREATER(inside.area.height / slot->rows - 1, 0),
		                            panel->most_padding);
	} else {
		selection->count = GREATER(slot->rows - inside.area.height + 1, 1);
		selection_move(selection, 0);
		inside.scroll = selection->row;
	}
	widget_more(box, panel->draw(ui, inside) - inside.scroll - inside.area.height);
	ui->panels.boxes[slot->id] = box.area;
	if (focused)
		ui->page_rows = inside.area.height;
	for (int i = 0; focused && panel->has_cursor && i <= selection->padding; i++)
		canvas_tint(inside, selection->row * (1 + selection->padding) + i, ROLE_CURSOR);
}

int panels_draw(struct ui *ui, struct canvas canvas)
{
	struct layout layout = { 0 };
	int budget = canvas.area.height / 2, y = 0;

	memset(ui->panels.boxes, 0, sizeof(ui->panels.boxes));
	for (int id = 0; id < PANEL_COUNT && !ui->panels.hidden; id++) {
		struct slot *slot = &layout.slots[layout.count];

		slot->id = id;
		layout.count += measure(ui, id, &slot->needs);
		if (canvas.area.height < SHORT_SCREEN)
			slot->needs.most_rows = LESSER(slot->needs.most_rows, SHORT_SCREEN_ROWS);
	}
	if (!layout.count || canvas.area.width < SCREEN_LEAST) {
		ui->panels.focus = NO_PANEL;
		return 0;
	}
	struct layout snug = layout;

	pack(ui, &layout, canvas, ROOMY);
	pack(ui, &snug, canvas, SNUG);
	if (snug.bands < layout.bands)
		layout = snug;
	if (total_height(&layout) > budget || canvas.area.height < SHORT_SCREEN)
		pack(ui, &layout, canvas, CROWDED);
	shrink(&layout, budget);
	enlarge_focus(ui, &layout, canvas);
	for (int band = 0; band < layout.bands; band++) {
		int height = layout.heights[band] + BORDER_HEIGHT;

		for (const struct slot *slot = layout.slots; slot < layout.slots + layout.count;
		     slot++)
			if (slot->band == band)
				draw_slot(ui, slot,
				          canvas_part(canvas, slot->x, y, slot->width, height));
		y += height;
	}
	return y;
}

bool panels_any(struct ui *ui)
{
	struct panel_needs needs;

	for (int id = 0; id < PANEL_COUNT; id++)
		if (measure(ui, id, &needs))
			return true;
	return false;
}

void panels_toggle(struct ui *ui)
{
	ui->panels.hidden = !ui->panels.hidden;
	ui->panels.focus = NO_PANEL;
}

void panels_unfocus(struct ui *ui)
{
	ui->panels.focus = NO_PANEL;
}

static void move_focus(struct ui *ui, int direction)
{
	struct panel_needs needs;
	int id = ui->panels.focus == NO_PANEL && direction < 0 ? PANEL_COUNT : ui->panels.focus;

	do
		id += direction;
	while (id >= 0 && id < PANEL_COUNT && !measure(ui, id, &needs));
	ui->panels.focus = id >= 0 && id < PANEL_COUNT ? id : NO_PANEL;
	ui->panels.hidden = false;
}

void panels_focus_next(struct ui *ui)
{
	move_focus(ui, 1);
}

void panels_focus_previous(struct ui *ui)
{
	move_focus(ui, -1);
}

void panels_move(struct ui *ui, int panel, int rows)
{
	selection_move(&ui->panels.selections[panel], rows);
	if (all_panels[panel]->has_cursor)
		ui->panels.focus = panel;
}

bool panels_can_open(struct ui *ui)
{
	return all_panels[ui->panels.focus]->open;
}

void panels_open(struct ui *ui)
{
	int id = ui->panels.focus;

	if (all_panels[id]->open) {
		ui->panels.focus = NO_PANEL;
		all_panels[id]->open(ui, ui->panels.selections[id].row);
	}
}

int panels_at(const struct ui *ui, int x, int y)
{
	for (int id = 0; id < PANEL_COUNT; id++)
		if (rect_has(ui->panels.boxes[id], x, y))
			return id;
	return NO_PANEL;
}

bool panels_click(struct ui *ui, int x, int y)
{
	int id = panels_at(ui, x, y);

	if (id == NO_PANEL)
		return false;

	bool again =
		!all_panels[id]->has_cursor || selection_click(&ui->panels.selections[id], x, y);

	if (again && ui->panels.focus == id)
		panels_open(ui);
	else
		ui->panels.focus = id;
	return true;
}
