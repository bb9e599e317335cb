#include "analysis/alerts.h"

#include "analysis/reader.h"
#include "base/format.h"
#include "base/memory.h"

static void flag(struct analysis *analysis, uint64_t mark)
{
	struct mark before = index_get(&analysis->index, mark);

	if (before.kind == MARK_ERROR || before.kind == MARK_ERROR_PART ||
	    before.kind == MARK_ALERT)
		return;
	RESERVE(analysis->flagged, analysis->flagged_capacity, analysis->flagged_count + 1);
	analysis->flagged[analysis->flagged_count++] = (struct flagged){ mark, before };
	index_set(&analysis->index, mark, MARK_ALERT, 0);
}

void alerts_add(struct analysis *analysis, struct alert alert)
{
	struct verdict *verdict = &analysis->verdict;

	alert.at = analysis_position(analysis, alert.at.mark);
	if (alert.at.mark != NO_MARK)
		flag(analysis, alert.at.mark);
	verdict->alerts = xrealloc(verdict->alerts, verdict->alert_count + 1, sizeof(alert));
	verdict->alerts[verdict->alert_count++] = alert;
}

static bool is_raised(const struct verdict *verdict, const char *kind)
{
	for (size_t i = 0; i < verdict->alert_count; i++)
		if (!strcmp(verdict->alerts[i].kind, kind))
			return true;
	return false;
}

static void add_copy(struct analysis *analysis, const struct alert *alert)
{
	if (alert->text)
		alerts_add(analysis,
		           (struct alert){ alert->kind, xstrdup(alert->text), alert->at });
}

static void add_unplaced(struct analysis *analysis, const char *kind, char *text)
{
	alerts_add(analysis, (struct alert){ kind, text, { .mark = NO_MARK } });
}

static void warn_of_costly_rules(struct analysis *analysis)
{
	for (size_t i = 0; i < analysis->rules->count; i++) {
		const struct rule *rule = analysis->rules->items[i];

		if (!rule->shipped && rule->match->failures)
			add_unplaced(
				analysis, "slow-rule",
				xprintf("Rule %s (%s:%zu) backtracks too much, so it missed lines",
			                rule->name, rule->file, rule->line));
	}
}

void alerts_gather(struct analysis *analysis)
{
	const struct pace *pace = &analysis->pace;

	add_copy(analysis, &analysis->not_finite);
	for (size_t i = 0; i < analysis->facts.alert_count; i++) {
		const struct notice *notice = &analysis->facts.alerts[i];
		const char *kind = notice->rule->alert;
		char *text = is_raised(&analysis->verdict, kind)
		                     ? NULL
		                     : facts_alert_text(&analysis->facts, notice);

		if (text)
			alerts_add(analysis,
			           (struct alert){ kind, text, { .mark = notice->mark } });
	}
	if (analysis->live && pace_stalled(pace))
		add_unplaced(
			analysis, "stall",
			xprintf("No output for %s; it never paused for more than %s before",
		                format_duration(pace->now - pace->last_output).text,
		                format_duration(GREATER(pace->longest_silence, 1) + 999).text));
	for (size_t i = 0; i < OUTSIDE_ALERTS_MAX; i++)
		add_copy(analysis, &analysis->outside_alerts[i]);
	warn_of_costly_rules(analysis);
}

void alerts_clear(struct analysis *analysis)
{
	for (const struct flagged *flagged = analysis->flagged; analysis->flagged_count;
	     analysis->flagged_count--, flagged++)
		if (index_get(&analysis->index, flagged->mark).kind == MARK_ALERT)
			index_set(&analysis->index, flagged->mark, flagged->before.kind,
			          flagged->before.value);
	for (size_t i = 0; i < analysis->verdict.alert_count; i++)
		free(analysis->verdict.alerts[i].text);
	free(analysis->verdict.alerts);
}
