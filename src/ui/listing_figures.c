#include "ui/listing_figures.h"

#define FIGURES_MAX 4096
#define SHORT_LIST 200 /* entries, which can be surveyed at every change */
#define DEFAULT_SETTINGS 4

static int compare_columns(struct list_column a, struct list_column b)
{
	if (a.field != b.field)
		return a.field < b.field ? -1 : 1;
	return a.name && b.name ? strcmp(a.name, b.name) : 0;
}

/* Counts one more entry as having it. NULL if there is no room for a new one. */
static struct figure *count_figure(struct figures *figures, enum list_field field, const char *name)
{
	struct list_column column = { field, name };
	size_t low = 0, high = figures->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;
		int order = compare_columns(column, figures->items[middle].column);

		if (!order) {
			figures->items[middle].count++;
			return &figures->items[middle];
		}
		if (order < 0)
			high = middle;
		else
			low = middle + 1;
	}
	if (figures->count == FIGURES_MAX)
		return NULL;
	RESERVE(figures->items, figures->capacity, figures->count + 1);
	memmove(figures->items + low + 1, figures->items + low,
	        (figures->count++ - low) * sizeof(*figures->items));
	figures->items[low] =
		(struct figure){ .column = { field, xstrdup_or_null(name) }, .count = 1 };
	return &figures->items[low];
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
		if (figure->count == 1) {
			figure->first_value = setting->value;
			figure->bearing = setting_bearing(setting);
		}
		figure->varies =
			figure->varies || !values_agree(figure->first_value, setting->value);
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

static void choose_settings(struct figures *figures)
{
	size_t chosen = 0;

	for (enum bearing bearing = 0; bearing < BEARING_INCIDENTAL; bearing++) {
		for (size_t i = 0; i < figures->count && chosen < DEFAULT_SETTINGS; i++) {
			struct figure *figure = &figures->items[i];

			if (figure->varies && figure->bearing == bearing &&
			    2 * figure->count > figures->surveyed &&
			    figure->longest <= SETTING_WIDTH) {
				figure->is_shown = true;
				chosen++;
			}
		}
	}
}

void figures_survey(struct figures *figures, const struct listing_data *data, bool at_once)
{
	size_t judged = 0;

	for (size_t i = 0; i < data->count; i++)
		judged += data->entries[i].synopsis != NULL;
	if (!at_once && judged > SHORT_LIST && judged < figures->surveyed * 3 / 2 &&
	    (judged < data->count || judged == figures->surveyed))
		return;
	figures->surveyed = judged;
	for (size_t i = 0; i < figures->count; i++)
		figures->items[i] = (struct figure){ .column = figures->items[i].column,
			                             .is_shown = figures->is_chosen &&
			                                         figures->items[i].is_shown };
	for (size_t i = 0; i < data->count; i++) {
		if (data->entries[i].synopsis) {
			count_scores(figures, data->entries[i].synopsis);
			count_settings(figures, &data->entries[i].synopsis->config);
		}
	}
	if (figures->count && !figures->is_chosen) {
		choose_score(figures);
		choose_settings(figures);
	}
}

size_t figures_shown(const struct figures *figures)
{
	size_t shown = 0;

	for (size_t i = 0; i < figures->count; i++)
		shown += figures->items[i].is_shown;
	return shown;
}

void figures_free(struct figures *figures)
{
	for (size_t i = 0; i < figures->count; i++)
		free((char *)figures->items[i].column.name);
	free(figures->items);
}
