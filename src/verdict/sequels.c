#include "verdict/sequels.h"

#include "base/memory.h"

enum tally_kind {
	TALLY_OUTPUT,
	TALLY_LOGGING,
	TALLY_STEPS,
	TALLY_STEP_BYTES,
	TALLY_FRESH_STEPS,
	TALLY_LAST_STEPS,
	TALLY_RETRIES,
	TALLY_COUNT
};

/* Each tally's are in rising order. */
static const struct {
	enum evidence evidence;
	enum tally_kind tally;
	uint32_t least;
} thresholds[] = {
	{ THEN_OUTPUT, TALLY_OUTPUT, 1 },
	{ THEN_SOME_OUTPUT, TALLY_OUTPUT, 3 },
	{ THEN_MUCH_OUTPUT, TALLY_OUTPUT, 10 },
	{ THEN_PAGES, TALLY_OUTPUT, 25 },
	{ THEN_LOGGING, TALLY_LOGGING, 1 },
	{ THEN_STEP, TALLY_STEPS, 1 },
	{ THEN_STEPS, TALLY_STEPS, 3 },
	{ THEN_MANY_STEPS, TALLY_STEPS, 10 },
	{ THEN_TRAINING, TALLY_STEPS, 50 },
	{ THEN_FLOOD, TALLY_STEP_BYTES, 64 * 1024 }, /* Python's usual buffer is 8 KiB */
	{ THEN_FRESH_STEP, TALLY_FRESH_STEPS, 1 },
	{ THEN_FRESH_STEPS, TALLY_FRESH_STEPS, 2 },
	{ THEN_MANY_FRESH_STEPS, TALLY_FRESH_STEPS, 10 },
	{ THEN_FRESH_TRAINING, TALLY_FRESH_STEPS, 50 },
	{ THEN_LAST_STEP, TALLY_LAST_STEPS, 1 },
	{ THEN_RETRY, TALLY_RETRIES, 1 },
};

struct sequel {
	uint16_t stream; /* that it follows */
	bool from_hook;  /* PyTorch's, for uncaught exceptions */
	unsigned done;   /* a bit for each tally that has reached all its thresholds */
	int64_t stamp;   /* the latest before the error */
	uint64_t totals_before[TALLY_COUNT]; /* its stream's */
	uint64_t fresh_steps;                /* which depend on its stamp, and so have no total */
	uint64_t reached[COUNT_OF(thresholds)]; /* 1 + a mark, or 0 */
};

struct stream_sequels {
	uint16_t *slots; /* of its errors, oldest first; one that has since been reused follows
	                    another stream */
	size_t count, capacity;
	uint64_t totals[TALLY_COUNT];
	uint64_t due[TALLY_COUNT]; /* no error reaches a threshold before the total is this */
	bool has_spoken;           /* outside an error */
	bool after_error;
	int64_t fresh_after; /* no error that awaits fresh steps has an earlier stamp */
	float bar_done;
	unsigned bar_advances;
};

static struct stream_sequels *stream_of(struct sequels *sequels, const struct stream *stream)
{
	RESERVE_CLEARED(sequels->by_stream, sequels->stream_capacity, stream->id + 1U);
	return &sequels->by_stream[stream->id];
}

static void make_newest(struct stream_sequels *stream, uint16_t slot)
{
	size_t kept = 0;

	if (stream->count && stream->slots[stream->count - 1] == slot)
		return;
	for (size_t i = 0; i < stream->count; i++)
		if (stream->slots[i] != slot)
			stream->slots[kept++] = stream->slots[i];
	RESERVE(stream->slots, stream->capacity, kept + 1);
	stream->slots[kept] = slot;
	stream->count = kept + 1;
}

void sequels_take_error(struct sequels *sequels, const struct arrival *arrival,
                        const struct incident *incident)
{
	/* PyTorch puts "[rank0]:" before each line of an uncaught traceback, and not before its
	 * prints. */
	const struct message *message = arrival->message;
	const char *prefix =
		memmem(message->text, message->form.header_start, "[rank", strlen("[rank"));
	bool borrows = prefix == message->text && !stream_of(sequels, arrival->stream)->has_spoken;
	const struct stream *followed = borrows ? arrival->source->own_stream : arrival->stream;
	struct stream_sequels *stream = stream_of(sequels, followed);

	RESERVE_CLEARED(sequels->by_slot, sequels->slot_capacity, incident->slot + 1U);
	make_newest(stream, incident->slot);
	stream->after_error = true;
	stream->bar_advances = 0;
	memset(stream->due, 0, sizeof(stream->due));

	struct sequel *sequel = &sequels->by_slot[incident->slot];

	*sequel = (struct sequel){ .stream = followed->id,
		                   .from_hook = prefix && !message->form.header,
		                   .stamp = arrival->source->highest_stamp };
	memcpy(sequel->totals_before, stream->totals, sizeof(stream->totals));
}

