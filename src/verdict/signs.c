#include "verdict/signs.h"

#include "base/memory.h"
#include "rules/secrets.h"

enum {
	OPENINGS_MAX = 8,
	STEPS_OF_WORK = 3,
	LETTERS_OF_A_NAME = 4,
	TITLE_LINE_BYTES = 512,
	COMPLAINT_BYTES = 1000,
	LINES_AFTER_COMPLAINT = 5,
};

struct opening_line {
	uint64_t exact;
	uint32_t shape;                  /* so that a date, seed or process id in it may change */
	bool exact_recurs, shape_recurs; /* within one run, as ranks' and loops' lines do */
};

struct source_signs {
	struct opening_line openings[OPENINGS_MAX];
	size_t opening_count;

	unsigned awaited; /* a bit for each kind of start that would count since the last end */
	bool ended;       /* there has been an error or a success since counts last went back */
	bool started;     /* and a sign of a start since that */
	bool just_died, died, counted_since_death;
	bool only_caught; /* the last end is an error that a handler printed */
	bool has_heading, has_worked;
	unsigned steps; /* since the last start or error */

	/* A start with no end before it, which counts only if the counts now go back. */
	bool has_candidate, start_up_recurs;
	uint64_t candidate_mark;
	size_t candidate_opening; /* OPENINGS_MAX for a start-up */
	bool candidate_is_exact;

	bool has_rank, has_ranks;
	int first_rank;
	uint64_t first_rank_mark;
};

const struct job_signs *signs_of(const struct signs *signs, uint32_t job)
{
	static const struct job_signs none;

	return job < signs->job_capacity ? &signs->jobs[job] : &none;
}

void signs_free(struct signs *signs)
{
	for (size_t job = 0; job < signs->job_capacity; job++) {
		for (size_t i = 0; i < signs->jobs[job].count; i++)
			free(signs->jobs[job].items[i].title);
		free(signs->jobs[job].items);
		buffer_free(&signs->jobs[job].complaint.text);
	}
	free(signs->jobs);
	free(signs->sources);
}

/* Thins the second quarter. The starts that follow a death stay, so that its run is still told
 * apart. */
static void forget_some(struct job_signs *job)
{
	size_t quarter = job->count / 4, kept = quarter;

	for (size_t i = quarter; i < job->count; i++) {
		if (i >= 2 * quarter ||
		    (job->items[i].follows_death && kept < 2 * quarter - quarter / 4))
			job->items[kept++] = job->items[i];
		else
			free(job->items[i].title);
	}
	job->count = kept;
}

static void add(struct signs *signs, const struct arrival *arrival, enum sign_kind kind,
                uint64_t mark, struct span title)
{
	struct job_signs *job = &signs->jobs[arrival->source->job];

	if (job->count == SIGNS_MAX) {
		forget_some(job);
		signs->forgot_some = true;
	}
	RESERVE(job->items, job->capacity, job->count + 1);

	size_t at = job->count++;

	for (; at && job->items[at - 1].mark > mark; at--)
		job->items[at] = job->items[at - 1];
	job->items[at] = (struct sign){
		kind,     arrival->source->id,
		mark,     title.len ? xspandup(secrets_cut(title, TITLE_LINE_BYTES)) : NULL,
		job->now, .follows_death = signs->sources[arrival->source->id].died
	};
}

static void add_start(struct signs *signs, const struct arrival *arrival, enum sign_kind kind,
                      uint64_t mark, struct span title)
{
	struct source_signs *source = &signs->sources[arrival->source->id];

	add(signs, arrival, kind, mark, title);
	signs->jobs[arrival->source->job].now.episode = ++signs->episodes;
	source->awaited &= ~(1U << kind);
	source->started = true;
	source->has_heading = source->has_candidate = false;
	source->steps = 0;
}

static void note_end(struct source_signs *source)
{
	source->awaited = 1U << SIGN_START_UP | 1U << SIGN_OPENING;
	source->ended = true;
	source->started = source->has_candidate = source->counted_since_death = false;
	source->steps = 0;
}

void signs_arrive(struct signs *signs, const struct arrival *arrival)
{
	RESERVE_CLEARED(signs->jobs, signs->job_capacity, arrival->source->job + 1);
	RESERVE_CLEARED(signs->sources, signs->source_capacity, arrival->source->id + 1);

	struct job_signs *job = &signs->jobs[arrival->source->job];

	if (!job->begun) {
		job->begun = true;
		job->first_mark = arrival->mark;
		job->now.episode = ++signs->episodes;
	}
}

