/* The list of a log's runs, and the keys that move between them. */
#pragma once

#include "ui/listing.h"

struct ui;
struct listed_run;

/* Zeroed, it is empty. It must not move. */
struct run_list {
	struct listing listing;
	struct listing_data data;
	struct listed_run *runs;
	uint64_t revision; /* of the analysis */
};

/* Catches up with the analysis, and returns the listing. Its ids index the verdict's runs. */
struct listing *run_list_refresh(struct run_list *list, struct analysis *analysis);

/* Leaves it empty. */
void run_list_free(struct run_list *list);

void runs_page_open(struct ui *ui);

/* Each shows a run in the log. */
void runs_show(struct ui *ui, size_t number);
void runs_next(struct ui *ui);
void runs_previous(struct ui *ui);

bool runs_are_several(struct ui *ui);
