#include "analysis/ruling.h"

#include <stdio.h>

#include "analysis/alerts.h"
#include "analysis/changes.h"
#include "analysis/ending.h"
#include "analysis/reader.h"
#include "analysis/roll_call.h"
#include "base/memory.h"
#include "verdict/straggler.h"

/* A few last results may follow the sign of success; more means that the run went on. */
enum {
	MARKS_AFTER_SUCCESS = 50
};

const char *outcome_name(enum outcome outcome)
{
	static const char *const names[] = { "unknown", "running", "ok", "failed" };

	return names[outcome];
}

const char *verdict_word(const struct verdict *verdict)
{
	if (verdict->outcome == OUTCOME_UNKNOWN && !verdict->error_count)
		return "no errors";
	return outcome_name(verdict->outcome);
}

static int by_position(const void *left, const void *right)
{
	uint64_t a = ((const struct suspect *)left)->incident->first_mark;
	uint64_t b = ((const struct suspect *)right)->incident->first_mark;

	return (a > b) - (a < b);
}

/* `suspects` has room for every slot. */
static size_t line_up(const struct analysis *analysis, struct suspect *suspects)
{
	size_t count = 0;

	for (size_t i = 0; i < analysis->incidents.slot_count; i++) {
		const struct incident *incident = analysis->incidents.slots[i];

		if (!incident || !incident->trace.digest.headline)
			continue;

		enum fate fate = fate_of(
			incident, (struct circumstances){ analysis->live, analysis->unbuffered });

		suspects[count++] =
			(struct suspect){ incident,
			                  ending_is_good(&analysis->ending) ? FATE_HANDLED : fate };
	}
	qsort(suspects, count, sizeof(*suspects), by_position);
	return count;
}

static char *copy_of(const char *string)
{
	return string ? xstrdup(string) : NULL;
}

static struct error *add_error(struct analysis *analysis, const char *headline, const char *advice,
                               uint64_t mark)
{
	struct error *error = &analysis->verdict.errors[analysis->verdict.error_count++];

	*error = (struct error){ .headline = xstrdup(headline),
		                 .advice = copy_of(advice),
		                 .at = analysis_position(analysis, mark),
		                 .count = 1 };
	return error;
}

static struct error *list_incident(struct analysis *analysis, const struct suspect *suspect)
{
	const struct incident *incident = suspect->incident;
	const struct digest *digest = &incident->trace.digest;
	struct error *error =
		add_error(analysis, digest->headline, digest->advice, incident->first_mark);

	error->message = xspandup(digest->message.len ? buffer_span(&digest->message)
	                                              : span_of(digest->headline));
	frame_copy(&error->frame, &digest->frame);
	frame_copy(&error->defined_at, &digest->defined_at);
	error->count = GREATER(incident->count, 1);
	error->rank = incident->trace.rank >= 0 ? incident->trace.rank : incident->rank;
	error->survived = suspect->fate > FATE_UNSETTLED;
	snprintf(error->ranks, sizeof(error->ranks), "%s", incident_ranks(incident).text);
	return error;
}

static void set_rank(struct error *error, int rank)
{
	if (rank >= 0 && (rank != error->rank || !error->ranks[0]))
		snprintf(error->ranks, sizeof(error->ranks), "rank %d", rank);
	error->rank = rank;
}

/* The root message takes the frame, and whatever else it lacks, from the error that it explains. */
static struct error *join(struct error *root, const struct error *explained)
{
	char *message = xprintf("%s\n%s", root->message ? root->message : root->headline,
	                        explained->message);

	free(root->message);
	root->message = message;
	if (!root->frame.path)
		frame_copy(&root->frame, &explained->frame);
	if (!root->advice)
		root->advice = copy_of(explained->advice);
	if (root->rank < 0) {
		root->rank = explained->rank;
		memcpy(root->ranks, explained->ranks, sizeof(root->ranks));
	}
	return root;
}

/* Lists the errors, and returns the one that stands for the cause. */
static struct error *list_errors(struct analysis *analysis, const struct suspect *suspects,
                                 size_t count)
{
	const struct notice *clue =
		analysis->cause && !analysis->root ? cause_clue(analysis, analysis->cause) : NULL;
	struct error *cause = NULL, *root = NULL;

	analysis->verdict.errors = xcalloc(count + 1, sizeof(struct error));
	for (size_t i = 0; i < count; i++) {
		const struct incident *incident = suspects[i].incident;

		if (clue && !root && (clue->mark < incident->first_mark || i + 1 == count)) {
			root = add_error(analysis, clue->text, clue->advice, clue->mark);
			root->rank = NO_RANK;
			set_rank(root, clue->rank);
		}
		if (incident->first_mark == NO_MARK && incident != analysis->cause &&
		    incident != analysis->root)
			continue;

		struct error *error = list_incident(analysis, &suspects[i]);

		cause = incident == analysis->cause ? error : cause;
		root = incident == analysis->root ? error : root;
	}
	if (!cause)
		return NULL;
	cause->survived = false;
	set_rank(cause, cause_rank(suspects, count, analysis->cause));
	return root ? join(root, cause) : cause;
}

