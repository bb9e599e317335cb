/* The inside of a view, shared by the files of view/. */
#pragma once

#include "analysis/reader.h"
#include "view/view.h"

#define SHAPES_MAX 32

/* A place's part: a fold's own row, a message's, then the rows inside an error. */
enum {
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
	struct bitmap untucked;
	uint64_t floor;
	struct bitmap dropped_parts;

	int rank;
	struct sweep search, filter, shape;
	bool filter_excludes;
	uint32_t shapes[SHAPES_MAX];
	size_t shape_count;

	uint64_t generation; /* changes when marks may be shown differently */
	uint64_t changes;    /* changes with that, with the run, and with what is open */
	uint64_t revision;   /* of the run */
	struct folds *folds;
	struct outline *outline;

	struct matcher matcher;
	struct buffer text, note;
	struct frame frame;
};

/* Catches up with the run. Every public call begins with it. */
void view_refresh(struct view *view);

/* The mark that a row stands for, which inside an error is not the place's. */
uint64_t view_mark_at(struct view *view, struct place place);

/* Lends the frame that a mark's message names, or NULL. */
const struct frame *view_frame_at(struct view *view, uint64_t mark);

/* How many lines are tucked out of sight under the warning at a mark. */
uint64_t view_hidden_details(struct view *view, uint64_t warning);

static inline void view_restyle(struct view *view)
{
	view->generation++;
	view->changes++;
}

/* Whether every message is a row of its own. */
static inline bool view_is_flat(const struct view *view)
{
	return view->raw || (view->filter.pattern && !view->filter_excludes);
}
