#include "verdict/run_judge.h"

#include <stdio.h>

#include "verdict/blame.h"
#include "verdict/rank_table.h"
#include "verdict/standstill.h"
#include "verdict/straggler.h"

/* A few last results may follow the sign of success; more means that the run went on. */
enum {
	MARKS_AFTER_SUCCESS = 50
};

static const struct position nowhere = { .mark = NO_MARK };

/* The run in hand. */
struct judging {
	struct run *run;
	const struct run_history *history;
	const struct gathered *log;
	const struct circumstances *job;
	const struct course *course;
	const struct notice **notices;
	size_t notice_count;
	struct suspects suspects;
	struct cause cause;
	struct error *blamed;
};

static struct position position_of(const struct judging *judging, uint64_t mark)
{
	return loader_position(judging->log->loader, mark);
}

static void list_notices(struct judging *judging)
{
	const struct notices *all = judging->log->notices;
	const struct run *run = judging->run;

	judging->notices = xcalloc(all->count + 1, sizeof(*judging->notices));
	for (size_t i = 0; i < all->count; i++)
		if (all->items[i].job == run->job && all->items[i].mark >= run->first_mark &&
		    all->items[i].mark < run->end_mark)
			judging->notices[judging->notice_count++] = &all->items[i];
}

/* ---- Alerts ---- */

static bool is_raised(const struct run *run, const char *kind)
{
	for (size_t i = 0; i < run->alert_count; i++)
		if (!strcmp(run->alerts[i].kind, kind))
			return true;
	return false;
}

static void raise_alerts(const struct judging *judging)
{
	struct run *run = judging->run;
	struct symptom not_finite = judging->course->not_finite,
		       diverged = course_divergence(judging->course);
	uint64_t established = 0;

	if (not_finite.text)
		run_add_alert(run, "nan", xstrdup(not_finite.text),
		              position_of(judging, not_finite.mark));
	if (diverged.text)
		run_add_alert(run, "diverged", diverged.text, position_of(judging, diverged.mark));
	for (size_t i = 0; i < judging->notice_count; i++)
		established |= judging->notices[i]->rule->sets;
	for (size_t i = 0; i < judging->notice_count; i++) {
		const struct notice *notice = judging->notices[i];
		char *text = notice_alert_text(notice, established, &judging->log->facts->software);

		if (text && !is_raised(run, notice->rule->alert))
			run_add_alert(run, notice->rule->alert, text,
			              position_of(judging, notice->mark));
		else
			free(text);
	}
}

/* ---- Ranks ---- */

static struct ranks tabulate_ranks(const struct judging *judging)
{
	const struct gathered *log = judging->log;
	const struct streams *streams = &log->loader->streams;
	struct writer *writers = xcalloc(streams->count + 1, sizeof(*writers));
	size_t count = 0;

	for (size_t i = 0; i < streams->count; i++) {
		const struct stream *stream = streams->items[i];
		const struct source *source = log->loader->sources[stream->source];

		if (source->job == judging->run->job && stream->last_mark != NO_MARK &&
		    stream->last_mark >= judging->run->first_mark)
			writers[count++] =
				(struct writer){ stream, courses_count_of(log->courses, stream),
				                 facts_host_of(log->facts, stream),
				                 stream->rank == source->rank };
	}

	struct ranks ranks = rank_table_make(writers, count, &judging->suspects, log->facts->world);

	free(writers);
	return ranks;
}

/* An interrupt's tracebacks show where each rank stood, and the odd one's is the one to read. */
static bool read_standstill(struct judging *judging)
{
	struct cause *cause = &judging->cause;

	if (!cause->error || incident_meaning(cause->error->incident) != MEANS_STOP)
		return false;

	struct standstill standstill = standstill_find(&judging->suspects);
	const struct suspect **shown = cause->root ? &cause->root : &cause->error;

	if (!standstill.text)
		return false;
	run_add_alert(
		judging->run, "straggler", standstill.text,
		position_of(judging,
	                    (standstill.odd ? standstill.odd : *shown)->incident->first_mark));
	if (standstill.odd &&
	    standstill.odd->incident->trace.digest.rule == (*shown)->incident->trace.digest.rule) {
		*shown = standstill.odd;
		cause->reason =
			"the run was interrupted, and the other ranks were waiting for this one";
	}
	return true;
}

