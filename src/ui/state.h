/* What the parts of the screen share. Private to this folder. */
#pragma once

#include "base/buffer.h"
#include "ui/compare_page.h"
#include "ui/findings.h"
#include "ui/listing_causes.h"
#include "ui/listing_chooser.h"
#include "ui/log_pane.h"
#include "ui/panels.h"
#include "ui/plot.h"
#include "ui/prompt.h"
#include "ui/runs_page.h"
#include "ui/seeker.h"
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
	struct look look;
	struct preferences preferences;
	struct status status;
	struct analysis
		*analysis; /* NULL, as is the view, while the archive or the jobs are listed */
	struct view *view;

	enum scope page; /* any but a panel, the columns or the help */
	struct log_pane log;
	struct panels panels;
	struct plot plot;
	struct findings findings;
	struct stacks_page stacks;
	struct run_list runs;
	char run_title[64];     /* of the cause panel */
	struct listing listing; /* of an archive or the jobs */
	struct cause_list causes;
	struct chooser chooser;
	struct compare_page compared_logs, compared_runs; /* of the list; of the log on show */
	struct {
		size_t *ids;
		size_t count, capacity;
	} targets; /* the entries that a question or a request is about */
	struct seeker seeker;
	struct prompt prompt;
	const struct question *question; /* being asked, or NULL */
	struct buffer subject;           /* what it is about, in words */
	bool helping;
	int help_scroll;
	int page_rows; /* how far a paging key moves, as last drawn */

	bool typing, interrupted, leaves_with_job, failed;
	struct buffer told;
	enum role told_role;
	struct request request;
	struct buffer request_text;
};

enum scope ui_scope(const struct ui *ui);

/* The run that the panels show: the one under the cursor, or the last until the reader moves. */
const struct run *ui_run(struct ui *ui);

/* Whether the log is still being read for the first time, so that the outcome must wait. */
bool ui_is_indexing(struct ui *ui);

/* Moves whatever has the keys. With `scroll`, the text moves and the cursor stays in its place. */
void ui_move(struct ui *ui, int rows, bool scroll);

/* Copies the text, which may be NULL. */
void ui_request(struct ui *ui, enum request_kind kind, size_t number, const char *text);
void ui_request_for_targets(struct ui *ui, enum request_kind kind);
