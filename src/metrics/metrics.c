#include "metrics/metrics.h"

#include <math.h>

#include "base/memory.h"

/* Where a key is or would go. There must be slots. */
static size_t place_of(const struct metrics *metrics, uint64_t key)
{
	size_t mask = metrics->slot_count - 1, at = key & mask;

	while (metrics->slots[at] && metrics->items[metrics->slots[at] - 1].key != key)
		at = (at + 1) & mask;
	return at;
}

/* 1 + its index, or 0. */
static uint16_t slot_of(const struct metrics *metrics, uint64_t key)
{
	return metrics->slot_count ? metrics->slots[place_of(metrics, key)] : 0;
}

/* Makes slots for the metrics as they now lie, and one more. */
static void make_slots(struct metrics *metrics)
{
	for (metrics->slot_count = 64; metrics->slot_count < 4 * (metrics->count + 1);)
		metrics->slot_count *= 2;
	free(metrics->slots);
	metrics->slots = xcalloc(metrics->slot_count, sizeof(*metrics->slots));
	for (size_t i = 0; i < metrics->count; i++)
		metrics->slots[place_of(metrics, metrics->items[i].key)] = i + 1;
}

/* Settings printed at start-up look like metrics, and must not crowd out the real ones. */
static void drop_one_offs(struct metrics *metrics, bool known_too)
{
	size_t kept = 0;

	for (size_t i = 0; i < metrics->count; i++) {
		struct metric *metric = &metrics->items[i];

		if (metric->count == 1 && (known_too || metric->role == METRIC_OTHER)) {
			free(metric->name);
			free(metric->buckets);
			continue;
		}
		metrics->items[kept++] = *metric;
	}
	metrics->count = kept;
	make_slots(metrics);
}

static void label(const struct metrics *metrics, struct metric *metric)
{
	const char *word = metric->dataset == DATASET_TEST ? "test" : "val";
	char *name = xprintf("%s %s", word, metric->name);

	if (metric_named(metrics, name)) {
		free(name);
		name = xprintf("%s: %s", word, metric->name);
	}
	metric->label_len = strlen(name) - strlen(metric->name);
	free(metric->name);
	metric->name = name;
}

/* A name whose dataset only its line gives takes that word on, once it is used for other data too.
 */
static void label_namesakes(struct metrics *metrics, const struct metric *newest)
{
	uint64_t key = hash_span(span_of(newest->name), 0);
	bool shared = false;

	for (enum dataset dataset = 0; dataset <= DATASET_TEST; dataset++)
		shared |= key + dataset != newest->key && metrics_find(metrics, key + dataset);
	for (enum dataset dataset = DATASET_VALIDATION; shared && dataset <= DATASET_TEST;
	     dataset++) {
		uint16_t slot = slot_of(metrics, key + dataset);

		if (slot && !metrics->items[slot - 1].label_len)
			label(metrics, &metrics->items[slot - 1]);
	}
}

/* Returns what its slot now holds, or 0 if there is no room. */
static OUT_OF_LINE uint16_t create(struct metrics *metrics, uint64_t key, enum metric_role role,
                                   struct span name, enum dataset dataset)
{
	for (int pass = 0; pass < 2 && metrics->count == METRICS_MAX && metrics->one_offs; pass++)
		drop_one_offs(metrics, pass);
	if (metrics->count == METRICS_MAX) {
		metrics->one_offs = false;
		return 0;
	}
	if (metrics->slot_count < 4 * (metrics->count + 1))
		make_slots(metrics);
	RESERVE(metrics->items, metrics->capacity, metrics->count + 1);

	struct metric *metric = &metrics->items[metrics->count++];

	*metric = (struct metric){ .name = xspandup(name),
		                   .key = key,
		                   .role = role,
		                   .dataset = dataset ? dataset : dataset_of_name(name),
		                   .min = NAN,
		                   .max = NAN,
		                   .bucket_size = 1,
		                   .rank = -1 };
	metrics->slots[place_of(metrics, key)] = metrics->count;
	metrics->one_offs = true;
	label_namesakes(metrics, metric);
	return metrics->count;
}

static struct bucket joined(struct bucket both, const struct bucket *second)
{
	if (second->min < both.min) {
		both.min = second->min;
		both.min_mark = second->min_mark;
	}
	if (second->max > both.max) {
		both.max = second->max;
		both.max_mark = second->max_mark;
	}
	both.sum += second->sum;
	both.finite += second->finite;
	both.non_finite += second->non_finite;
	return both;
}

static void halve(struct metric *metric)
{
	size_t pairs = metric->bucket_count / 2;

	for (size_t i = 0; i < pairs; i++)
		metric->buckets[i] = joined(metric->buckets[2 * i], &metric->buckets[2 * i + 1]);
	if (metric->bucket_count % 2)
		metric->buckets[pairs] = metric->buckets[2 * pairs];
	metric->bucket_count -= pairs;
	metric->bucket_size *= 2;
}

