#include <errno.h>

#include "analysis/measures.h"
#include "analysis/ruling.h"
#include "base/memory.h"
#include "scan/pipeline.h"

/* A minute's worth, at one reading a second. */
enum {
	IDLE_READINGS = 60
};

struct analysis *analysis_new(const struct rules *rules, const struct baseline *baseline)
{
	struct analysis *analysis = xcalloc(1, sizeof(*analysis));

	analysis->rules = rules;
	analysis->baseline = baseline;
	analysis->revision = 1;
	analysis->ending = (struct ending){ -1, -1, NULL };
	scanner_init(&analysis->scanner, rules, false);
	pace_init(&analysis->pace);
	timeline_init(&analysis->timeline);
	return analysis;
}

void analysis_free(struct analysis *analysis)
{
	if (!analysis)
		return;
	pipeline_free(analysis->pipeline);
	ruling_clear(analysis);
	for (size_t i = 0; i < analysis->source_count; i++) {
		batch_free(&analysis->sources[i]->batch);
		free(analysis->sources[i]->name);
		free(analysis->sources[i]);
	}
	for (size_t i = 0; i < OUTSIDE_ALERTS_MAX; i++) {
		free((char *)analysis->outside_alerts[i].kind);
		free(analysis->outside_alerts[i].text);
	}
	scanner_free(&analysis->scanner);
	batch_free(&analysis->tail.batch);
	buffer_free(&analysis->tail.text);
	index_free(&analysis->index);
	streams_free(&analysis->streams);
	hash_set_free(&analysis->warnings);
	incidents_free(&analysis->incidents);
	facts_free(&analysis->facts);
	metrics_free(&analysis->metrics);
	pace_free(&analysis->pace);
	free(analysis->sources);
	free(analysis->not_finite.text);
	free((char *)analysis->ending.state);
	free(analysis->ranks.items);
	free(analysis->flagged);
	free(analysis);
}

static int rank_in_name(struct analysis *analysis, const char *name)
{
	struct finder *finder = &analysis->scanner.finder;

	if (!finder_lookup(finder, STAGE_FILE_NAME, span_of(name)))
		return NO_RANK;
	return (int)LESSER(span_number(matcher_field(&finder->matcher, FIELD_RANK)), INT32_MAX);
}

int analysis_add_source(struct analysis *analysis, const struct source_spec *spec)
{
	char *name = safe_copy(spec->name);
	int rank = rank_in_name(analysis, name);
	struct stream *stream = streams_get(&analysis->streams, analysis->source_count, 0, rank);

	if (!stream) {
		free(name);
		return -EMFILE;
	}

	struct source *source = xcalloc(1, sizeof(*source));

	*source = (struct source){ .id = analysis->source_count,
		                   .name = name,
		                   .rank = rank,
		                   .read = spec->read,
		                   .context = spec->context,
		                   .size = spec->start,
		                   .offset = spec->start,
		                   .taken = spec->start,
		                   .seeking_line = spec->start > 0,
		                   .last_mark = NO_MARK,
		                   .own_stream = stream,
		                   .line_stream = stream };
	RESERVE(analysis->sources, analysis->source_capacity, analysis->source_count + 1);
	analysis->sources[analysis->source_count++] = source;
	analysis->partial |= spec->start > 0;
	analysis->revision++;
	return (int)source->id;
}

void analysis_grow_source(struct analysis *analysis, int source, uint64_t size)
{
	if (size <= analysis->sources[source]->size)
		return;
	analysis->sources[source]->size = size;
	analysis->revision++;
}

void analysis_set_time(struct analysis *analysis, int64_t now)
{
	struct pace *pace = &analysis->pace;

	analysis->revision += analysis->live && now / 1000 != pace->now / 1000;
	if (!pace->now)
		pace->steps.older.time = pace->epochs.older.time = 0;
	pace->now = now;
	if (!pace->last_output && analysis->index.count)
		pace->last_output = now;
}

