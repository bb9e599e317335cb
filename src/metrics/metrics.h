/* Named numbers over time, in bounded memory. */
#pragma once

#include "base/span.h"
#include "metrics/timeline.h"
#include "scan/pairs.h"

#define METRICS_MAX 256
#define METRIC_BUCKETS 512

/* Neighbouring values. Its extremes are kept, so that spikes outlive downsampling. */
struct bucket {
	double min, max, sum; /* of the finite values */
	uint64_t first_mark, min_mark, max_mark;
	uint32_t finite, non_finite;
	struct moment start;
};

struct metric {
	char *name;
	uint8_t label_len; /* of a dataset that was put before the name, to tell it from a namesake
	                    */
	enum metric_role role;
	enum dataset dataset;
	bool beside_progress; /* it has stood beside a result or a count, as no setting does */
	int rank;     /* the first to report it, or -1. Other ranks are left off its curve. */
	double first; /* above zero, or 0 */
	double last;
	double min, max; /* of the finite values; NaN if there are none */
	uint64_t count, last_mark;
	struct bucket *buckets; /* in the log's order; steps and epochs need none */
	size_t bucket_count, bucket_capacity;
	uint64_t bucket_size, room; /* values to a bucket, and to go in the last */
	uint64_t shift;             /* of its positions, since a count of its own has gone back */
	uint64_t key;
	struct {
		double best;
		uint64_t count, position;
	} bar_ends; /* its values on finished bars */
};

/* Zeroed, it is empty. */
struct metrics {
	struct metric *items; /* in order of first appearance */
	size_t count, capacity;
	uint16_t *slots; /* a hash table of 1 + an index, or 0 */
	size_t slot_count;
	size_t thinning; /* how often the room for buckets has been halved */
	bool one_offs;   /* some name may have been seen only once */
};

/* Where a message's values were seen. */
struct sighting {
	struct span text;
	uint64_t mark;
	int rank;
	bool on_bar; /* which shows a value again in every frame until it changes */
	const struct moment *moment;
	bool ends_bar;
	bool shows_progress;
};

/*
 * Adds a message's pairs, and returns false if any may not be finite. A full table gives up the
 * names that it saw only once, or else drops the value.
 */
bool metrics_add(struct metrics *metrics, const struct pair *pairs, size_t count,
                 const struct sighting *seen);

/* Adds all that later metrics hold, with their positions moved on by an offset. */
void metrics_append(struct metrics *metrics, const struct metrics *later, uint64_t offset);

/*
 * Adds metrics that are not from the log, and so point to none of its lines but `mark`. Of two
 * with one name, the one with more values stays.
 */
void metrics_add_beside(struct metrics *metrics, const struct metrics *beside, uint64_t mark);

/* Makes curves coarser, down to METRIC_BUCKETS >> thinning buckets. Returns about how many bytes
 * they then take. */
size_t metrics_thin(struct metrics *metrics, size_t thinning);

/* By a pair's key; NULL if there is none. */
const struct metric *metrics_find(const struct metrics *metrics, uint64_t key);

/* Across runs a metric is known by its name. NULL if there is none. */
const struct metric *metric_named(const struct metrics *metrics, const char *name);

/* The highest value of a score, otherwise the lowest. */
double metric_best(const struct metric *metric);

/* The loss that stands for all the others on held-out data, or for all the rest. NULL if there is
 * none. */
const struct metric *metrics_main_loss(const struct metrics *metrics, bool held_out);

/*
 * Fills `out` with the metrics worth showing, and returns how many: the main losses, scores on
 * held-out data, other results, and the rest. Settings, constants and timestamps are left out.
 */
size_t metrics_notable(const struct metrics *metrics, const struct metric *out[METRICS_MAX]);

/* The one figure to rank a run by. */
struct best_score {
	const struct metric *metric; /* NULL if the run has no finite result */
	double value;                /* the metric's best */
	bool higher_is_better;
	bool held_out; /* false if no result is known to be of validation or test data */
};

/* Prefers validation to test data and those to any other; then a score to an error, and that to a
 * loss. */
struct best_score metrics_best_score(const struct metrics *metrics);

/* Leaves the metrics empty and usable. */
void metrics_free(struct metrics *metrics);