static uint64_t weight_of(const struct bucket *bucket)
{
	return (uint64_t)bucket->finite + bucket->non_finite;
}

/* For buckets of unlike sizes: halving them again and again would leave nothing of a curve's start.
 */
static void coarsen(struct metric *metric, size_t most)
{
	uint64_t total = 0;
	size_t last = 0;

	if (metric->bucket_count <= most)
		return;
	for (size_t i = 0; i < metric->bucket_count; i++)
		total += weight_of(&metric->buckets[i]);
	/* Any two neighbours end up holding more than this, which leaves a third of the room free.
	 */
	metric->bucket_size = 3 * total / most + 1;
	for (const struct bucket *next = metric->buckets + 1;
	     next < metric->buckets + metric->bucket_count; next++) {
		if (weight_of(&metric->buckets[last]) + weight_of(next) <= metric->bucket_size)
			metric->buckets[last] = joined(metric->buckets[last], next);
		else
			metric->buckets[++last] = *next;
	}
	metric->bucket_count = last + 1;
	metric->room = 0;
}

static OUT_OF_LINE void open_bucket(struct metric *metric, const struct sighting *seen, size_t most)
{
	uint64_t mark = seen->mark,
		 last = metric->bucket_count
	                        ? metric->buckets[metric->bucket_count - 1].start.position
	                        : 0;
	struct moment start = *seen->moment;

	/* A second run that writes to the same folder goes on to the right of the first. */
	if (start.position + metric->shift < last)
		metric->shift = last + 1 - start.position;
	start.position += metric->shift;
	if (metric->bucket_count >= most)
		halve(metric);
	RESERVE(metric->buckets, metric->bucket_capacity, metric->bucket_count + 1);
	metric->buckets[metric->bucket_count++] =
		(struct bucket){ INFINITY, -INFINITY, 0, mark, mark, mark, 0, 0, start };
	metric->room = metric->bucket_size;
}

static void widen(struct metric *metric, double value)
{
	if (!(metric->first > 0) && value > 0)
		metric->first = value;
	metric->min = metric->min < value ? metric->min : value;
	metric->max = metric->max > value ? metric->max : value;
}

static void plot(struct metric *metric, double value, const struct sighting *seen, size_t most)
{
	if (!metric->room)
		open_bucket(metric, seen, most);

	struct bucket *bucket = &metric->buckets[metric->bucket_count - 1];

	metric->room--;
	if (!isfinite(value)) {
		bucket->non_finite++;
		return;
	}
	bucket->finite++;
	bucket->sum += value;
	/* No branch, as a noisy curve's next extreme cannot be predicted. */
	bucket->min_mark += (seen->mark - bucket->min_mark) * (value < bucket->min);
	bucket->max_mark += (seen->mark - bucket->max_mark) * (value > bucket->max);
	bucket->min = LESSER(bucket->min, value);
	bucket->max = GREATER(bucket->max, value);
	widen(metric, value);
}

/* A finished bar is often drawn twice, which is still one end. */
static void note_bar_end(struct metric *metric, double value, uint64_t position)
{
	double best = metric->bar_ends.count ? metric->bar_ends.best : value;

	metric->bar_ends.best =
		metric->role == METRIC_SCORE ? fmax(best, value) : fmin(best, value);
	metric->bar_ends.count += !metric->bar_ends.count || position != metric->bar_ends.position;
	metric->bar_ends.position = position;
}

bool metrics_add(struct metrics *metrics, const struct pair *pairs, size_t count,
                 const struct sighting *sighting)
{
	const struct sighting seen = *sighting;
	double sum = 0;
	size_t slot = 0;

	for (const struct pair *pair = pairs; pair < pairs + count; pair++) {
		double value = pair->value;

		/* A line's names mostly come in the order in which they first came. */
		slot = slot < metrics->count && metrics->items[slot].key == pair->key
		               ? slot + 1
		               : slot_of(metrics, pair->key);
		sum += value;
		if (!slot && !(slot = create(metrics, pair->key, pair->role,
		                             pair_name(pair, seen.text), pair->held_out)))
			continue;

		struct metric *metric = &metrics->items[slot - 1];

		metric->last_mark = seen.mark;
		metric->beside_progress |= seen.shows_progress;
		if (seen.on_bar) {
			if (seen.ends_bar && isfinite(value))
				note_bar_end(metric, value, seen.moment->position);
			if (metric->count && metric->last == value)
				continue;
		}
		metric->count++;
		metric->last = value;
		if (seen.rank >= 0 && metric->rank < 0)
			metric->rank = seen.rank;
		if ((metric_is_count(metric->role) ||
		     (seen.rank >= 0 && seen.rank != metric->rank)) &&
		    isfinite(value))
			widen(metric, value);
		else
			plot(metric, value, sighting, METRIC_BUCKETS >> metrics->thinning);
	}
	return isfinite(sum);
}

