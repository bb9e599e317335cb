#include "analysis/analysis.h"

#include "analysis/outside.h"
#include "analysis/router.h"
#include "facts/baseline.h"
#include "facts/preamble.h"

enum {
	IDLE_READINGS = 60, /* a minute's worth, at one a second */
	ROOM_TO_JUDGE = 512 << 10,
	ROOM_TO_VIEW = 4 << 20, /* each row of a screen may be of another piece */
};

/* A course that was asked for, which may have had to be put together. */
struct lent_course {
	const struct course *course;
	struct course joined;
	const struct run *run;
	uint64_t revision;
};

struct analysis {
	const struct baseline *baseline;
	struct index index;
	struct loader loader;
	struct router found;
	struct reader *reader;
	struct analysis *beside; /* or NULL */
	uint64_t revision;

	struct outside outside;

	/* Worked out on demand. */
	struct verdict verdict;
	uint64_t verdict_revision;
	struct lent_course whole, of_run;
	struct progress progress;
	struct preamble preamble;
};

static void on_arrival(void *context, const struct arrival *arrival)
{
	router_take(&((struct analysis *)context)->found, arrival);
}

struct analysis *analysis_new(const struct rules *rules, const struct baseline *baseline)
{
	struct analysis *analysis = xcalloc(1, sizeof(*analysis));

	analysis->baseline = baseline;
	analysis->revision = 1;
	outside_init(&analysis->outside);
	loader_init(&analysis->loader, rules, &analysis->index, &analysis->found.marker.bars,
	            on_arrival, analysis);
	router_init(&analysis->found, &analysis->index, &analysis->loader.scanner);
	analysis->found.marker.baseline_shapes = baseline ? &baseline->shapes : NULL;
	analysis->reader = reader_new(&analysis->loader, ROOM_TO_JUDGE);
	return analysis;
}

void analysis_free(struct analysis *analysis)
{
	if (!analysis)
		return;
	analysis_free(analysis->beside);
	verdict_free(&analysis->verdict);
	course_free(&analysis->whole.joined);
	course_free(&analysis->of_run.joined);
	preamble_free(&analysis->preamble);
	reader_free(analysis->reader);
	loader_free(&analysis->loader);
	router_free(&analysis->found);
	index_free(&analysis->index);
	outside_free(&analysis->outside);
	free(analysis);
}

/* ---- The log ---- */

int analysis_add_source(struct analysis *analysis, const struct source_spec *spec)
{
	analysis->revision++;
	return loader_add_source(&analysis->loader, spec);
}

void analysis_grow_source(struct analysis *analysis, int source, uint64_t size)
{
	analysis->revision += loader_grow_source(&analysis->loader, source, size);
}

struct analysis *analysis_beside(struct analysis *analysis)
{
	if (!analysis->beside)
		analysis->beside = analysis_new(analysis_rules(analysis), NULL);
	return analysis->beside;
}

void analysis_drop_beside(struct analysis *analysis)
{
	analysis_free(analysis->beside);
	analysis->beside = NULL;
	analysis->revision++;
}

/* A job that prints nothing has not stalled while its metrics grow. */
static bool index_beside(struct analysis *analysis, uint64_t budget)
{
	if (!analysis->beside || !loader_has_more(&analysis->beside->loader))
		return false;
	silence_break(&analysis->outside.silence, analysis->outside.now);
	analysis->revision++;
	return analysis_index(analysis->beside, budget) > 0;
}

int analysis_index(struct analysis *analysis, uint64_t budget)
{
	bool has_more_beside = index_beside(analysis, budget);

	if (!loader_has_more(&analysis->loader))
		return has_more_beside;

	int status = loader_load(&analysis->loader, budget, analysis->outside.now,
	                         analysis->outside.live);

	silence_break(&analysis->outside.silence, analysis->outside.now);
	facts_flush(&analysis->found.facts);
	analysis->revision++;
	return status < 0 ? status : has_more_beside || loader_has_more(&analysis->loader);
}

