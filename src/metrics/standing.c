/* Which of a run's metrics matter, and in what order. */
#include <math.h>

#include "base/split.h"
#include "metrics/metrics.h"

enum standing {
	STANDING_MAIN_LOSS,
	STANDING_MAIN_HELD_OUT_LOSS,
	STANDING_HELD_OUT_SCORE,
	STANDING_HELD_OUT_ERROR,
	STANDING_LOSS,
	STANDING_SCORE,
	STANDING_ERROR,
	STANDING_NEUTRAL,
	STANDING_OTHER,
	STANDING_NONE,
};

/* How many words of a name say more than its dataset: 1 for "val_loss", 2 for "val_kl_loss". */
static size_t words_of(const struct metric *metric)
{
	struct span name = span_of(metric->name), word;
	size_t words = 0;

	while ((word = name_next_word(&name)).len)
		words += !dataset_of_word(word) && !span_is_among(word, " total ");
	return words;
}

/* Whether one loss has a better claim than another to be the whole, and not a part or a last word.
 */
static bool is_plainer(const struct metric *loss, const struct metric *other)
{
	if ((loss->count > 1) != (other->count > 1))
		return loss->count > 1;
	if (loss->dataset != other->dataset && dataset_is_held_out(loss->dataset))
		return loss->dataset == DATASET_VALIDATION;
	return words_of(loss) < words_of(other);
}

const struct metric *metrics_main_loss(const struct metrics *metrics, bool held_out)
{
	const struct metric *plainest = NULL;

	for (size_t i = 0; i < metrics->count; i++) {
		const struct metric *loss = &metrics->items[i];

		if (loss->role == METRIC_LOSS && dataset_is_held_out(loss->dataset) == held_out &&
		    (!plainest || is_plainer(loss, plainest)))
			plainest = loss;
	}
	return plainest;
}

/* Seconds since 1970, or thousandths of them and so on, from 2001 on and within about a month. */
static bool is_timestamp(const struct metric *metric)
{
	static const double seconds[] = { 1, 1e3, 1e6, 1e9 };

	for (size_t i = 0; i < COUNT_OF(seconds); i++)
		if (metric->min > 1e9 * seconds[i] && metric->max < 4e9 * seconds[i])
			return metric->max - metric->min < 3e6 * seconds[i];
	return false;
}

/* A setting is printed once or twice, or on one line, or stays as it is. */
static bool is_measured(const struct metric *metric)
{
	bool recurs = metric->count > 2 && metric->bucket_count &&
	              metric->buckets[0].first_mark != metric->last_mark;
	bool varies = metric->min < metric->max || (!isfinite(metric->last) && !isnan(metric->min));

	return varies && (recurs || metric->beside_progress) && !is_timestamp(metric);
}

static enum standing standing_of(const struct metric *metric)
{
	bool held_out = dataset_is_held_out(metric->dataset);

	switch (metric->role) {
	case METRIC_LOSS:
		return STANDING_LOSS;
	case METRIC_SCORE:
		return held_out ? STANDING_HELD_OUT_SCORE : STANDING_SCORE;
	case METRIC_ERROR:
		return held_out ? STANDING_HELD_OUT_ERROR : STANDING_ERROR;
	case METRIC_NEUTRAL:
		return is_measured(metric) ? STANDING_NEUTRAL : STANDING_NONE;
	case METRIC_OTHER:
		return is_measured(metric) ? STANDING_OTHER : STANDING_NONE;
	default:
		return STANDING_NONE;
	}
}

/* Keras, for one, writes each validation result under a second name. */
static bool is_copy(const struct metric *metric, const struct metric *const *others, size_t count)
{
	for (size_t i = 0; i < count && metric->role == METRIC_OTHER; i++)
		if (others[i]->count == metric->count && others[i]->last == metric->last &&
		    others[i]->min == metric->min && others[i]->max == metric->max)
			return metric_is_result(others[i]->role);
	return false;
}

size_t metrics_notable(const struct metrics *metrics, const struct metric *out[METRICS_MAX])
{
	const struct metric *loss = metrics_main_loss(metrics, false),
			    *held_out = metrics_main_loss(metrics, true);
	enum standing standings[METRICS_MAX];
	size_t count = 0;

	for (size_t i = 0; i < metrics->count; i++) {
		const struct metric *metric = &metrics->items[i];

		standings[i] = metric == loss       ? STANDING_MAIN_LOSS
		               : metric == held_out ? STANDING_MAIN_HELD_OUT_LOSS
		                                    : standing_of(metric);
	}
	for (enum standing standing = 0; standing < STANDING_NONE; standing++)
		for (size_t i = 0; i < metrics->count; i++)
			if (standings[i] == standing && !is_copy(&metrics->items[i], out, count))
				out[count++] = &metrics->items[i];
	return count;
}

/* The lower, the better a result judges its run. Runs are chosen by validation, and not by the
 * test. */
static int place_as_judge(const struct metric *metric)
{
	static const int by_dataset[] = { [DATASET_VALIDATION] = 0,
		                          [DATASET_TEST] = 1,
		                          [DATASET_UNSAID] = 2,
		                          [DATASET_TRAINING] = 3 };
	static const int by_role[] = { [METRIC_SCORE] = 0, [METRIC_ERROR] = 1, [METRIC_LOSS] = 2 };

	return by_dataset[metric->dataset] * (int)COUNT_OF(by_role) + by_role[metric->role];
}

static bool judges_better(const struct metric *metric, const struct metric *other)
{
	int lead = place_as_judge(other) - place_as_judge(metric);

	return lead > 0 || (!lead && words_of(metric) < words_of(other));
}

struct best_score metrics_best_score(const struct metrics *metrics)
{
	const struct metric *notable[METRICS_MAX], *judge = NULL;
	size_t count = metrics_notable(metrics, notable);

	for (size_t i = 0; i < count && metric_is_result(notable[i]->role); i++)
		if (!isnan(notable[i]->min) && (!judge || judges_better(notable[i], judge)))
			judge = notable[i];
	if (!judge)
		return (struct best_score){ .value = NAN };
	return (struct best_score){ judge, metric_best(judge), judge->role == METRIC_SCORE,
		                    dataset_is_held_out(judge->dataset) };
}
