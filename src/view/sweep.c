#include "view/sweep.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "view/folds.h"
#include "view/times.h"

/* A slice's work, in bytes of text. A match that is given up costs far more than its line. */
enum {
	SLICE = 512 * 1024,
	COST_OF_MESSAGE = 32,
	COST_OF_FAILURE = 64 * 1024
};

enum {
	CONTEXT_MAX = 1000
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

/* Takes options such as "-C2 " and "-A 3 " off the front of a filter. */
static const char *take_context(const char *text, struct context *context)
{
	while (text[0] == '-' && text[1] >= 'A' && text[1] <= 'C') {
		struct span rest = span_of(text + 2 + (text[2] == ' '));
		size_t digits = span_skip_digits(rest, 0);

		if (!digits || rest.ptr[digits] != ' ')
			break;
		if (text[1] != 'A')
			context->before = LESSER(span_number(rest), CONTEXT_MAX + 1);
		if (text[1] != 'B')
			context->after = LESSER(span_number(rest), CONTEXT_MAX + 1);
		text = rest.ptr + digits + 1;
	}
	return text;
}

int view_filter(struct view *view, const char *pattern, bool exclude, struct problem *problem)
{
	struct context context = { 0 };
	const char *bare = take_context(pattern, &context);

	if (GREATER(context.before, context.after) > CONTEXT_MAX)
		return problem_set(problem, "A filter keeps at most %d lines of context.",
		                   CONTEXT_MAX);
	if (start(&view->filter, bare, problem) < 0)
		return -1;
	xreplace(&view->filter_text, span_of(pattern));
	view->context = context;
	view->context_end = 0;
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

/* The sweep to go on with, or NULL. Those that decide which rows there are come first. */
static struct sweep *unfinished(struct view *view)
{
	uint64_t count = view->index->count;

	if (period_is_set(view->period) && view->in_period.next < count)
		return &view->in_period;
	if (view->filter.pattern && view->filter.next < count)
		return &view->filter;
	if (view->shape_count && view->shape.next < count)
		return &view->shape;
	if (view->search.pattern && view->search.next < count)
		return &view->search;
	return view->shows_gaps && view->slow.next < count ? &view->slow : NULL;
}

static bool passes_test(struct view *view, struct sweep *sweep, struct passage passage)
{
	if (sweep == &view->in_period)
		return times_in_period(view, passage);
	if (sweep == &view->slow)
		return times_is_slow(view, passage);
	if (sweep == &view->shape)
		return find_shape(view, passage.message->form.shape) < view->shape_count;
	return matcher_run(&view->matcher, sweep->pattern, message_text(passage.message));
}

/* Lets the marks around the filter's matches pass too. */
static void add_context(struct view *view, uint64_t mark, bool matches)
{
	uint64_t first = mark;

	if (matches) {
		first = GREATER(mark - LESSER(mark, view->context.before),
		                LESSER(view->context_end, mark));
		view->context_end = mark + 1 + view->context.after;
	}
	for (uint64_t at = first; at <= mark && at < view->context_end; at++)
		bitmap_put(&view->filter.passed, at, true);
}

bool view_work(struct view *view)
{
	view_refresh(view);

	struct sweep *sweep = unfinished(view);

	if (!sweep)
		return false;

	uint64_t from = sweep->next;

	for (size_t spent = 0; spent < SLICE && sweep->next < view->index->count; sweep->next++) {
		struct passage passage = reader_get(view->reader, sweep->next);
		unsigned failures = sweep->pattern ? sweep->pattern->failures : 0;
		bool passes = passes_test(view, sweep, passage);

		passes &= view_mark(view, sweep->next).kind != MARK_GONE;
		bitmap_put(&sweep->passed, sweep->next, passes);
		sweep->count += passes;
		if (sweep == &view->filter)
			add_context(view, sweep->next, passes);
		spent += passage.message->form.len + COST_OF_MESSAGE;
		if (sweep->pattern && sweep->pattern->failures != failures)
			spent += COST_OF_FAILURE;
	}
	if (sweep != &view->search)
		folds_forget(view, from - LESSER(from, GREATER(view->context.before, PERIOD_ENDS)),
		             sweep->next);
	return unfinished(view) != NULL;
}

void view_cancel(struct view *view)
{
	struct sweep *sweep = unfinished(view);

	if (!sweep)
		return;
	if (sweep == &view->shape)
		view->shape_count--;
	else if (sweep == &view->slow)
		view->shows_gaps = false;
	else if (sweep == &view->in_period)
		view_set_period(view, (struct period){ 0 });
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
		.filter = filter ? view->filter_text : NULL,
		.shows_gaps = view->shows_gaps,
		.period = view->period,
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
