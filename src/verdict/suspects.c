#include "verdict/suspects.h"

#include "base/memory.h"
#include "base/split.h"

static bool shows_a_program(enum sign_kind kind)
{
	return kind == SIGN_LAUNCHER || kind == SIGN_START_UP || kind == SIGN_RANKS ||
	       kind == SIGN_WORK;
}

/* What the run's signs say of an error. Another file's may have come before it or after. */
static uint64_t signs_around(const struct run_history *run, const struct incident *incident)
{
	uint64_t evidence = evidence_if(run->first_result < incident->first_mark, AFTER_WORK);

	for (size_t i = 0; i < run->sign_count; i++) {
		const struct sign *sign = &run->signs[i];
		bool is_here = sign->source == incident->source,
		     is_after = sign->mark > incident->last_mark;

		if (sign->kind == SIGN_SUCCESS || sign->kind == SIGN_EXIT_0)
			evidence |= evidence_if(is_here, is_after ? THEN_SUCCESS : AFTER_SUCCESS) |
			            evidence_if(is_here && is_after && sign->kind == SIGN_EXIT_0,
			                        THEN_EXIT_0) |
			            evidence_if(sign->proves_survival && (is_after || !is_here),
			                        ITSELF_EXITED_0);
		/* A script may announce a success itself, but it takes no step. */
		evidence |= evidence_if(shows_a_program(sign->kind)
		                                ? is_after || !is_here
		                                : sign->kind == SIGN_SUCCESS && is_after &&
		                                          sign->occasion.steps >
		                                                  incident->occasion.steps,
		                        THEN_PROGRAM);
	}
	return evidence;
}

/* Whether a program died in its imports, as a script's helper may long before the training. */
static bool failed_to_start(const struct incident *incident)
{
	const struct trace *trace = &incident->trace;
	const struct frame *innermost = &trace->current;

	if (!trace->has_traceback || !trace->digest.type || trace->in_user_function)
		return false;
	if (span_is_among(span_of(trace->digest.type), " ImportError ModuleNotFoundError "))
		return true;
	/* A library may fail in any way as it loads, but the entry point's own file is no import.
	 */
	return !trace->digest.frame.path && frame_is_top_level(innermost) && innermost->path &&
	       !(trace->entry_path && !strcmp(innermost->path, trace->entry_path));
}

/* A file with no times is merged after the others, which says nothing of when it was written. */
static bool may_precede_work(const struct run_history *run, const struct incident *incident)
{
	bool elsewhere = false;

	if (!failed_to_start(incident) || sequels_know_time(run->sequels, incident))
		return false;
	for (size_t i = 0; i < run->sign_count && run->signs[i].mark < incident->first_mark; i++) {
		if (run->signs[i].kind == SIGN_WORK && run->signs[i].source == incident->source)
			return false;
		elsewhere |= run->signs[i].kind == SIGN_WORK;
	}
	return elsewhere;
}

/* Whether an error, and the one after it, are turns of a loop that catches what a line raises. */
static bool leads_to_its_like(const struct run_history *run, size_t at)
{
	if (at + 1 == run->incident_count)
		return false;

	const struct incident *first = run->incidents[at], *next = run->incidents[at + 1];

	return incident_was_caught(first) && first->stream == next->stream &&
	       first->occasion.output < next->occasion.output &&
	       frame_is_at(&first->trace.digest.frame, &next->trace.digest.frame);
}

static uint64_t errors_around(const struct run_history *run, size_t at)
{
	return evidence_if(leads_to_its_like(run, at), THEN_ITS_LIKE) |
	       evidence_if(run->incidents[at]->outlived_before ||
	                           (at && leads_to_its_like(run, at - 1)),
	                   AFTER_ITS_LIKE);
}

/* Adds what each error's successors say of it. */
static void weigh_successors(struct suspect *suspects, size_t count)
{
	bool program = false, fallout = false, own = false;

	for (struct suspect *suspect = suspects + count; suspect-- > suspects;) {
		enum meaning means = incident_meaning(suspect->incident);
		bool handled = evidence_has(suspect->evidence, WAS_HANDLED);

		suspect->evidence |=
			evidence_if(program || evidence_has(suspect->evidence, THEN_LOGGING),
		                    THEN_PROGRAM) |
			evidence_if((means == MEANS_ERROR || means == MEANS_VICTIM) && fallout &&
		                            !own,
		                    THEN_ONLY_FALLOUT);
		program |= means != MEANS_WRAPPER;
		if (handled)
			continue;
		if (means == MEANS_WRAPPER || means == MEANS_VICTIM)
			fallout |= fate_of(suspect->evidence)->fate == FATE_FATAL;
		else
			own |= fate_of(suspect->evidence)->fate == FATE_FATAL;
	}
}

