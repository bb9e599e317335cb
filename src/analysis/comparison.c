#include "analysis/comparison.h"

#include <math.h>
#include <stdio.h>

#include "analysis/differences.h"
#include "base/paths.h"

#define TIE_BREAKERS 4 /* how many results are tried before the names */

static void entrant_free(struct entrant *entrant)
{
	free(entrant->name);
	synopsis_free(&entrant->synopsis);
	metrics_free(&entrant->metrics);
}

/* The number of the first entrant that is not before a run. */
static size_t find(const struct comparison *comparison, size_t log, size_t run)
{
	const struct entrant *entrants = comparison->entrants;
	size_t at = comparison->count;

	while (at && (entrants[at - 1].log > log ||
	              (entrants[at - 1].log == log && entrants[at - 1].run >= run)))
		at--;
	return at;
}

/* An empty entrant, in the place of any that there was. */
static struct entrant *renew(struct comparison *comparison, size_t log, size_t run)
{
	size_t at = find(comparison, log, run);

	RESERVE(comparison->entrants, comparison->capacity, comparison->count + 1);

	struct entrant *entrant = &comparison->entrants[at];

	if (at < comparison->count && entrant->log == log && entrant->run == run)
		entrant_free(entrant);
	else
		memmove(entrant + 1, entrant, (comparison->count++ - at) * sizeof(*entrant));
	*entrant = (struct entrant){ .log = log, .run = run };
	comparison->settled = false;
	return entrant;
}

static void drop_log(struct comparison *comparison, size_t log)
{
	size_t from = find(comparison, log, 0), to = from;

	while (to < comparison->count && comparison->entrants[to].log == log)
		entrant_free(&comparison->entrants[to++]);
	if (to == from)
		return;
	memmove(comparison->entrants + from, comparison->entrants + to,
	        (comparison->count - to) * sizeof(*comparison->entrants));
	comparison->count -= to - from;
	comparison->settled = false;
}

void comparison_take_run(struct comparison *comparison, size_t log, const char *name,
                         struct analysis *analysis, size_t number)
{
	const struct verdict *verdict = analysis_verdict(analysis);
	const struct run *run = &verdict->runs[number];
	struct entrant *entrant = renew(comparison, log, number);

	entrant->name =
		verdict->run_count > 1 ? xprintf("%s #%zu", name, number + 1) : xstrdup(name);
	synopsis_take_verdict(&entrant->synopsis, analysis, run);
	config_copy(&entrant->synopsis.config, analysis_run_config(analysis, run));
	metrics_append(&entrant->metrics, analysis_run_metrics(analysis, run), 0);
	metrics_thin(&entrant->metrics, comparison->thinning);
}

void comparison_take_failure(struct comparison *comparison, size_t log, const char *name,
                             const char *why)
{
	drop_log(comparison, log);

	struct entrant *entrant = renew(comparison, log, 0);

	entrant->name = xstrdup(name);
	synopsis_take_failure(&entrant->synopsis, why);
}

void comparison_take_log(struct comparison *comparison, size_t log, const char *name,
                         struct analysis *analysis)
{
	const struct verdict *verdict = analysis_verdict(analysis);

	drop_log(comparison, log);
	for (size_t i = 0; i < verdict->run_count; i++) {
		const struct run *run = &verdict->runs[i];

		if (run == verdict_last_run(verdict) || run->outcome == OUTCOME_FAILED ||
		    metrics_best_score(analysis_run_metrics(analysis, run)).metric ||
		    analysis_run_config(analysis, run)->count)
			comparison_take_run(comparison, log, name, analysis, i);
	}
}

const char *entrant_word(const struct entrant *entrant)
{
	return entrant->synopsis.trouble ? entrant->synopsis.trouble : entrant->synopsis.word;
}

const char *entrant_remark(const struct entrant *entrant)
{
	return entrant->synopsis.cause ? entrant->synopsis.cause : entrant->synopsis.remark;
}

/* ---- Metrics ---- */

double entrant_best(const struct entrant *entrant, const char *metric)
{
	const struct metric *found = metric ? metric_named(&entrant->metrics, metric) : NULL;

	return found && !isnan(found->min) ? metric_best(found) : NAN;
}

struct label entrant_best_text(const struct entrant *entrant, const char *metric)
{
	double best = entrant_best(entrant, metric);
	struct label label = { "" };

	if (best == 0 || (fabs(best) >= 0.01 && fabs(best) < 1000))
		snprintf(label.text, sizeof(label.text), "%.4f", best);
	else if (!isnan(best))
		label = format_value(best);
	return label;
}

static void add_name(struct strings *names, const char *name)
{
	for (size_t i = 0; i < names->count; i++)
		if (!strcmp(names->items[i], name))
			return;
	if (names->count < METRICS_MAX)
		strings_add(names, xstrdup(name));
}

/*
 * Of the metrics by which the runs would each be judged, one on held-out data, and then the one
 * that most of them have. A run that died before its first validation so has no say.
 */