/* Notes the thresholds that a tally has reached, and returns the next; or 0 if none is left. */
static uint32_t pass_thresholds(struct sequel *sequel, enum tally_kind tally, uint64_t count,
                                uint64_t mark)
{
	for (size_t i = 0; i < COUNT_OF(thresholds); i++) {
		if (sequel->reached[i] || thresholds[i].tally != tally)
			continue;
		if (count < thresholds[i].least)
			return thresholds[i].least;
		sequel->reached[i] = mark + 1;
	}
	return 0;
}

static OUT_OF_LINE void settle(struct sequels *sequels, const struct arrival *arrival,
                               enum tally_kind tally)
{
	struct stream_sequels *stream = stream_of(sequels, arrival->stream);
	uint64_t total = stream->totals[tally];

	stream->due[tally] = UINT64_MAX;
	for (size_t i = stream->count; i--;) {
		struct sequel *sequel = &sequels->by_slot[stream->slots[i]];
		uint64_t before = sequel->totals_before[tally];

		if (sequel->stream != arrival->stream->id)
			continue;
		/* An older error has had all that a newer one has. */
		if (sequel->done >> tally & 1)
			break;

		uint32_t next = pass_thresholds(sequel, tally, total - before, arrival->mark);

		if (next)
			stream->due[tally] = LESSER(stream->due[tally], before + next);
		else
			sequel->done |= 1U << tally;
	}
}

/* Bars are flushed too, but each rank's is drawn once more as it dies, so it takes several moves.
 */
static bool bar_moves_on(struct stream_sequels *stream, const struct message *message)
{
	enum {
		MOVES_PER_STEP = 5
	};

	if (!message_is_bar(message) || message->bar.done == stream->bar_done)
		return false;
	stream->bar_done = message->bar.done;
	return ++stream->bar_advances % MOVES_PER_STEP == 0;
}

/* Loggers flush each line, while a printed time needs one to compare with. A collector's time says
 * only when a line arrived. */
static bool is_fresh(const struct arrival *arrival, int64_t since)
{
	const struct form *form = &arrival->message->form;

	if (form->own_time)
		return arrival->source->clock.stamp > since && (since || form->level);
	return form->header && form->level;
}

/* A bit for each tally that a message adds to, for an error with that stamp. */
static unsigned tallies_of(const struct arrival *arrival, bool is_last_step, int64_t stamp)
{
	const struct message *message = arrival->message;
	unsigned tallies = (unsigned)(message->form.header || message_is_bar(message))
	                   << TALLY_LOGGING;

	if (!message_is_progress(message) && !rule_means(message->form.rule, MEANS_SUCCESS))
		return tallies | (unsigned)(message_is_ordinary(message) && !arrival->redraws)
		                         << TALLY_OUTPUT;
	return tallies | 1U << TALLY_OUTPUT | 1U << TALLY_STEPS | 1U << TALLY_STEP_BYTES |
	       (unsigned)is_fresh(arrival, stamp) << TALLY_FRESH_STEPS |
	       (unsigned)is_last_step << TALLY_LAST_STEPS;
}

static void count_fresh_step(struct sequels *sequels, const struct arrival *arrival, bool for_all)
{
	struct stream_sequels *stream = stream_of(sequels, arrival->stream);

	for (size_t i = stream->count; i--;) {
		struct sequel *sequel = &sequels->by_slot[stream->slots[i]];

		if (sequel->stream != arrival->stream->id)
			continue;
		if (sequel->done >> TALLY_FRESH_STEPS & 1)
			break;
		stream->fresh_after = sequel->stamp;
		if ((for_all || is_fresh(arrival, sequel->stamp)) &&
		    !pass_thresholds(sequel, TALLY_FRESH_STEPS, ++sequel->fresh_steps,
		                     arrival->mark))
			sequel->done |= 1U << TALLY_FRESH_STEPS;
	}
}

void sequels_take(struct sequels *sequels, struct finder *finder, const struct arrival *arrival,
                  bool is_last_step)
{
	struct stream_sequels *stream = stream_of(sequels, arrival->stream);
	const struct message *message = arrival->message;

	stream->has_spoken = true;
	if (!stream->count || rule_quotes(message->form.rule))
		return;

	unsigned tallies = tallies_of(arrival, is_last_step, GREATER(stream->fresh_after, 1));
	bool moves_on = bar_moves_on(stream, message);

	tallies |= (unsigned)moves_on << TALLY_FRESH_STEPS;
	if (stream->after_error && !message_is_bar(message)) {
		stream->after_error = false;
		tallies |= (unsigned)(finder_lookup(finder, STAGE_RECOVERY,
		                                    message_body(message)) != NULL)
		           << TALLY_RETRIES;
	}
	if (tallies >> TALLY_FRESH_STEPS & 1)
		count_fresh_step(sequels, arrival, moves_on);
	for (tallies &= ~(1U << TALLY_FRESH_STEPS); tallies; tallies &= tallies - 1) {
		enum tally_kind tally = __builtin_ctz(tallies);

		stream->totals[tally] += tally == TALLY_STEP_BYTES ? message->form.len : 1;
		if (stream->totals[tally] >= stream->due[tally])
			settle(sequels, arrival, tally);
	}
}

