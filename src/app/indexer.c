#include "app/indexer.h"

#include "base/clock.h"
#include "base/memory.h"

#define PREVIEW_BYTES (256 << 10)
#define BIG_LOG (4 << 20)
#define SLICE_MS 8
#define SLICE_LEAST (32 << 10)
#define SLICE_FIRST (512 << 10)
#define SLICE_MOST (16 << 20)
#define SLICE_UNWATCHED (256 << 20)

struct kept_alert {
	const char *kind;
	char *text; /* NULL once it is withdrawn */
};

struct indexer {
	const struct workspace *workspace;
	struct inputs *inputs;
	void (*replaced)(void *context);
	void *context;
	struct analysis *analysis, *preview;
	uint64_t previewed, slice;
	bool was_complete;

	bool live, has_ending, concluded, unbuffered;
	int64_t started, ended;
	struct ending ending;
	char *state, *command, *directory, *kill_advice;
	struct kept_alert *alerts;
	size_t alert_count;
	struct gpu_reading *gpus;
	size_t gpu_count;
};

static struct analysis *make_analysis(const struct indexer *indexer)
{
	const struct workspace *workspace = indexer->workspace;
	struct analysis *analysis = analysis_new(workspace->rules, workspace->baseline);

	if (workspace->stall_floor >= 0)
		analysis_set_stall_floor(analysis, workspace->stall_floor);
	analysis_set_live(analysis, indexer->live, indexer->started);
	if (indexer->command)
		analysis_set_command(analysis, indexer->command);
	if (indexer->directory)
		analysis_set_directory(analysis, indexer->directory);
	if (indexer->kill_advice)
		analysis_explain_kill(analysis, indexer->kill_advice);
	if (indexer->concluded && indexer->has_ending)
		analysis_set_ending(analysis, &indexer->ending, indexer->ended);
	if (indexer->unbuffered)
		analysis_set_unbuffered(analysis);
	for (size_t i = 0; i < indexer->alert_count; i++)
		analysis_set_alert(analysis, indexer->alerts[i].kind, indexer->alerts[i].text);
	if (indexer->gpu_count)
		analysis_observe_gpus(analysis, indexer->gpus, indexer->gpu_count);
	return analysis;
}

struct indexer *indexer_new(const struct workspace *workspace, struct inputs *inputs,
                            void (*replaced)(void *context), void *context)
{
	struct indexer *indexer = xcalloc(1, sizeof(*indexer));

	*indexer = (struct indexer){ .workspace = workspace,
		                     .inputs = inputs,
		                     .replaced = replaced,
		                     .context = context,
		                     .slice = SLICE_FIRST };
	indexer->analysis = make_analysis(indexer);
	return indexer;
}

void indexer_free(struct indexer *indexer)
{
	if (indexer->preview)
		analysis_free(indexer->preview);
	analysis_free(indexer->analysis);
	free(indexer->state);
	free(indexer->command);
	free(indexer->directory);
	free(indexer->kill_advice);
	while (indexer->alert_count)
		free(indexer->alerts[--indexer->alert_count].text);
	free(indexer->alerts);
	free(indexer->gpus);
	free(indexer);
}

struct analysis *indexer_analysis(const struct indexer *indexer)
{
	return indexer->analysis;
}

struct analysis *indexer_shown(const struct indexer *indexer)
{
	return indexer->preview ? indexer->preview : indexer->analysis;
}

uint64_t indexer_revision(const struct indexer *indexer)
{
	return indexer->preview ? (uint64_t)indexer_percent(indexer)
	                        : analysis_extent(indexer->analysis).revision;
}

int indexer_percent(const struct indexer *indexer)
{
	struct analysis_extent extent = analysis_extent(indexer->analysis);

	/* A busy job keeps the index a little behind, which is not worth a progress bar. */
	if (!extent.indexing || !extent.bytes ||
	    (indexer->was_complete && extent.bytes - extent.bytes_indexed < BIG_LOG))
		return 100;
	return (int)LESSER(extent.bytes_indexed * 100 / extent.bytes, 99);
}

void indexer_sync(struct indexer *indexer)
{
	inputs_sync(indexer->inputs, indexer->analysis);
}

void indexer_preview(struct indexer *indexer)
{
	struct inputs_state logs = inputs_state(indexer->inputs);

	if (logs.count != 1 || logs.busy || logs.piped || logs.bytes < BIG_LOG)
		return;

	struct log *log = inputs_log(indexer->inputs, 0);
	struct source_spec end = { log_name(log), log_read, log,
		                   .start = logs.bytes - PREVIEW_BYTES };

	indexer->preview = make_analysis(indexer);
	indexer->previewed = logs.bytes;
	analysis_grow_source(indexer->preview, analysis_add_source(indexer->preview, &end),
	                     logs.bytes);
	while (analysis_index(indexer->preview, PREVIEW_BYTES) > 0)
		;
	analysis_settle(indexer->preview);
}

