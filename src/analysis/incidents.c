#include "analysis/incidents.h"

#include <stdio.h>

#include "analysis/fate.h"
#include "base/hash.h"
#include "base/memory.h"
#include "scan/layout.h"
#include "verdict/ranks.h"

static void note_moment(struct incident *incident, const struct arrival *arrival)
{
	incident->last_mark = arrival->mark;
	incident->before = arrival->stream->activity;
	incident->source_progress = arrival->source->progress;
	incident->source_offset = arrival->source->taken;
	incident->stamp = arrival->source->highest_stamp;
}

void incidents_begin(struct incidents *incidents, struct index *index, struct finder *finder,
                     const struct arrival *arrival)
{
	const struct message *message = arrival->message;
	struct incident *incident = xcalloc(1, sizeof(*incident));
	size_t slot = incidents->first_vacancy;

	while (slot < incidents->slot_count && incidents->slots[slot])
		slot++;
	RESERVE(incidents->slots, incidents->slot_capacity, slot + 1);
	incidents->slots[slot] = arrival->stream->open = incident;
	incidents->slot_count = GREATER(incidents->slot_count, slot + 1);
	incidents->first_vacancy = slot + 1;
	incidents->open_count++;

	incident->slot = slot;
	incident->serial = ++incidents->serial;
	incident->stream = arrival->stream;
	incident->source = arrival->source;
	incident->rank = message->rank >= 0 ? message->rank : arrival->stream->rank;
	incident->first_mark = incident->headline_mark = arrival->mark;
	incident->first_role = trace_begin(&incident->trace, finder, message);
	if (arrival->glued && incident->trace.has_traceback)
		margin_propose(&incident->margin, message - 1);
	if (!rule_is_error(message->form.rule) || incident->trace.bare)
		incident->lead_in = arrival->stream->lead_in;
	/* A traceback that has a header of its own was logged at that level. */
	if (incident->trace.has_traceback && message->form.level >= LEVEL_WARNING &&
	    !incident->lead_in)
		incident->lead_in =
			message->form.level == LEVEL_WARNING ? LEAD_IN_WARNING : LEAD_IN_ERROR;
	note_moment(incident, arrival);
	index_set(index, arrival->mark, MARK_ERROR, slot);
}

static void incident_free(struct incident *incident)
{
	trace_free(&incident->trace);
	margin_free(&incident->margin);
	bitmap_free(&incident->ranks);
	free(incident);
}

/* Takes an incident out of the table, leaving its messages with other marks. */
static void dissolve(struct incidents *incidents, struct index *index, struct incident *incident,
                     enum mark_kind kind, unsigned tag)
{
	index_set(index, incident->first_mark, kind, tag);
	for (uint64_t mark = incident->first_mark + 1; mark <= incident->last_mark; mark++)
		if (incident_has(incident, index_get(index, mark)))
			index_set(index, mark, kind, kind == MARK_FOLDED ? tag | TAG_MORE : 0);
	incidents->slots[incident->slot] = NULL;
	incidents->first_vacancy = LESSER(incidents->first_vacancy, incident->slot);
	incidents->closed_count -= incident->key != 0;
	incident_free(incident);
}

/* Errors are the same if they differ only in numbers, such as ports and free memory. */
static uint64_t key_of(const struct incident *incident)
{
	const struct digest *digest = &incident->trace.digest;
	uint64_t key = layout_shape(span_of(digest->headline));

	if (digest->frame.path)
		key = hash_span(span_of(digest->frame.path), hash_mix(key, digest->frame.line));
	return hash_mix(key, incident_meaning(incident)) | 1;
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
	struct circumstances any = { 0 };
	enum fate fate = fate_of(earlier, any);

	if (fate_of(later, any) == FATE_HANDLED)
		return false;
	return fate != FATE_FATAL || later->first_mark < earlier->first_mark ||
	       earlier->trace.copies > later->trace.copies;
}

