#include "errors/incidents.h"

#include "base/hash.h"
#include "base/memory.h"
#include "scan/layout.h"

enum meaning incident_meaning(const struct incident *incident)
{
	const struct rule *rule = incident->trace.digest.rule;

	return rule ? rule->means : MEANS_ERROR;
}

bool incident_was_announced(const struct incident *incident)
{
	return incident->lead_in == LEAD_IN_ANNOUNCEMENT ||
	       (incident->lead_in == LEAD_IN_FAILURE && incident->trace.caught);
}

bool incident_was_caught(const struct incident *incident)
{
	const struct trace *trace = &incident->trace;
	bool announced =
		incident_was_announced(incident) || rule_means(trace->first_rule, MEANS_WRAPPER);

	return trace->caught && (!announced || trace->bare || trace->in_background);
}

bool incident_was_handled(const struct incident *incident)
{
	const struct trace *trace = &incident->trace;

	if (trace->digest.handled || incident->lead_in == LEAD_IN_HANDLED)
		return true;
	if (incident->lead_in == LEAD_IN_HANDLED_IF_CAUGHT)
		return trace->caught;
	return incident->lead_in == LEAD_IN_WARNING && trace->caught && !trace->bare;
}

static uint64_t identity_of(const struct incident *incident)
{
	const struct digest *digest = &incident->trace.digest;
	uint64_t identity = layout_shape(span_of(digest->headline));

	if (digest->frame.path)
		identity = hash_span(span_of(digest->frame.path),
		                     hash_mix(identity, digest->frame.line));
	return hash_mix(identity, incident_meaning(incident));
}

/* ---- The table ---- */

static void incident_free(struct incident *incident)
{
	trace_free(&incident->trace);
	margin_free(&incident->margin);
	bitmap_free(&incident->ranks);
	free(incident);
}

/* Takes an incident out of the table, leaving its messages with other marks. */
static void dissolve(struct incidents *incidents, struct incident *incident, enum mark_kind kind,
                     unsigned tag)
{
	struct index *index = incidents->index;

	index_set(index, incident->first_mark, kind, tag);
	for (uint64_t mark = incident->first_mark + 1; mark <= incident->last_mark; mark++)
		if (incident_has(incident, index_get(index, mark)))
			index_set(index, mark, kind, kind == MARK_FOLDED ? tag | TAG_MORE : 0);
	incidents->slots[incident->slot] = NULL;
	incidents->first_vacancy = LESSER(incidents->first_vacancy, incident->slot);
	incidents->closed_count -= incident->key != 0;
	incident_free(incident);
}

static uint16_t *hint_for(struct incidents *incidents, uint64_t key)
{
	return &incidents->by_key[key / 2 % COUNT_OF(incidents->by_key)];
}

static struct incident *find_same(struct incidents *incidents, uint64_t key)
{
	size_t hint = *hint_for(incidents, key);

	if (!hint)
		return NULL;
	if (incidents->slots[hint - 1] && incidents->slots[hint - 1]->key == key)
		return incidents->slots[hint - 1];
	for (size_t i = 0; i < incidents->slot_count; i++)
		if (incidents->slots[i] && incidents->slots[i]->key == key)
			return incidents->slots[i];
	return NULL;
}

/* The one that stands for both is the first, unless only the later one may have ended the run. */
static bool supersedes(const struct incident *later, const struct incident *earlier)
{
	bool stepped = later->occasion.steps != earlier->occasion.steps;
	bool spoke = stepped || later->occasion.output != earlier->occasion.output;

	if (incident_was_handled(later))
		return false;
	if (incident_was_handled(earlier) || later->first_mark < earlier->first_mark ||
	    earlier->trace.copies > later->trace.copies)
		return true;
	if (incident_was_caught(earlier))
		return !incident_was_caught(later) || (spoke && later->stream == earlier->stream);
	return stepped && later->stream == earlier->stream;
}

static void absorb(struct incident *kept, const struct incident *other)
{
	kept->count += other->count;
	bitmap_add_all(&kept->ranks, &other->ranks);
}

static int by_age(const void *left, const void *right)
{
	const struct incident *a = *(struct incident *const *)left,
			      *b = *(struct incident *const *)right;

	return (a->first_mark > b->first_mark) - (a->first_mark < b->first_mark);
}

static int by_identity(const void *left, const void *right)
{
	const struct incident *a = *(struct incident *const *)left,
			      *b = *(struct incident *const *)right;

	return a->identity == b->identity  ? by_age(left, right)
	       : a->identity > b->identity ? 1
	                                   : -1;
}

/*
 * Folds some that are neither among the first nor the latest. They are of one error if that fills
 * much of the table, since the rare ones tell where runs ended.
 */
