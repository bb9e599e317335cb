#include "metrics/metrics.h"

#include <math.h>

#include "base/memory.h"

static size_t place_of(const struct metrics *metrics, uint64_t key)
{
	size_t at = key % COUNT_OF(metrics->slots);

	while (metrics->slots[at] && metrics->items[metrics->slots[at] - 1].key != key)
		at = (at + 1) % COUNT_OF(metrics->slots);
	return at;
}

static uint16_t *slot_for(struct metrics *metrics, uint64_t key)
{
	return &metrics->slots[place_of(metrics, key)];
}

/* Settings printed at start-up look like metrics, and must not crowd out the real ones. */
static void drop_one_offs(struct metrics *metrics, bool known_too)
{
	size_t kept = 0;

	memset(metrics->slots, 0, sizeof(metrics->slots));
	for (size_t i = 0; i < metrics->count; i++) {
		struct metric *metric = &metrics->items[i];

		if (metric->count == 1 && (known_too || metric->role == METRIC_OTHER)) {
			free(metric->name);
			free(metric->buckets);
			continue;
		}
		metrics->items[kept++] = *metric;
		*slot_for(metrics, metric->key) = kept;
	}
	metrics->count = kept;
}

static bool has_name(const struct metrics *metrics, const char *name)
{
	for (size_t i = 0; i < metrics->count; i++)
		if (!strcmp(metrics->items[i].name, name))
			return true;
	return false;
}

static void label(const struct metrics *metrics, struct metric *metric)
{
	const char *word = metric->dataset == DATASET_TEST ? "test" : "val";
	char *name = xprintf("%s %s", word, metric->name);

	if (has_name(metrics, name)) {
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
		uint16_t slot = *slot_for(metrics, key + dataset);

		if (slot && !metrics->items[slot - 1].label_len)
			label(metrics, &metrics->items[slot - 1]);
	}
}

/* Returns what its slot now holds, or 0 if there is no room. */
static uint16_t create(struct metrics *metrics, uint64_t key, enum metric_role role,
                       struct span name, enum dataset dataset)
{
	for (int pass = 0; pass < 2 && metrics->count == METRICS_MAX && metrics->one_offs; pass++)
		drop_one_offs(metrics, pass);
	if (metrics->count == METRICS_MAX) {
		metrics->one_offs = false;
		return 0;
	}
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
	*slot_for(metrics, key) = metrics->count;
	metrics->one_offs = true;
	label_namesakes(metrics, metric);
	return metrics->count;
}

static void halve(struct metric *metric)
{
	size_t pairs = metric->bucket_count / 2;

	for (size_t i = 0; i < pairs; i++) {
		struct bucket both = metric->buckets[2 * i], second = metric->buckets[2 * i + 1];

		if (second.min < both.min) {
			both.min = second.min;
			both.min_mark = second.min_mark;
		}
		if (second.max > both.max) {
			both.max = second.max;
			both.max_mark = second.max_mark;
		}
		both.sum += second.sum;
		both.finite += second.finite;
		both.non_finite += second.non_finite;
		metric->buckets[i] = both;
	}
	if (metric->bucket_count % 2)
		metric->buckets[pairs] = metric->buckets[2 * pairs];
	metric->bucket_count -= pairs;
	metric->bucket_size *= 2;
}

static void open_bucket(struct metric *metric, const struct sighting *seen, size_t most)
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
	if (value < bucket->min) {
		bucket->min = value;
		bucket->min_mark = seen->mark;
		widen(metric, value);
	}
	if (value > bucket->max) {
		bucket->max = value;
		bucket->max_mark = seen->mark;
		widen(metric, value);
	}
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
                 const struct sighting *seen)
{
	double sum = 0;

	for (const struct pair *pair = pairs; pair < pairs + count; pair++) {
		uint16_t slot = *slot_for(metrics, pair->key);

		sum += pair->value;
		if (!slot && !(slot = create(metrics, pair->key, pair->role,
		                             pair_name(pair, seen->text), pair->held_out)))
			continue;

		struct metric *metric = &metrics->items[slot - 1];

		metric->last_mark = seen->mark;
		metric->beside_progress |= seen->shows_progress;
		if (seen->ends_bar && isfinite(pair->value))
			note_bar_end(metric, pair->value, seen->moment->position);
		if (seen->on_bar && metric->count && metric->last == pair->value)
			continue;
		metric->count++;
		metric->last = pair->value;
		if (metric->rank < 0)
			metric->rank = seen->rank;
		if (isfinite(pair->value) && (metric_is_count(pair->role) ||
		                              (seen->rank >= 0 && seen->rank != metric->rank)))
			widen(metric, pair->value);
		else
			plot(metric, pair->value, seen, METRIC_BUCKETS >> metrics->thinning);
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
	while (metric->bucket_count > most)
		halve(metric);
}

void metrics_append(struct metrics *metrics, const struct metrics *later, uint64_t offset)
{
	for (size_t i = 0; i < later->count; i++) {
		const struct metric *more = &later->items[i];
		uint16_t slot = *slot_for(metrics, more->key);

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
	for (const struct metric *more = beside->items; more < beside->items + beside->count;
	     more++) {
		uint16_t slot = *slot_for(metrics, more->key);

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

void metrics_thin(struct metrics *metrics, size_t thinning)
{
	size_t most = METRIC_BUCKETS >> thinning;

	if (thinning <= metrics->thinning)
		return;
	metrics->thinning = thinning;
	for (size_t i = 0; i < metrics->count; i++) {
		struct metric *metric = &metrics->items[i];

		while (metric->bucket_count > most)
			halve(metric);
		if (metric->bucket_capacity > most) {
			metric->buckets = xrealloc(metric->buckets, most, sizeof(struct bucket));
			metric->bucket_capacity = most;
		}
	}
}

const struct metric *metrics_find(const struct metrics *metrics, uint64_t key)
{
	uint16_t slot = metrics->slots[place_of(metrics, key)];

	return slot ? &metrics->items[slot - 1] : NULL;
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
	*metrics = (struct metrics){ 0 };
}
