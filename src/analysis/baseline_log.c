#include "analysis/baseline_log.h"

#include "base/memory.h"
#include "facts/baseline.h"

void baseline_free(struct baseline *baseline)
{
	if (!baseline)
		return;
	hash_set_free(&baseline->shapes);
	gpus_free(&baseline->gpus);
	config_free(&baseline->config);
	metrics_free(baseline->metrics);
	free(baseline->metrics);
	free(baseline);
}

/* A script may go on to export or upload what it trained. */
static void keep_training_run(struct baseline *baseline, struct analysis *analysis)
{
	const struct verdict *verdict = analysis_verdict(analysis);
	const struct run *run = verdict_last_run(verdict);

	while (run > verdict->runs &&
	       !metrics_best_score(analysis_run_metrics(analysis, run)).metric)
		run--;
	baseline->metrics = xcalloc(1, sizeof(*baseline->metrics));
	metrics_append(baseline->metrics, analysis_run_metrics(analysis, run), 0);
	config_copy(&baseline->config, analysis_run_config(analysis, run));
}

struct baseline *baseline_new(const struct rules *rules, const struct source_spec *spec,
                              uint64_t size)
{
	struct baseline *baseline = xcalloc(1, sizeof(*baseline));
	struct analysis *analysis = analysis_new(rules, NULL);
	int status;

	analysis_collect_shapes(analysis, &baseline->shapes);
	analysis_grow_source(analysis, analysis_add_source(analysis, spec), size);
	while ((status = analysis_index(analysis, UINT64_MAX)) > 0)
		continue;
	analysis_finish(analysis);
	keep_training_run(baseline, analysis);
	baseline->software = *analysis_software(analysis);
	gpus_copy(&baseline->gpus, analysis_gpus(analysis));
	analysis_free(analysis);
	if (status < 0) {
		baseline_free(baseline);
		return NULL;
	}
	return baseline;
}
