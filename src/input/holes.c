#include "input/holes.h"

#include "base/memory.h"
#include "input/sniff.h"
#include "scalars/event_file.h"

#define HOLE_MIN 8         /* wide encodings have fewer NULs in a row */
#define HOLES_MAX 4096     /* a file with more holds data, not unflushed lines */
#define RECENT (16 << 20)  /* a hole further than this from the end is taken to be for good */
#define WINDOW (256 << 10) /* read at once, and of the holes at each poll */

static char window[WINDOW];

static struct span look(const struct part *part, uint64_t start, uint64_t end)
{
	ssize_t count = part_read(part, window, LESSER(end - start, WINDOW), start);

	return (struct span){ window, GREATER(count, 0) };
}

static size_t skip_nuls(struct span bytes, size_t at)
{
	while (at < bytes.len && !bytes.ptr[at])
		at++;
	return at;
}

static size_t find_nul(struct span bytes, size_t at)
{
	const char *nul = memchr(bytes.ptr + at, 0, bytes.len - at);

	return nul ? (size_t)(nul - bytes.ptr) : bytes.len;
}

/* Text from two places in the file must not make one line. */
static void add_text(struct holes *holes, const struct part *part, struct hole text, bool late,
                     struct extents *extents, size_t store)
{
	char before = '\n';

	if (text.start == text.end)
		return;
	if ((late || holes->last_was_late) && holes->last && holes->last != text.start)
		part_read(part, &before, 1, holes->last - 1);
	extents_append(extents, STORE_NEWLINE, 0, before != '\n');
	extents_append(extents, store, text.start, text.end - text.start);
	holes->last = text.end;
	holes->last_was_late = late;
}

static void insert(struct holes *holes, size_t at, struct hole hole)
{
	RESERVE(holes->items, holes->capacity, holes->count + 1);
	memmove(holes->items + at + 1, holes->items + at, (holes->count++ - at) * sizeof(hole));
	holes->items[at] = hole;
	holes->ever++;
}

/* Returns whether the NULs are a hole, or more of the last one. */
static bool note(struct holes *holes, struct hole nuls)
{
	if (holes->count && holes->items[holes->count - 1].end == nuls.start)
		holes->items[holes->count - 1].end = nuls.end;
	else if (nuls.end - nuls.start >= HOLE_MIN && holes->ever < HOLES_MAX)
		insert(holes, holes->count, nuls);
	else
		return false;
	return true;
}

static bool is_text(const struct part *part)
{
	struct span head = look(part, 0, LESSER(part->size, SNIFF_SAMPLE));

	return sniff_kind(head, true).format == FORMAT_TEXT && !event_file_begins(head);
}

void holes_take(struct holes *holes, const struct part *part, uint64_t start,
                struct extents *extents, size_t store)
{
	uint64_t at = is_text(part) ? part->size - LESSER(part->size - start, RECENT) : part->size;

	for (struct span bytes; at < part->size && (bytes = look(part, at, part->size)).len;) {
		for (size_t nul = find_nul(bytes, 0), end; nul < bytes.len;
		     nul = find_nul(bytes, end)) {
			end = skip_nuls(bytes, nul);
			if (!note(holes, (struct hole){ at + nul, at + end }))
				continue;
			add_text(holes, part, (struct hole){ start, at + nul }, false, extents,
			         store);
			extents_append(extents, STORE_NULS, at + nul, end - nul);
			start = at + end;
		}
		at += bytes.len;
	}
	add_text(holes, part, (struct hole){ start, part->size }, false, extents, store);
}

/* Takes the text out of a hole, which may leave two. */
static void fill(struct holes *holes, size_t at, struct hole text)
{
	struct hole *hole = &holes->items[at], after = { text.end, hole->end };

	hole->end = text.start;
	if (hole->start == hole->end)
		memmove(hole, hole + 1, (--holes->count - at) * sizeof(*hole));
	else
		at++;
	if (after.start < after.end)
		insert(holes, at, after);
}

/* The next text in any hole, from the cursor on. It gives up after that many NULs. */
static bool find_filling(struct holes *holes, const struct part *part, uint64_t nuls, size_t *at,
                         struct hole *text)
{
	for (uint64_t seen = 0; seen < nuls;) {
		while (*at < holes->count && holes->items[*at].end <= holes->cursor)
			++*at;
		if (*at == holes->count) {
			holes->cursor = 0;
			break;
		}

		struct hole hole = holes->items[*at];
		uint64_t start = GREATER(holes->cursor, hole.start);
		struct span bytes = look(part, start, hole.end);
		size_t first = skip_nuls(bytes, 0);
		bool may_divide = holes->ever < HOLES_MAX;

		*text = (struct hole){ start + first,
			               start + (may_divide ? find_nul(bytes, first) : bytes.len) };
		holes->cursor = bytes.len ? text->end : hole.end;
		if (first < bytes.len)
			return true;
		seen += first;
	}
	return false;
}

bool holes_refill(struct holes *holes, const struct part *part, struct extents *extents,
                  size_t store)
{
	struct hole text;
	size_t at = 0;

	if (!find_filling(holes, part, WINDOW, &at, &text))
		return false;
	/* The search may have come upon the middle of it. */
	for (holes->cursor = at = 0; find_filling(holes, part, UINT64_MAX, &at, &text);) {
		add_text(holes, part, text, true, extents, store);
		fill(holes, at, text);
	}
	return true;
}

void holes_free(struct holes *holes)
{
	free(holes->items);
	*holes = (struct holes){ 0 };
}
