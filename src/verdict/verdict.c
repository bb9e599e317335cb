#include "verdict/verdict.h"

#include <ctype.h>
#include <stdio.h>

#include "base/buffer.h"

const char *outcome_name(enum outcome outcome)
{
	static const char *const names[] = { [OUTCOME_UNKNOWN] = "unknown",
		                             [OUTCOME_RUNNING] = "running",
		                             [OUTCOME_OK] = "ok",
		                             [OUTCOME_FAILED] = "failed" };

	return names[outcome];
}

const char *run_word(const struct run *run)
{
	return run->outcome == OUTCOME_UNKNOWN && !run->error_count ? "no errors"
	                                                            : outcome_name(run->outcome);
}

const char *verdict_word(const struct verdict *verdict)
{
	return verdict->outcome == OUTCOME_UNKNOWN && !verdict->error_count
	               ? "no errors"
	               : outcome_name(verdict->outcome);
}

char *run_explain(const struct run *run)
{
	struct buffer text = { 0 };

	for (size_t i = 0; i < run->why_count; i++)
		buffer_printf(&text, "%s%c%s.", i ? " " : "", toupper(*run->why[i].text),
		              run->why[i].text + 1);
	return buffer_take(&text);
}

struct label verdict_tally(const struct verdict *verdict)
{
	struct label tally;
	size_t used = snprintf(tally.text, sizeof(tally.text), "%s%.20s",
	                       verdict->may_join_runs ? "at least " : "",
	                       format_count(verdict->run_count, "run").text);

	if (verdict->failed_count)
		snprintf(tally.text + used, sizeof(tally.text) - used, ", %zu failed",
		         verdict->failed_count);
	return tally;
}

const struct run *verdict_run_at(const struct verdict *verdict, uint32_t job, uint64_t mark)
{
	size_t low = 0, high = verdict->run_count;

	while (high - low > 1) {
		size_t middle = low + (high - low) / 2;
		const struct run *run = &verdict->runs[middle];

		if (run->job < job ||
		    (run->job == job && (run->first_mark <= mark || run[-1].job != job)))
			low = middle;
		else
			high = middle;
	}
	return &verdict->runs[low];
}

const struct error *run_error_at(const struct run *run, uint64_t mark)
{
	for (size_t i = 0; i < run->error_count; i++)
		if (run->errors[i].at.mark == mark)
			return &run->errors[i];
	return NULL;
}

void run_add_alert(struct run *run, const char *kind, char *text, struct position at)
{
	run->alerts = xrealloc(run->alerts, run->alert_count + 1, sizeof(struct alert));
	run->alerts[run->alert_count++] = (struct alert){ kind, text, at };
}

void run_add_reason(struct run *run, char *text, struct position at)
{
	run->why = xrealloc(run->why, run->why_count + 1, sizeof(struct reason));
	run->why[run->why_count++] = (struct reason){ text, at };
}

static void alerts_free(struct alert *alerts, size_t count)
{
	for (size_t i = 0; i < count; i++)
		free(alerts[i].text);
	free(alerts);
}

static void run_free(struct run *run)
{
	for (size_t i = 0; i < run->error_count; i++) {
		struct error *error = &run->errors[i];

		free(error->headline);
		free(error->message);
		free(error->advice);
		frame_free(&error->frame);
		frame_free(&error->defined_at);
	}
	for (size_t i = 0; i < run->why_count; i++)
		free(run->why[i].text);
	alerts_free(run->alerts, run->alert_count);
	free(run->errors);
	free(run->why);
	free(run->title);
}

void verdict_free(struct verdict *verdict)
{
	for (size_t i = 0; i < verdict->run_count; i++)
		run_free(&verdict->runs[i]);
	alerts_free(verdict->alerts, verdict->alert_count);
	strings_free(&verdict->changes);
	free(verdict->runs);
	free(verdict->errors);
	free(verdict->echoes);
	free(verdict->ranks.items);
	*verdict = (struct verdict){ 0 };
}

void verdict_adopt_alerts(struct verdict *verdict, const struct verdict *beside)
{
	struct run *last = &verdict->runs[verdict->run_count - 1];
	struct position nowhere = { .mark = NO_MARK };

	for (const struct alert *alert = beside->alerts;
	     alert < beside->alerts + beside->alert_count; alert++) {
		const char *kind = !strcmp(alert->kind, "nan")        ? "nan"
		                   : !strcmp(alert->kind, "diverged") ? "diverged"
		                                                      : NULL;

		for (size_t i = 0; kind && i < last->alert_count; i++)
			kind = strcmp(last->alerts[i].kind, kind) != 0 ? kind : NULL;
		if (!kind)
			continue;
		verdict->alerts = xrealloc(verdict->alerts, ++verdict->alert_count, sizeof(*alert));
		/* The last run's own come first. */
		memmove(verdict->alerts + last->alert_count + 1,
		        verdict->alerts + last->alert_count,
		        (verdict->alert_count - 1 - last->alert_count) * sizeof(*alert));
		verdict->alerts[last->alert_count] =
			(struct alert){ kind, xstrdup(alert->text), nowhere };
		run_add_alert(last, kind, xstrdup(alert->text), nowhere);
	}
}