static void append_curve(struct metric *metric, const struct metric *later, uint64_t offset,
                         size_t most)
{
	RESERVE(metric->buckets, metric->bucket_capacity,
	        metric->bucket_count + later->bucket_count);
	for (size_t i = 0; i < later->bucket_count; i++) {
		metric->buckets[metric->bucket_count] = later->buckets[i];
		metric->buckets[metric->bucket_count++].start.position += offset;
	}
	metric->bucket_size = GREATER(metric->bucket_size, later->bucket_size);
	metric->room = 0;
	coarsen(metric, most);
}

void metrics_append(struct metrics *metrics, const struct metrics *later, uint64_t offset)
{
	for (size_t i = 0; i < later->count; i++) {
		const struct metric *more = &later->items[i];
		uint16_t slot = slot_of(metrics, more->key);

		if (!slot && !(slot = create(metrics, more->key, more->role,
		                             span_of(more->name + more->label_len), more->dataset)))
			continue;

		struct metric *metric = &metrics->items[slot - 1];

		if (more->bar_ends.count) {
			uint64_t ends = metric->bar_ends.count + more->bar_ends.count;

			note_bar_end(metric, more->bar_ends.best, more->bar_ends.position + offset);
			metric->bar_ends.count = ends;
		}
		metric->rank = metric->rank < 0 ? more->rank : metric->rank;
		metric->first = metric->first > 0 ? metric->first : more->first;
		metric->min = fmin(metric->min, more->min);
		metric->max = fmax(metric->max, more->max);
		metric->last = more->last;
		metric->beside_progress |= more->beside_progress;
		metric->last_mark = more->last_mark;
		metric->count += more->count;
		append_curve(metric, more, offset, METRIC_BUCKETS >> metrics->thinning);
	}
}

void metrics_add_beside(struct metrics *metrics, const struct metrics *beside, uint64_t mark)
{
	for (size_t at = 0; at < beside->count; at++) {
		const struct metric *more = &beside->items[at];
		uint16_t slot = slot_of(metrics, more->key);

		if (!slot && !(slot = create(metrics, more->key, more->role, span_of(more->name),
		                             more->dataset)))
			continue;

		struct metric *metric = &metrics->items[slot - 1], before = *metric;

		if (more->count <= before.count)
			continue;
		free(before.buckets);
		*metric = *more;
		metric->name = before.name;
		metric->label_len = before.label_len;
		metric->last_mark = mark;
		metric->bucket_capacity = more->bucket_count;
		metric->buckets = xcalloc(more->bucket_count + 1, sizeof(struct bucket));
		for (size_t i = 0; i < more->bucket_count; i++) {
			struct bucket *bucket = &metric->buckets[i];

			*bucket = more->buckets[i];
			bucket->first_mark = bucket->min_mark = bucket->max_mark = mark;
		}
	}
}

size_t metrics_thin(struct metrics *metrics, size_t thinning)
{
	size_t bytes = metrics->slot_count * sizeof(*metrics->slots);

	metrics->thinning = thinning;
	if (metrics->capacity > metrics->count && metrics->count)
		metrics->items = xrealloc(metrics->items, metrics->capacity = metrics->count,
		                          sizeof(struct metric));
	for (size_t i = 0; i < metrics->count; i++) {
		struct metric *metric = &metrics->items[i];

		coarsen(metric, METRIC_BUCKETS >> thinning);
		/* A fresh block, since shrinking in place leaves holes that nothing else fits. */
		if (metric->bucket_capacity > metric->bucket_count && metric->bucket_count) {
			struct bucket *fitted =
				xrealloc(NULL, metric->bucket_count, sizeof(*fitted));

			memcpy(fitted, metric->buckets, metric->bucket_count * sizeof(*fitted));
			free(metric->buckets);
			metric->buckets = fitted;
			metric->bucket_capacity = metric->bucket_count;
		}
		bytes += sizeof(*metric) + strlen(metric->name) +
		         metric->bucket_count * sizeof(struct bucket);
	}
	return bytes;
}

const struct metric *metrics_find(const struct metrics *metrics, uint64_t key)
{
	uint16_t slot = slot_of(metrics, key);

	return slot ? &metrics->items[slot - 1] : NULL;
}

const struct metric *metric_named(const struct metrics *metrics, const char *name)
{
	for (size_t i = 0; i < metrics->count; i++)
		if (!strcmp(metrics->items[i].name, name))
			return &metrics->items[i];
	return NULL;
}

double metric_best(const struct metric *metric)
{
	/* A bar's first frames are means of a batch or two, and beat every epoch by chance. */
	if (metric->bar_ends.count > 1)
		return metric->bar_ends.best;
	return metric->role == METRIC_SCORE ? metric->max : metric->min;
}

void metrics_free(struct metrics *metrics)
{
	for (size_t i = 0; i < metrics->count; i++) {
		free(metrics->items[i].name);
		free(metrics->items[i].buckets);
	}
	free(metrics->items);
	free(metrics->slots);
	*metrics = (struct metrics){ 0 };
}
