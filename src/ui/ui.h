/*
 * The screen, as keys in and a grid of cells out. It knows no terminal, loop or clock: its host
 * tells it how things stand, and carries out what it requests.
 */
#pragma once

#include "analysis/analysis.h"
#include "ui/canvas.h"
#include "ui/keys.h"
#include "ui/listing_data.h"
#include "ui/preferences.h"

struct comparison;
struct snapshot;
struct ui;

/* What the analysis cannot tell. Strings are lent until the next ui_update(), and may be NULL. */
struct status {
	const char *title, *notice;
	const char *job_name; /* for --attach */
	bool live;            /* the job has not ended, or the pipe is open */
	bool pending, stopped;
	bool controllable; /* it takes signals and keys */
	bool keyless;      /* but for keys, as it has no terminal */
	bool piped;        /* leaving closes the pipe on its writer */
	bool in_pipeline;  /* the writer is part of the same shell job */
	bool waiting, hides_input;
	const char *rerun_folder; /* of a command that has ended, and so can be run again */
	int percent;              /* of the index */
	int64_t now;              /* milliseconds since 1970 */
};

enum request_kind {
	REQUEST_NONE,
	REQUEST_QUIT,
	REQUEST_OPEN,  /* entry `number` of the list */
	REQUEST_CLOSE, /* the open entry */
	REQUEST_END_COMPARISON,
	REQUEST_SUSPEND,
	REQUEST_REPAINT,
	REQUEST_SIGNAL, /* send `number` to the job */
	REQUEST_TYPE,   /* send `text` to the job */
	REQUEST_EDIT,   /* the file `text`, at line `number` */
	REQUEST_COPY,   /* `text` */
	REQUEST_REPORT,
	REQUEST_STACKS, /* answer with ui_show_stacks() */

	/* These name `number` entries of the list. */
	REQUEST_COMPARE,
	REQUEST_INTERRUPT,
	REQUEST_REMOVE,
	REQUEST_RERUN,          /* one, or with none the job on show */
	REQUEST_RERUN_COMPARED, /* the same, with the last try as its baseline */
};

/* The text is NUL-terminated. It and the ids are lent until the next ui_press(). */
struct request {
	enum request_kind kind;
	size_t number;
	struct span text;
	const size_t *entries;
};

/* Both arguments are copied. Show a log or a list before anything else. */
struct ui *ui_new(const struct look *look, const struct preferences *preferences);
void ui_free(struct ui *ui);

/* Shows a log afresh, or with NULL goes back to the list. The analysis must last until then. */
void ui_show_analysis(struct ui *ui, struct analysis *analysis);

/* Moves to a fuller index of the same log, keeping the search, the filter and the place. */
void ui_replace_analysis(struct ui *ui, struct analysis *analysis);

/* Shows an archive or the jobs. The data must outlive the ui. */
void ui_show_list(struct ui *ui, const struct listing_data *data);

/*
 * Shows, in place of the list, a comparison of so many of its logs, for the caller to fill until
 * REQUEST_END_COMPARISON. If it `is_first`, leaving it quits.
 */
struct comparison *ui_show_comparison(struct ui *ui, size_t logs, bool is_first);

/* Says how many of those have yet to be read. */
void ui_await_logs(struct ui *ui, size_t count);

/* Copies what it needs of a snapshot of the job. NULL says that there will be none. */
void ui_show_stacks(struct ui *ui, const struct snapshot *snapshot);

/* Call it before ui_press() or ui_draw() whenever the status may have changed. */
void ui_update(struct ui *ui, const struct status *status);

struct request ui_press(struct ui *ui, struct press press);
void ui_draw(struct ui *ui, struct grid *grid);

/* Searches or gathers for a few milliseconds. Returns whether more is left. */
bool ui_work(struct ui *ui);

/* Whether keys go to a prompt or to the job, and so do not depend on what is drawn or found. */
bool ui_takes_text(const struct ui *ui);

/* Whether the user asked to leave once the job ends. */
bool ui_leaves_with_job(const struct ui *ui);

/* Says something on the bottom line, until the next key. */
__attribute__((format(printf, 3, 4))) void ui_tell(struct ui *ui, enum role role,
                                                   const char *format, ...);