/* Buffered output stops anywhere, so other lines wait for their end: "loss=0.2" may be "0.25". */
static bool looks_whole(void *context, const struct unfinished_line *line)
{
	const struct analysis *analysis = context;
	const struct message *last = &line->batch.messages[line->batch.count - 1];

	return message_is_bar(last) || rule_is_error(last->form.rule) ||
	       (exception_parse(message_body(last)).likeness &&
	        incidents_has_open(&analysis->found.incidents, line->source->line_stream));
}

static void rest(struct analysis *analysis, bool for_good)
{
	loader_take_unfinished(&analysis->loader, for_good ? NULL : looks_whole);
	incidents_close(&analysis->found.incidents, analysis->index.count, for_good);
	facts_flush(&analysis->found.facts);
	analysis->revision++;
}

void analysis_settle(struct analysis *analysis)
{
	rest(analysis, false);
}

void analysis_finish(struct analysis *analysis)
{
	while (analysis_index(analysis, UINT64_MAX) > 0)
		continue;
	rest(analysis, true);
}

/* ---- The job ---- */

void analysis_set_time(struct analysis *analysis, int64_t now)
{
	analysis->revision += analysis->outside.live && now / 1000 != analysis->outside.now / 1000;
	analysis->outside.now = now;
	courses_set_time(&analysis->found.courses, now);
	if (analysis->beside)
		courses_set_time(&analysis->beside->found.courses, now);
	if (!analysis->outside.silence.last_output && analysis->index.count)
		analysis->outside.silence.last_output = now;
}

void analysis_set_live(struct analysis *analysis, bool live, int64_t started)
{
	analysis->revision +=
		analysis->outside.live != live || analysis->outside.started != started;
	analysis->outside.live = live;
	analysis->outside.started = started;
}

static void set_text(struct analysis *analysis, char **kept, const char *text)
{
	char *safe = text ? safe_copy(text) : NULL;

	free(*kept);
	*kept = safe;
	analysis->revision++;
}

void analysis_set_ending(struct analysis *analysis, const struct ending *ending, int64_t ended)
{
	set_text(analysis, &analysis->outside.state, ending->state);
	analysis->outside.ending =
		(struct ending){ ending->code, ending->signal, analysis->outside.state };
	analysis->outside.live = false;
	analysis->outside.ended = ended;
}

void analysis_set_command(struct analysis *analysis, const char *command)
{
	set_text(analysis, &analysis->outside.command, command);
}

void analysis_set_directory(struct analysis *analysis, const char *directory)
{
	set_text(analysis, &analysis->outside.directory, directory);
}

void analysis_explain_kill(struct analysis *analysis, const char *advice)
{
	set_text(analysis, &analysis->outside.kill_advice, advice);
}

void analysis_set_unbuffered(struct analysis *analysis)
{
	analysis->revision += !analysis->outside.unbuffered;
	analysis->outside.unbuffered = true;
}

void analysis_recall_silence(struct analysis *analysis, int64_t last_output, int64_t longest)
{
	if (last_output)
		analysis->outside.silence.last_output = last_output;
	analysis->outside.silence.longest = GREATER(analysis->outside.silence.longest, longest);
	analysis->revision++;
}

int64_t analysis_longest_pause(const struct analysis *analysis)
{
	return analysis->outside.silence.longest;
}

void analysis_set_stall_floor(struct analysis *analysis, int seconds)
{
	analysis->outside.silence.floor = (int64_t)seconds * 1000;
	analysis->revision++;
}

void analysis_set_alert(struct analysis *analysis, const char *kind, const char *text)
{
	analysis->revision += outside_set_alert(&analysis->outside, kind, text);
}

void analysis_observe_gpus(struct analysis *analysis, const struct gpu_reading *readings,
                           size_t count)
{
	struct gpus *gpus = &analysis->found.facts.gpus;

	for (size_t i = 0; i < count; i++)
		gpus_observe(gpus, &readings[i]);
	analysis_set_alert(analysis, "gpu-idle",
	                   analysis->outside.live && gpus_idle(gpus, IDLE_READINGS)
	                           ? "The job holds GPUs but has left them idle"
	                           : NULL);
	analysis->revision++;
}

/* ---- The verdict ---- */