void analysis_set_live(struct analysis *analysis, bool live, int64_t started)
{
	analysis->revision += analysis->live != live || analysis->pace.started != started;
	analysis->live = live;
	analysis->pace.started = started;
}

void analysis_set_ending(struct analysis *analysis, const struct ending *ending, int64_t ended)
{
	char *state = ending->state ? safe_copy(ending->state) : NULL;

	free((char *)analysis->ending.state);
	analysis->ending = (struct ending){ ending->code, ending->signal, state };
	analysis->ended = true;
	analysis->live = false;
	analysis->pace.ended = ended;
	analysis->revision++;
}

void analysis_set_unbuffered(struct analysis *analysis)
{
	analysis->revision += !analysis->unbuffered;
	analysis->unbuffered = true;
}

void analysis_set_stall_floor(struct analysis *analysis, int seconds)
{
	analysis->pace.stall_floor = (int64_t)seconds * 1000;
	analysis->revision++;
}

void analysis_set_alert(struct analysis *analysis, const char *kind, const char *text)
{
	struct alert *alert = analysis->outside_alerts, *last = alert + OUTSIDE_ALERTS_MAX - 1;

	while (alert < last && alert->kind && strcmp(alert->kind, kind) != 0)
		alert++;
	if (!text && !alert->text)
		return;
	if (!alert->kind)
		alert->kind = xstrdup(kind);
	free(alert->text);
	alert->text = text ? safe_copy(text) : NULL;
	alert->at = (struct position){ .mark = NO_MARK };
	analysis->revision++;
}

void analysis_observe_gpus(struct analysis *analysis, const struct gpu_reading *readings,
                           size_t count)
{
	for (size_t i = 0; i < count; i++)
		gpus_observe(&analysis->facts.gpus, &readings[i]);

	bool idle = analysis->live && gpus_idle(&analysis->facts.gpus, IDLE_READINGS);

	analysis_set_alert(analysis, "gpu-idle",
	                   idle ? "The job holds GPUs but has left them idle" : NULL);
	analysis->revision++;
}

struct analysis_extent analysis_extent(const struct analysis *analysis)
{
	struct analysis_extent extent = { .marks = analysis->index.count,
		                          .sources = analysis->source_count,
		                          .partial = analysis->partial,
		                          .revision = analysis->revision };

	for (size_t i = 0; i < analysis->source_count; i++) {
		const struct source *source = analysis->sources[i];
		bool more = source_has_more(source);

		extent.lines += source->lines +
		                (source->in_line || (!more && source->taken < source->size));
		extent.bytes += source->size;
		extent.bytes_indexed += more ? source->taken : source->size;
		extent.indexing |= more;
	}
	return extent;
}

uint32_t analysis_source_count(const struct analysis *analysis)
{
	return analysis->source_count;
}

const char *analysis_source_name(const struct analysis *analysis, uint32_t source)
{
	return source < analysis->source_count ? analysis->sources[source]->name : "";
}

struct span analysis_unfinished_line(const struct analysis *analysis)
{
	const struct tail *tail = &analysis->tail;

	if (!tail->source || message_is_bar(&tail->batch.messages[tail->batch.count - 1]))
		return span_of("");
	return buffer_span(&tail->text);
}

const struct verdict *analysis_verdict(struct analysis *analysis)
{
	if (analysis->verdict_revision != analysis->revision)
		ruling_make(analysis);
	analysis->verdict_revision = analysis->revision;
	return &analysis->verdict;
}

const struct gpus *analysis_gpus(const struct analysis *analysis)
{
	return &analysis->facts.gpus;
}

const struct software *analysis_software(const struct analysis *analysis)
{
	return &analysis->facts.software;
}

const struct metrics *analysis_metrics(const struct analysis *analysis)
{
	return &analysis->metrics;
}

const struct progress *analysis_progress(struct analysis *analysis)
{
	measures_report(analysis, &analysis->progress);
	return &analysis->progress;
}

const struct ranks *analysis_ranks(struct analysis *analysis)
{
	analysis_verdict(analysis);
	return &analysis->ranks;
}
