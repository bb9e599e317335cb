#include "verdict/cause.h"

/* A clue that this many steps have followed did no harm. */
enum {
	STEPS_AFTER_CLUE = 50
};

/* How likely an error is to be something that the program printed and got over. */
enum doubt {
	DOUBT_NONE,
	DOUBT_SOME,
	DOUBT_MUCH
};

static enum doubt doubt_of(const struct suspect *suspect)
{
	uint64_t evidence = suspect->evidence;

	if (!evidence_has(evidence, IS_UNKNOWN))
		return suspect->incident->trace.copies > 1 ? DOUBT_SOME : DOUBT_NONE;
	if (evidence_has(evidence, IS_BARE))
		return DOUBT_MUCH;
	if (evidence_has(evidence, IS_REPORT) || suspect->incident->trace.copies > 1 ||
	    (evidence_has(evidence, WAS_CAUGHT) && !evidence_has(evidence, WAS_LOGGED)))
		return DOUBT_SOME;
	return DOUBT_NONE;
}

/* A traceback that stops before its exception names no cause, and any other error does. */
static unsigned weakness_of(const struct suspect *suspect)
{
	const struct trace *trace = &suspect->incident->trace;

	return 2 * doubt_of(suspect) + (trace->has_traceback && !trace->exceptions);
}

/* The first of the least doubtful fatal errors with a meaning, or NULL. */
static const struct suspect *first_fatal(const struct suspects *suspects, enum meaning means)
{
	const struct suspect *best = NULL;

	for (size_t i = 0; i < suspects->count; i++) {
		const struct suspect *suspect = &suspects->items[i];

		if (suspect_is_fatal(suspect, means) &&
		    (!best || weakness_of(suspect) < weakness_of(best)))
			best = suspect;
	}
	return best;
}

static struct cause choose(const struct suspects *suspects)
{
	const struct suspect *error = first_fatal(suspects, MEANS_ERROR),
			     *stop = first_fatal(suspects, MEANS_STOP);
	const struct suspect *victim = first_fatal(suspects, MEANS_VICTIM);

	if (stop && (!victim || stop < victim) &&
	    (!error || stop < error || doubt_of(error) != DOUBT_NONE))
		return (struct cause){ .error = stop,
			               .reason = "nothing had failed before the run was stopped" };
	if (error && (!victim || doubt_of(error) != DOUBT_MUCH))
		return (struct cause){ .error = error,
			               .reason = "it is the first error that is not a launcher's "
			                         "report, or one rank's complaint about another" };
	if (victim)
		return (struct cause){
			.error = victim,
			.reason = "ranks complain of another, which reported nothing itself"
		};
	return (struct cause){
		.error = first_fatal(suspects, MEANS_WRAPPER),
		.reason = "the log holds only reports of the failure, and not its cause"
	};
}

static bool explains(struct finder *finder, const struct rule *rule, const struct suspect *error)
{
	return rule && rule->explains &&
	       matcher_run(&finder->matcher, rule->explains,
	                   span_of(error->incident->trace.digest.headline));
}

/* Python ignores an interrupt that finds it clearing up, but its children got the signal too. */
static bool may_have_led_to(const struct suspect *other, const struct suspect *error)
{
	return other->row->fate == FATE_FATAL ||
	       (evidence_has(other->evidence, IS_STOP) && other < error &&
	        other->incident->occasion.steps == error->incident->occasion.steps);
}

static const struct suspect *find_root(struct finder *finder, const struct suspects *suspects,
                                       const struct suspect *error)
{
	for (size_t i = 0; i < suspects->count; i++) {
		const struct suspect *other = &suspects->items[i];
		const struct rule *rule = other->incident->trace.digest.rule;

		if (may_have_led_to(other, error) && rule != error->incident->trace.digest.rule &&
		    explains(finder, rule, error))
			return other;
	}
	return NULL;
}

struct cause cause_find(struct finder *finder, const struct suspects *suspects,
                        const struct notice *const *notices, size_t notice_count,
                        uint64_t steps_taken)
{
	struct cause cause = choose(suspects);
	size_t fatal = 0;

	if (!cause.error)
		return (struct cause){ 0 };
	for (size_t i = 0; i < suspects->count; i++)
		fatal += suspects->items[i].row->fate == FATE_FATAL &&
		         suspects->items[i].incident->first_mark != NO_MARK;
	cause.root = find_root(finder, suspects, cause.error);
	if (fatal < 2 + (cause.root != NULL))
		cause.reason = NULL;
	if (cause.error->incident->first_mark != NO_MARK)
		steps_taken = cause.error->incident->occasion.steps;
	for (size_t i = 0; i < notice_count && !cause.root; i++) {
		const struct notice *clue = notices[i];

		if (clue->headline && (!cause.clue || clue->mark < cause.clue->mark) &&
		    steps_taken < clue->occasion.steps + STEPS_AFTER_CLUE &&
		    explains(finder, clue->rule, cause.error))
			cause.clue = clue;
	}
	return cause;
}

int cause_rank(const struct suspects *suspects, const struct suspect *error)
{
	const struct incident *incident = error->incident;
	int named = incident->trace.rank >= 0 ? incident->trace.rank : incident->rank;
	int local = incident->trace.local_rank;

	if (named >= 0 || error->count > 1 || incident_meaning(incident) == MEANS_STOP ||
	    evidence_has(error->evidence, IS_HOUSEKEEPING))
		return named;
	/* A report speaks of this error only if no other failure of a rank's own comes between. */
	for (const struct suspect *later = error + 1; later < suspects->items + suspects->count;
	     later++) {
		const struct trace *trace = &later->incident->trace;

		if (later->row->fate != FATE_FATAL ||
		    incident_meaning(later->incident) == MEANS_VICTIM)
			continue;
		if (incident_meaning(later->incident) == MEANS_ERROR && trace->has_traceback)
			break;
		if (trace->rank >= 0)
			return trace->rank;
		local = local < 0 ? trace->local_rank : local;
	}
	return local;
}