const struct verdict *analysis_verdict(struct analysis *analysis)
{
	const struct router *found = &analysis->found;
	struct verdict *verdict = &analysis->verdict;

	if (analysis->verdict_revision == analysis->revision)
		return verdict;

	struct gathered log = { &analysis->loader, &analysis->index, &found->incidents,
		                &found->signs,     &found->sequels,  &found->notices,
		                &found->courses,   &found->facts,    analysis->reader };
	struct circumstances job =
		outside_circumstances(&analysis->outside, analysis_rules(analysis));

	verdict_free(verdict);
	judge_log(&log, &job, verdict);
	if (analysis->beside)
		verdict_adopt_alerts(verdict, analysis_verdict(analysis->beside));
	verdict->has_baseline = analysis->baseline != NULL;
	if (analysis->baseline && !analysis->loader.partial)
		baseline_list_settings(analysis->baseline,
		                       analysis_run_config(analysis, verdict_last_run(verdict)),
		                       analysis->outside.live, &verdict->changes);
	if (analysis->baseline)
		baseline_list_changes(analysis->baseline, &found->facts, analysis->outside.live,
		                      &verdict->changes);
	analysis->verdict_revision = analysis->revision;
	return verdict;
}

const struct ranks *analysis_ranks(struct analysis *analysis)
{
	return &analysis_verdict(analysis)->ranks;
}

const struct run *analysis_run_at(struct analysis *analysis, uint64_t mark)
{
	const struct verdict *verdict = analysis_verdict(analysis);
	const struct loader *loader = &analysis->loader;

	if (verdict->run_count == 1 || mark == NO_MARK ||
	    (mark >= analysis->index.count && !loader->unfinished.source))
		return verdict_last_run(verdict);

	const struct source *source = mark < analysis->index.count ? loader_source_of(loader, mark)
	                                                           : loader->unfinished.source;

	return verdict_run_at(verdict, source->job, mark);
}

const struct error *analysis_error_at(struct analysis *analysis, uint64_t mark)
{
	return run_error_at(analysis_run_at(analysis, mark), mark);
}

/* ---- Numbers ---- */

/* With no run, that of the whole log. */
static const struct course *course_of(struct analysis *analysis, const struct run *run)
{
	const struct sections *sections = &analysis->found.courses.sections;
	struct lent_course *lent = run ? &analysis->of_run : &analysis->whole;

	if (lent->revision == analysis->revision && lent->run == run)
		return lent->course;
	course_free(&lent->joined);
	course_init(&lent->joined);
	lent->course = run ? sections_between(sections, run->job, run->first_mark, run->end_mark,
	                                      &lent->joined)
	                   : sections_whole(sections, &lent->joined);
	if (analysis->beside && (!run || run->end_mark == NO_MARK)) {
		if (lent->course != &lent->joined)
			course_append(&lent->joined, lent->course);
		course_add_beside(&lent->joined, course_of(analysis->beside, NULL), NO_MARK);
		lent->course = &lent->joined;
	}
	lent->run = run;
	lent->revision = analysis->revision;
	return lent->course;
}

const struct metrics *analysis_metrics(struct analysis *analysis)
{
	return &course_of(analysis, NULL)->metrics;
}

const struct metrics *analysis_run_metrics(struct analysis *analysis, const struct run *run)
{
	return &course_of(analysis, run)->metrics;
}

const struct progress *analysis_run_progress(struct analysis *analysis, const struct run *run)
{
	const struct unfinished_line *line = &analysis->loader.unfinished;
	struct progress *progress = &analysis->progress;
	struct pace pace = course_of(analysis, run)->pace;
	bool is_current = run->end_mark == NO_MARK, live = is_current && analysis->outside.live;
	int64_t until = analysis->outside.ended ? analysis->outside.ended : analysis->outside.now;

	/* A bar's newest frame is always unfinished, and so not yet taken. */
	if (is_current && line->source && line->source->job == run->job)
		pace_preview(&pace, line->batch.messages);
	pace_report(&pace, live && !outside_is_stalled(&analysis->outside), analysis->outside.now,
	            progress);
	if (outside_is_stalled(&analysis->outside))
		progress->rate = -1;
	if (live && analysis->outside.silence.last_output)
		progress->silence = analysis->outside.now - analysis->outside.silence.last_output;
	if (is_current && analysis->outside.started && until >= analysis->outside.started)
		progress->elapsed = until - analysis->outside.started;
	return progress;
}

