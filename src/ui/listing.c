#include "ui/listing.h"

#include <strings.h>

#include "analysis/causes.h"
#include "base/paths.h"

#define END (-1)
#define FIGURES (-2)

/* The first column gives the order to begin with. */
static const int layouts[][9] = {
	[LISTING_ARCHIVE] = { LIST_NAME, LIST_OUTCOME, FIGURES, LIST_AGE, LIST_SIZE, LIST_CAUSE,
	                      END },
	[LISTING_JOBS] = { LIST_JOB, LIST_NAME, LIST_OUTCOME, LIST_AGE, LIST_DURATION,
	                   LIST_PROGRESS, LIST_MAIN_LAST, LIST_CURVE, LIST_CAUSE },
	[LISTING_RUNS] = { LIST_RUN, LIST_NAME, LIST_OUTCOME, FIGURES, LIST_LINES, LIST_CAUSE,
	                   END },
	[LISTING_CAUSES] = { LIST_COUNT, LIST_FIRST_DATE, LIST_LAST_DATE, LIST_CAUSE, END },
};

void listing_init(struct listing *listing, const struct listing_data *data)
{
	*listing = (struct listing){ .data = data, .order.field = layouts[data->kind][0] };
}

void listing_free(struct listing *listing)
{
	figures_free(&listing->figures);
	bitmap_free(&listing->marks);
	free(listing->rows);
	free(listing->wanted);
	*listing = (struct listing){ 0 };
}

/* ---- Columns ---- */

static void add_column(struct listing *listing, struct list_column column)
{
	const struct listing_data *data = listing->data;
	size_t blanks = 0;

	while (blanks < data->count && list_key_of(column, &data->entries[blanks]).is_blank)
		blanks++;
	if (blanks < data->count || column.field == LIST_OUTCOME)
		listing->columns[listing->column_count++] = column;
}

/* Scores come before settings, as what one looks for first. */
static void add_figures(struct listing *listing)
{
	const struct figures *figures = &listing->figures;

	for (int settings = 0; settings < 2; settings++)
		for (size_t i = 0; i < figures->count; i++)
			if (figures->items[i].is_shown &&
			    (figures->items[i].column.field == LIST_SETTING) == settings)
				add_column(listing, figures->items[i].column);
}

static void gather_columns(struct listing *listing)
{
	const int *layout = layouts[listing->data->kind];
	bool has_order = false;

	listing->column_count = 0;
	for (size_t i = 0; i < COUNT_OF(layouts[0]) && layout[i] != END; i++) {
		if (layout[i] == FIGURES)
			add_figures(listing);
		else
			add_column(listing, (struct list_column){ layout[i], NULL });
	}
	for (size_t i = 0; i < listing->column_count; i++)
		has_order |= list_columns_match(listing->columns[i], listing->order);
	if (!has_order) {
		listing->order = (struct list_column){ layout[0], NULL };
		listing->reversed = false;
	}
}

/* ---- Rows ---- */