/* A one-line program in a script checks or sets something up. */
static bool is_housekeeping(const struct incident *incident)
{
	const struct trace *trace = &incident->trace;
	const struct rule *rule = trace->digest.rule;

	if (trace->entry_path)
		return !strcmp(trace->entry_path, "<string>") && !trace->of_worker &&
		       !trace->digest.frame.path && incident->rank < 0;
	return rule_means(rule, MEANS_ERROR) && (rule->as == HOUSEKEEPING || rule->as == UNSTARTED);
}

static uint64_t nature_of(const struct incident *incident, bool from_hook)
{
	const struct trace *trace = &incident->trace;
	const struct digest *digest = &trace->digest;
	enum meaning means = incident_meaning(incident);
	bool caught = incident_was_caught(incident), logged = incident->lead_in == LEAD_IN_ERROR;
	bool of_thread = trace->in_background || incident->lead_in == LEAD_IN_THREAD;
	bool is_main = !caught && !of_thread && !trace->of_worker;
	bool is_failure =
		(means == MEANS_ERROR || means == MEANS_VICTIM) && !is_housekeeping(incident);
	bool announced = (trace->caught && !caught) || incident_was_announced(incident);

	return evidence_if(is_failure && !caught, trace->has_traceback || trace->entry_path
	                                                  ? UNCAUGHT_TRACEBACK
	                                                  : FATAL_MESSAGE) |
	       evidence_if(trace->bare, IS_BARE) |
	       evidence_if(!digest->rule || digest->rule->fallback, IS_UNKNOWN) |
	       evidence_if(means == MEANS_STOP, IS_STOP) |
	       evidence_if(means == MEANS_WRAPPER, IS_REPORT) |
	       evidence_if(is_housekeeping(incident), IS_HOUSEKEEPING) |
	       evidence_if(of_thread, OF_THREAD) |
	       evidence_if(digest->frame.path ||
	                           (digest->advice && digest->rule && !digest->rule->fallback),
	                   NAMES_USER_CODE) |
	       evidence_if(incident_was_handled(incident), WAS_HANDLED) |
	       evidence_if(incident->lead_in == LEAD_IN_HANDLED_IF_CAUGHT, MAY_BE_HANDLED) |
	       evidence_if(caught, WAS_CAUGHT) | evidence_if(caught || logged, IN_HANDLER) |
	       evidence_if(logged, WAS_LOGGED) |
	       evidence_if(is_main && trace->has_traceback &&
	                           (trace->above_user || announced || from_hook),
	                   BEYOND_HANDLERS) |
	       evidence_if(is_main && !(logged && trace->has_traceback) &&
	                           (means != MEANS_STOP || trace->has_traceback),
	                   PLAIN_DEATH) |
	       evidence_if(incident->occasion.output > 0, AFTER_OUTPUT);
}

uint64_t sequels_evidence(const struct sequels *sequels, const struct incident *incident,
                          uint64_t before, bool unbuffered)
{
	const struct sequel *sequel = &sequels->by_slot[incident->slot];
	uint64_t evidence = nature_of(incident, sequel->from_hook);

	for (size_t i = 0; i < COUNT_OF(thresholds); i++)
		evidence |= evidence_if(sequel->reached[i] && sequel->reached[i] <= before,
		                        thresholds[i].evidence);
	/* Even on a terminal, other ranks take a few more steps. */
	if (unbuffered && evidence_has(evidence, THEN_MANY_STEPS))
		evidence |= evidence_if(true, THEN_FRESH_STEP) |
		            evidence_if(true, THEN_FRESH_STEPS) |
		            evidence_if(true, THEN_MANY_FRESH_STEPS) |
		            evidence_if(evidence_has(evidence, THEN_TRAINING), THEN_FRESH_TRAINING);
	return evidence;
}

bool sequels_know_time(const struct sequels *sequels, const struct incident *incident)
{
	return sequels->by_slot[incident->slot].stamp != NO_STAMP;
}

void sequels_free(struct sequels *sequels)
{
	for (size_t i = 0; i < sequels->stream_capacity; i++)
		free(sequels->by_stream[i].slots);
	free(sequels->by_slot);
	free(sequels->by_stream);
}
