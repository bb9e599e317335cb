/* The page that shows where a job is: its Python stacks, its processes and its memory. */
#pragma once

#include "host/sheet.h"
#include "ui/canvas.h"

struct ui;

/* Zeroed, it is empty. */
struct stacks_page {
	struct sheet sheet;
	struct frame frame; /* the first of the user's that it marks */
	int64_t taken;
	bool waiting; /* for a snapshot */
	int scroll;
};

/* Opens the page, and asks for a snapshot. */
void stacks_page_open(struct ui *ui);

/* Copies what it needs. With NULL there will be no snapshot, and an empty page closes. */
void stacks_page_fill(struct ui *ui, const struct snapshot *snapshot);

void stacks_page_draw(struct ui *ui, struct canvas canvas);
void stacks_page_move(struct ui *ui, int rows);
void stacks_page_edit(struct ui *ui);

/* For the hints. */
bool stacks_page_is_called_for(struct ui *ui);
bool stacks_page_can_edit(struct ui *ui);

/* Leaves it zeroed. */
void stacks_page_free(struct stacks_page *page);