bool listing_matches(const char *text, const char *part)
{
	size_t len = strlen(part);
	bool exact = strpbrk(part, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");

	for (; text && *text; text++)
		if (exact ? !strncmp(text, part, len) : !strncasecmp(text, part, len))
			return true;
	return false;
}

/* "lr=0.01" asks for a setting of just that value. */
static bool has_setting(const struct config *config, const char *wanted)
{
	const char *equals = strchr(wanted, '=');

	for (size_t i = 0; equals && i < config->count; i++)
		if (span_is((struct span){ wanted, equals - wanted }, config->items[i].name))
			return !equals[1] || values_agree(config->items[i].value, equals + 1);
	return false;
}

static bool is_wanted(const struct listing *listing, const struct listing_entry *entry)
{
	static const struct synopsis unjudged;
	const struct synopsis *synopsis = entry->synopsis ? entry->synopsis : &unjudged;
	const char *texts[] = { entry->name,       entry->command,  synopsis->word,
		                synopsis->trouble, synopsis->cause, synopsis->remark,
		                synopsis->host };

	if (listing->wanted_cause &&
	    (!synopsis->cause || cause_key(synopsis->cause) != listing->wanted_cause))
		return false;
	for (size_t i = 0; listing->wanted && i < COUNT_OF(texts); i++)
		if (listing_matches(texts[i], listing->wanted))
			return true;
	return !listing->wanted || has_setting(&synopsis->config, listing->wanted);
}

static int compare_texts(const char *a, const char *b)
{
	return a && b ? paths_compare(a, b) : 0;
}

/* Blanks are last in either direction, and equals keep the data's order. */
static int compare_rows(const void *first, const void *second)
{
	const struct listing_row *a = first, *b = second;
	int order = compare_texts(a->key.group, b->key.group);

	if (a->key.is_blank != b->key.is_blank)
		return a->key.is_blank - b->key.is_blank;
	if (!order)
		order = (a->key.number > b->key.number) - (a->key.number < b->key.number);
	if (!order)
		order = compare_texts(a->key.text, b->key.text);
	if (order && !a->key.is_blank)
		return order * a->direction;
	return (a->entry > b->entry) - (a->entry < b->entry);
}

static void count_entry(struct listing *listing, const struct listing_entry *entry)
{
	const struct synopsis *synopsis = entry->synopsis;
	struct listing_tally *tally = &listing->tally;

	tally->unread += !synopsis;
	if (!synopsis)
		return;
	tally->troubled += synopsis->trouble != NULL;
	tally->running += synopsis->outcome == OUTCOME_RUNNING;
	tally->failed += synopsis->outcome == OUTCOME_FAILED;
	tally->ok += synopsis->outcome == OUTCOME_OK && !synopsis->trouble;
}

/* The number of a job that has been removed may be given to another. */
static void drop_stale_marks(struct listing *listing)
{
	struct bitmap old = listing->marks;

	listing->marks = (struct bitmap){ 0 };
	listing->mark_count = 0;
	for (size_t i = 0; i < listing->data->count; i++)
		if (bitmap_has(&old, listing->data->entries[i].id))
			listing_set_mark(listing, listing->data->entries[i].id, true);
	bitmap_free(&old);
}

/* The cursor stays on its entry, unless it is at the top, where new arrivals should be seen. */
void listing_arrange(struct listing *listing)
{
	const struct listing_data *data = listing->data;
	int row = listing->selection.row;
	size_t selected = row && listing->rows ? listing->rows[row].id : SIZE_MAX;

	gather_columns(listing);
	listing->rows = xrealloc(listing->rows, data->count + 1, sizeof(*listing->rows));
	listing->revision = data->revision;
	listing->tally = (struct listing_tally){ 0 };
	listing->count = 0;
	drop_stale_marks(listing);
	for (size_t i = 0; i < data->count; i++) {
		const struct listing_entry *entry = &data->entries[i];

		count_entry(listing, entry);
		if (is_wanted(listing, entry))
			listing->rows[listing->count++] =
				(struct listing_row){ entry, entry->id,
				                      list_key_of(listing->order, entry),
				                      listing->reversed ? -1 : 1 };
	}
	qsort(listing->rows, listing->count, sizeof(*listing->rows), compare_rows);
	listing->selection.count = (int)listing->count;
	selection_move(&listing->selection, 0);
	listing_select(listing, selected);
}

void listing_refresh(struct listing *listing)
{
	enum listing_kind kind = listing->data->kind;

	if (listing->rows && listing->revision == listing->data->revision)
		return;
	if (kind == LISTING_ARCHIVE || kind == LISTING_RUNS)
		figures_survey(&listing->figures, listing->data, false);
	listing_arrange(listing);
}

void listing_keep_text(struct listing *listing, const char *text)
{
	free(listing->wanted);
	listing->wanted = *text ? xstrdup(text) : NULL;
	listing_arrange(listing);
}

void listing_keep_cause(struct listing *listing, uint64_t key)
{
	listing->wanted_cause = key;
	listing->selection.row = 0;
	listing_arrange(listing);
}

void listing_sort_by(struct listing *listing, struct list_column order, bool reversed)
{
	listing->order = order;
	listing->reversed = reversed;
	listing->selection.row = 0;
	listing_arrange(listing);
}

const struct listing_entry *listing_selected(const struct listing *listing)
{
	return listing->count ? listing->rows[listing->selection.row].entry : NULL;
}

void listing_select(struct listing *listing, size_t id)
{
	for (size_t i = 0; i < listing->count; i++)
		if (listing->rows[i].id == id)
			listing->selection.row = (int)i;
}

void listing_set_mark(struct listing *listing, size_t id, bool is_marked)
{
	if (is_marked == bitmap_has(&listing->marks, id))
		return;
	bitmap_put(&listing->marks, id, is_marked);
	listing->mark_count += is_marked ? 1 : -1;
}

void listing_unmark_all(struct listing *listing)
{
	bitmap_free(&listing->marks);
	listing->mark_count = 0;
}