/* When nothing crashed, the ranks that complain are waiting for one that does not. */
static void name_stragglers(const struct judging *judging, struct ranks *ranks)
{
	enum meaning means =
		judging->blamed ? incident_meaning(judging->cause.error->incident) : MEANS_TEXT;
	struct error *cause = judging->blamed;

	if (cause ? means != MEANS_STOP && means != MEANS_VICTIM : !judging->job->stalled)
		return;

	struct stragglers stragglers = stragglers_find(ranks);

	if (stragglers.text)
		run_add_alert(judging->run, "straggler", stragglers.text,
		              position_of(judging, ranks->items[stragglers.first].last_mark));
	if (!cause || (!stragglers.text && (means != MEANS_STOP || cause->frame.path)))
		return;
	/* The ranks that report a stop or a timeout are not the ones to blame. */
	cause->rank = stragglers.first;
	snprintf(cause->ranks, sizeof(cause->ranks), "%s%s",
	         means == MEANS_VICTIM ? "waiting for " : "", stragglers.names.text);
}

static void judge_ranks(const struct judging *judging, bool stood_still, struct ranks *ranks)
{
	bool crashed =
		judging->blamed && incident_meaning(judging->cause.error->incident) == MEANS_ERROR;

	*ranks = tabulate_ranks(judging);
	if (judging->blamed && (crashed || stood_still))
		rank_table_set(ranks, judging->blamed->rank,
		               stood_still ? RANK_SUSPECT : RANK_FAILED);
	if (!stood_still)
		name_stragglers(judging, ranks);
}

/* ---- The outcome, and why ---- */

static void explain_ending(const struct judging *judging, const char *lead, const char *rest)
{
	char *how = ending_describe(&judging->job->ending);

	run_add_reason(judging->run, xprintf("%s %s%s", lead, how, rest), nowhere);
	free(how);
}

static void explain_failure(const struct judging *judging)
{
	const struct cause *cause = &judging->cause;
	struct run *run = judging->run;

	if (cause->error->incident == judging->history->bad_ending)
		explain_ending(judging, "the job",
		               cause->root || cause->clue
		                       ? ""
		                       : ", and no error in the log accounts for that");
	else
		blame_explain(run, cause->error, judging->log->loader);
	if (cause->root || cause->clue)
		run_add_reason(
			run, xstrdup("the cause is a message that is known to explain such an end"),
			run->cause->at);
	if (cause->reason)
		run_add_reason(run, xstrdup(cause->reason), run->cause->at);
	if (judging->history->exited_0)
		explain_ending(judging, "the script",
		               ", but shells lose a status in a pipe, and to each later command");
	else if (judging->history->bad_ending &&
	         cause->error->incident != judging->history->bad_ending)
		explain_ending(judging, "the job", "");
}

/* The last error with a fate, or NULL. */
static const struct suspect *last_with(const struct suspects *suspects, enum fate fate)
{
	for (size_t i = suspects->count; i--;)
		if (suspects->items[i].row->fate == fate)
			return &suspects->items[i];
	return NULL;
}

/* The sign that the run finished, unless it then worked on; or NULL. */
static const struct sign *final_success(const struct judging *judging)
{
	for (size_t i = judging->history->sign_count; i--;) {
		const struct sign *sign = &judging->history->signs[i];
		/* Steps that follow an exit are another program's. */
		uint64_t last = sign->mark + (sign->kind == SIGN_SUCCESS ? MARKS_AFTER_SUCCESS : 0);

		if (sign->kind == SIGN_SUCCESS || sign->kind == SIGN_EXIT_0)
			return judging->course->last_progress <= last + 1 ? sign : NULL;
	}
	return NULL;
}

static enum outcome decide(const struct judging *judging, bool is_logs_last)
{
	const struct suspect *open = last_with(&judging->suspects, FATE_UNSETTLED);
	const struct suspect *survived = last_with(&judging->suspects, FATE_SURVIVED);
	const struct sign *success = open ? NULL : final_success(judging);
	enum outcome outcome = OUTCOME_UNKNOWN;
	struct run *run = judging->run;

	if (run->cause) {
		explain_failure(judging);
		return OUTCOME_FAILED;
	}
	if (judging->history->exited_0) {
		explain_ending(judging, "the job", "");
		outcome = OUTCOME_OK;
	} else if (judging->history->live && (is_logs_last || !success)) {
		run_add_reason(run, xstrdup("the job has not ended"), nowhere);
		outcome = OUTCOME_RUNNING;
	} else if (success) {
		run_add_reason(run,
		               xstrdup("the log says that the run finished, and no error stands"),
		               position_of(judging, success->mark));
		outcome = OUTCOME_OK;
	} else if (!open) {
		run_add_reason(run,
		               xstrdup("the log shows neither a failure nor a sign of success"),
		               nowhere);
	}
	if ((open || survived) &&
	    !evidence_has((open ? open : survived)->evidence, ITSELF_EXITED_0))
		blame_explain(run, open ? open : survived, judging->log->loader);
	return outcome;
}

