/* Reading a metric's buckets, for sparklines and the plot. */
#pragma once

#include "metrics/metrics.h"

/* Buckets `from` up to `to` as one. */
struct bucket series_merge(const struct metric *metric, size_t from, size_t to);

/* Of the finite values; NaN if there are none. */
double bucket_mean(const struct bucket *bucket);

/* Where a bucket lies on the timeline. Those at one place are spread over the stretch before it. */
double series_position(const struct metric *metric, size_t bucket);

enum series_unit {
	SERIES_EPOCH,
	SERIES_STEP,
	SERIES_VALUE, /* its own values, counted from 1 */
	SERIES_TAKEN, /* steps since the run began, where the log's start again with each epoch */
};

/* The best unit in which to label a metric's axis: one that only rises along it. */
enum series_unit series_unit(const struct metric *metric);

/* At the start of a bucket; -1 if the log had not said. */
int64_t series_count(const struct metric *metric, size_t bucket, enum series_unit unit);

/* The unit in which metrics of different runs can be laid along one axis: `wanted`, if they can. */
enum series_unit series_shared_unit(const struct metric *const *metrics, size_t count,
                                    enum series_unit wanted);

/* Where a bucket lies in such a unit. An epoch's values lead up to its number. */
double series_place(const struct metric *metric, size_t bucket, enum series_unit unit);

/* The mean at a place, between the buckets on either side. NaN beyond the ends. */
double series_value_at(const struct metric *metric, double place, enum series_unit unit);

/* The last bucket at or before a position, or else the first. */
size_t series_find(const struct metric *metric, double position);

/* Whether two names are one quantity on different data, as are loss and val_loss. */
bool series_are_kin(const char *a, const char *b);

/* Where a value lies between two others, from 0 to 1; a half if they are the same. */
double series_fraction(double value, double low, double high);
