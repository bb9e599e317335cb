#include "index/blocks.h"

#include "base/hash.h"
#include "base/memory.h"

/* The fewest lines that fold. */
enum {
	NAMED_MIN = 12,
	SETTINGS_MIN = 15,
	LIST_MIN = 30,
};

enum {
	JUDGED_FROM = 4, /* the line from which its numbers are looked at: most blocks end sooner */
	JUDGED_WITHIN = 64, /* lines, after which one that is open stays so */
	PROSE_MAX = 2,
	MEASURED_DIGITS = 3, /* more than anyone is likely to have chosen */
	NAMED_WITHIN = 4,    /* lines of its start */
	REACH = 1024,        /* marks from one line to the next */
};

struct line {
	enum build build;
	unsigned indent;
	bool indented;
	struct span key;
};

/* The most digits, leading zeros aside, that any of its numbers with a fraction has. */
static size_t precision_of(struct span text)
{
	size_t most = 0;

	for (const char *dot; (dot = memchr(text.ptr, '.', text.len));) {
		size_t first = dot - text.ptr + 1, end = span_skip_digits(text, first);
		bool has_whole = dot > text.ptr && is_digit(dot[-1]) && dot[-1] != '0';
		bool is_version = end < text.len && strchr("./-_", text.ptr[end]);

		while (first < end && text.ptr[first] == '0')
			first++;
		if (first < end && !is_version)
			most = GREATER(most, end - first + has_whole);
		text = span_from(text, end);
	}
	return most;
}

static struct line read_line(const struct message *message)
{
	const struct form *form = &message->form;

	return (struct line){ form->build, form->body - form->header_end, form_is_indented(form),
		              span_slice(message_body(message), 0, form->key_len) };
}

static bool repeats_key(struct blocks *blocks, const struct block *block,
                        const struct arrival *arrival, struct span key)
{
	uint64_t hash = hash_span(key, arrival->stream->id);
	size_t slot = hash % COUNT_OF(blocks->keys);
	/* Ranks with no prefix each print the same dump. */
	bool repeats = blocks->keys[slot].hash == hash && blocks->keys[slot].mark >= block->first &&
	               blocks->keys[slot].exact != arrival->message->exact;

	blocks->keys[slot].hash = hash;
	blocks->keys[slot].exact = arrival->message->exact;
	blocks->keys[slot].mark = arrival->mark;
	return repeats;
}

static bool is_table(const struct block *block)
{
	return block->rows == block->lines;
}

static bool may_be_named(const struct block *block, const struct line *line)
{
	return block->lines < NAMED_WITHIN &&
	       (line->indented || (block->bordered && is_table(block)));
}

/* Whether its form keeps a line in a block. */
static bool fits(const struct block *block, const struct line *line, bool after_blank)
{
	/* A whole log may be indented, as when it was pasted. */
	if (line->indented && line->build == BUILD_PROSE)
		return line->indent > block->indent && (block->rule || block->prose < PROSE_MAX);
	if (line->indented)
		return true;
	switch (line->build) {
	case BUILD_CLOSER:
		return !after_blank;
	case BUILD_SETTING:
		return !after_blank && !block->rule && !is_table(block);
	case BUILD_BORDER:
	case BUILD_ROW:
		return is_table(block) &&
		       (!after_blank || (block->rule && line->build == BUILD_BORDER));
	default:
		return false;
	}
}

static bool is_result(const struct message *message)
{
	return message->form.has_result && precision_of(message_body(message)) >= MEASURED_DIGITS;
}

/* A block that folds must not take in the results that follow it, whatever their form. */
static bool ends_at_result(const struct block *block, const struct message *message)
{
	if (block->rule)
		return message->form.counts || is_result(message);
	if (block->folded_to && block->tag == TAG_LIST)
		return precision_of(message_body(message)) > 1;
	return block->folded_to && is_result(message);
}

static bool goes_on(const struct block *block, const struct index *index, struct finder *finder,
                    const struct arrival *arrival, const struct line *line)
{
	const struct message *message = arrival->message;
	const struct rule *rule = message->form.rule;

	if (!block->lines || arrival->mark - block->last > REACH || (rule && rule->starts))
		return false;
	if (ends_at_result(block, message))
		return false;
	if (block->rule && finder_continues(finder, block->rule, message_body(message)))
		return true;
	if (rule_means(rule, MEANS_BLOCK) && !(line->indented && (block->rule || block->settings)))
		return block->rule ? block->rule->tag == rule->tag : may_be_named(block, line);
	return !message_is_bar(message) &&
	       fits(block, line, index_get(index, arrival->mark - 1).kind == MARK_BLANK);
}

