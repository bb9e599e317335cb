#include "view/overlay.h"

#include "base/hash.h"

enum {
	RESULTS_KEPT = 4,
	MANY_RUNS = 10, /* past which all but the last few are terse */
	LAST_FEW = 3,
};

static bool is_to_fold(const struct overlay *overlay, const struct verdict *verdict,
                       const struct run *run)
{
	bool starts_folded = overlay->folds_earlier && run != verdict_last_run(verdict) &&
	                     run->outcome != OUTCOME_RUNNING;

	return overlay->divides_runs && verdict->run_count > 1 &&
	       starts_folded != bitmap_has(&overlay->toggled, run->first_mark);
}

static bool is_far_back(const struct verdict *verdict, const struct run *run)
{
	return verdict->run_count > MANY_RUNS &&
	       run + LAST_FEW < verdict->runs + verdict->run_count;
}

static uint64_t signature_of(const struct overlay *overlay, const struct verdict *verdict)
{
	uint64_t hash = overlay->divides_runs;

	for (const struct run *run = verdict->runs; run < verdict->runs + verdict->run_count;
	     run++) {
		hash = hash_mix(hash, verdict->run_count > 1 ? run->first_mark : 0);
		hash = hash_mix(hash, is_to_fold(overlay, verdict, run) ? run->last.mark + 1 : 0);
		for (size_t i = 0; i < run->alert_count; i++)
			hash = run->alerts[i].at.mark == NO_MARK
			               ? hash
			               : hash_mix(hash, run->alerts[i].at.mark);
	}
	for (size_t i = 0; i < verdict->echo_count; i++)
		hash = hash_mix(hash, verdict->echoes[i]->last_mark);
	return hash;
}

static void put(struct bitmap *marks, uint64_t mark)
{
	if (mark != NO_MARK)
		bitmap_put(marks, mark, true);
}

static void keep_results(struct overlay *overlay, struct analysis *analysis, const struct run *run)
{
	const struct metric *notable[METRICS_MAX];
	size_t count = metrics_notable(analysis_run_metrics(analysis, run), notable);
	bool terse = is_far_back(analysis_verdict(analysis), run);

	for (size_t i = 0;
	     i < LESSER(count, terse ? 1 : RESULTS_KEPT) && metric_is_result(notable[i]->role); i++)
		put(&overlay->results, notable[i]->last_mark);
	if (run->outcome == OUTCOME_OK && !terse)
		put(&overlay->results, run->why[0].at.mark);
}

static void clear(struct overlay *overlay)
{
	bitmap_free(&overlay->alerts);
	bitmap_free(&overlay->echoes);
	bitmap_free(&overlay->results);
	bitmap_free(&overlay->starts);
	free(overlay->folded);
	overlay->folded = NULL;
}

void overlay_show_runs(struct overlay *overlay, bool divided, bool earlier_folded)
{
	overlay->divides_runs = divided;
	overlay->folds_earlier = earlier_folded;
}

void overlay_toggle_run(struct overlay *overlay, const struct run *run)
{
	bitmap_put(&overlay->toggled, run->first_mark,
	           !bitmap_has(&overlay->toggled, run->first_mark));
}

bool overlay_refresh(struct overlay *overlay, struct analysis *analysis)
{
	const struct verdict *verdict = analysis_verdict(analysis);
	const struct index *index = analysis_marks(analysis);
	uint64_t signature = signature_of(overlay, verdict);

	if (signature == overlay->signature)
		return false;
	overlay->signature = signature;
	clear(overlay);
	for (const struct run *run = verdict->runs; run < verdict->runs + verdict->run_count;
	     run++) {
		for (size_t i = 0; i < run->alert_count; i++)
			put(&overlay->alerts, run->alerts[i].at.mark);
		if (overlay->divides_runs && verdict->run_count > 1)
			put(&overlay->starts, run->first_mark);
		if (!is_to_fold(overlay, verdict, run))
			continue;
		if (!overlay->folded)
			overlay->folded = xcalloc(verdict->run_count, sizeof(bool));
		overlay->folded[run - verdict->runs] = true;
		keep_results(overlay, analysis, run);
	}
	for (size_t i = 0; i < verdict->echo_count; i++) {
		const struct incident *echo = verdict->echoes[i];

		for (uint64_t at = echo->first_mark; at <= echo->last_mark; at++)
			if (at == echo->first_mark || incident_has(echo, index_get(index, at)))
				put(&overlay->echoes, at);
	}
	return true;
}

bool overlay_is_even(const struct overlay *overlay, uint64_t from, uint64_t to)
{
	const struct bitmap *sets[] = { &overlay->alerts, &overlay->results, &overlay->starts };

	for (size_t i = 0; i < COUNT_OF(sets); i++)
		if (bitmap_next_before(sets[i], from, to) != BITMAP_NONE)
			return false;
	return true;
}

bool overlay_folds(const struct overlay *overlay, struct analysis *analysis, const struct run *run)
{
	return overlay->folded && overlay->folded[run - analysis_verdict(analysis)->runs];
}

bool overlay_is_terse(const struct overlay *overlay, struct analysis *analysis, uint64_t at)
{
	if (!overlay->folded)
		return false;

	const struct run *run = analysis_run_at(analysis, at);

	return overlay_folds(overlay, analysis, run) &&
	       is_far_back(analysis_verdict(analysis), run);
}

struct mark overlay_mark(const struct overlay *overlay, struct analysis *analysis, uint64_t at,
                         struct mark mark)
{
	if (mark.kind == MARK_ERROR || mark.kind == MARK_ERROR_PART) {
		if (bitmap_has(&overlay->echoes, at)) {
			mark.value = TAG_SAME_ERROR | (mark.kind == MARK_ERROR ? 0 : TAG_MORE);
			mark.kind = MARK_FOLDED;
		}
	} else if (bitmap_has(&overlay->alerts, at)) {
		mark.kind = MARK_ALERT;
	} else if (mark.kind == MARK_FOLDED && mark.value == TAG_SIMILAR &&
	           bitmap_has(&overlay->results, at)) {
		mark.kind = MARK_TEXT;
	} else if (overlay->folded && (mark.kind == MARK_TEXT || mark.kind == MARK_BAR) &&
	           !bitmap_has(&overlay->results, at) &&
	           overlay_folds(overlay, analysis, analysis_run_at(analysis, at))) {
		mark.kind = MARK_FOLDED;
		mark.value = TAG_EARLIER_RUN;
	}
	return mark;
}

void overlay_free(struct overlay *overlay)
{
	clear(overlay);
	bitmap_free(&overlay->toggled);
}
