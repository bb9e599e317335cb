#include "ui/listing_figures.h"

#include "analysis/differences.h"

#define FIGURES_MAX 4096
#define SHORT_LIST 200 /* entries, which can be surveyed at every change */
#define DEFAULT_SETTINGS 4

static int compare_columns(struct list_column a, struct list_column b)
{
	if (a.field != b.field)
		return a.field < b.field ? -1 : 1;
	return a.name && b.name ? strcmp(a.name, b.name) : 0;
}

/* The number of the first figure that is not before a column. */
static size_t find(const struct figures *figures, struct list_column column)
{
	size_t low = 0, high = figures->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (compare_columns(figures->items[middle].column, column) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static struct figure *figure_at(struct figures *figures, size_t at, struct list_column column)
{
	return at < figures->count && !compare_columns(figures->items[at].column, column)
	               ? &figures->items[at]
	               : NULL;
}

/* Counts one more entry as having it. NULL if there is no room for a new one. */
static struct figure *count_figure(struct figures *figures, enum list_field field, const char *name)
{
	struct list_column column = { field, name };
	size_t at = find(figures, column);
	struct figure *known = figure_at(figures, at, column);

	if (known) {
		known->count++;
		return known;
	}
	if (figures->count == FIGURES_MAX)
		return NULL;
	RESERVE(figures->items, figures->capacity, figures->count + 1);
	memmove(figures->items + at + 1, figures->items + at,
	        (figures->count++ - at) * sizeof(*figures->items));
	figures->items[at] =
		(struct figure){ .column = { field, xstrdup_or_null(name) }, .count = 1 };
	return &figures->items[at];
}

static void count_scores(struct figures *figures, const struct synopsis *synopsis)
{
	if (synopsis->main)
		count_figure(figures, LIST_MAIN_BEST, NULL);
	for (size_t i = 0; i < synopsis->score_count; i++) {
		struct figure *best = count_figure(figures, LIST_BEST, synopsis->scores[i].name);

		if (best)
			best->main_count += synopsis->main == &synopsis->scores[i];
		count_figure(figures, LIST_LAST, synopsis->scores[i].name);
	}
}

static void count_settings(struct figures *figures, const struct config *config)
{
	for (size_t i = 0; i < config->count; i++) {
		const struct setting *setting = &config->items[i];
		struct figure *figure = count_figure(figures, LIST_SETTING, setting->name);

		if (!figure)
			continue;
		if (figure->count == 1)
			figure->is_incidental = setting_bearing(setting) == BEARING_INCIDENTAL;
		if (value_kind_of(setting->value) != VALUE_NUMBER)
			figure->longest = GREATER(figure->longest, strlen(setting->value));
	}
}

/* Where runs are ranked by different metrics, each row names its own. */
static void choose_score(struct figures *figures)
{
	struct figure *own = NULL, *commonest = NULL;

	for (struct figure *each = figures->items; each < figures->items + figures->count; each++) {
		if (each->column.field == LIST_MAIN_BEST)
			own = each;
		else if (each->main_count > (commonest ? commonest->main_count : 0))
			commonest = each;
	}
	if (own && commonest)
		(3 * commonest->count >= 2 * own->count ? commonest : own)->is_shown = true;
}

static bool suits_a_column(const struct figures *figures, const struct figure *setting)
{
	return !setting->is_incidental && 2 * setting->count > figures->surveyed &&
	       setting->longest <= SETTING_WIDTH;
}

static void note_differences(struct figures *figures, const struct synopsis *const *runs)
{
	struct strings names = { 0 };
	size_t room = figures->is_chosen ? 0 : DEFAULT_SETTINGS;

	differences_list(runs, figures->surveyed, &names);
	for (size_t i = 0; i < names.count; i++) {
		struct list_column column = { LIST_SETTING, names.items[i] };
		struct figure *figure = figure_at(figures, find(figures, column), column);

		if (!figure)
			continue;
		figure->differs = true;
		if (room && suits_a_column(figures, figure)) {
			figure->is_shown = true;
			room--;
		}
	}
	strings_free(&names);
}

void figures_survey(struct figures *figures, const struct listing_data *data, bool at_once)
{
	size_t judged = 0;

	for (size_t i = 0; i < data->count; i++)
		judged += data->entries[i].synopsis != NULL;
	if (!at_once && judged > SHORT_LIST && judged < figures->surveyed * 3 / 2 &&
	    (judged < data->count || judged == figures->surveyed))
		return;

	const struct synopsis **runs = xcalloc(judged + 1, sizeof(const struct synopsis *));

	figures->surveyed = 0;
	for (size_t i = 0; i < figures->count; i++)
		figures->items[i] = (struct figure){ .column = figures->items[i].column,
			                             .is_shown = figures->is_chosen &&
			                                         figures->items[i].is_shown };
	for (size_t i = 0; i < data->count; i++) {
		const struct synopsis *synopsis = data->entries[i].synopsis;

		if (!synopsis)
			continue;
		runs[figures->surveyed++] = synopsis;
		count_scores(figures, synopsis);
		count_settings(figures, &synopsis->config);
	}
	if (figures->count && !figures->is_chosen)
		choose_score(figures);
	note_differences(figures, runs);
	free(runs);
}

static size_t count_shown(const struct figures *figures)
{
	size_t shown = 0;

	for (size_t i = 0; i < figures->count; i++)
		shown += figures->items[i].is_shown;
	return shown;
}

bool figures_toggle(struct figures *figures, struct figure *figure)
{
	if (!figure->is_shown && count_shown(figures) == FIGURES_SHOWN_MAX)
		return false;
	figure->is_shown = !figure->is_shown;
	figures->is_chosen = true;
	return true;
}

void figures_free(struct figures *figures)
{
	for (size_t i = 0; i < figures->count; i++)
		free((char *)figures->items[i].column.name);
	free(figures->items);
}
