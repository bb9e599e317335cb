#include "analysis/synopsis.h"

#include "analysis/machine.h"
#include "base/buffer.h"

void synopsis_note_alert(struct synopsis *synopsis, const char *kind, const char *text)
{
	static const struct {
		const char *kind, *word;
	} troubles[] = { { "nan", "NaN" }, { "diverged", "diverged" }, { "stall", "stalled" } };

	if (synopsis->cause || synopsis->trouble)
		return;
	for (size_t i = 0; i < COUNT_OF(troubles); i++)
		if (!strcmp(kind, troubles[i].kind))
			synopsis->trouble = xstrdup(troubles[i].word);
	if (synopsis->trouble || !synopsis->remark)
		xreplace(&synopsis->remark, span_of(text));
}

void synopsis_note_runs(struct synopsis *synopsis, size_t failed, size_t runs)
{
	if (failed && !synopsis->cause && !synopsis->trouble)
		synopsis->trouble = xprintf("%zu of %zu runs failed", failed, runs);
}

void synopsis_take_verdict(struct synopsis *synopsis, struct analysis *analysis,
                           const struct run *run)
{
	const struct verdict *verdict = analysis_verdict(analysis);
	const struct run *judged = run ? run : verdict_last_run(verdict);
	const struct alert *alerts = run ? run->alerts : verdict->alerts;

	synopsis->outcome = judged->outcome;
	synopsis->word = xstrdup(run ? run_word(run) : verdict_word(verdict));
	if (judged->cause) {
		synopsis->cause = xstrdup(judged->cause->headline);
		synopsis->blames_machine = machine_is_to_blame(analysis, judged, &synopsis->host);
	}
	for (size_t i = 0; i < (run ? run->alert_count : verdict->alert_count); i++)
		synopsis_note_alert(synopsis, alerts[i].kind, alerts[i].text);
	if (!run)
		synopsis_note_runs(synopsis, verdict->failed_count, verdict->run_count);
}

void synopsis_take_failure(struct synopsis *synopsis, const char *why_unreadable)
{
	synopsis->word = xstrdup("unreadable");
	synopsis->remark = safe_copy(why_unreadable);
	synopsis->is_unreadable = true;
}

void synopsis_take_figures(struct synopsis *synopsis, struct analysis *analysis,
                           const struct run *run)
{
	const struct metrics *metrics = analysis_run_metrics(analysis, run);
	const struct metric *notable[METRICS_MAX], *main = metrics_best_score(metrics).metric;

	synopsis->score_count = metrics_notable(metrics, notable);
	synopsis->scores = xcalloc(synopsis->score_count + 1, sizeof(*synopsis->scores));
	for (size_t i = 0; i < synopsis->score_count; i++) {
		const struct metric *metric = notable[i];

		synopsis->scores[i] =
			(struct score){ xstrdup(metric->name), metric->last, metric_best(metric),
			                metric->role == METRIC_SCORE };
		if (metric == main)
			synopsis->main = &synopsis->scores[i];
	}
	config_copy(&synopsis->config, analysis_run_config(analysis, run));
}

const struct score *synopsis_score(const struct synopsis *synopsis, const char *name)
{
	for (size_t i = 0; i < synopsis->score_count; i++)
		if (!strcmp(synopsis->scores[i].name, name))
			return &synopsis->scores[i];
	return NULL;
}

void synopsis_free(struct synopsis *synopsis)
{
	for (size_t i = 0; i < synopsis->score_count; i++)
		free(synopsis->scores[i].name);
	free(synopsis->scores);
	free(synopsis->word);
	free(synopsis->trouble);
	free(synopsis->cause);
	free(synopsis->remark);
	free(synopsis->host);
	config_free(&synopsis->config);
	*synopsis = (struct synopsis){ 0 };
}
