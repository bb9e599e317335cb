#include "verdict/judge.h"

#include "base/paths.h"
#include "base/utf8.h"
#include "rules/secrets.h"
#include "verdict/cuts.h"
#include "verdict/run_judge.h"

enum {
	QUOTED_BYTES_MAX = 200,
	TITLE_BYTES = 120,
};

/* A run, and where its signs and errors are. */
struct planned_run {
	struct run run;
	struct run_history history;
};

struct plan {
	const struct gathered *log;
	const struct circumstances *job;
	struct planned_run *runs;
	size_t count, capacity;
	uint32_t job_count;
};

/* ---- Cutting jobs into runs ---- */

struct placed_incident {
	uint32_t job;
	const struct incident *incident;
};

static int by_job_and_mark(const void *left, const void *right)
{
	const struct placed_incident *a = left, *b = right;

	if (a->job != b->job)
		return a->job < b->job ? -1 : 1;
	return (a->incident->first_mark > b->incident->first_mark) -
	       (a->incident->first_mark < b->incident->first_mark);
}

/* Lists the errors that have a headline, job by job. `list` has room for every slot. */
static size_t list_incidents(const struct gathered *log, const struct incident **list)
{
	struct placed_incident *placed = xcalloc(log->incidents->slot_count + 1, sizeof(*placed));
	size_t count = 0;

	for (size_t i = 0; i < log->incidents->slot_count; i++) {
		const struct incident *incident = log->incidents->slots[i];

		if (incident && incident->trace.digest.headline)
			placed[count++] = (struct placed_incident){
				log->loader->sources[incident->source]->job, incident
			};
	}
	qsort(placed, count, sizeof(*placed), by_job_and_mark);
	for (size_t i = 0; i < count; i++)
		list[i] = placed[i].incident;
	free(placed);
	return count;
}

static void plan_job(struct plan *plan, uint32_t number, const struct job_history *job)
{
	struct cuts cuts = cuts_find(job);
	size_t sign = 0, incident = 0;

	for (size_t i = 0; i <= cuts.count; i++) {
		uint64_t first = i                   ? cuts.items[i - 1].mark
		                 : job->signs->begun ? job->signs->first_mark
		                                     : NO_MARK;
		uint64_t end = i < cuts.count ? cuts.items[i].mark : NO_MARK;
		struct run_history history = { .signs = job->signs->count ? job->signs->items + sign
			                                                  : NULL,
			                       .incidents = job->incidents + incident,
			                       .sequels = job->sequels,
			                       .end_mark = end,
			                       .unbuffered = job->unbuffered,
			                       .command = plan->job->command };

		for (; sign < job->signs->count && job->signs->items[sign].mark < end; sign++)
			history.sign_count++;
		for (; incident < job->incident_count && job->incidents[incident]->first_mark < end;
		     incident++)
			history.incident_count++;
		RESERVE(plan->runs, plan->capacity, plan->count + 1);
		plan->runs[plan->count++] =
			(struct planned_run){ { .cut = i ? cuts.items[i - 1].row : NULL,
			                        .job = number,
			                        .first_mark = first,
			                        .end_mark = end },
			                      history };
	}
	free(cuts.items);
}

static void plan_runs(struct plan *plan, const struct incident *const *incidents, size_t count)
{
	const struct loader *loader = plan->log->loader;
	struct bitmap jobs = { 0 };

	bitmap_put(&jobs, 0, !loader->source_count);
	for (size_t i = 0; i < loader->source_count; i++)
		bitmap_put(&jobs, loader->sources[i]->job, true);
	for (uint64_t number = bitmap_next(&jobs, 0); number != BITMAP_NONE;
	     number = bitmap_next(&jobs, number + 1)) {
		struct job_history job = { signs_of(plan->log->signs, number),
			                   incidents,
			                   0,
			                   plan->log->sequels,
			                   plan->job->unbuffered,
			                   plan->job->live };

		while (job.incident_count < count &&
		       loader->sources[incidents[job.incident_count]->source]->job == number)
			job.incident_count++;
		plan_job(plan, number, &job);
		plan->job_count++;
		incidents += job.incident_count;
		count -= job.incident_count;
	}
	bitmap_free(&jobs);
}

/* ---- Placing and naming a run ---- */

static void place(const struct gathered *log, struct run *run)
{
	const struct loader *loader = log->loader;

	run->first = run->last = loader_position(loader, run->first_mark);
	if (run->first_mark == NO_MARK) {
		while (run->first.source + 1 < loader->source_count &&
		       loader->sources[run->first.source]->job != run->job)
			run->last.source = ++run->first.source;
		return;
	}

	uint64_t last = LESSER(loader->sources[run->first.source]->last_mark, run->end_mark - 1);

	while (loader_source_of(loader, last)->id != run->first.source)
		last--;
	run->last = loader_position(loader, last);
}

static const char *first_title(const struct run_history *history, enum sign_kind kind)
{
	for (size_t i = 0; i < history->sign_count; i++)
		if (history->signs[i].kind == kind && history->signs[i].title)
			return history->signs[i].title;
	return NULL;
}

static const char *script_of(const struct run_history *history)
{
	for (size_t i = 0; i < history->incident_count; i++) {
		const struct trace *trace = &history->incidents[i]->trace;

		if (trace->entry_path && !trace->caught && !trace->above_user &&
		    trace->entry_path[0] != '<')
			return paths_base(trace->entry_path);
	}
	return NULL;
}

/* A traced command may hold a token, and titles go into summaries that people pass on. */
static char *title_from(const char *line)
{
	struct buffer text = { 0 };

	buffer_puts(&text, line);
	secrets_mask(&text);
	text.len = utf8_cut(buffer_span(&text), TITLE_BYTES).len;
	return buffer_take(&text);
}

