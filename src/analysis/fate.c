#include "analysis/fate.h"

/* Python buffers 8 KiB of output, so this much is more than a few processes' last words. */
enum {
	BUFFERED_BYTES_MAX = 64 * 1024,
	MUCH_PROGRESS = 50,
	SOME = 3,
	MANY = 10
};

enum meaning incident_meaning(const struct incident *incident)
{
	const struct rule *rule = incident->trace.digest.rule;

	return rule ? rule->means : MEANS_ERROR;
}

bool incident_was_caught(const struct incident *incident)
{
	const struct trace *trace = &incident->trace;
	bool announced = incident->lead_in == LEAD_IN_FAILURE ||
	                 rule_means(trace->first_rule, MEANS_WRAPPER);

	return trace->caught && (!announced || trace->bare || trace->in_background);
}

static struct activity activity_since(const struct incident *incident)
{
	const struct activity *now = &incident->stream->activity, *before = &incident->before;

	return (struct activity){
		.messages = now->messages - before->messages,
		.progress = now->progress - before->progress,
		.logged = now->logged - before->logged,
		.stamped = now->stamp > incident->stamp ? now->stamped - before->stamped : 0,
		.successes = now->successes - before->successes,
		.recoveries = now->recoveries - before->recoveries,
	};
}

static bool was_handled(const struct incident *incident)
{
	const struct trace *trace = &incident->trace;

	if (trace->digest.handled || incident->lead_in == LEAD_IN_HANDLED)
		return true;
	if (incident->lead_in == LEAD_IN_HANDLED_IF_CAUGHT)
		return trace->caught;
	return incident->lead_in == LEAD_IN_WARNING && trace->caught && !trace->bare;
}

static bool was_survived(const struct incident *incident, const struct activity *since)
{
	const struct trace *trace = &incident->trace;
	bool caught = incident_was_caught(incident), logged = incident->lead_in == LEAD_IN_ERROR;
	uint64_t proof = since->logged + since->stamped;

	/* A job that is being stopped still reports a step or two as it saves its state. */
	if (incident_meaning(incident) == MEANS_STOP)
		return proof >= MANY || (proof && since->successes);
	if (proof >= (caught || logged ? 1 : 2))
		return true;
	if (caught && (incident->source->good_exit > incident->last_mark ||
	               (since->recoveries && since->successes)))
		return true;
	if (trace->bare && (!trace->digest.rule || trace->digest.rule->fallback))
		return since->progress || since->messages >= SOME;
	if (trace->bare)
		return since->progress > 1;
	return caught && (since->progress >= SOME || (since->progress > 1 && since->successes) ||
	                  (logged && since->messages >= MANY));
}

/* A thread's death is not the process's, and libraries' threads often die as a program exits. */
static bool is_side_issue(const struct incident *incident, const struct activity *since)
{
	const struct digest *digest = &incident->trace.digest;
	bool concerns_user = digest->frame.path || (digest->advice && !digest->rule->fallback);

	if (incident->lead_in == LEAD_IN_HANDLED_IF_CAUGHT)
		return since->messages;
	if (!incident->trace.in_background && incident->lead_in != LEAD_IN_THREAD)
		return false;
	return since->messages || incident->before.successes ||
	       (incident->before.messages && !concerns_user);
}

/* A rank's error is left alone, since the next rank to flush its output looks like a new run. */
static bool is_of_an_earlier_run(const struct incident *incident)
{
	const struct source *source = incident->source;

	return source->rerun.mark > incident->last_mark && incident->rank < 0 &&
	       (source->rerun.has_error || source->progress - source->rerun.progress >= SOME);
}

enum fate fate_of(const struct incident *incident, struct circumstances analysis)
{
	const struct trace *trace = &incident->trace;
	const struct source *source = incident->source;
	struct activity since = activity_since(incident);
	bool caught = incident_was_caught(incident);

	if (was_handled(incident))
		return FATE_HANDLED;
	if (was_survived(incident, &since))
		return FATE_SURVIVED;
	if (is_side_issue(incident, &since) || (caught && since.recoveries) ||
	    is_of_an_earlier_run(incident))
		return FATE_UNSETTLED;
	/* A traceback that was caught at the top of a script looks like one that was not. */
	if (analysis.unbuffered && since.progress >= MANY)
		return FATE_UNSETTLED;
	if (analysis.live && (caught || incident->lead_in == LEAD_IN_ERROR))
		return FATE_UNSETTLED;
	if ((trace->has_traceback || incident_meaning(incident) == MEANS_STOP) && since.successes &&
	    since.progress > SOME)
		return FATE_UNSETTLED;
	/* An exception's line with no traceback may be a handler's print(). */
	if (trace->bare && since.progress)
		return FATE_UNSETTLED;
	if (source->progress - incident->source_progress >= MUCH_PROGRESS &&
	    source->taken - incident->source_offset > BUFFERED_BYTES_MAX)
		return FATE_UNSETTLED;
	return FATE_FATAL;
}
