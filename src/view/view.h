/*
 * The rows of a log: what is folded, open, filtered and found. The screen and --print both
 * show these. Rows are worked out on demand, so each call is quick whatever the log's size.
 */
#pragma once

#include "analysis/analysis.h"
#include "base/style.h"
#include "rules/level.h"
#include "view/period.h"

struct view;

/*
 * Which row. A place stays meaningful while the log grows and folds open or close, but its row
 * may be gone: pass it through view_nearest() after any change.
 */
struct place {
	uint64_t mark;
	uint32_t part;
};

enum row_kind {
	ROW_TEXT,  /* a message */
	ROW_NOISE, /* a message inside an open fold */
	ROW_WARNING,
	ROW_ALERT,   /* the message that raised an alert */
	ROW_BAR,     /* a progress bar's latest frame */
	ROW_FOLD,    /* text "12 lines", note "NUMA ×4 · XLA ×7" */
	ROW_ERROR,   /* text is the headline, note "ranks 0-7 · 3 chained" */
	ROW_MESSAGE, /* a further line of an open error */
	ROW_FRAME,   /* the user's frame: "train.py:20 in main" */
	ROW_CODE,    /* its line of code */
	ROW_RUN,     /* the divider above a run: text "Run 2 of 4", note its title */
	ROW_FRAMES,  /* a fold inside an error: text "8 library frames" */
};

struct row {
	enum row_kind kind;
	struct span text, note;         /* valid UTF-8 with no controls but tabs */
	const struct style_run *styles; /* the job's own colours */
	size_t style_count;
	size_t body; /* where the text's prefixes and header end */
	struct position at;
	int rank;              /* or NO_RANK */
	const struct run *run; /* that a ROW_RUN stands for */
	int64_t gap; /* milliseconds since the line before, while gaps are shown; or NO_GAP */
	bool slow;   /* far more than is usual there */
	enum level level;
	unsigned depth; /* 0, or how far inside folds and errors */
	bool can_open, open;
	bool is_cause, survived; /* of an error and its rows */
	bool glued;              /* it goes on where the message before stopped, in the same line */
	bool cut;        /* and is more of that same message, which was too long for one row */
	bool unfinished; /* a bar that is still running, or a line with no newline yet */
};

/* The analysis must outlive the view. With `ascii`, the view's own wording keeps to ASCII. */
struct view *view_new(struct analysis *analysis, bool ascii);
void view_free(struct view *view);

/* ---- Walking. Each returns false, leaving *place alone, if there is no such row. ---- */

bool view_first(struct view *view, struct place *place);
bool view_last(struct view *view, struct place *place);
bool view_next(struct view *view, struct place *place);
bool view_previous(struct view *view, struct place *place);

/* Moves to the row that now shows or holds the place, else the nearest. */
bool view_nearest(struct view *view, struct place *place);

/* Orders places as their rows are shown: negative, zero or positive. */
int place_compare(struct place a, struct place b);

/* Lends a row until the next call on the view or its analysis. */
void view_row(struct view *view, struct place place, struct row *row);

/*
 * Drops the rows before a mark for good, as when they have been printed. A fold or error that they
 * began shows what it gains later as new rows.
 */
void view_drop_before(struct view *view, uint64_t mark);

/* ---- Opening and closing ---- */

/* Opens or closes the run, fold, error or bar at the place, or closes the one that it is in. */
void view_toggle(struct view *view, struct place *place);
void view_toggle_folds(struct view *view);
void view_toggle_errors(struct view *view);
void view_set_raw(struct view *view, bool raw);

/* Both start true: whether runs are divided, and whether all but the last start folded. */
void view_show_runs(struct view *view, bool divided, bool earlier_folded);

/* Opens whatever hides a message, and gives its row. */
bool view_reveal(struct view *view, uint64_t mark, struct place *place);

/* ---- Jumping ---- */

enum landmark {
	LANDMARK_ERROR = 1,
	LANDMARK_ALERT = 2,
	LANDMARK_WARNING = 4,
	LANDMARK_EPOCH = 8,
	LANDMARK_MATCH = 16, /* of the search, so far as it has got; revealed when jumped to */
};

/* Moves to the next (1) or previous (-1) landmark of any of the kinds. Does not wrap. */
bool view_jump(struct view *view, struct place *place, unsigned kinds, int direction);

/* The same, but to the first (1) or last (-1) of all. */
bool view_outermost(struct view *view, struct place *place, unsigned kinds, int direction);

/* The first mark from `from` on that is a landmark of any of the kinds, or NO_MARK. */
uint64_t view_next_landmark(struct view *view, unsigned kinds, uint64_t from);

bool view_cause(struct view *view, struct place *place);

/* The first row of a run. False if it has none. */
bool view_run(struct view *view, const struct run *run, struct place *place);

/* Reveals a line of a source, or its last line. */
bool view_line(struct view *view, uint32_t source, uint64_t line, struct place *place);

/* Reveals the first line of a given time, on the day nearest the place. False if there is none. */
bool view_time(struct view *view, struct given_time given, struct place *place);
bool view_has_times(struct view *view);

/* ---- Searching and filtering. They sweep the log a slice at a time, in view_work(). ---- */

/*
 * Patterns are PCRE2, and ignore case unless they have a capital. An empty one clears the search
 * or filter. A filter may start with grep's -A, -B or -C, as in "-C2 loss". Each returns 0, or -1
 * with the problem and no change.
 */
int view_search(struct view *view, const char *pattern, struct problem *problem);
int view_filter(struct view *view, const char *pattern, bool exclude, struct problem *problem);

/* Shows one rank's messages only, or all with NO_RANK. */
void view_show_rank(struct view *view, int rank);

/* Shows only the lines of a period, and no longer folds earlier runs. */
void view_set_period(struct view *view, struct period period);

/* Why the period cannot limit the rows, or NULL. */
const char *view_period_fault(struct view *view);

/* Gives rows their gaps, and brings the slow lines out of loops' folds. */
void view_show_gaps(struct view *view, bool shown);

/* Folds every line shaped like the one at the place, or stops doing so. False if it has none. */
bool view_toggle_shape(struct view *view, struct place place);

/* Works for a few milliseconds. Returns whether more is left; new output makes more. */
bool view_work(struct view *view);

/* Drops whichever of these is still being swept for. */
void view_cancel(struct view *view);

struct view_state {
	bool raw, folds_open, errors_open, shows_gaps;
	struct period period;
	const char *search, *filter; /* or NULL */
	bool filter_excludes;
	int rank;
	uint64_t matches;
	int percent;  /* of the sweep; 100 when there is nothing to do */
	bool gave_up; /* a pattern backtracked too much, so matches are missing */
};

struct view_state view_state(struct view *view);

/* Which match, from 1, is at the place; else 0. */
uint64_t view_match_number(struct view *view, struct place place);

/* Finds the search's next match in a row's text, from *start on. Leaves a lent row valid. */
bool view_find_match(struct view *view, struct span text, size_t *start, size_t *end);

/* ---- Acting ---- */

/* The text of a row's message, or of all that its fold or error holds, up to `limit` bytes. */
char *view_copy(struct view *view, struct place place, size_t limit);

/* The user's frame at the place, or that of its error; else NULL. Lent like a row. */
const struct frame *view_frame(struct view *view, struct place place);