static char *title_of(const struct plan *plan, const struct planned_run *planned)
{
	const struct loader *loader = plan->log->loader;
	const struct run_history *history = &planned->history;
	const char *file =
		loader->source_count ? loader->sources[planned->run.first.source]->name : "";
	bool is_whole_job = !planned->run.cut && planned->run.end_mark == NO_MARK;
	const char *const titles[] = {
		is_whole_job && plan->job_count > 1 ? file : NULL,
		first_title(history, SIGN_COMMAND),
		is_whole_job ? file : NULL,
		first_title(history, SIGN_CELL),
		first_title(history, SIGN_HEADING),
		script_of(history),
	};

	for (size_t i = 0; i < COUNT_OF(titles); i++)
		if (titles[i])
			return titles[i] == file ? xstrdup(file) : title_from(titles[i]);
	return xstrdup(file);
}

/* ---- From the runs to the log ---- */

static int by_mark(const void *left, const void *right)
{
	uint64_t a = ((const struct error *)left)->at.mark,
		 b = ((const struct error *)right)->at.mark;

	return (a > b) - (a < b);
}

/* Of an error that several runs had, the latest stands for all. */
static void list_all_errors(struct verdict *verdict)
{
	const struct error *cause = verdict_last_run(verdict)->cause;
	size_t total = 0;

	for (size_t i = 0; i < verdict->run_count; i++)
		total += verdict->runs[i].error_count;
	verdict->errors = xcalloc(total + 1, sizeof(struct error));
	for (const struct run *run = verdict->runs + verdict->run_count; run-- > verdict->runs;) {
		struct error *later_end = verdict->errors + verdict->error_count;

		for (const struct error *error = run->errors;
		     error < run->errors + run->error_count; error++) {
			struct error *same = verdict->errors;

			while (same < later_end &&
			       (!error->identity || same->identity != error->identity))
				same++;
			if (same < later_end)
				same->count += error->count;
			else
				verdict->errors[verdict->error_count++] = *error;
		}
	}
	qsort(verdict->errors, verdict->error_count, sizeof(struct error), by_mark);
	for (size_t i = 0; cause && i < verdict->error_count; i++)
		if (verdict->errors[i].headline == cause->headline)
			verdict->cause = &verdict->errors[i];
}

static void list_all_alerts(struct verdict *verdict)
{
	const struct run *last = verdict_last_run(verdict);

	verdict->alerts =
		xcalloc(last->alert_count + verdict->failed_count + 1, sizeof(struct alert));
	for (size_t i = 0; i < last->alert_count; i++)
		verdict->alerts[verdict->alert_count++] =
			(struct alert){ last->alerts[i].kind, xstrdup(last->alerts[i].text),
			                last->alerts[i].at };
	for (size_t i = 0; i + 1 < verdict->run_count; i++) {
		const struct run *run = &verdict->runs[i];

		if (!run->cause)
			continue;

		struct span headline = span_of(run->cause->headline),
			    quoted = secrets_cut(headline, QUOTED_BYTES_MAX);

		verdict->alerts[verdict->alert_count++] =
			(struct alert){ EARLIER_FAILURE,
			                xprintf("Run %zu of %zu (%s) failed: %.*s%s", i + 1,
			                        verdict->run_count, run->title, SPAN_ARGS(quoted),
			                        quoted.len < headline.len ? "..." : ""),
			                run->cause->at };
	}
}

static void explain_last_run(struct verdict *verdict)
{
	struct run *last = &verdict->runs[verdict->run_count - 1];
	const struct cut_row *cut = last->cut;
	struct buffer text = { 0 };

	buffer_printf(&text, "the last of %zu runs decides", verdict->run_count);
	if (cut && last->first.line)
		buffer_printf(&text, ", and it begins at line %llu",
		              (unsigned long long)last->first.line);
	buffer_printf(&text, ": %s", cut ? cut->reason : "each job's files hold runs of their own");
	run_add_reason(last, buffer_take(&text), last->first);
}

void judge_log(const struct gathered *log, const struct circumstances *job, struct verdict *verdict)
{
	const struct incident **incidents =
		xcalloc(log->incidents->slot_count + 1, sizeof(*incidents));
	struct plan plan = { .log = log, .job = job };

	plan_runs(&plan, incidents, list_incidents(log, incidents));
	verdict->runs = xcalloc(plan.count, sizeof(struct run));
	verdict->run_count = plan.count;
	verdict->may_join_runs = log->incidents->forgot_crashes || log->signs->forgot_some;
	verdict->echoes = xcalloc(log->incidents->slot_count + 1, sizeof(*verdict->echoes));
	for (size_t i = 0; i < plan.count; i++) {
		struct run *run = &verdict->runs[i];

		place(log, &plan.runs[i].run);
		*run = plan.runs[i].run;
		run->title = title_of(&plan, &plan.runs[i]);
		run_judge(run, plan.runs[i].history, log, job, verdict);
		verdict->failed_count += run->outcome == OUTCOME_FAILED;
	}

	struct run *last = &verdict->runs[plan.count - 1];

	if (plan.count > 1)
		explain_last_run(verdict);
	for (size_t i = 0; i < job->alert_count; i++)
		run_add_alert(last, job->alerts[i].kind, xstrdup(job->alerts[i].text),
		              job->alerts[i].at);
	list_all_alerts(verdict);
	list_all_errors(verdict);
	verdict->outcome = last->outcome;
	verdict->exit_code = job->ending.code;
	verdict->exit_signal = job->ending.signal;
	verdict->scheduler_state = job->ending.state;
	free(plan.runs);
	free(incidents);
}
