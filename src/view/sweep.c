#include "view/sweep.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "view/folds.h"

/* A slice's work, counted in bytes of text. A match that is given up costs far more than its line.
 */
enum {
	SLICE = 512 * 1024,
	COST_OF_MESSAGE = 32,
	COST_OF_FAILURE = 64 * 1024
};

void sweep_clear(struct sweep *sweep)
{
	pattern_free(sweep->pattern);
	bitmap_free(&sweep->passed);
	*sweep = (struct sweep){ 0 };
}

static bool has_capital(const char *text)
{
	for (; *text; text++) {
		if (*text == '\\' && text[1])
			text++;
		else if (*text >= 'A' && *text <= 'Z')
			return true;
	}
	return false;
}

static int start(struct sweep *sweep, const char *text, struct problem *problem)
{
	struct pattern *pattern = *text ? pattern_new(text) : NULL;

	if (pattern) {
		pattern->caseless = !has_capital(text);
		if (pattern_check(pattern, problem) < 0) {
			pattern_free(pattern);
			return -1;
		}
	}
	sweep_clear(sweep);
	sweep->pattern = pattern;
	return 0;
}

int view_search(struct view *view, const char *pattern, struct problem *problem)
{
	return start(&view->search, pattern, problem);
}

int view_filter(struct view *view, const char *pattern, bool exclude, struct problem *problem)
{
	if (start(&view->filter, pattern, problem) < 0)
		return -1;
	view->filter_excludes = exclude;
	view_restyle(view);
	return 0;
}

void view_show_rank(struct view *view, int rank)
{
	view->rank = rank;
	view_restyle(view);
}

static size_t find_shape(const struct view *view, uint32_t shape)
{
	size_t i = 0;

	while (i < view->shape_count && view->shapes[i] != shape)
		i++;
	return i;
}

bool view_toggle_shape(struct view *view, struct place place)
{
	view_refresh(view);
	if (place.mark >= view->index->count || view_mark(view, place.mark).kind == MARK_ERROR)
		return false;

	const struct message *message = reader_get(view->reader, place.mark).message;
	size_t found = find_shape(view, message->form.shape);

	if (message_is_blank(message) || found == SHAPES_MAX)
		return false;
	if (found < view->shape_count)
		view->shapes[found] = view->shapes[--view->shape_count];
	else
		view->shapes[view->shape_count++] = message->form.shape;
	sweep_clear(&view->shape);
	view_restyle(view);
	return true;
}

/* The sweep that has furthest to go, or NULL. */
static struct sweep *unfinished(struct view *view)
{
	uint64_t count = view->index->count;

	if (view->filter.pattern && view->filter.next < count)
		return &view->filter;
	if (view->shape_count && view->shape.next < count)
		return &view->shape;
	return view->search.pattern && view->search.next < count ? &view->search : NULL;
}

bool view_work(struct view *view)
{
	struct sweep *sweep = unfinished(view);

	if (!sweep)
		return false;

	uint64_t from = sweep->next;

	for (size_t spent = 0; spent < SLICE && sweep->next < view->index->count; sweep->next++) {
		const struct message *message = reader_get(view->reader, sweep->next).message;
		unsigned failures = sweep->pattern ? sweep->pattern->failures : 0;
		bool passes =
			sweep->pattern
				? matcher_run(&view->matcher, sweep->pattern, message_text(message))
				: find_shape(view, message->form.shape) < view->shape_count;

		passes &= view_mark(view, sweep->next).kind != MARK_GONE;
		bitmap_put(&sweep->passed, sweep->next, passes);
		sweep->count += passes;
		spent += message->form.len + COST_OF_MESSAGE;
		if (sweep->pattern && sweep->pattern->failures != failures)
			spent += COST_OF_FAILURE;
	}
	if (sweep != &view->search)
		folds_forget(view, from, sweep->next);
	return unfinished(view) != NULL;
}

void view_cancel(struct view *view)
{
	struct sweep *sweep = unfinished(view);

	if (!sweep)
		return;
	if (sweep == &view->shape)
		view->shape_count--;
	sweep_clear(sweep);
	view_restyle(view);
}

struct view_state view_state(struct view *view)
{
	const struct pattern *search = view->search.pattern, *filter = view->filter.pattern;
	const struct sweep *sweep = unfinished(view);

	return (struct view_state){
		.raw = view->raw,
		.folds_open = view->folds_open,
		.errors_open = view->errors == OPEN_ALL,
		.search = search ? search->text : NULL,
		.filter = filter ? filter->text : NULL,
		.filter_excludes = view->filter_excludes,
		.rank = view->rank,
		.matches = view->search.count,
		.percent = sweep ? (int)(100 * sweep->next / view->index->count) : 100,
		.gave_up = (search && search->failures) || (filter && filter->failures),
	};
}

uint64_t view_match_number(struct view *view, struct place place)
{
	const struct bitmap *matches = &view->search.passed;

	view_refresh(view);

	uint64_t mark = view_mark_at(view, place);

	if (mark < view->index->count && view_mark(view, mark).kind == MARK_ERROR &&
	    !view_is_flat(view) && !bitmap_has(matches, mark))
		mark = analysis_incident(view->analysis, mark)->headline_mark;
	return bitmap_has(matches, mark) ? bitmap_count(matches, mark) + 1 : 0;
}

bool view_find_match(struct view *view, struct span text, size_t *start, size_t *end)
{
	for (size_t from = *start; view->search.pattern && from < text.len; from++) {
		if (utf8_is_trail(text.ptr[from]))
			continue;
		if (!matcher_run_from(&view->matcher, view->search.pattern, text, from))
			break;
		*start = from = view->matcher.start;
		*end = view->matcher.end;
		if (*end > *start)
			return true;
	}
	return false;
}
