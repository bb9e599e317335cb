#include "report/standings.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>

#include "base/format.h"
#include "base/utf8.h"
#include "report/paint.h"

enum {
	SCORES_MAX = 4,
	SETTINGS_MAX = 12,
	VALUE_BYTES = 40,
	CAUSE_BYTES = 100,
	FIRST_SCORE = 2, /* the column after the name and the outcome */
	THINNING = 8,    /* nothing is drawn, so next to nothing is kept of the curves */
};

void standings_init(struct standings *standings, bool as_json)
{
	*standings = (struct standings){ .comparison.thinning = THINNING,
		                         .records = as_json ? json_object() : NULL };
}

void standings_free(struct standings *standings)
{
	comparison_free(&standings->comparison);
	json_decref(standings->records);
}

static struct label key_of(const struct entrant *entrant)
{
	struct label key;

	snprintf(key.text, sizeof(key.text), "%zu.%zu", entrant->log, entrant->run);
	return key;
}

void standings_take_log(struct standings *standings, size_t log, const char *name,
                        struct analysis *analysis)
{
	struct comparison *comparison = &standings->comparison;

	comparison_take_log(comparison, log, name, analysis);
	for (size_t i = 0; standings->records && i < comparison->count; i++) {
		const struct entrant *entrant = &comparison->entrants[i];

		if (entrant->log == log)
			json_object_set_new(
				standings->records, key_of(entrant).text,
				report_run_object(analysis,
			                          &analysis_verdict(analysis)->runs[entrant->run]));
	}
}

/* ---- JSON ---- */

static json_t *best_of(const struct entrant *entrant, const char *judge)
{
	double best = entrant_best(entrant, judge);

	if (!isfinite(best))
		return json_null();
	return json_pack("{ss sf sb}", "metric", judge, "value", best, "higher_is_better",
	                 metric_named(&entrant->metrics, judge)->role == METRIC_SCORE);
}

static void add_object(const struct standings *standings, const struct entrant *entrant,
                       size_t place, struct buffer *out)
{
	const struct strings *settings = &standings->comparison.settings;
	json_t *differing = json_array();

	for (size_t i = 0; i < settings->count; i++)
		json_array_append_new(differing, json_string(settings->items[i]));

	json_t *object = json_pack("{si ss sI so so}", "schema", REPORT_SCHEMA, "name",
	                           entrant->name, "place", (json_int_t)place, "best",
	                           best_of(entrant, comparison_judge(&standings->comparison)),
	                           "differing", differing);

	json_object_update(object, json_object_get(standings->records, key_of(entrant).text));

	char *text = xchecked(json_dumps(object, JSON_REAL_PRECISION(15)));

	buffer_printf(out, "%s\n", text);
	free(text);
	json_decref(object);
}

/* ---- The table ---- */

struct table {
	const struct comparison *comparison;
	size_t first_setting, cause; /* columns; the cause's is the last */
	struct buffer cell;
};

static void add_short(struct buffer *out, const char *text, size_t bytes)
{
	struct span kept = utf8_cut(span_of(text), bytes);

	for (size_t i = 0; i < kept.len; i++)
		buffer_putc(out, (char)(text[i] == '\t' ? ' ' : text[i]));
	buffer_puts(out, text[kept.len] ? "..." : "");
}

static const char *heading_of(const struct table *table, size_t column)
{
	if (column < FIRST_SCORE)
		return column ? "outcome" : "run";
	if (column < table->first_setting)
		return table->comparison->metrics.items[column - FIRST_SCORE];
	return column < table->cause
	               ? table->comparison->settings.items[column - table->first_setting]
	               : "";
}

/* With no entrant, the heading. It is lent until the next call. */
static struct span cell_of(struct table *table, const struct entrant *entrant, size_t column)
{
	const char *name = heading_of(table, column);
	struct buffer *cell = &table->cell;

	cell->len = 0;
	if (!entrant) {
		buffer_puts(cell, name);
	} else if (column < FIRST_SCORE) {
		buffer_puts(cell, column ? entrant_word(entrant) : entrant->name);
	} else if (column < table->first_setting) {
		struct label best = entrant_best_text(entrant, name);

		buffer_puts(cell, *best.text ? best.text : "-");
	} else if (column < table->cause) {
		const char *value = config_value(&entrant->synopsis.config, name);

		add_short(cell, !value ? "-" : *value ? value : "''", VALUE_BYTES);
	} else if (entrant_remark(entrant)) {
		add_short(cell, entrant_remark(entrant), CAUSE_BYTES);
	}
	return buffer_span(cell);
}

static int characters_in(struct span text)
{
	int count = 0;

	for (size_t i = 0; i < text.len; i++)
		count += !utf8_is_trail(text.ptr[i]);
	return count;
}

static void add_row(struct table *table, const struct entrant *entrant, const int *widths,
                    bool color, struct buffer *out)
{
	int owed = 0; /* spaces, which are left off the end of the line */

	for (size_t column = 0; column <= table->cause; column++) {
		struct span cell = cell_of(table, entrant, column);
		int spare = widths[column] - characters_in(cell);
		bool right = column >= FIRST_SCORE && column < table->first_setting;

		if (!cell.len)
			break;
		buffer_printf(out, "%*s", owed + (right ? spare : 0), "");
		paint(out, color,
		      !entrant                                   ? TONE_FAINT
		      : column == 1 && entrant->synopsis.trouble ? TONE_WARNING
		      : column == 1 ? tone_of_outcome(entrant->synopsis.outcome)
		                    : TONE_PLAIN,
		      cell);
		owed = 2 + (right ? 0 : spare);
	}
	buffer_putc(out, '\n');
}

static void add_table(const struct comparison *comparison, const size_t *order, bool color,
                      struct buffer *out)
{
	size_t settings = LESSER(comparison->settings.count, SETTINGS_MAX);
	struct table table = { .comparison = comparison,
		               .first_setting =
		                       FIRST_SCORE + LESSER(comparison->result_count, SCORES_MAX) };
	int widths[FIRST_SCORE + SCORES_MAX + SETTINGS_MAX + 1] = { 0 };

	table.cause = table.first_setting + settings;
	for (size_t column = 0; column <= table.cause; column++) {
		widths[column] = characters_in(cell_of(&table, NULL, column));
		for (size_t i = 0; i < comparison->count; i++) {
			int width =
				characters_in(cell_of(&table, &comparison->entrants[i], column));

			widths[column] = GREATER(widths[column], width);
		}
	}
	add_row(&table, NULL, widths, color, out);
	for (size_t i = 0; i < comparison->count; i++)
		add_row(&table, &comparison->entrants[order[i]], widths, color, out);
	if (settings < comparison->settings.count)
		buffer_printf(out, "Of %zu settings that differ, --json has the other %zu.\n",
		              comparison->settings.count, comparison->settings.count - settings);
	buffer_free(&table.cell);
}

void standings_report(struct standings *standings, const struct report_options *options,
                      struct buffer *out)
{
	struct comparison *comparison = &standings->comparison;

	comparison_settle(comparison);

	size_t *order = comparison_rank(comparison, comparison_judge(comparison));

	for (size_t i = 0; standings->records && i < comparison->count; i++)
		add_object(standings, &comparison->entrants[order[i]], i + 1, out);
	if (!standings->records && comparison->count)
		add_table(comparison, order, options->color, out);
	free(order);
}