const struct progress *analysis_progress(struct analysis *analysis)
{
	return analysis_run_progress(analysis, verdict_last_run(analysis_verdict(analysis)));
}

const struct metrics *analysis_baseline_metrics(const struct analysis *analysis)
{
	return analysis->baseline ? analysis->baseline->metrics : NULL;
}

/* ---- The rest ---- */

const struct config *analysis_run_config(struct analysis *analysis, const struct run *run)
{
	uint64_t end = LESSER(run->end_mark, analysis->index.count);
	struct stretch stretch = { run->job, LESSER(run->first_mark, end), end,
		                   run->end_mark != NO_MARK || !analysis->outside.live,
		                   analysis->verdict.run_count == 1 ? analysis->outside.command
		                                                    : NULL };

	return preamble_read(&analysis->preamble, &analysis->loader, analysis->reader, stretch);
}

struct analysis_extent analysis_extent(const struct analysis *analysis)
{
	const struct loader *loader = &analysis->loader;
	struct analysis_extent extent = { .marks = analysis->index.count,
		                          .sources = loader->source_count,
		                          .partial = loader->partial,
		                          .revision = analysis->revision };

	for (size_t i = 0; i < loader->source_count; i++) {
		const struct source *source = loader->sources[i];
		bool more = source_has_more(source);

		extent.lines += source->lines +
		                (source->in_line || (!more && source->taken < source->size));
		extent.sources_with_text += source->size > 0;
		extent.bytes += source->size;
		extent.bytes_indexed += more ? source->taken : source->size;
		extent.indexing |= more;
	}
	return extent;
}

uint32_t analysis_source_count(const struct analysis *analysis)
{
	return analysis->loader.source_count;
}

const char *analysis_source_name(const struct analysis *analysis, uint32_t source)
{
	return source < analysis->loader.source_count ? analysis->loader.sources[source]->name : "";
}

struct span analysis_unfinished_line(const struct analysis *analysis)
{
	const struct unfinished_line *line = &analysis->loader.unfinished;

	if (!line->source || message_is_bar(&line->batch.messages[line->batch.count - 1]))
		return span_of("");
	return buffer_span(&line->text);
}

bool analysis_shows_unfinished(const struct analysis *analysis)
{
	const struct unfinished_line *line = &analysis->loader.unfinished;

	return line->source && !line->redraws && span_trim(buffer_span(&line->text)).len;
}

const struct gpus *analysis_gpus(const struct analysis *analysis)
{
	return &analysis->found.facts.gpus;
}

const struct software *analysis_software(const struct analysis *analysis)
{
	return &analysis->found.facts.software;
}

void analysis_collect_shapes(struct analysis *analysis, struct hash_set *shapes)
{
	analysis->found.marker.shapes_seen = shapes;
}

uint64_t analysis_revision(const struct analysis *analysis)
{
	return analysis->revision;
}

const struct index *analysis_marks(const struct analysis *analysis)
{
	return &analysis->index;
}

const struct rules *analysis_rules(const struct analysis *analysis)
{
	return analysis->loader.scanner.finder.rules;
}

const struct bitmap *analysis_epoch_marks(const struct analysis *analysis)
{
	return &analysis->found.courses.epoch_marks;
}

int analysis_rank_of(const struct analysis *analysis, struct mark mark)
{
	return analysis->loader.streams.items[mark.stream]->rank;
}

struct reader *analysis_new_reader(struct analysis *analysis)
{
	return reader_new(&analysis->loader, ROOM_TO_VIEW);
}

struct position analysis_position(const struct analysis *analysis, uint64_t mark)
{
	return loader_position(&analysis->loader, mark);
}

uint64_t analysis_find_line(const struct analysis *analysis, uint32_t source, uint64_t line)
{
	const struct loader *loader = &analysis->loader;

	return source < loader->source_count
	               ? pieces_find_line(&loader->sources[source]->pieces, line)
	               : NO_MARK;
}

const struct incident *analysis_incident(const struct analysis *analysis, uint64_t mark)
{
	return incidents_at(&analysis->found.incidents, mark);
}