void signs_take_error(struct signs *signs, const struct arrival *arrival,
                      const struct incident *incident)
{
	struct source_signs *source = &signs->sources[arrival->source->id];

	if (incident_was_handled(incident))
		return;
	source->only_caught = incident_was_caught(incident);
	note_end(source);
	source->just_died = source->died = !incident_was_caught(incident);
	source->has_heading &= !source->died;
	if (incident_meaning(incident) != MEANS_WRAPPER)
		signs->jobs[arrival->source->job].complaint.text.len = 0;
}

/* ---- Starts ---- */

static bool has_a_name(struct span text)
{
	size_t letters = 0;

	for (size_t i = 0; i < text.len && letters < LETTERS_OF_A_NAME; i++)
		letters += is_letter(text.ptr[i]) || (text.ptr[i] & 0x80);
	return letters == LETTERS_OF_A_NAME;
}

static void rule_out_candidate(struct source_signs *source)
{
	struct opening_line *opening = &source->openings[source->candidate_opening];

	source->has_candidate = false;
	if (source->candidate_opening == OPENINGS_MAX) {
		source->start_up_recurs = true;
		return;
	}
	opening->shape_recurs = true;
	opening->exact_recurs |= source->candidate_is_exact;
}

static bool propose(struct source_signs *source, uint64_t mark, size_t opening, bool is_exact)
{
	if (source->has_candidate || source->started)
		return false;
	source->has_candidate = true;
	source->candidate_mark = mark;
	source->candidate_opening = opening;
	source->candidate_is_exact = is_exact;
	/* Before any work, it is another rank saying the same. */
	if (!source->has_worked && opening < OPENINGS_MAX)
		rule_out_candidate(source);
	source->has_candidate &= source->has_worked;
	source->has_heading &= !source->has_candidate;
	return source->has_candidate;
}

/* A hash of what a message says, with the place in its header but without the time. */
static uint64_t wording_of(const struct message *message)
{
	const struct form *form = &message->form;

	return hash_span(span_slice(message_text(message),
	                            form->own_time ? form->body : form->header_start,
	                            form->body_end),
	                 0);
}

static bool take_opening(struct signs *signs, struct source_signs *source,
                         const struct arrival *arrival)
{
	const struct message *message = arrival->message;

	for (size_t i = 0; i < source->opening_count; i++) {
		const struct opening_line *opening = &source->openings[i];

		if (opening->shape != message->form.shape)
			continue;
		if (opening->exact_recurs && opening->shape_recurs)
			return false;

		bool is_exact = opening->exact == wording_of(message);

		if (is_exact ? opening->exact_recurs : opening->shape_recurs)
			return false;
		/* After an error that was caught, or more of a dead run's steps, it may be a
		 * loop's. */
		if (!(source->awaited & 1U << SIGN_OPENING) || source->counted_since_death ||
		    source->only_caught)
			return propose(source, arrival->mark, i, is_exact);
		add_start(signs, arrival, SIGN_OPENING, arrival->mark, span_of(""));
		return true;
	}
	if (source->opening_count < OPENINGS_MAX && !source->has_worked &&
	    has_a_name(message_body(message))) {
		source->openings[source->opening_count++] =
			(struct opening_line){ .exact = wording_of(message),
			                       .shape = message->form.shape };
	}
	return false;
}

static bool take_start_rule(struct signs *signs, struct source_signs *source, struct finder *finder,
                            const struct arrival *arrival)
{
	static const enum sign_kind kinds[] = { [STARTS_COMMAND] = SIGN_COMMAND,
		                                [STARTS_LAUNCHER] = SIGN_LAUNCHER,
		                                [STARTS_PROCESS] = SIGN_START_UP,
		                                [STARTS_CELL] = SIGN_CELL };
	const struct rule *rule = arrival->message->form.rule;
	enum sign_kind kind = kinds[rule->starts];
	struct span title = span_of("");

	if (kind == SIGN_START_UP && !(source->awaited & 1U << kind))
		return !source->start_up_recurs &&
		       propose(source, arrival->mark, OPENINGS_MAX, false);
	if (finder_rematch(finder, rule, message_body(arrival->message)))
		title = matcher_named(&finder->matcher, span_of("title"));
	add_start(signs, arrival, kind, arrival->mark, title);
	return true;
}

/* One number before a colon may be a list's, so it takes two. */
static bool take_rank(struct signs *signs, struct source_signs *source,
                      const struct arrival *arrival)
{
	if (!source->has_rank) {
		source->has_rank = true;
		source->first_rank = arrival->message->rank;
		source->first_rank_mark = arrival->mark;
		return true;
	}
	if (arrival->message->rank != source->first_rank) {
		source->has_ranks = true;
		add(signs, arrival, SIGN_RANKS, source->first_rank_mark, span_of(""));
	}
	return false;
}

