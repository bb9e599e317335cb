#include "ui/stacks_page.h"

#include "base/memory.h"
#include "base/split.h"
#include "ui/state.h"
#include "ui/widgets.h"

#define PROSE_ROWS 20

void stacks_page_open(struct ui *ui)
{
	if (!ui->status.job_name) {
		ui_tell(ui, ROLE_MUTED, "Stacks can be taken only of a job that tftail recorded.");
		return;
	}
	ui->page = SCOPE_STACKS;
	if (!ui->stacks.waiting)
		ui_request(ui, REQUEST_STACKS, 0, NULL);
	ui->stacks.waiting = true;
}

void stacks_page_fill(struct ui *ui, const struct snapshot *snapshot)
{
	struct stacks_page *page = &ui->stacks;
	int scroll = page->scroll;

	page->waiting = false;
	if (!snapshot) {
		if (ui->page == SCOPE_STACKS && !page->sheet.count)
			ui->page = SCOPE_LOG;
		return;
	}
	stacks_page_free(page);
	sheet_make(&page->sheet, snapshot);
	page->taken = snapshot->taken;
	page->scroll = scroll;
	for (size_t i = 0; i < snapshot->groups.count && !page->frame.path; i++) {
		const struct stack *stack = &snapshot->groups.items[i].stack;

		if (stack_users_call(stack) != NO_CALL)
			frame_copy(&page->frame, &stack->calls[stack_users_call(stack)].frame);
	}
}

/* Returns the rows taken. */
static int draw_sheet(const struct sheet *sheet, struct canvas canvas)
{
	static const enum role roles[SHEET_KINDS] = {
		[SHEET_HEADLINE] = ROLE_STRONG, [SHEET_NOTE] = ROLE_ADVICE,
		[SHEET_HEADING] = ROLE_STRONG,  [SHEET_PLAIN] = ROLE_TEXT,
		[SHEET_MARKED] = ROLE_FRAME,    [SHEET_FAINT] = ROLE_MUTED,
		[SHEET_TROUBLE] = ROLE_WARNING,
	};
	int y = 0;

	for (size_t i = 0; i < sheet->count; i++) {
		const struct sheet_line *line = &sheet->lines[i];

		if (line->kind == SHEET_HEADLINE || line->kind == SHEET_NOTE) {
			y += canvas_paragraph(canvas, 0, y, roles[line->kind], line->text,
			                      PROSE_ROWS);
			continue;
		}

		/* A call loses the start of its path, which matters least. */
		int margin = line->is_call ? SHEET_CALL_MARGIN : 0;

		if (canvas_shows(canvas, y) && margin) {
			canvas_print(canvas, 0, y, roles[line->kind], "%.*s", margin, line->text);
			canvas_put_end(canvas, margin, y, roles[line->kind], line->text + margin,
			               canvas.area.width - margin);
		} else if (canvas_shows(canvas, y)) {
			canvas_put(canvas, 0, y, roles[line->kind], line->text);
		}
		y++;
	}
	return y;
}

void stacks_page_draw(struct ui *ui, struct canvas canvas)
{
	struct stacks_page *page = &ui->stacks;
	char *title = page->waiting
	                      ? xprintf("Stacks and processes, being read%s", ui->look.glyphs->more)
	                      : xprintf("Stacks and processes, %s ago",
	                                format_duration(ui->status.now - page->taken).text);
	struct canvas inside = widget_box(canvas, ROLE_FAINT, ROLE_TITLE, title);
	int rows = draw_sheet(&page->sheet, canvas_part(inside, 0, 0, inside.area.width, 0));

	free(title);
	ui->page_rows = inside.area.height;
	page->scroll = GREATER(LESSER(page->scroll, rows - inside.area.height), 0);
	inside.scroll = page->scroll;
	draw_sheet(&page->sheet, inside);
	widget_more(canvas, rows - inside.scroll - inside.area.height);
}

void stacks_page_move(struct ui *ui, int rows)
{
	ui->stacks.scroll = LESSER(GREATER(ui->stacks.scroll + rows, 0), MOVE_FAR);
}

void stacks_page_edit(struct ui *ui)
{
	if (stacks_page_can_edit(ui))
		ui_request(ui, REQUEST_EDIT, ui->stacks.frame.line, ui->stacks.frame.path);
	else
		ui_tell(ui, ROLE_MUTED, "There is no line of your code here to open.");
}

bool stacks_page_is_called_for(struct ui *ui)
{
	const struct verdict *verdict = analysis_verdict(ui->analysis);

	for (size_t i = 0; i < verdict->alert_count && ui->status.controllable; i++)
		if (span_is_among(span_of(verdict->alerts[i].kind),
		                  " stall straggler gpu-idle memory "))
			return true;
	return false;
}

bool stacks_page_can_edit(struct ui *ui)
{
	return ui->stacks.frame.path;
}

void stacks_page_free(struct stacks_page *page)
{
	sheet_free(&page->sheet);
	frame_free(&page->frame);
	*page = (struct stacks_page){ 0 };
}
