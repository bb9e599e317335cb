#include "scan/scanner.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "scan/head_memo.h"
#include "scan/memo.h"
#include "scan/termtext.h"

/* Each split looks through the rest of the line again, so their number needs a bound. */
enum {
	SPLITS_MAX = 64
};

void batch_reserve(struct batch *batch, size_t size)
{
	if (batch->bytes && size <= batch->capacity)
		return;
	free(batch->bytes);
	free(batch->cleaned);
	batch->capacity = size;
	batch->bytes = xcalloc(size + BYTES_PADDING, 1);
	batch->cleaned = NULL;
}

void batch_free(struct batch *batch)
{
	free(batch->bytes);
	free(batch->cleaned);
	free(batch->messages);
	free(batch->pairs);
	*batch = (struct batch){ 0 };
}

size_t batch_bytes(const struct batch *batch)
{
	return batch->capacity * (batch->cleaned ? 1 + TERMTEXT_GROWTH : 1) +
	       batch->message_capacity * sizeof(struct message) +
	       batch->pair_capacity * sizeof(struct pair);
}

static bool ends_segment(char c)
{
	return c == '\n' || c == '\r';
}

size_t batch_whole(const struct batch *batch)
{
	size_t whole = batch->len;

	while (whole && !ends_segment(batch->bytes[whole - 1]))
		whole--;
	while (batch->len - whole > SEGMENT_MAX)
		whole += utf8_cut((struct span){ batch->bytes + whole, batch->len - whole },
		                  SEGMENT_MAX)
		                 .len;
	return whole;
}

static struct span window_at(const struct batch *batch, size_t at)
{
	return utf8_cut((struct span){ batch->bytes + at, batch->len - at }, SEGMENT_MAX);
}

struct span batch_raw(const struct batch *batch, const struct message *message)
{
	struct span window = window_at(batch, message->offset);

	return span_slice(window, 0, bytes_segment(window).len);
}

void scanner_init(struct scanner *scanner, const struct rules *rules, bool plain)
{
	finder_init(&scanner->finder, rules);
	scanner->finder.try_all = plain;
	scanner->memo = plain ? NULL : memo_new();
	scanner->heads = plain ? NULL : head_memo_new();
	memset(&scanner->roles, 0, sizeof(scanner->roles));
}

void scanner_free(struct scanner *scanner)
{
	finder_free(&scanner->finder);
	memo_free(scanner->memo);
	free(scanner->heads);
}

static struct segment segment_of(const struct scanner *scanner, struct span text)
{
	return scanner->memo ? bytes_segment(text) : bytes_segment_portable(text);
}

static const struct memo_entry *recall(struct scanner *scanner, uint64_t hash, const char *text)
{
	return scanner->memo ? memo_find(scanner->memo, &scanner->finder.matcher, hash, text)
	                     : NULL;
}

static struct message *add(struct batch *batch, const char *text, const struct layout *layout,
                           const struct pair *pairs)
{
	size_t pair_count = layout->form.pair_count;

	RESERVE(batch->messages, batch->message_capacity, batch->count + 1);

	struct message *message = &batch->messages[batch->count++];

	layout_read(layout, text, message);
	message->first_pair = batch->pair_count;
	if (pair_count) {
		RESERVE(batch->pairs, batch->pair_capacity, batch->pair_count + pair_count);
		pairs_read(message_text(message), pairs, pair_count,
		           batch->pairs + batch->pair_count);
		batch->pair_count += pair_count;
	}
	return message;
}

static struct message *add_unknown(struct scanner *scanner, struct batch *batch, struct span text,
                                   uint64_t hash)
{
	struct pair pairs[PAIRS_MAX];
	struct layout layout;

	scanner->finder.matcher.trial_count = 0;
	layout_find(&scanner->finder, &scanner->roles, scanner->heads, text, &layout, pairs);
	if (scanner->memo)
		memo_store(scanner->memo, &scanner->finder.matcher, hash, text.ptr, &layout, pairs);
	return add(batch, text.ptr, &layout, pairs);
}

/* Adds the messages of a line or frame that the memo does not hold whole, and returns the last. */
static OUT_OF_LINE struct message *scan_segment(struct scanner *scanner, struct batch *batch,
                                                size_t offset, struct segment segment,
                                                const struct memo_entry *known, char **spare)
{
	struct span text = { batch->bytes + offset, segment.len };
	struct cleaned cleaned = { 0 };

	/* The memo holds only clean text, so a hit shows that there is nothing to clean. */
	if (!known && !segment.ascii) {
		if (!batch->cleaned)
			*spare = batch->cleaned = xrealloc(
				NULL, batch->capacity * TERMTEXT_GROWTH + BYTES_PADDING, 1);
		cleaned = termtext_clean(text, *spare, NULL);
		text = (struct span){ *spare, cleaned.len };
		*spare += cleaned.len;

		segment = segment_of(scanner, text);
		known = recall(scanner, segment.hash, text.ptr);
	}
	for (int splits = 0;; splits++) {
		struct message *message = known ? add(batch, text.ptr, &known->layout, known->pairs)
		                                : add_unknown(scanner, batch, text, segment.hash);

		message->offset = offset;
		message->moves_up = cleaned.moves_up;
		message->erased_lines = splits ? 0 : cleaned.erased_lines;
		message->end = END_GLUE;
		if (splits == SPLITS_MAX && message->form.len < text.len)
			layout_take_rest(&message->form, text.len);
		if (message->form.len == text.len)
			return message;
		text = span_from(text, message->form.len);
		segment = segment_of(scanner, text);
		known = recall(scanner, segment.hash, text.ptr);
	}
}

INLINE_CALLS void scanner_scan(struct scanner *scanner, struct batch *batch)
{
	const char *bytes = batch->bytes;
	char *spare = batch->cleaned;

	batch->count = batch->pair_count = 0;
	RESERVE(batch->pairs, batch->pair_capacity, 1);
	for (size_t at = 0; at < batch->len;) {
		struct segment segment = segment_of(scanner, window_at(batch, at));
		const struct memo_entry *known = recall(scanner, segment.hash, bytes + at);
		struct message *last;

		if (known && known->layout.form.len == segment.len) {
			last = add(batch, bytes + at, &known->layout, known->pairs);
			last->offset = at;
			last->erased_lines = last->moves_up = false;
		} else {
			last = scan_segment(scanner, batch, at, segment, known, &spare);
		}
		at += segment.len;
		if (at < batch->len && bytes[at] == '\n') {
			last->end = END_LINE;
			at++;
			continue;
		}
		last->end = at < batch->len && bytes[at] == '\r' ? END_RETURN : END_CUT;
		while (at < batch->len && bytes[at] == '\r')
			at++;
		if (at < batch->len && bytes[at] == '\n') {
			last->end = END_LINE;
			at++;
		}
	}
}
