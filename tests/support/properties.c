#include "support/properties.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "index/reader.h"

bool is_safe_to_show(struct span text)
{
	struct buffer safe = { 0 };

	buffer_add_safe(&safe, text);

	bool same = safe.len == text.len &&
	            !memcmp(buffer_span(&safe).ptr, text.len ? text.ptr : "", text.len);

	buffer_free(&safe);
	return same;
}

static void describe_scan(struct span log, bool plain, struct buffer *out)
{
	struct scanner scanner;
	struct batch batch = { 0 };

	scanner_init(&scanner, shipped_rules(), plain);
	batch_reserve(&batch, log.len);
	if (log.len)
		memcpy(batch.bytes, log.ptr, batch.len = log.len);
	scanner_scan(&scanner, &batch);
	for (size_t i = 0; i < batch.count; i++) {
		const struct message *message = &batch.messages[i];
		const struct form *form = &message->form;

		buffer_printf(out, "%.*s|%p %p %u %u %u %u %u %u|%llu %d %u %u %u",
		              SPAN_ARGS(message_text(message)), (void *)form->rule,
		              (void *)form->header, form->shape, form->header_start,
		              form->header_end, form->body, form->body_end, form->level,
		              (unsigned long long)message->stream, message->rank,
		              message->time.milliseconds, message->end, message->moves_up);
		for (size_t n = 0; n < form->pair_count; n++) {
			const struct pair *pair = &batch.pairs[message->first_pair + n];

			buffer_printf(out, " %llu:%d=%a", (unsigned long long)pair->key, pair->role,
			              pair->value);
		}
		buffer_putc(out, '\n');
	}
	batch_free(&batch);
	scanner_free(&scanner);
}

const char *property_paths_agree(struct span log)
{
	struct buffer fast = { 0 }, plain = { 0 };

	describe_scan(log, false, &fast);
	describe_scan(log, true, &plain);

	bool agree = !strcmp(buffer_string(&fast), buffer_string(&plain));

	buffer_free(&fast);
	buffer_free(&plain);
	return agree ? NULL : "the fast and plain paths disagree";
}

/* Notes which marks have a row with their own text. */
static const char *walk(struct view *view, struct bitmap *shown)
{
	struct place place, before = { NO_MARK, 0 };
	struct row row;

	for (bool more = view_first(view, &place); more; more = view_next(view, &place)) {
		struct place back = place, same = place;

		view_row(view, place, &row);
		if (!is_safe_to_show(row.text) || !is_safe_to_show(row.note))
			return "a row is not safe to show";
		if (row.kind != ROW_FOLD && row.kind != ROW_FRAMES && row.kind != ROW_ERROR)
			bitmap_put(shown, row.at.mark, true);
		if (view_previous(view, &back) ? place_compare(back, before)
		                               : before.mark != NO_MARK)
			return "walking back gives another row";
		if (!view_nearest(view, &same) || place_compare(same, place))
			return "a row is not its own nearest";
		before = place;
	}
	return view_last(view, &place) && place_compare(place, before)
	               ? "the last row is not the last"
	               : NULL;
}

/* Every line but an empty last one has a mark, and every mark that was not redrawn a row. */
static const char *check_coverage(struct sample *sample, const struct bitmap *shown)
{
	const struct index *index = analysis_marks(sample->analysis);
	struct span log = buffer_span(&sample->logs[0]);
	uint64_t newlines = 0, starts = 0;

	for (size_t i = 0; i < log.len; i++)
		newlines += log.ptr[i] == '\n';
	for (uint64_t at = 0; at < index->count; at++) {
		starts += index_get(index, at).starts_line;
		if (!bitmap_has(shown, at) && index_get(index, at).kind != MARK_GONE)
			return "a message has no row";
	}
	if (analysis_extent(sample->analysis).lines !=
	    newlines + (log.len && log.ptr[log.len - 1] != '\n'))
		return "the count of lines is wrong";
	return starts == newlines || starts == newlines + 1 ? NULL : "a line has no message";
}

static const char *read_back(struct analysis *analysis)
{
	struct reader *reader = analysis_new_reader(analysis);
	uint64_t at = 0, count = analysis_marks(analysis)->count;

	while (at < count && reader_get(reader, at).batch)
		at++;
	reader_free(reader);
	return at < count ? "a mark has no message" : NULL;
}

const char *property_nothing_is_lost(struct sample *sample)
{
	struct view *view = view_new(sample->analysis, false);
	struct bitmap shown = { 0 };
	const char *fault = walk(view, &shown);

	bitmap_free(&shown);
	view_toggle_folds(view);
	if (!fault)
		fault = walk(view, &shown);
	if (!fault)
		fault = check_coverage(sample, &shown);
	if (!fault)
		fault = read_back(sample->analysis);
	bitmap_free(&shown);
	view_free(view);
	return fault;
}

const char *property_cuts_do_not_matter(struct span log, size_t step, uint64_t seed)
{
	struct sample *whole = sample_of_bytes(log), *pieces = sample_of("");
	const char *fault = NULL;

	for (size_t at = 0, len; at < log.len; at += len) {
		seed = hash_mix(seed, at);
		len = LESSER(1 + seed % step, log.len - at);
		sample_append(pieces, 0, span_slice(log, at, at + len));
		analysis_index(pieces->analysis, UINT64_MAX);
	}
	analysis_finish(pieces->analysis);
	if (strcmp(sample_print(whole), sample_print(pieces)) != 0)
		fault = "the rows depend on how reads are cut";
	else if (strcmp(sample_json(whole), sample_json(pieces)) != 0)
		fault = "the facts depend on how reads are cut";
	else
		fault = property_nothing_is_lost(pieces);
	sample_free(whole);
	sample_free(pieces);
	return fault;
}
