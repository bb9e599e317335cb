/*
 * What the parts of the screen share, private to this folder. Any part may read another's member,
 * and changes it only through that part's functions.
 */
#pragma once

#include "base/buffer.h"
#include "ui/compare_page.h"
#include "ui/findings.h"
#include "ui/help.h"
#include "ui/job_control.h"
#include "ui/listing_causes.h"
#include "ui/listing_chooser.h"
#include "ui/log_pane.h"
#include "ui/panels.h"
#include "ui/plot.h"
#include "ui/prompt.h"
#include "ui/runs_page.h"
#include "ui/search.h"
#include "ui/stacks_page.h"
#include "ui/ui.h"

/* Further than anything is long, for moving to an end. */
#define MOVE_FAR (1 << 28)

/* Where keys go, which decides what they mean. */
enum scope {
	SCOPE_LOG = 1,
	SCOPE_PANEL = 2,
	SCOPE_PLOT = 4,
	SCOPE_FINDINGS = 8,
	SCOPE_ARCHIVE = 16,
	SCOPE_HELP = 32,
	SCOPE_STACKS = 64,
	SCOPE_RUNS = 128,
	SCOPE_JOBS = 256,
	SCOPE_CAUSES = 512,
	SCOPE_COLUMNS = 1024,
	SCOPE_COMPARE = 2048,
};

#define SCOPES_OF_LISTINGS (SCOPE_ARCHIVE | SCOPE_JOBS | SCOPE_RUNS | SCOPE_CAUSES)

struct ui {
	/* These are for any part to set. */
	struct preferences preferences;
	enum scope page; /* any but a panel, the columns or the help */
	int page_rows;   /* how far a paging key moves, as last drawn */

	/* These are ui.c's. */
	struct look look;
	struct status status;
	struct analysis *analysis; /* NULL, as is the view, while a list is on show */
	struct view *view;
	bool failed; /* the log is indexed, and that is its outcome */
	struct buffer told;
	enum role told_role;
	struct request request;
	struct buffer request_text;
	struct {
		size_t *ids;
		size_t count, capacity;
	} targets; /* the entries that a question or a request is about */

	/* These are of the log on show. */
	struct log_pane log;
	struct panels panels;
	struct plot plot;
	struct findings findings;
	struct stacks_page stacks;
	struct run_list runs;
	struct compare_page compared_runs;
	struct search search;

	/* These are of an archive or the jobs. */
	struct listing listing;
	struct cause_list causes;
	struct compare_page compared_logs;

	/* These lie over any page. */
	struct chooser chooser;
	struct prompt prompt;
	struct job_control job;
	struct help help;
};

enum scope ui_scope(const struct ui *ui);

/* The run that the panels show: the one under the cursor, or the last until the reader moves. */
const struct run *ui_run(struct ui *ui);

/* The cause of that run, or else of the log; or NULL. */
const struct error *ui_cause(struct ui *ui);

/* Whether the log is still being read for the first time, so that the outcome must wait. */
bool ui_is_indexing(struct ui *ui);

/* Moves whatever has the keys. With `scroll`, the text moves and the cursor stays in its place. */
void ui_move(struct ui *ui, int rows, bool scroll);

/* Copies the text, which may be NULL. */
void ui_request(struct ui *ui, enum request_kind kind, size_t number, const char *text);

void ui_clear_targets(struct ui *ui);
void ui_add_target(struct ui *ui, size_t id);
void ui_request_for_targets(struct ui *ui, enum request_kind kind);

/* Takes back what ui_tell() said. */
void ui_untell(struct ui *ui);
