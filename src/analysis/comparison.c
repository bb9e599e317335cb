#include "analysis/comparison.h"

#include <math.h>
#include <stdio.h>

#define TIE_BREAKERS 4 /* results */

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
		struct best_score best = metrics_best_score(&comparison->entrants[i].metrics);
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
		size_t count = metrics_notable(&comparison->entrants[i].metrics, notable);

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
	size_t number;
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
		const struct entrant *entrant = &comparison->entrants[i];

		standings[i] = (struct standing){ { demerit(entrant, metric) },
			                          entrant->synopsis.outcome == OUTCOME_FAILED,
			                          i };
		for (size_t j = 0; j < LESSER(comparison->result_count, TIE_BREAKERS); j++)
			standings[i].demerits[1 + j] =
				demerit(entrant, comparison->metrics.items[j]);
	}
	qsort(standings, comparison->count, sizeof(*standings), compare_standings);
	for (size_t i = 0; i < comparison->count; i++)
		order[i] = standings[i].number;
	free(standings);
	return order;
}

/* ---- Settings ---- */

/* Every name that any run has, with its first value. */
struct census {
	struct config all;
	struct {
		bool varies;
		size_t witnesses; /* that have it */
	} of[CONFIG_MAX];
	size_t witnesses;
};

static void count_settings(struct census *census, const struct config *config, bool is_witness)
{
	struct config *all = &census->all;

	census->witnesses += is_witness && config->count;
	for (size_t i = 0, at = 0; i < config->count; i++, at++) {
		const struct setting *setting = &config->items[i];

		/* Runs of one program print theirs in one order. */
		if (at >= all->count || strcmp(all->items[at].name, setting->name) != 0) {
			config_add(all, span_of(setting->name), span_of(setting->value), false);

			const struct setting *known = config_find(all, span_of(setting->name));

			if (!known)
				continue;
			at = known - all->items;
		}
		census->of[at].varies |= !values_agree(all->items[at].value, setting->value);
		census->of[at].witnesses += is_witness;
	}
}

/*
 * A setting also differs if only some runs have it, as with a flag. A run that failed may not have
 * got as far as printing it, and so is no witness to that unless all did.
 */
static void find_differences(struct comparison *comparison)
{
	struct census *census = xcalloc(1, sizeof(*census));
	bool all_failed = true;

	for (size_t i = 0; i < comparison->count; i++)
		all_failed &= comparison->entrants[i].synopsis.outcome == OUTCOME_FAILED;
	for (size_t i = 0; i < comparison->count; i++)
		count_settings(census, &comparison->entrants[i].synopsis.config,
		               all_failed ||
		                       comparison->entrants[i].synopsis.outcome != OUTCOME_FAILED);
	for (unsigned turn = 0; turn < 2 * BEARING_COUNT; turn++) {
		for (size_t i = 0; i < census->all.count; i++) {
			bool varies = census->of[i].varies;

			if ((varies || census->of[i].witnesses < census->witnesses) &&
			    turn == 2 * setting_bearing(&census->all.items[i]) + !varies)
				strings_add(&comparison->settings,
				            xstrdup(census->all.items[i].name));
		}
	}
	config_free(&census->all);
	free(census);
}

void comparison_settle(struct comparison *comparison)
{
	if (comparison->settled)
		return;
	strings_free(&comparison->metrics);
	strings_free(&comparison->settings);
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
	strings_free(&comparison->metrics);
	strings_free(&comparison->settings);
	*comparison = (struct comparison){ 0 };
}
