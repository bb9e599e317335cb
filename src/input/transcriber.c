#include "input/transcriber.h"

#include <errno.h>

#include "base/clock.h"
#include "base/format.h"
#include "base/memory.h"
#include "input/splice.h"
#include "records/units.h"

#define CHUNK (128 << 10)
#define RECORD_SIZE_MAX (16 << 20)
#define NOTABLE_RECORD (4 << 20) /* from this size, one that is not read may be past a limit */
#define COPIED_MAX 4096          /* plain text between records is copied, so that pieces stay few */

/* Of more plain text than SEARCHED_MAX at once, only PROBE at each end is searched for records. */
#define SEARCHED_MAX (16 << 20)
#define PROBE (1 << 20)

enum order {
	ORDER_AS_STORED,
	ORDER_UNKNOWN,  /* units go to the queue */
	ORDER_DRAINING, /* and now come out of it */
};

struct transcriber {
	struct units units;
	struct splice text; /* and after it, what the transcript holds */
	struct queue queue;
	enum order order;
	uint64_t consumed;
	struct buffer held; /* the last of what was consumed */
	size_t start;       /* of the next unit, in that */
	size_t shown;       /* how much of that unit is in the text already */
	size_t copied;      /* since the last record */
	bool has_records, has_unread_record;
	bool owes_newline; /* the last record was taken before its line had ended */
	bool list_ended, turned_round, outdated;
	struct problem *problem;
	int status; /* of this call to work: 0, or -1 with the problem */
};

static enum container container(const struct transcriber *self)
{
	return self->units.cutter.container;
}

static struct span rest(const struct transcriber *self)
{
	return span_from(buffer_span(&self->held), self->start);
}

/* Returns whether it added any. A followed file that was cut is the next poll's business. */
static bool read_into(struct transcriber *self, struct buffer *buffer, uint64_t offset, size_t size)
{
	struct store input = self->text.original;
	ssize_t count = input.read(input.context, buffer_reserve(buffer, size), size, offset);

	if (count < 0 && count != -ESTALE)
		self->status = problem_set(self->problem, "%s", strerror((int)-count));
	buffer->len += GREATER(count, 0);
	return count > 0;
}

/* ---- Writing ---- */

static void commit(struct transcriber *self)
{
	struct buffer *out = &self->units.transcript.out;

	if (!self->status)
		self->status = splice_add(&self->text, buffer_span(out), self->problem);
	out->len = 0;
}

static void pass(struct transcriber *self, uint64_t offset, uint64_t length)
{
	commit(self);
	splice_keep(&self->text, offset, length);
	self->copied = COPIED_MAX;
}

/* Adds what has yet to be shown of a unit, as it is. */
static void show(struct transcriber *self, struct span unit, uint64_t offset)
{
	size_t shown = LESSER(self->shown, unit.len);

	if (self->copied + unit.len - shown >= COPIED_MAX) {
		pass(self, offset + shown, unit.len - shown);
	} else {
		buffer_add(&self->units.transcript.out, span_from(unit, shown));
		self->copied += unit.len - shown;
	}
}

/* A record whose start was shown goes on from there if that was only its margin, or else below. */
static bool transcribe(struct transcriber *self, struct span unit)
{
	struct buffer *out = &self->units.transcript.out;
	size_t shown = LESSER(self->shown, unit.len);

	if (shown)
		commit(self);
	if (!units_transcribe(&self->units, unit))
		return false;
	if (shown && out->len >= shown && !memcmp(out->data, unit.ptr, shown))
		memmove(out->data, out->data + shown, out->len -= shown);
	else if (shown && !self->status)
		self->status = splice_add(&self->text, span_of("\n"), self->problem);
	self->has_records = true;
	self->copied = 0;
	return true;
}

static void write_unit(struct transcriber *self, enum unit_kind kind, struct span unit,
                       uint64_t offset)
{
	if (kind == UNIT_RECORD && transcribe(self, unit))
		return;
	self->has_unread_record |= kind == UNIT_RECORD && unit.len >= NOTABLE_RECORD;
	show(self, unit, offset);
	if (container(self) != CONTAINER_LINES && !span_ends_with(unit, "\n"))
		buffer_putc(&self->units.transcript.out, '\n');
}

/* ---- Newest first ---- */