/* ---- Putting it together ---- */

static uint64_t first_result(const struct metrics *metrics)
{
	uint64_t first = NO_MARK;

	for (size_t i = 0; i < metrics->count; i++)
		if (metric_is_result(metrics->items[i].role) && metrics->items[i].bucket_count)
			first = LESSER(first, metrics->items[i].buckets[0].first_mark);
	return first;
}

static void complaint_as_error(const struct complaint *complaint, struct incident *incident)
{
	*incident = (struct incident){ .first_mark = complaint->mark,
		                       .last_mark = complaint->mark,
		                       .source = complaint->source,
		                       .rank = complaint->rank,
		                       .count = 1 };
	incident->trace.rank = incident->trace.local_rank = incident->trace.highest_rank = NO_RANK;
	incident->trace.digest.headline = xspandup(buffer_span(&complaint->text));
}

static void advise_on_kill(const struct judging *judging)
{
	struct error *cause = judging->blamed;

	if (cause && judging->job->kill_advice &&
	    ending_tells_of_kill(&reader_scanner(judging->log->reader)->finder, cause->headline))
		xreplace(&cause->advice, span_of(judging->job->kill_advice));
}

static void name_folder(struct error *error, const char *directory)
{
	const char *gap = error->advice ? strstr(error->advice, "{" ADVICE_FOLDER "}") : NULL;

	if (!gap)
		return;

	char *advice =
		xprintf("%.*sthe folder that the job runs in%s%s%s%s", (int)(gap - error->advice),
	                error->advice, directory ? " (started in " : "", directory ? directory : "",
	                directory ? ")" : "", gap + strlen("{" ADVICE_FOLDER "}"));

	free(error->advice);
	error->advice = advice;
}

void run_judge(struct run *run, struct run_history history, const struct gathered *log,
               const struct circumstances *job, struct verdict *verdict)
{
	const struct job_signs *signs = signs_of(log->signs, run->job);
	bool is_jobs_last = run->end_mark == NO_MARK,
	     is_logs_last = run == verdict_last_run(verdict);
	struct incident complaint = { 0 }, ending = { 0 };
	struct course joined;
	struct judging judging = { .run = run, .history = &history, .log = log, .job = job };

	course_init(&joined);
	judging.course = sections_between(&log->courses->sections, run->job, run->first_mark,
	                                  run->end_mark, &joined);
	history.first_result = first_result(&judging.course->metrics);
	history.live = job->live && is_jobs_last;
	history.exited_0 = is_logs_last && ending_is_good(&job->ending);
	if (is_jobs_last && !job->live && signs->complaint.text.len &&
	    signs->complaint.mark >= run->first_mark) {
		complaint_as_error(&signs->complaint, &complaint);
		history.complaint = &complaint;
	}
	if (is_logs_last && ending_is_bad(&job->ending)) {
		ending_as_error(&job->ending, log->reader, log->index, &ending);
		history.bad_ending = &ending;
	}
	list_notices(&judging);
	raise_alerts(&judging);
	judging.suspects = suspects_of(&history);
	judging.cause = cause_find(&reader_scanner(log->reader)->finder, &judging.suspects,
	                           judging.notices, judging.notice_count, signs->now.steps);

	bool stood_still = read_standstill(&judging);

	run->cause = judging.blamed =
		blame_list_errors(run, &judging.suspects, judging.cause, log->loader);
	for (size_t i = 0; i < run->error_count; i++)
		name_folder(&run->errors[i], job->directory);
	run->outcome = decide(&judging, is_logs_last);
	if (is_logs_last) {
		judge_ranks(&judging, stood_still, &verdict->ranks);
		advise_on_kill(&judging);
	}
	for (size_t i = 0; i < judging.suspects.echo_count; i++)
		verdict->echoes[verdict->echo_count++] = judging.suspects.echoes[i];
	suspects_free(&judging.suspects);
	free(judging.notices);
	trace_free(&complaint.trace);
	trace_free(&ending.trace);
	course_free(&joined);
}