static void add_judge(struct comparison *comparison)
{
	struct strings tried = { 0 };
	const char *judge = NULL;
	size_t most = 0;

	for (size_t i = 0; i < comparison->count; i++) {
		struct best_score best = metrics_best_score(&comparison->by_name[i]->metrics);
		size_t votes = best.held_out ? comparison->count : 0, before = tried.count;

		if (best.metric)
			add_name(&tried, best.metric->name);
		if (!best.metric || tried.count == before)
			continue;
		for (size_t j = 0; j < comparison->count; j++)
			votes += !isnan(entrant_best(&comparison->entrants[j], best.metric->name));
		judge = votes > most ? best.metric->name : judge;
		most = GREATER(most, votes);
	}
	if (judge)
		add_name(&comparison->metrics, judge);
	strings_free(&tried);
}

enum sort_of_metric {
	HELD_OUT_RESULT,
	OTHER_RESULT,
	NO_RESULT,
};

static void add_metrics(struct comparison *comparison, enum sort_of_metric wanted)
{
	for (size_t i = 0; i < comparison->count; i++) {
		const struct metric *notable[METRICS_MAX];
		size_t count = metrics_notable(&comparison->by_name[i]->metrics, notable);

		for (size_t j = 0; j < count; j++)
			if (wanted == (!metric_is_result(notable[j]->role)        ? NO_RESULT
			               : dataset_is_held_out(notable[j]->dataset) ? HELD_OUT_RESULT
			                                                          : OTHER_RESULT))
				add_name(&comparison->metrics, notable[j]->name);
	}
}

/* The lower the better, and infinite for none. */
static double demerit(const struct entrant *entrant, const char *metric)
{
	double best = entrant_best(entrant, metric);

	if (isnan(best))
		return INFINITY;
	return metric_named(&entrant->metrics, metric)->role == METRIC_SCORE ? -best : best;
}

struct standing {
	double demerits[1 + TIE_BREAKERS];
	bool failed;
	size_t number; /* by name */
};

static int compare_standings(const void *left, const void *right)
{
	const struct standing *a = left, *b = right;

	for (size_t i = 0; i < COUNT_OF(a->demerits); i++)
		if (a->demerits[i] != b->demerits[i])
			return a->demerits[i] < b->demerits[i] ? -1 : 1;
	return a->failed != b->failed ? a->failed - b->failed
	                              : (a->number > b->number) - (a->number < b->number);
}

size_t *comparison_rank(const struct comparison *comparison, const char *metric)
{
	struct standing *standings = xcalloc(comparison->count + 1, sizeof(*standings));
	size_t *order = xcalloc(comparison->count + 1, sizeof(*order));

	for (size_t i = 0; i < comparison->count; i++) {
		const struct entrant *entrant = comparison->by_name[i];

		standings[i] = (struct standing){ { demerit(entrant, metric) },
			                          entrant->synopsis.outcome == OUTCOME_FAILED,
			                          i };
		for (size_t j = 0; j < LESSER(comparison->result_count, TIE_BREAKERS); j++)
			standings[i].demerits[1 + j] =
				demerit(entrant, comparison->metrics.items[j]);
	}
	qsort(standings, comparison->count, sizeof(*standings), compare_standings);
	for (size_t i = 0; i < comparison->count; i++)
		order[i] = comparison->by_name[standings[i].number] - comparison->entrants;
	free(standings);
	return order;
}

const char *comparison_judge(const struct comparison *comparison)
{
	return comparison->result_count ? comparison->metrics.items[0] : NULL;
}

/* ---- Settling ---- */

static int compare_names(const void *left, const void *right)
{
	const struct entrant *a = *(const struct entrant *const *)left,
			     *b = *(const struct entrant *const *)right;
	int order = paths_compare(a->name, b->name);

	return order ? order : (a > b) - (a < b);
}

static void sort_by_name(struct comparison *comparison)
{
	size_t size = sizeof(const struct entrant *);

	comparison->by_name = xrealloc(comparison->by_name, comparison->count + 1, size);
	for (size_t i = 0; i < comparison->count; i++)
		comparison->by_name[i] = &comparison->entrants[i];
	qsort(comparison->by_name, comparison->count, size, compare_names);
}

static void find_differences(struct comparison *comparison)
{
	const struct synopsis **runs =
		xcalloc(comparison->count + 1, sizeof(const struct synopsis *));

	for (size_t i = 0; i < comparison->count; i++)
		runs[i] = &comparison->by_name[i]->synopsis;
	differences_list(runs, comparison->count, &comparison->settings);
	free(runs);
}

void comparison_settle(struct comparison *comparison)
{
	if (comparison->settled)
		return;
	strings_free(&comparison->metrics);
	strings_free(&comparison->settings);
	sort_by_name(comparison);
	add_judge(comparison);
	add_metrics(comparison, HELD_OUT_RESULT);
	add_metrics(comparison, OTHER_RESULT);
	comparison->result_count = comparison->metrics.count;
	add_metrics(comparison, NO_RESULT);
	find_differences(comparison);
	comparison->settled = true;
}

void comparison_free(struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->count; i++)
		entrant_free(&comparison->entrants[i]);
	free(comparison->entrants);
	free(comparison->by_name);
	strings_free(&comparison->metrics);
	strings_free(&comparison->settings);
	*comparison = (struct comparison){ 0 };
}
