#include "analysis/state.h"
#include "base/memory.h"

struct baseline *baseline_new(const struct rules *rules, const struct source_spec *spec,
                              uint64_t size)
{
	struct baseline *baseline = xcalloc(1, sizeof(*baseline));
	struct analysis *analysis = analysis_new(rules, NULL);
	int status;

	analysis->shapes_seen = &baseline->shapes;
	analysis_grow_source(analysis, analysis_add_source(analysis, spec), size);
	while ((status = analysis_index(analysis, UINT64_MAX)) > 0)
		continue;
	analysis_finish(analysis);
	baseline->software = analysis->facts.software;
	baseline->gpus = analysis->facts.gpus;
	analysis->facts.gpus = (struct gpus){ 0 };
	analysis_free(analysis);
	if (status < 0) {
		baseline_free(baseline);
		return NULL;
	}
	return baseline;
}

void baseline_free(struct baseline *baseline)
{
	if (!baseline)
		return;
	hash_set_free(&baseline->shapes);
	gpus_free(&baseline->gpus);
	free(baseline);
}
