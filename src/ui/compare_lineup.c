#include "ui/compare_lineup.h"

static bool is_run(struct run_id id, const struct entrant *entrant)
{
	return id.log == entrant->log && id.run == entrant->run;
}

size_t compare_find_hidden(const struct compare_page *page, const struct entrant *entrant)
{
	size_t at = 0;

	while (at < page->hidden_count && !is_run(page->hidden[at], entrant))
		at++;
	return at;
}

const struct entrant *lineup_entrant(const struct lineup *lineup, size_t row)
{
	return &lineup->page->comparison.entrants[lineup->order[row]];
}

/* If there are colours for all, a run keeps its own whatever the order. Else the best have them. */
static void give_slots(struct lineup *lineup)
{
	const struct compare_page *page = lineup->page;
	int given = 0;

	for (size_t row = 0; row < lineup->count; row++) {
		if (compare_find_hidden(page, lineup_entrant(lineup, row)) < page->hidden_count)
			lineup->slots[row] = SLOT_HIDDEN;
		else if (lineup->count <= SERIES_COUNT)
			lineup->slots[row] = (int)lineup->order[row];
		else
			lineup->slots[row] = given < SERIES_COUNT ? given++ : SLOT_NONE;
	}
}

struct lineup lineup_make(struct compare_page *page)
{
	struct comparison *comparison = &page->comparison;
	const struct strings *metrics = &comparison->metrics;
	struct lineup lineup = { .page = page, .count = comparison->count };

	comparison_settle(comparison);
	for (size_t i = 0; page->metric && i < metrics->count; i++)
		if (!strcmp(metrics->items[i], page->metric))
			lineup.metric_number = i;
	lineup.metric = metrics->count ? metrics->items[lineup.metric_number] : NULL;
	lineup.judge = lineup.metric_number < comparison->result_count
	                       ? lineup.metric
	                       : comparison_judge(comparison);
	lineup.order = comparison_rank(comparison, lineup.judge);
	lineup.slots = xcalloc(lineup.count + 1, sizeof(*lineup.slots));
	give_slots(&lineup);
	page->selection.count = (int)lineup.count;
	for (size_t row = 0; page->has_moved && row < lineup.count; row++)
		if (is_run(page->chosen, lineup_entrant(&lineup, row)))
			page->selection.row = (int)row;
	selection_move(&page->selection, 0);
	return lineup;
}

void lineup_free(struct lineup *lineup)
{
	free(lineup->order);
	free(lineup->slots);
}

static bool borrows_a_slot(const struct lineup *lineup, size_t row)
{
	return lineup->slots[row] == SLOT_NONE && (int)row == lineup->page->selection.row;
}

char lineup_tag(const struct lineup *lineup, size_t row)
{
	return (char)(lineup->slots[row] >= 0       ? 'A' + lineup->slots[row]
	              : borrows_a_slot(lineup, row) ? 'Z'
	                                            : 0);
}

enum role lineup_role(const struct lineup *lineup, size_t row)
{
	return lineup->slots[row] >= 0       ? role_series((size_t)lineup->slots[row])
	       : borrows_a_slot(lineup, row) ? ROLE_STRONG
	                                     : ROLE_FAINT;
}