static void hold_back(struct transcriber *self, struct queued_unit place, struct span unit)
{
	if (place.kind == UNIT_RECORD && self->queue.count < QUEUE_SAMPLE)
		units_note_time(&self->units, unit, &self->queue);
	if (!queue_add(&self->queue, place))
		self->status = problem_set(
			self->problem,
			"has over %d records, newest first; export fewer, or oldest first",
			QUEUE_MAX);
	if (self->queue.count >= QUEUE_SAMPLE && !queue_is_reversed(&self->queue))
		self->order = ORDER_DRAINING;
}

static void drain(struct transcriber *self)
{
	struct buffer unit = { 0 };
	struct queued_unit place;

	for (size_t done = 0; done < CHUNK; done += place.len) {
		if (!queue_take(&self->queue, &place)) {
			self->order = ORDER_AS_STORED;
			break;
		}
		unit.len = 0;
		read_into(self, &unit, place.offset, place.len);
		write_unit(self, place.kind, buffer_span(&unit), place.offset);
	}
	buffer_free(&unit);
}

/* ---- Cutting ---- */

static void take(struct transcriber *self, struct unit unit)
{
	struct span text = span_slice(rest(self), 0, unit.len);
	uint64_t offset = self->consumed - rest(self).len;

	if (*text.ptr != '\n' && *text.ptr != '\r')
		self->list_ended = unit.kind == UNIT_SYNTAX && span_ends_with(text, "]");
	if (unit.kind != UNIT_SYNTAX && self->turned_round)
		self->outdated = true;
	else if (unit.kind != UNIT_SYNTAX && self->order == ORDER_UNKNOWN)
		hold_back(self, (struct queued_unit){ offset, (uint32_t)unit.len, unit.kind },
		          text);
	else if (unit.kind != UNIT_SYNTAX)
		write_unit(self, unit.kind, text, offset);
	self->start += unit.len;
	self->shown -= LESSER(self->shown, unit.len);
}

static void take_unfinished(struct transcriber *self, enum unit_kind kind)
{
	if (rest(self).len)
		take(self, (struct unit){ kind, rest(self).len });
	cutter_drop(&self->units.cutter);
}

static void pay_newline(struct transcriber *self)
{
	self->start += span_starts_with(rest(self), "\r");
	self->owes_newline = !rest(self).len;
	if (span_starts_with(rest(self), "\n")) {
		self->start++;
		self->units.cutter.in_line = false;
	}
}

/* Returns whether it has cut all that it can of what is held, which may be all there is. */
static bool cut(struct transcriber *self, bool is_all)
{
	if (self->owes_newline)
		pay_newline(self);
	while (rest(self).len && self->order != ORDER_DRAINING && !self->status) {
		enum container before = container(self);
		struct unit unit = units_next(&self->units, rest(self), is_all);

		if (container(self) != before && units_may_be_reversed(&self->units))
			self->order = ORDER_UNKNOWN;
		if (unit.kind == UNIT_UNFINISHED) {
			if (rest(self).len > RECORD_SIZE_MAX &&
			    container(self) != CONTAINER_NOTEBOOK) {
				self->has_unread_record = true;
				take_unfinished(self, UNIT_PLAIN);
			}
			break;
		}
		take(self, unit);
	}
	return self->order != ORDER_DRAINING;
}

static void forget_taken(struct transcriber *self)
{
	if (!self->start)
		return;

	struct buffer kept = { 0 };

	buffer_add(&kept, rest(self));
	buffer_free(&self->held);
	self->held = kept;
	self->start = 0;
}

/* Reading a huge plain log twice would slow every log down. */
static void skip_plain_middle(struct transcriber *self, uint64_t size)
{
	struct buffer end = { 0 };

	if (container(self) != CONTAINER_LINES || self->has_records || self->consumed < PROBE ||
	    size - self->consumed < SEARCHED_MAX - PROBE ||
	    (rest(self).len && units_may_be_record(&self->units, rest(self))) ||
	    !read_into(self, &end, size - PROBE, PROBE)) {
		buffer_free(&end);
		return;
	}
	self->has_records = units_any_in_lines(self->units.transcript.formats, buffer_span(&end));
	if (!self->has_records) {
		take_unfinished(self, UNIT_PLAIN);
		pass(self, self->consumed, size - PROBE - self->consumed);
		self->consumed = size - PROBE;
	}
	buffer_free(&end);
}