static void make_room(struct incidents *incidents, const struct incident *newest)
{
	enum {
		LATEST = INCIDENTS_MAX / 10,
		COMMON = 3 * LATEST
	};
	struct incident *closed[INCIDENTS_MAX];
	size_t count = 0, end = 0, longest = 0;

	for (size_t i = 0; i < incidents->slot_count && count < INCIDENTS_MAX; i++)
		if (incidents->slots[i] && incidents->slots[i]->key &&
		    incidents->slots[i] != newest)
			closed[count++] = incidents->slots[i];
	qsort(closed, count, sizeof(struct incident *), by_identity);
	for (size_t i = 0, alike = 0; i < count; i++) {
		alike = i && closed[i]->identity == closed[i - 1]->identity ? alike + 1 : 1;
		end = alike > longest ? i + 1 : end;
		longest = GREATER(longest, alike);
	}
	if (longest < COMMON)
		qsort(closed, end = count, sizeof(struct incident *), by_age);
	for (size_t i = end - 2 * LATEST; i < end - LATEST; i++) {
		incidents->forgot_crashes |=
			!incident_was_caught(closed[i]) && !incident_was_handled(closed[i]);
		dissolve(incidents, closed[i], MARK_FOLDED, TAG_EARLIER_ERROR);
	}
}

/* Files an open error, or merges it with an earlier one. It may be freed. */
static void close_one(struct incidents *incidents, struct incident *incident)
{
	struct trace *trace = &incident->trace;

	incidents->streams[incident->stream].open = NULL;
	incidents->open_count--;
	if (!trace->digest.headline && !trace->has_traceback) {
		/* Frames alone are a stack that a framework dumped, or that the user printed. */
		if (trace->first_rule->means == MEANS_STACK)
			dissolve(incidents, incident, MARK_FOLDED, trace->first_rule->tag);
		else
			dissolve(incidents, incident, MARK_TEXT, 0);
		return;
	}
	trace_end(trace);
	incident->count = trace->copies;
	incident->identity = identity_of(incident);

	uint64_t key = hash_mix(incident->identity, incident->occasion.episode) | 1;
	struct incident *same = find_same(incidents, key);

	if (same && !supersedes(incident, same)) {
		absorb(same, incident);
		dissolve(incidents, incident, MARK_FOLDED, TAG_SAME_ERROR);
		return;
	}
	if (same && same != incident) {
		absorb(incident, same);
		incident->outlived_before =
			incident_was_caught(same) &&
			same->occasion.output + same->occasion.steps <
				incident->occasion.output + incident->occasion.steps;
		dissolve(incidents, same, MARK_FOLDED, TAG_SAME_ERROR);
	}
	incident->key = key;
	incidents->closed_count++;
	*hint_for(incidents, key) = incident->slot + 1;
	if (incidents->closed_count > INCIDENTS_MAX)
		make_room(incidents, incident);
}

void incidents_close(struct incidents *incidents, uint64_t before, bool all)
{
	for (size_t i = 0; i < incidents->slot_count && incidents->open_count; i++) {
		struct incident *incident = incidents->slots[i];

		if (incident && !incident->key && incident->last_mark < before &&
		    (all || incident->trace.digest.headline))
			close_one(incidents, incident);
	}
}

const struct incident *incidents_at(const struct incidents *incidents, uint64_t mark)
{
	struct mark found = index_get(incidents->index, mark);

	if (found.kind == MARK_ERROR)
		return incidents->slots[found.value];
	for (size_t i = 0; i < incidents->slot_count && found.kind == MARK_ERROR_PART; i++) {
		const struct incident *incident = incidents->slots[i];

		if (incident && incident->first_mark < mark && mark <= incident->last_mark &&
		    incident_has(incident, found))
			return incident;
	}
	return NULL;
}

void incidents_free(struct incidents *incidents)
{
	for (size_t i = 0; i < incidents->slot_count; i++)
		if (incidents->slots[i])
			incident_free(incidents->slots[i]);
	free(incidents->slots);
}

/* ---- Gathering ---- */

static struct incident *add_incident(struct incidents *incidents)
{
	struct incident *incident = xcalloc(1, sizeof(*incident));
	size_t slot = incidents->first_vacancy;

	while (slot < incidents->slot_count && incidents->slots[slot])
		slot++;
	RESERVE(incidents->slots, incidents->slot_capacity, slot + 1);
	incidents->slots[slot] = incident;
	incidents->slot_count = GREATER(incidents->slot_count, slot + 1);
	incidents->first_vacancy = slot + 1;
	incidents->open_count++;
	incident->slot = slot;
	return incident;
}

static enum lead_in lead_in_after(const struct incident *incident)
{
	if (incident_meaning(incident) != MEANS_WRAPPER || incident->trace.has_traceback)
		return LEAD_IN_NONE;
	return incident->trace.digest.rule->as == WRAPPER_ANNOUNCEMENT ? LEAD_IN_ANNOUNCEMENT
	                                                               : LEAD_IN_FAILURE;
}

