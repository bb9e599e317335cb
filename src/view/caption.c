#include "view/caption.h"

#include "base/format.h"
#include "rules/secrets.h"

enum {
	TAGS_NAMED = 6,
	TAGS_BESIDE_LOOP = 3,
	COUNT_REACH = 256, /* marks from each end of a loop's fold in which a step is looked for */
	STEPS_SAMPLED = 7,
	LABEL_BYTES = 48,
};

void note_add(struct view *view, const char *text)
{
	if (!*text)
		return;
	if (view->note.len)
		buffer_puts(&view->note, view->ascii ? ", " : " · ");
	buffer_puts(&view->note, text);
}

void note_times(struct view *view, uint64_t count)
{
	if (count > 1)
		buffer_printf(&view->note, "%s%s%s", view->note.len ? " " : "",
		              view->ascii ? "x" : "×", format_count(count, "").text);
}

/* The epoch or step that a mark's message gives, or -1. */
static double count_at(struct view *view, uint64_t mark, enum metric_role role)
{
	struct passage passage = reader_get(view->reader, mark);
	const struct message *message = passage.message;

	for (size_t i = 0; passage.batch && i < message->form.pair_count; i++) {
		const struct pair *pair = &passage.batch->pairs[message->first_pair + i];

		if (pair->role == role && pair->value >= 0 && pair->value < 1e15)
			return pair->value;
	}
	return -1;
}

static double count_near(struct view *view, struct fold fold, int direction, enum metric_role role)
{
	for (uint64_t n = 0; n < LESSER(fold.end - fold.first, COUNT_REACH); n++) {
		uint64_t mark = direction > 0 ? fold.first + n : fold.end - 1 - n;
		double count = shown_ways(view, mark) ? count_at(view, mark, role) : -1;

		if (count >= 0)
			return count;
	}
	return -1;
}

static bool note_range(struct view *view, const char *unit, double first, double last)
{
	if (first < 0 || last < 0 || (int64_t)last <= (int64_t)first)
		return false;
	note_add(view, unit);
	buffer_printf(&view->note, " %lld-%lld", (long long)first, (long long)last);
	return true;
}

/* Steps that start over within the fold make no range. */
static bool note_steps(struct view *view, struct fold fold)
{
	double first = count_near(view, fold, 1, METRIC_STEP), reached = first;
	double last = count_near(view, fold, -1, METRIC_STEP);

	for (uint64_t part = 1; first >= 0 && part < STEPS_SAMPLED; part++) {
		struct fold rest = { fold.first + (fold.end - fold.first) * part / STEPS_SAMPLED,
			             fold.end };
		double step = count_near(view, rest, 1, METRIC_STEP);

		if (step >= 0 && (step < reached || step > last))
			return false;
		reached = GREATER(reached, step);
	}
	return note_range(view, "steps", first, last);
}

static bool note_turns(struct view *view, struct fold fold)
{
	const struct bitmap *epochs = analysis_epoch_marks(view->analysis);
	uint64_t count = bitmap_count_from(epochs, fold.first, fold.end);

	if (count < 2)
		return note_steps(view, fold);

	double from = count_at(view, bitmap_next(epochs, fold.first), METRIC_EPOCH),
	       to = count_at(view, bitmap_previous(epochs, fold.end - 1), METRIC_EPOCH);

	/* Epochs that start over, as for each of several seeds, make no range. */
	return (double)count <= 2 * (to - from + 1) && note_range(view, "epochs", from, to);
}

/* What a block's first line calls it: its rule's label, or the name before its bracket. */
static struct span label_of(struct view *view, uint64_t mark)
{
	const struct message *message = reader_get(view->reader, mark).message;
	struct finder *finder = &reader_scanner(view->reader)->finder;
	struct span body = message_body(message);

	if (rule_means(message->form.rule, MEANS_BLOCK) &&
	    finder_rematch(finder, message->form.rule, body))
		return matcher_field(&finder->matcher, FIELD_LABEL);
	return span_slice(
		body, 0,
		span_ends_with(body, "(") && !memchr(body.ptr, ' ', body.len) ? body.len - 1 : 0);
}

static void note_tag(struct view *view, struct fold fold, unsigned tag, uint64_t count)
{
	bool may_be_block = count == 1 && bitmap_has(&view->index->apart, fold.first) &&
	                    view_mark(view, fold.first).value == tag;
	struct span label = may_be_block ? label_of(view, fold.first) : span_of("");

	note_add(view, tag_name(analysis_rules(view->analysis), tag));
	if (label.len)
		buffer_printf(&view->note, ": %.*s", SPAN_ARGS(secrets_cut(label, LABEL_BYTES)));
	/* The row has counted the lines of these already. */
	if (tag != TAG_REPEATED && tag != TAG_OVERWRITTEN)
		note_times(view, count);
}

static size_t commonest(const struct contents *contents)
{
	size_t most = 0;

	for (size_t tag = 1; tag < TAG_COUNT; tag++)
		if (contents->tags[tag] > contents->tags[most])
			most = tag;
	return most;
}

void caption_fold(struct view *view, struct fold fold)
{
	struct mark first = view_mark(view, fold.first);
	struct contents contents;
	uint64_t *tags = contents.tags;
	size_t limit = TAGS_NAMED;
	bool in_folded_run = view_is_in_folded_run(view, fold.first);

	fold_contents(view, fold, &contents);
	buffer_puts(&view->text, format_count(contents.lines, "line").text);
	if (tags[TAG_EARLIER_RUN])
		note_add(view, tag_name(analysis_rules(view->analysis), TAG_EARLIER_RUN));
	else if (tags[TAG_SIMILAR] && !note_turns(view, fold))
		note_add(view, tag_name(analysis_rules(view->analysis),
		                        in_folded_run ? TAG_EARLIER_RUN : TAG_SIMILAR));
	if (view->note.len) {
		limit = TAGS_BESIDE_LOOP;
		tags[TAG_EARLIER_RUN] = tags[TAG_SIMILAR] = tags[TAG_REPEATED] =
			tags[TAG_OVERWRITTEN] = 0;
	}
	for (size_t named = 0, tag; named <= limit && tags[tag = commonest(&contents)]; named++) {
		if (named < limit)
			note_tag(view, fold, tag, tags[tag]);
		else
			note_add(view, "more");
		tags[tag] = 0;
	}
	/* It may be the rest of something whose start a warning or a live print has cut off. */
	if (!view->note.len && first.kind == MARK_FOLDED)
		note_tag(view, fold, first.value & ~TAG_MORE, 0);
}