static void add_line(struct block *block, const struct arrival *arrival, const struct line *line)
{
	const struct message *message = arrival->message;
	const struct rule *rule = message->form.rule;

	if (!block->rule && !block->folded_to && rule_means(rule, MEANS_BLOCK) &&
	    block->lines < NAMED_WITHIN)
		block->rule = rule;
	block->bordered |= !block->lines && line->build == BUILD_BORDER;
	block->last = arrival->mark;
	block->lines++;
	block->prose = line->build == BUILD_PROSE ? block->prose + 1 : 0;
	block->settings += line->build == BUILD_SETTING;
	block->rows += line->build == BUILD_ROW || line->build == BUILD_BORDER;
	if (block->rule || block->folded_to || block->lines < JUDGED_FROM ||
	    block->lines > JUDGED_WITHIN)
		return;

	size_t precision = precision_of(message_body(message));

	block->fractions += precision > 1;
	block->measured += precision < MEASURED_DIGITS ? 0 : 1 + message->form.has_result;
}

static bool holds_results(const struct block *block)
{
	uint32_t judged = block->lines + 1 - JUDGED_FROM;

	return 4 * block->measured > judged || 2 * block->fractions > judged;
}

/* Whether a block is long enough to fold, and is no table of results. If so, gives it its tag. */
static bool earns_tag(struct block *block, const struct line *line)
{
	if (block->rule) {
		block->tag = block->rule->tag;
		return block->lines >= NAMED_MIN;
	}
	if (block->lines < SETTINGS_MIN || block->lines > JUDGED_WITHIN || holds_results(block))
		return false;
	block->tag = 2 * block->settings > block->lines ? TAG_SETTINGS : TAG_LIST;
	return block->tag == TAG_SETTINGS ||
	       (block->lines >= LIST_MIN && line->indented && !block->fractions);
}

static void fold(struct blocks *blocks, struct block *block, struct index *index, unsigned stream)
{
	if (!block->folded_to)
		block->apart =
			!hash_set_recall(&blocks->folded, hash_mix(block->shape, block->tag));
	if (block->apart) {
		index_set_apart(index, GREATER(block->folded_to, block->first), !block->folded_to);
		index_set_apart(index, block->last + 1, true);
	}
	for (uint64_t at = GREATER(block->folded_to, block->first); at <= block->last; at++) {
		struct mark mark = index_get(index, at);
		bool is_repeat = mark.kind == MARK_FOLDED &&
		                 (mark.value == TAG_REPEATED || mark.value == TAG_SIMILAR);

		if (mark.stream == stream &&
		    (mark.kind == MARK_TEXT || is_repeat || at == block->last))
			index_set(index, at, MARK_FOLDED,
			          block->tag | (at == block->first ? 0 : TAG_MORE));
	}
	block->folded_to = block->last + 1;
}

/* Most lines of a long log are steps, bars or prose, and are settled here. */
static bool is_in_none(const struct block *block, const struct message *message)
{
	const struct form *form = &message->form;

	if (form->counts && form->pair_count > 1)
		return true;
	if (block->lines && block->rule)
		return false;
	if (form->rule && (form->rule->means == MEANS_BAR || form->rule->means == MEANS_BLOCK))
		return form->rule->means == MEANS_BAR;
	return form->build == BUILD_PROSE && !(block->lines && form_is_indented(form));
}

enum membership blocks_take(struct blocks *blocks, struct index *index, struct finder *finder,
                            const struct arrival *arrival)
{
	const struct message *message = arrival->message;

	RESERVE_CLEARED(blocks->by_stream, blocks->capacity, arrival->stream->id + 1U);

	struct block *block = &blocks->by_stream[arrival->stream->id];

	if (is_in_none(block, message)) {
		block->lines = 0;
		return BLOCK_NONE;
	}

	struct line line = read_line(message);
	bool is_member = goes_on(block, index, finder, arrival, &line);

	if (line.key.len && !line.indented && repeats_key(blocks, block, arrival, line.key))
		is_member &= block->rule != NULL;
	if (!is_member) {
		*block = (struct block){ .first = arrival->mark,
			                 .shape = message->form.shape,
			                 .indent = line.indent,
			                 .bracketed = line.build == BUILD_OPENER };
		/* A heading stays in sight, above its block. */
		if (message_is_bar(message) ||
		    (line.build == BUILD_PROSE && !rule_means(message->form.rule, MEANS_BLOCK)))
			return BLOCK_NONE;
	}
	add_line(block, arrival, &line);
	if (block->folded_to || earns_tag(block, &line))
		fold(blocks, block, index, arrival->stream->id);

	enum membership membership = block->folded_to ? BLOCK_FOLDED
	                             : is_member      ? BLOCK_OPEN
	                                              : BLOCK_NONE;

	if (line.build == BUILD_CLOSER &&
	    (!line.indented || (block->bracketed && line.indent <= block->indent)))
		block->lines = 0;
	return membership;
}

void blocks_interrupt(struct blocks *blocks, const struct stream *stream)
{
	if (stream->id < blocks->capacity)
		blocks->by_stream[stream->id].lines = 0;
}

void blocks_free(struct blocks *blocks)
{
	hash_set_free(&blocks->folded);
	free(blocks->by_stream);
}