static const struct incident *note_part(struct incidents *incidents, struct incident *incident,
                                        uint64_t mark)
{
	incidents->streams[incident->stream].lead_in = lead_in_after(incident);
	incident->last_mark = mark;
	if (incident->headline_mark == mark && incident->trace.digest.headline)
		incident->identity = identity_of(incident);
	return incident;
}

const struct incident *incidents_begin(struct incidents *incidents, const struct arrival *arrival,
                                       struct occasion occasion)
{
	const struct message *message = arrival->message;
	struct stream_errors *stream = &incidents->streams[arrival->stream->id];

	if (stream->open)
		close_one(incidents, stream->open);

	struct incident *incident = stream->open = add_incident(incidents);

	incident->stream = arrival->stream->id;
	incident->source = arrival->source->id;
	incident->occasion = occasion;
	incident->rank = message->rank >= 0 ? message->rank : arrival->stream->rank;
	if (incident->rank >= 0 && incident->rank < INCIDENT_RANKS_MAX)
		bitmap_put(&incident->ranks, incident->rank, true);
	incident->first_mark = incident->headline_mark = arrival->mark;
	incident->first_role = trace_begin(&incident->trace, &incidents->scanner->finder, message);
	if (arrival->glued && incident->trace.has_traceback)
		margin_propose(&incident->margin, message - 1);
	if (!rule_is_error(message->form.rule) || incident->trace.bare)
		incident->lead_in = stream->lead_in;
	/* A traceback that has a header of its own was logged at that level. */
	if (incident->trace.has_traceback && message->form.level >= LEVEL_WARNING &&
	    !incident->lead_in)
		incident->lead_in =
			message->form.level == LEVEL_WARNING ? LEAD_IN_WARNING : LEAD_IN_ERROR;
	index_set(incidents->index, arrival->mark, MARK_ERROR, incident->slot);
	return note_part(incidents, incident, arrival->mark);
}

/* A blank line with no prefix may be anyone's. After other output it would make the error seem to
 * have come last. */
static bool is_stray_blank(const struct incident *incident, const struct arrival *arrival)
{
	return message_is_blank(arrival->message) && !arrival->message->stream &&
	       incident->trace.state == TRACE_IN_MESSAGE &&
	       arrival->previous != incident->last_mark;
}

const struct incident *incidents_continue(struct incidents *incidents,
                                          const struct arrival *arrival)
{
	struct incident *incident = incidents->streams[arrival->stream->id].open;
	struct message inner;

	if (is_stray_blank(incident, arrival))
		return NULL;
	margin_try(&incident->margin, arrival->message);

	enum trace_role role = trace_step(
		&incident->trace, &incidents->scanner->finder,
		margin_strip(&incident->margin, incidents->scanner, arrival->message, &inner));

	if (role == TRACE_ENDED)
		close_one(incidents, incident);
	if (role >= TRACE_FOREIGN)
		return NULL;
	if (role == TRACE_HEADLINE)
		incident->headline_mark = arrival->mark;
	index_set(incidents->index, arrival->mark, MARK_ERROR_PART, role);
	return note_part(incidents, incident, arrival->mark);
}

bool incidents_take_rest(struct incidents *incidents, const struct arrival *arrival)
{
	struct incident *open = incidents->streams[arrival->stream->id].open;

	if (!open || open->last_mark != arrival->previous)
		return false;
	open->last_mark = arrival->mark;
	index_set(incidents->index, arrival->mark, MARK_ERROR_PART, TRACE_DETAIL);
	return true;
}

static enum lead_in lead_in_of(const struct form *form)
{
	static const enum lead_in handlings[] = {
		[SURE] = LEAD_IN_HANDLED,
		[UNSURE] = LEAD_IN_THREAD,
		[IF_CAUGHT] = LEAD_IN_HANDLED_IF_CAUGHT,
	};

	if (form->rule)
		return form->rule->means == MEANS_HANDLED ? handlings[form->rule->as]
		                                          : LEAD_IN_NONE;
	if (form->level < LEVEL_WARNING || (form->header && form->header->continue_count))
		return LEAD_IN_NONE;
	return form->level == LEVEL_WARNING ? LEAD_IN_WARNING : LEAD_IN_ERROR;
}

void incidents_pass(struct incidents *incidents, const struct arrival *arrival)
{
	incidents->streams[arrival->stream->id].lead_in = lead_in_of(&arrival->message->form);

	/* A script's lines have no prefix, and those after its ranks' steps are on a new subject.
	 */
	const struct stream *own = arrival->source->own_stream;

	if (own != arrival->stream && incidents_has_open(incidents, own) &&
	    message_is_progress(arrival->message))
		trace_note_stranger(&incidents->streams[own->id].open->trace);
}