static void absorb(struct incident *kept, const struct incident *other)
{
	kept->count += other->count;
	kept->serial = LESSER(kept->serial, other->serial);
	for (uint64_t rank = bitmap_next(&other->ranks, 0); rank != BITMAP_NONE;
	     rank = bitmap_next(&other->ranks, rank + 1))
		bitmap_put(&kept->ranks, rank, true);
}

static void make_room(struct incidents *incidents, struct index *index, const struct incident *next)
{
	enum {
		TURNS = COUNT_OF(incidents->turns)
	};

	if (incidents->closed_count + TURNS <= INCIDENTS_MAX)
		return;

	uint16_t *turn = &incidents->turns[incidents->turn++ % TURNS];
	struct incident *old = *turn ? incidents->slots[*turn - 1] : NULL;

	if (old && old->key && old != next)
		dissolve(incidents, index, old, MARK_FOLDED, TAG_EARLIER_ERROR);
	*turn = next->slot + 1;
}

void incidents_close_one(struct incidents *incidents, struct index *index,
                         struct incident *incident)
{
	struct trace *trace = &incident->trace;

	incident->stream->open = NULL;
	incidents->open_count--;
	if (!trace->digest.headline && !trace->has_traceback) {
		/* Frames alone are a stack that a framework dumped, or that the user printed. */
		if (trace->first_rule->means == MEANS_STACK)
			dissolve(incidents, index, incident, MARK_FOLDED, trace->first_rule->tag);
		else
			dissolve(incidents, index, incident, MARK_TEXT, 0);
		return;
	}
	trace_end(trace);
	incident->count = trace->copies;
	if (incident->rank >= 0 && incident->rank < INCIDENT_RANKS_MAX)
		bitmap_put(&incident->ranks, incident->rank, true);

	uint64_t key = key_of(incident);
	struct incident *same = find_same(incidents, key);

	if (same && !supersedes(incident, same)) {
		absorb(same, incident);
		dissolve(incidents, index, incident, MARK_FOLDED, TAG_SAME_ERROR);
		return;
	}
	if (same && same != incident) {
		absorb(incident, same);
		dissolve(incidents, index, same, MARK_FOLDED, TAG_SAME_ERROR);
	}
	incident->key = key;
	incidents->closed_count++;
	*hint_for(incidents, key) = incident->slot + 1;
	make_room(incidents, index, incident);
}

bool incidents_continue(struct incidents *incidents, struct index *index, struct finder *finder,
                        const struct arrival *arrival)
{
	struct incident *incident = arrival->stream->open;
	enum trace_role role = trace_step(&incident->trace, finder, arrival->message);

	if (role == TRACE_ENDED)
		incidents_close_one(incidents, index, incident);
	if (role >= TRACE_FOREIGN)
		return false;
	if (role == TRACE_HEADLINE)
		incident->headline_mark = arrival->mark;
	note_moment(incident, arrival);
	index_set(index, arrival->mark, MARK_ERROR_PART, role);
	return true;
}

void incidents_close(struct incidents *incidents, struct index *index, uint64_t before, bool all)
{
	for (size_t i = 0; i < incidents->slot_count && incidents->open_count; i++) {
		struct incident *incident = incidents->slots[i];

		if (incident && !incident->key && incident->last_mark < before &&
		    (all || incident->trace.digest.headline))
			incidents_close_one(incidents, index, incident);
	}
}

struct label incident_ranks(const struct incident *incident)
{
	struct label name = ranks_name(&incident->ranks);

	if (!name.text[0] && incident->rank >= 0)
		snprintf(name.text, sizeof(name.text), "rank %d", incident->rank);
	return name;
}

void incidents_free(struct incidents *incidents)
{
	for (size_t i = 0; i < incidents->slot_count; i++)
		if (incidents->slots[i])
			incident_free(incidents->slots[i]);
	free(incidents->slots);
}
