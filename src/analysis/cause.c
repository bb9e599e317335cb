#include "analysis/cause.h"

/* A clue that this much progress has followed did no harm. */
enum {
	PROGRESS_AFTER_CLUE = 50
};

/* How likely an error is to be something that the program printed and got over. */
enum doubt {
	DOUBT_NONE,
	DOUBT_SOME,
	DOUBT_MUCH
};

static enum doubt doubt_of(const struct incident *incident)
{
	const struct trace *trace = &incident->trace;
	bool known = trace->digest.rule && !trace->digest.rule->fallback;

	if (trace->bare && !known)
		return DOUBT_MUCH;
	/* Of several wrappers, one that only a fallback rule knows says least. */
	if (!known && incident_meaning(incident) == MEANS_WRAPPER)
		return DOUBT_SOME;
	if (trace->copies > 1 ||
	    (incident_was_caught(incident) && !known && incident->lead_in != LEAD_IN_ERROR))
		return DOUBT_SOME;
	return DOUBT_NONE;
}

/* The first of the least doubtful fatal errors with a meaning; else the end of the list. */
static const struct suspect *first_fatal(const struct suspect *suspects, size_t count,
                                         enum meaning means)
{
	size_t best = count;

	for (size_t i = 0; i < count; i++)
		if (suspects[i].fate == FATE_FATAL &&
		    incident_meaning(suspects[i].incident) == means &&
		    (best == count ||
		     doubt_of(suspects[i].incident) < doubt_of(suspects[best].incident)))
			best = i;
	return suspects + best;
}

/* When one process of several dies, the others' progress makes its error look survived. */
static const struct incident *last_uncaught(const struct suspect *suspects, size_t count)
{
	while (count--) {
		const struct incident *incident = suspects[count].incident;

		if (suspects[count].fate != FATE_HANDLED &&
		    incident_meaning(incident) == MEANS_ERROR && !incident_was_caught(incident) &&
		    incident->lead_in != LEAD_IN_ERROR)
			return incident;
	}
	return NULL;
}

const struct incident *cause_choose(const struct suspect *suspects, size_t count)
{
	const struct suspect *none = suspects + count;
	const struct suspect *error = first_fatal(suspects, count, MEANS_ERROR);
	const struct suspect *stop = first_fatal(suspects, count, MEANS_STOP);
	const struct suspect *victim = first_fatal(suspects, count, MEANS_VICTIM);
	const struct suspect *wrapper = first_fatal(suspects, count, MEANS_WRAPPER);

	if (stop < victim && (stop < error || doubt_of(error->incident) != DOUBT_NONE))
		return stop->incident;
	if (error < none && (doubt_of(error->incident) != DOUBT_MUCH || victim == none))
		return error->incident;
	if (victim == none && wrapper == none)
		return NULL;

	const struct incident *uncaught = last_uncaught(suspects, count);

	return uncaught ? uncaught : victim < none ? victim->incident : wrapper->incident;
}

static bool explains(struct finder *finder, const struct rule *rule, const struct incident *cause)
{
	return rule && rule->explains &&
	       matcher_run(&finder->matcher, rule->explains, span_of(cause->trace.digest.headline));
}

const struct incident *cause_root(struct finder *finder, const struct suspect *suspects,
                                  size_t count, const struct incident *cause)
{
	for (size_t i = 0; i < count; i++) {
		const struct incident *other = suspects[i].incident;

		if (other != cause && suspects[i].fate == FATE_FATAL &&
		    other->trace.digest.rule != cause->trace.digest.rule &&
		    explains(finder, other->trace.digest.rule, cause))
			return other;
	}
	return NULL;
}

const struct notice *cause_clue(struct analysis *analysis, const struct incident *cause)
{
	const struct notice *best = NULL;

	for (size_t i = 0; i < analysis->facts.clue_count; i++) {
		const struct notice *clue = &analysis->facts.clues[i];

		if (!clue->text || (best && best->mark < clue->mark))
			continue;

		const struct source *source =
			analysis->sources[index_position(&analysis->index, clue->mark).source];

		if (source->progress - clue->progress < PROGRESS_AFTER_CLUE &&
		    explains(&analysis->scanner.finder, clue->rule, cause))
			best = clue;
	}
	return best;
}

int cause_rank(const struct suspect *suspects, size_t count, const struct incident *cause)
{
	int named = cause->trace.rank >= 0 ? cause->trace.rank : cause->rank;
	int local = cause->trace.local_rank;

	if (named >= 0 || cause->count > 1 || incident_meaning(cause) == MEANS_STOP)
		return named;
	for (size_t i = 0; i < count; i++) {
		const struct incident *other = suspects[i].incident;

		if (other->first_mark <= cause->first_mark ||
		    incident_meaning(other) == MEANS_VICTIM)
			continue;
		if (other->trace.rank >= 0)
			return other->trace.rank;
		local = local < 0 ? other->trace.local_rank : local;
	}
	return local;
}