static void add(struct suspects *suspects, const struct incident *incident, uint64_t evidence)
{
	struct suspect *suspect = &suspects->items[suspects->count++];

	*suspect = (struct suspect){ .incident = incident,
		                     .evidence = evidence,
		                     .count = GREATER(incident->count, 1) };
	bitmap_add_all(&suspect->ranks, &incident->ranks);
}

/* It counts only where no error of the run's own stands. */
static void add_complaint(struct suspects *suspects, const struct run_history *run)
{
	size_t at = 0;

	for (size_t i = 0; i < suspects->count; i++) {
		const struct suspect *other = &suspects->items[i];

		if (incident_meaning(other->incident) != MEANS_WRAPPER &&
		    !evidence_has(other->evidence, IS_HOUSEKEEPING) &&
		    fate_of(other->evidence)->fate == FATE_FATAL)
			return;
		at += other->incident->first_mark < run->complaint->first_mark;
	}
	add(suspects, run->complaint,
	    evidence_if(true, IS_COMPLAINT) | evidence_if(run->exited_0, JOB_EXITED_0));

	struct suspect added = suspects->items[suspects->count - 1];

	memmove(suspects->items + at + 1, suspects->items + at,
	        (suspects->count - 1 - at) * sizeof(added));
	suspects->items[at] = added;
}

/* Of equal errors, the first that is fatal stands for all; else the last that was not handled. */
static void merge_echoes(struct suspects *suspects)
{
	size_t kept = 0;

	for (size_t i = 0; i < suspects->count; i++) {
		struct suspect next = suspects->items[i], *same = suspects->items;

		while (same < suspects->items + kept &&
		       (!next.incident->identity ||
		        same->incident->identity != next.incident->identity))
			same++;
		if (same == suspects->items + kept) {
			suspects->items[kept++] = next;
			continue;
		}

		struct suspect echo = next;

		if (same->row->fate != FATE_FATAL && !evidence_has(next.evidence, WAS_HANDLED)) {
			echo = *same;
			memmove(same, same + 1,
			        (suspects->items + kept - 1 - same) * sizeof(*same));
			same = &suspects->items[kept - 1];
			*same = next;
		}
		same->count += echo.count;
		bitmap_add_all(&same->ranks, &echo.ranks);
		bitmap_free(&echo.ranks);
		suspects->echoes[suspects->echo_count++] = echo.incident;
	}
	suspects->count = kept;
}

struct suspects suspects_of(const struct run_history *run)
{
	struct suspects suspects = {
		.items = xcalloc(run->incident_count + 2, sizeof(struct suspect)),
		.echoes = xcalloc(run->incident_count + 1, sizeof(struct incident *))
	};

	for (size_t i = 0; i < run->incident_count; i++) {
		const struct incident *incident = run->incidents[i];

		add(&suspects, incident,
		    sequels_evidence(run->sequels, incident, run->end_mark, run->unbuffered) |
		            signs_around(run, incident) | errors_around(run, i) |
		            evidence_if(may_precede_work(run, incident), AT_IMPORT) |
		            evidence_if(run->live, STILL_LIVE) |
		            evidence_if(run->exited_0, JOB_EXITED_0) |
		            evidence_if(run->exited_0 && ending_is_own(run->command, incident),
		                        ITSELF_EXITED_0));
	}
	if (run->complaint)
		add_complaint(&suspects, run);
	if (run->bad_ending)
		add(&suspects, run->bad_ending, evidence_if(true, FATAL_MESSAGE));
	weigh_successors(suspects.items, suspects.count);
	for (size_t i = 0; i < suspects.count; i++)
		suspects.items[i].row = fate_of(suspects.items[i].evidence);
	merge_echoes(&suspects);
	return suspects;
}

void suspects_free(struct suspects *suspects)
{
	for (size_t i = 0; i < suspects->count; i++)
		bitmap_free(&suspects->items[i].ranks);
	free(suspects->items);
	free(suspects->echoes);
}