static bool read_more(struct transcriber *self, uint64_t size)
{
	skip_plain_middle(self, size);
	forget_taken(self);

	size_t before = self->held.len;

	if (self->consumed == size ||
	    !read_into(self, &self->held, self->consumed, LESSER(size - self->consumed, CHUNK)))
		return false;
	self->consumed += self->held.len - before;
	return true;
}

/* ---- When there is no more for now ---- */

/* Returns whether the queue is to be drained. */
static bool release_queue(struct transcriber *self, bool settled)
{
	bool reversed = queue_is_reversed(&self->queue);

	if (reversed && !settled && !(self->list_ended && !rest(self).len))
		return false;
	if (reversed)
		take_unfinished(self, UNIT_RECORD);
	else if (!self->queue.count && !settled)
		return false;
	self->turned_round = reversed;
	self->order = ORDER_DRAINING;
	return true;
}

static void show_unfinished(struct transcriber *self, bool settled)
{
	struct span unit = rest(self);
	bool may_be_record = unit.len && units_may_be_record(&self->units, unit);

	if (unit.len == self->shown || (may_be_record && !settled))
		return;
	if (may_be_record && transcribe(self, unit)) {
		self->start += unit.len;
		self->shown = 0;
		self->owes_newline = true;
		cutter_drop(&self->units.cutter);
	} else {
		show(self, unit, self->consumed - unit.len);
		self->shown = unit.len;
	}
}

static void end_open_lines(struct transcriber *self)
{
	struct transcript *transcript = &self->units.transcript;
	char last = '\n';

	if (!transcript->open_count)
		return;
	commit(self);
	if (self->text.extents.size)
		splice_read(&self->text, &last, 1, self->text.extents.size - 1);
	buffer_puts(&transcript->out, last == '\n' ? "" : "\n");
	transcript_flush(transcript);
}

/* ---- The interface ---- */

struct transcriber *transcriber_new(struct store input, const struct record_formats *formats,
                                    bool lines_only)
{
	struct transcriber *self = xcalloc(1, sizeof(*self));

	self->text.original = input;
	self->units = units_new(formats, lines_only);
	self->copied = COPIED_MAX;
	return self;
}

void transcriber_free(struct transcriber *self)
{
	if (!self)
		return;
	units_free(&self->units);
	splice_free(&self->text);
	queue_free(&self->queue);
	buffer_free(&self->held);
	free(self);
}

/* Returns whether there is more to do. */
static bool step(struct transcriber *self, uint64_t size, bool settled)
{
	if (self->order == ORDER_DRAINING) {
		drain(self);
		return true;
	}
	settled &= self->consumed == size;

	bool has_cut_all = cut(self, settled);

	if (container(self) == CONTAINER_NOTEBOOK && size > NOTEBOOK_SIZE_MAX)
		self->status = problem_set(
			self->problem, "is a notebook of over %s; clear its largest outputs first",
			format_bytes(NOTEBOOK_SIZE_MAX).text);
	if (!has_cut_all || read_more(self, size))
		return true;
	if (self->order == ORDER_UNKNOWN)
		return release_queue(self, settled);
	show_unfinished(self, settled);
	if (settled)
		end_open_lines(self);
	return false;
}

int transcriber_work(struct transcriber *self, uint64_t size, bool settled, int64_t until,
                     struct problem *problem)
{
	bool more = true;

	self->problem = problem;
	/* Both ends of a plain log are searched in one go, so that its size is known at once. */
	for (size_t steps = 0; more && !self->status; steps++) {
		if (steps > (self->has_records ? 0 : 3 * PROBE / CHUNK) && clock_ticks() >= until)
			break;
		more = step(self, size, settled);
		commit(self);
	}
	if (!more)
		buffer_free(&self->units.transcript.out);
	return self->status ? -1 : more || self->outdated;
}

bool transcriber_outdated(const struct transcriber *self)
{
	return self->outdated;
}

const char *transcriber_remark(const struct transcriber *self)
{
	return self->has_unread_record ? "a very large record is shown as it is stored, and any "
	                                 "error in it is not seen"
	                               : NULL;
}

uint64_t transcriber_consumed(const struct transcriber *self)
{
	return self->consumed;
}

uint64_t transcriber_size(const struct transcriber *self)
{
	return self->text.extents.size;
}

ssize_t transcriber_read(struct transcriber *self, char *out, size_t size, uint64_t offset)
{
	return splice_read(&self->text, out, size, offset);
}