static void replace(struct indexer *indexer, struct analysis *whole)
{
	struct analysis *old = indexer->analysis, *preview = indexer->preview;

	indexer->analysis = whole;
	indexer->preview = NULL;
	indexer->replaced(indexer->context);
	if (preview)
		analysis_free(preview);
	if (old != whole)
		analysis_free(old);
}

int indexer_work(struct indexer *indexer)
{
	bool watched = indexer->workspace->interactive;
	int64_t began = clock_ticks();
	int result = analysis_index(indexer->analysis, watched         ? indexer->slice
	                                               : indexer->live ? SLICE_MOST
	                                                               : SLICE_UNWATCHED);
	int64_t took = clock_ticks() - began;

	if (took > SLICE_MS)
		indexer->slice = GREATER(indexer->slice / 2, SLICE_LEAST);
	else if (result > 0 && took < SLICE_MS / 2)
		indexer->slice = LESSER(indexer->slice + indexer->slice / 4, SLICE_MOST);
	indexer->was_complete |= result <= 0;
	if (indexer->preview &&
	    (result <= 0 || analysis_extent(indexer->analysis).bytes_indexed > indexer->previewed))
		replace(indexer, indexer->analysis);
	return result;
}

void indexer_restart(struct indexer *indexer)
{
	struct analysis *fresh = make_analysis(indexer);

	inputs_sync(indexer->inputs, fresh);
	indexer->was_complete = false;
	replace(indexer, fresh);
}

void indexer_conclude(struct indexer *indexer, bool running)
{
	indexer->concluded = true;
	indexer_set_live(indexer, running);
	if (indexer->has_ending)
		analysis_set_ending(indexer->analysis, &indexer->ending, indexer->ended);
	analysis_finish(indexer->analysis);
}

void indexer_set_start(struct indexer *indexer, int64_t started)
{
	if (started != indexer->started)
		analysis_set_live(indexer->analysis, indexer->live, started);
	indexer->started = started;
}

void indexer_set_live(struct indexer *indexer, bool live)
{
	if (live != indexer->live)
		analysis_set_live(indexer->analysis, live, indexer->started);
	indexer->live = live;
}

void indexer_set_command(struct indexer *indexer, const char *command)
{
	xreplace(&indexer->command, span_of(command));
	analysis_set_command(indexer->analysis, command);
}

void indexer_set_directory(struct indexer *indexer, const char *directory)
{
	xreplace(&indexer->directory, span_of(directory));
	analysis_set_directory(indexer->analysis, directory);
}

void indexer_explain_kill(struct indexer *indexer, const char *advice)
{
	xreplace(&indexer->kill_advice, span_of(advice));
	analysis_explain_kill(indexer->analysis, advice);
}

void indexer_set_unbuffered(struct indexer *indexer)
{
	indexer->unbuffered = true;
	analysis_set_unbuffered(indexer->analysis);
}

void indexer_set_ending(struct indexer *indexer, const struct ending *ending, int64_t ended)
{
	if (ending->state)
		xreplace(&indexer->state, span_of(ending->state));
	indexer->ending = (struct ending){ ending->code, ending->signal, indexer->state };
	indexer->ended = ended;
	indexer->has_ending = true;
}

void indexer_set_alert(struct indexer *indexer, const char *kind, const char *text)
{
	size_t i = 0;

	while (i < indexer->alert_count && strcmp(indexer->alerts[i].kind, kind) != 0)
		i++;
	if (i == indexer->alert_count) {
		if (!text)
			return;
		indexer->alerts =
			xrealloc(indexer->alerts, ++indexer->alert_count, sizeof(*indexer->alerts));
		indexer->alerts[i] = (struct kept_alert){ kind, NULL };
	}
	analysis_set_alert(indexer->analysis, kind, text);
	free(indexer->alerts[i].text);
	indexer->alerts[i].text = text ? xstrdup(text) : NULL;
}

void indexer_observe_gpus(struct indexer *indexer, const struct gpu_reading *readings, size_t count)
{
	analysis_observe_gpus(indexer->analysis, readings, count);
	if (!count)
		return;
	indexer->gpus = xrealloc(indexer->gpus, count, sizeof(*readings));
	indexer->gpu_count = count;
	memcpy(indexer->gpus, readings, count * sizeof(*readings));
}