static enum outcome outcome_of(const struct analysis *analysis)
{
	if (analysis->cause)
		return OUTCOME_FAILED;
	if (ending_is_good(&analysis->ending))
		return OUTCOME_OK;
	if (analysis->live)
		return OUTCOME_RUNNING;
	if (!analysis->last_success ||
	    analysis->last_progress > analysis->last_success + MARKS_AFTER_SUCCESS)
		return OUTCOME_UNKNOWN;
	for (size_t i = 0; i < analysis->verdict.error_count; i++)
		if (!analysis->verdict.errors[i].survived)
			return OUTCOME_UNKNOWN;
	return OUTCOME_OK;
}

/* When nothing crashed, the ranks that complain are waiting for one that does not. */
static void call_roll(struct analysis *analysis, const struct suspect *suspects, size_t count,
                      struct error *cause)
{
	bool crashed = analysis->cause && incident_meaning(analysis->cause) == MEANS_ERROR;
	bool hung = analysis->cause ? !crashed && incident_meaning(analysis->cause) != MEANS_WRAPPER
	                            : analysis->live && pace_stalled(&analysis->pace);
	struct stragglers stragglers = { .first = NO_RANK };
	struct alert alert = { 0 };

	roll_call_take(analysis, suspects, count, crashed && cause ? cause->rank : NO_RANK);
	if (hung)
		stragglers = stragglers_find(&analysis->ranks, &alert);
	if (alert.text)
		alerts_add(analysis, alert);
	if (!cause || (!alert.text && incident_meaning(analysis->cause) != MEANS_STOP))
		return;

	/* The ranks that report a stop or a timeout are not the ones to blame. */
	bool waited = incident_meaning(analysis->cause) == MEANS_VICTIM;

	cause->rank = stragglers.first;
	snprintf(cause->ranks, sizeof(cause->ranks), "%s%s", waited ? "waiting for " : "",
	         stragglers.names.text);
}

void ruling_make(struct analysis *analysis)
{
	struct suspect *suspects = xcalloc(analysis->incidents.slot_count + 1, sizeof(*suspects));
	struct verdict *verdict = &analysis->verdict;
	struct incident ending = { 0 };
	size_t count = line_up(analysis, suspects);

	ruling_clear(analysis);
	if (ending_is_bad(&analysis->ending)) {
		ending_describe(analysis, &ending);
		suspects[count++] = (struct suspect){ &ending, FATE_FATAL };
	}
	analysis->cause = cause_choose(suspects, count);
	analysis->root = analysis->cause ? cause_root(&analysis->scanner.finder, suspects, count,
	                                              analysis->cause)
	                                 : NULL;

	struct error *cause = list_errors(analysis, suspects, count);

	verdict->cause = cause;
	verdict->outcome = outcome_of(analysis);
	verdict->exit_code = analysis->ending.code;
	verdict->exit_signal = analysis->ending.signal;
	verdict->scheduler_state = analysis->ending.state;
	verdict->has_baseline = analysis->baseline != NULL;
	alerts_gather(analysis);
	call_roll(analysis, suspects, count, cause);
	if (analysis->baseline)
		changes_list(analysis, verdict);

	analysis->cause = analysis->cause == &ending ? NULL : analysis->cause;
	analysis->root = analysis->root == &ending ? NULL : analysis->root;
	trace_free(&ending.trace);
	free(suspects);
}

void ruling_clear(struct analysis *analysis)
{
	struct verdict *verdict = &analysis->verdict;

	alerts_clear(analysis);
	for (size_t i = 0; i < verdict->error_count; i++) {
		struct error *error = &verdict->errors[i];

		free(error->headline);
		free(error->message);
		free(error->advice);
		frame_free(&error->frame);
		frame_free(&error->defined_at);
	}
	for (size_t i = 0; i < verdict->change_count; i++)
		free(verdict->changes[i]);
	free(verdict->errors);
	free(verdict->changes);
	*verdict = (struct verdict){ 0 };
}
