#include "ui/runs_page.h"

#include "base/hash.h"
#include "ui/state.h"

struct listed_run {
	struct synopsis synopsis;
	uint64_t stamp; /* of the run when the synopsis was taken */
};

/* Working out a run's curves takes time, and in a growing log only the last few change. */
static uint64_t stamp_of(const struct run *run)
{
	uint64_t stamp = hash_mix(run->first_mark, run->end_mark);

	stamp = hash_mix(stamp, hash_mix(run->outcome, run->alert_count));
	return hash_span(span_of(run->cause ? run->cause->headline : ""), stamp) | 1;
}

static void resize(struct run_list *list, size_t count)
{
	for (size_t i = count; i < list->data.count; i++)
		synopsis_free(&list->runs[i].synopsis);
	list->runs = xrealloc(list->runs, count + 1, sizeof(*list->runs));
	list->data.entries = xrealloc(list->data.entries, count + 1, sizeof(*list->data.entries));
	for (size_t i = list->data.count; i < count; i++)
		list->runs[i] = (struct listed_run){ 0 };
	list->data.count = count;
}

static void take_run(struct run_list *list, struct analysis *analysis, size_t number)
{
	const struct run *run = &analysis_verdict(analysis)->runs[number];
	struct listed_run *listed = &list->runs[number];

	if (listed->stamp != stamp_of(run) || number + 1 == list->data.count) {
		synopsis_free(&listed->synopsis);
		synopsis_take_verdict(&listed->synopsis, analysis, run);
		synopsis_take_figures(&listed->synopsis, analysis, run);
		listed->stamp = stamp_of(run);
	}
	list->data.entries[number] = (struct listing_entry){
		.id = number,
		.name = run->title,
		.synopsis = &listed->synopsis,
		.size = run->first.line ? run->last.line - run->first.line + 1 : 0,
	};
}

struct listing *run_list_refresh(struct run_list *list, struct analysis *analysis)
{
	if (!list->listing.data || list->revision != analysis_revision(analysis)) {
		resize(list, analysis_verdict(analysis)->run_count);
		for (size_t i = 0; i < list->data.count; i++)
			take_run(list, analysis, i);
		list->revision = analysis_revision(analysis);
		list->data.kind = LISTING_RUNS;
		list->data.revision++;
	}
	if (!list->listing.data)
		listing_init(&list->listing, &list->data);
	listing_refresh(&list->listing);
	return &list->listing;
}

void run_list_free(struct run_list *list)
{
	resize(list, 0);
	listing_free(&list->listing);
	free(list->runs);
	free(list->data.entries);
	*list = (struct run_list){ 0 };
}

void runs_page_open(struct ui *ui)
{
	size_t number = ui_run(ui) - analysis_verdict(ui->analysis)->runs;

	listing_select(run_list_refresh(&ui->runs, ui->analysis), number);
	ui->page = SCOPE_RUNS;
}

bool runs_are_several(struct ui *ui)
{
	return analysis_verdict(ui->analysis)->run_count > 1;
}

static void show_run(struct ui *ui, const struct run *run)
{
	struct place place;

	if (view_run(ui->view, run, &place))
		log_show_at_top(ui, place);
	else
		ui_tell(ui, ROLE_MUTED, "That run has no line among those shown.");
}

void runs_show(struct ui *ui, size_t number)
{
	show_run(ui, &analysis_verdict(ui->analysis)->runs[number]);
}

void runs_next(struct ui *ui)
{
	const struct verdict *verdict = analysis_verdict(ui->analysis);
	const struct run *run = ui_run(ui);

	while (run != verdict_last_run(verdict) && run[1].first_mark == NO_MARK)
		run++;
	if (run == verdict_last_run(verdict))
		ui_tell(ui, ROLE_MUTED,
		        runs_are_several(ui) ? "This is the last run." : "The log holds one run.");
	else
		show_run(ui, run + 1);
}

void runs_previous(struct ui *ui)
{
	const struct run *first = analysis_verdict(ui->analysis)->runs, *run = ui_run(ui);

	while (run != first && run[-1].first_mark == NO_MARK)
		run--;
	if (run == first)
		ui_tell(ui, ROLE_MUTED,
		        runs_are_several(ui) ? "This is the first run." : "The log holds one run.");
	else
		show_run(ui, run - 1);
}
