/* The inside of a view, shared by the files of view/. */
#pragma once

#include "index/reader.h"
#include "view/overlay.h"
#include "view/view.h"

#define SHAPES_MAX 32
#define PERIOD_ENDS 3 /* lines of a loop that are in sight at each end of a period */

/* A place's part: a run's divider, a fold's own row, a message's, then the rows inside an error. */
enum {
	PART_RUN,
	PART_FOLD,
	PART_MESSAGE,
	PART_INSIDE
};

/* The marks that passed a test, so far as the log has been swept. */
struct sweep {
	struct pattern *pattern;
	struct bitmap passed;
	uint64_t next, count;
};

struct view {
	struct analysis *analysis;
	const struct index *index;
	struct reader *reader;
	bool ascii;

	bool raw, folds_open;
	enum {
		OPEN_CAUSE,
		OPEN_ALL,
		OPEN_NONE
	} errors;
	struct bitmap toggled_folds; /* any mark of a fold that is the other way than folds_open */
	struct bitmap toggled_parts; /* the same for the first mark of a fold inside an error */
	struct bitmap opened_errors, closed_errors;
	struct bitmap untucked;      /* lines under a warning or a bar that have been brought out */
	uint64_t floor;              /* rows before this mark are dropped; see view_drop_before() */
	struct bitmap dropped_parts; /* later marks that went with an error that was dropped */

	int rank;
	struct sweep search, filter, shape, in_period, slow;
	char *filter_text; /* with its options */
	bool filter_excludes;
	struct context {
		unsigned before, after;
	} context;
	uint64_t context_end; /* of the filter's latest match */
	struct period period;
	uint64_t period_signature; /* of its ends in each source */
	bool shows_gaps;
	int64_t usual_gap; /* between lines, where the sweep for slow ones has got to */
	uint32_t shapes[SHAPES_MAX];
	size_t shape_count;

	uint64_t generation; /* changes when marks may be shown differently */
	uint64_t changes;    /* changes with that, with the log, and with what is open */
	uint64_t revision;   /* of the analysis */
	struct overlay overlay;
	struct folds *folds;
	struct outline *outline;

	struct matcher matcher;
	struct buffer text, note;
	struct frame frame;
	struct message inner;
};

/* Catches up with the analysis. Every public call begins with it. */
void view_refresh(struct view *view);

/* The mark that a row stands for, which inside an error is not the place's. */
uint64_t view_mark_at(struct view *view, struct place place);

/* Lends a mark's message, less the margin of the traceback that it may be part of. */
const struct message *view_inner_message(struct view *view, uint64_t mark);

/* Lends the frame that a mark's message names, or NULL. */
const struct frame *view_frame_at(struct view *view, uint64_t mark);

/* How many lines are tucked out of sight under the warning at a mark. */
uint64_t view_hidden_details(struct view *view, uint64_t warning);

/* Says that any mark may now be shown differently. */
static inline void view_restyle(struct view *view)
{
	view->generation++;
	view->changes++;
}

/* A mark as it is shown, with the verdict laid over it. */
static inline struct mark view_mark(const struct view *view, uint64_t at)
{
	return overlay_mark(&view->overlay, view->analysis, at, index_get(view->index, at));
}

/* Whether every message is a row of its own. */
static inline bool view_is_flat(const struct view *view)
{
	return view->raw || (view->filter.pattern && !view->filter_excludes);
}

static inline bool view_is_out_of_period(const struct view *view, uint64_t at)
{
	return period_is_set(view->period) && !bitmap_has(&view->in_period.passed, at);
}

static inline bool view_is_in_folded_run(const struct view *view, uint64_t at)
{
	return overlay_folds(&view->overlay, view->analysis, analysis_run_at(view->analysis, at));
}

/* Whether a run's divider stands above a mark. */
static inline bool view_starts_run(const struct view *view, uint64_t at)
{
	return bitmap_has(&view->overlay.starts, at) && at >= view->floor && !view_is_flat(view) &&
	       !view_is_out_of_period(view, at);
}
