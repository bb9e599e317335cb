#include "recorder/backlog.h"

#include "base/memory.h"

struct backlog backlog_new(void)
{
	return (struct backlog){ .bytes = xrealloc(NULL, BACKLOG_USUAL, 1),
		                 .capacity = BACKLOG_USUAL };
}

void backlog_free(struct backlog *backlog)
{
	free(backlog->bytes);
}

size_t backlog_length(const struct backlog *backlog)
{
	return backlog->end - backlog->start;
}

struct span backlog_span(const struct backlog *backlog)
{
	return (struct span){ backlog->bytes + backlog->start, backlog_length(backlog) };
}

static bool backlog_resize(struct backlog *backlog, size_t capacity)
{
	char *bytes = realloc(backlog->bytes, GREATER(capacity, BACKLOG_USUAL));

	if (bytes) {
		backlog->bytes = bytes;
		backlog->capacity = capacity;
	}
	return bytes;
}

void backlog_shed(struct backlog *backlog, size_t keep, enum disk_trouble reason)
{
	keep = LESSER(keep, backlog_length(backlog));

	const char *from = backlog->bytes + backlog->end - keep,
		   *newline = memchr(from, '\n', keep / 2);

	if (keep < backlog_length(backlog)) {
		keep -= newline ? newline - from : 0;
		from = backlog->bytes + backlog->end - keep;
		backlog->dropped += backlog_length(backlog) - keep;
		backlog->reason = reason;
	}
	memmove(backlog->bytes, from, keep);
	backlog->start = 0;
	backlog->end = keep;
}

void backlog_add(struct backlog *backlog, struct span bytes, enum disk_trouble reason)
{
	while (bytes.len) {
		if (backlog->end == backlog->capacity &&
		    (backlog->capacity >= BACKLOG_LIMIT ||
		     !backlog_resize(backlog, 2 * backlog->capacity)))
			backlog_shed(backlog, backlog->capacity / 2, reason);

		size_t count = LESSER(bytes.len, backlog->capacity - backlog->end);

		memcpy(backlog->bytes + backlog->end, bytes.ptr, count);
		backlog->end += count;
		bytes = span_from(bytes, count);
	}
}

void backlog_consume(struct backlog *backlog, size_t count)
{
	backlog->start += count;
}

uint64_t backlog_take_dropped(struct backlog *backlog)
{
	uint64_t dropped = backlog->dropped;

	backlog->dropped = 0;
	return dropped;
}

void backlog_join(struct backlog *backlog, struct backlog *later, size_t keep,
                  enum disk_trouble reason)
{
	backlog_shed(later, keep, reason);
	if (later->dropped)
		backlog_shed(backlog, 0, reason);
	backlog->dropped += later->dropped;
	backlog_add(backlog, backlog_span(later), reason);
	backlog_shed(backlog, keep, reason);
	backlog_clear(later);
}

void backlog_clear(struct backlog *backlog)
{
	if (backlog->capacity > BACKLOG_USUAL)
		backlog_resize(backlog, BACKLOG_USUAL);
	*backlog = (struct backlog){ .bytes = backlog->bytes, .capacity = backlog->capacity };
}