bool signs_await_counts(const struct signs *signs, const struct arrival *arrival,
                        bool *after_an_end)
{
	const struct source_signs *source = &signs->sources[arrival->source->id];

	*after_an_end = source->ended;
	return source->ended || source->has_candidate;
}

void signs_take_counts(struct signs *signs, const struct arrival *arrival, bool went_back)
{
	struct source_signs *source = &signs->sources[arrival->source->id];
	bool had_heading = source->has_heading;

	if (!went_back) {
		if (source->has_candidate)
			rule_out_candidate(source);
		return;
	}
	if (source->has_candidate)
		add_start(signs, arrival, SIGN_REOPENED, source->candidate_mark, span_of(""));
	else
		add_start(signs, arrival, SIGN_COUNTS_OVER, arrival->mark, span_of(""));
	source->ended = false;
	source->has_heading = had_heading;
}

/* ---- Work, success and complaints ---- */

static void take_step(struct signs *signs, struct source_signs *source,
                      const struct arrival *arrival)
{
	struct job_signs *job = &signs->jobs[arrival->source->job];

	job->now.steps++;
	job->complaint.text.len = 0;
	source->counted_since_death |= source->died && !message_is_bar(arrival->message);
	if (source->steps == STEPS_OF_WORK || ++source->steps < STEPS_OF_WORK)
		return;
	add(signs, arrival, SIGN_WORK, arrival->mark, span_of(""));
	if (source->died && arrival->stream->rank < 0)
		job->now.episode = ++signs->episodes;
	source->awaited = source->started ? 0 : source->awaited;
	source->died &= !source->started;
	source->has_worked = true;
	source->started = false;
}

static void take_success(struct signs *signs, struct source_signs *source,
                         const struct arrival *arrival)
{
	struct job_signs *job = &signs->jobs[arrival->source->job];
	int as = arrival->message->form.rule->as;

	add(signs, arrival, as == SUCCESS_PLAIN ? SIGN_SUCCESS : SIGN_EXIT_0, arrival->mark,
	    span_of(""));
	job->items[job->count - 1].proves_survival = as == SUCCESS_SURVIVAL;
	note_end(source);
	source->died = source->only_caught = false;
	job->complaint.text.len = 0;
}

static void take_text(struct signs *signs, struct source_signs *source,
                      const struct arrival *arrival)
{
	struct job_signs *job = &signs->jobs[arrival->source->job];
	const struct message *message = arrival->message;

	if (++job->now.output > job->complaint.output + LINES_AFTER_COMPLAINT)
		job->complaint.text.len = 0;
	if (source->has_heading || message->form.rule || message_is_progress(message) ||
	    !has_a_name(message_body(message)))
		return;
	source->has_heading = true;
	add(signs, arrival, SIGN_HEADING, arrival->mark, message_body(message));
}

/* Of several in a row, the first usually says what went wrong and the rest that it did. */
static void take_complaint(struct job_signs *job, const struct arrival *arrival)
{
	struct complaint *complaint = &job->complaint;

	if (complaint->text.len && complaint->output == job->now.output &&
	    arrival->mark <= complaint->mark + LINES_AFTER_COMPLAINT)
		return;
	complaint->text.len = 0;
	buffer_add(&complaint->text, secrets_cut(message_body(arrival->message), COMPLAINT_BYTES));
	complaint->mark = arrival->mark;
	complaint->output = job->now.output;
	complaint->source = arrival->source->id;
	complaint->rank = arrival->stream->rank;
}

static bool is_complaint(const struct form *form)
{
	if (form->rule)
		return form->rule->means == MEANS_WARNING && form->rule->as == WARNING_ERROR;
	return form->level >= LEVEL_ERROR;
}

bool signs_take(struct signs *signs, struct finder *finder, const struct arrival *arrival)
{
	struct source_signs *source = &signs->sources[arrival->source->id];
	const struct message *message = arrival->message;
	const struct rule *rule = message->form.rule;
	bool may_begin = source->just_died;

	source->just_died = false;
	if (message->rank >= 0 && !source->has_ranks)
		may_begin |= take_rank(signs, source, arrival) && source->ended;
	if (rule && rule->starts && !arrival->redraws)
		may_begin |= take_start_rule(signs, source, finder, arrival);
	else if (!message_is_progress(message) && !arrival->redraws)
		may_begin |= take_opening(signs, source, arrival);

	if (message_is_progress(message))
		take_step(signs, source, arrival);
	if (rule_means(rule, MEANS_SUCCESS))
		take_success(signs, source, arrival);
	else if (is_complaint(&message->form))
		take_complaint(&signs->jobs[arrival->source->job], arrival);
	else if (message_is_ordinary(message) && !rule_quotes(rule))
		take_text(signs, source, arrival);
	return may_begin;
}
