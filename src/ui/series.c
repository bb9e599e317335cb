#include "ui/series.h"

#include <math.h>
#include <strings.h>

struct bucket series_merge(const struct metric *metric, size_t from, size_t to)
{
	struct bucket merged = { .first_mark = metric->buckets[from].first_mark };

	for (const struct bucket *bucket = metric->buckets + from; bucket < metric->buckets + to;
	     bucket++) {
		merged.non_finite += bucket->non_finite;
		if (!bucket->finite)
			continue;
		if (!merged.finite || bucket->min < merged.min) {
			merged.min = bucket->min;
			merged.min_mark = bucket->min_mark;
		}
		if (!merged.finite || bucket->max > merged.max) {
			merged.max = bucket->max;
			merged.max_mark = bucket->max_mark;
		}
		merged.sum += bucket->sum;
		merged.finite += bucket->finite;
	}
	return merged;
}

double bucket_mean(const struct bucket *bucket)
{
	/* Clamped, since the sum may have overflowed. */
	return bucket->finite ? fmin(fmax(bucket->sum / bucket->finite, bucket->min), bucket->max)
	                      : NAN;
}

/* How many buckets lie before a moment, by its epoch or by its position. */
static size_t search(const struct metric *metric, struct moment moment, bool by_epoch)
{
	size_t low = 0, high = metric->bucket_count;

	while (low < high) {
		size_t middle = (low + high) / 2;
		const struct moment *start = &metric->buckets[middle].start;

		if (by_epoch ? start->epoch < moment.epoch : start->position < moment.position)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static size_t buckets_before(const struct metric *metric, uint64_t position)
{
	return search(metric, (struct moment){ .position = position }, false);
}

static size_t buckets_before_epoch(const struct metric *metric, int64_t epoch)
{
	return search(metric, (struct moment){ .epoch = epoch }, true);
}

double series_position(const struct metric *metric, size_t bucket)
{
	uint64_t position = metric->buckets[bucket].start.position, stretch = 1;
	size_t from = buckets_before(metric, position), to = buckets_before(metric, position + 1);

	if (from)
		stretch = position - metric->buckets[from - 1].start.position;
	else if (to < metric->bucket_count)
		stretch = metric->buckets[to].start.position - position;
	return (double)position - (double)stretch * (double)(to - 1 - bucket) / (double)(to - from);
}

int64_t series_count(const struct metric *metric, size_t bucket, enum series_unit unit)
{
	const struct moment *start = &metric->buckets[bucket].start;

	if (unit == SERIES_VALUE)
		return (int64_t)(bucket * metric->bucket_size) + 1;
	return unit == SERIES_EPOCH ? start->epoch : start->step;
}

/* Whether a count never goes back, and rises by at least so much. */
static bool rises(const struct metric *metric, enum series_unit unit, int64_t least)
{
	size_t last = metric->bucket_count - 1;

	for (size_t i = 0; i < last; i++)
		if (series_count(metric, i, unit) > series_count(metric, i + 1, unit))
			return false;
	return series_count(metric, last, unit) - GREATER(series_count(metric, 0, unit), 0) >=
	       least;
}

enum series_unit series_unit(const struct metric *metric)
{
	if (rises(metric, SERIES_EPOCH, 2))
		return SERIES_EPOCH;
	if (rises(metric, SERIES_STEP, 1))
		return SERIES_STEP;
	return rises(metric, SERIES_EPOCH, 1) ? SERIES_EPOCH : SERIES_VALUE;
}

static bool is_counted_in(const struct metric *metric, enum series_unit unit)
{
	size_t last = metric->bucket_count - 1;

	if (unit == SERIES_TAKEN)
		return series_count(metric, last, SERIES_STEP) >= 0;
	return series_count(metric, last, unit) >= 0 &&
	       rises(metric, unit, unit == SERIES_STEP && last);
}

enum series_unit series_shared_unit(const struct metric *const *metrics, size_t count,
                                    enum series_unit wanted)
{
	const enum series_unit units[] = { wanted == SERIES_EPOCH ? SERIES_EPOCH : SERIES_STEP,
		                           SERIES_STEP, SERIES_TAKEN, SERIES_EPOCH };

	for (size_t i = 0; i < COUNT_OF(units); i++) {
		size_t counted = 0;

		while (counted < count && is_counted_in(metrics[counted], units[i]))
			counted++;
		if (counted == count)
			return units[i];
	}
	return SERIES_VALUE;
}

/* Where the timeline stood after so many buckets. */
static double position_after(const struct metric *metric, size_t buckets)
{
	return buckets ? series_position(metric, buckets - 1) : 0;
}

static double place_in_epochs(const struct metric *metric, size_t bucket)
{
	int64_t epoch = metric->buckets[bucket].start.epoch;
	size_t from = buckets_before_epoch(metric, epoch),
	       to = buckets_before_epoch(metric, epoch + 1);
	double start = position_after(metric, from), length = position_after(metric, to) - start;

	/* The last may not be over, and is taken to be as long as the one before. */
	if (to == metric->bucket_count && from) {
		size_t before = buckets_before_epoch(metric, metric->buckets[from - 1].start.epoch);

		if (from - before > 1)
			length = fmax(length, start - position_after(metric, before));
	}
	if (length <= 0)
		return (double)epoch;
	return (double)epoch - 1 + (series_position(metric, bucket) - start) / length;
}

double series_place(const struct metric *metric, size_t bucket, enum series_unit unit)
{
	if (unit == SERIES_TAKEN)
		return series_position(metric, bucket);
	if (unit == SERIES_EPOCH)
		return place_in_epochs(metric, bucket);
	return (double)GREATER(series_count(metric, bucket, unit), 0);
}

double series_value_at(const struct metric *metric, double place, enum series_unit unit)
{
	for (size_t i = 0; i < metric->bucket_count; i++) {
		double here = series_place(metric, i, unit),
		       mean = bucket_mean(&metric->buckets[i]);

		if (here < place)
			continue;
		if (here == place || !i)
			return here == place ? mean : NAN;

		double before = bucket_mean(&metric->buckets[i - 1]);

		return before + (mean - before) * series_fraction(place,
		                                                  series_place(metric, i - 1, unit),
		                                                  here);
	}
	return NAN;
}

size_t series_find(const struct metric *metric, double position)
{
	size_t index = 0;

	while (index + 1 < metric->bucket_count && series_position(metric, index + 1) <= position)
		index++;
	return index;
}

/* The next word of a name that does not say which data it is of; empty at the end. */
static struct span next_word(struct span *name)
{
	struct span word;

	while ((word = name_next_word(name)).len && dataset_of_word(word))
		continue;
	return word;
}

bool series_are_kin(const char *a, const char *b)
{
	for (struct span one = span_of(a), other = span_of(b);;) {
		struct span first = next_word(&one), second = next_word(&other);

		if (first.len != second.len || strncasecmp(first.ptr, second.ptr, first.len) != 0)
			return false;
		if (!first.len)
			return true;
	}
}

double series_fraction(double value, double low, double high)
{
	/* In halves, so that the widest range does not overflow. */
	double range = high / 2 - low / 2;

	return range > 0 ? fmin(fmax((value / 2 - low / 2) / range, 0), 1) : 0.5;
}
