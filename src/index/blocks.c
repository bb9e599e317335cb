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
	JUDGED_WITHIN = 64, /* lines, after which one that is open stays so */
	PROSE_MAX = 2,
	FIRST_COLUMN_BYTES = 32,
	MEASURED_DIGITS = 3, /* more than anyone is likely to have chosen */
	NAMED_WITHIN = 4,    /* lines of its start */
	REACH = 1024,        /* marks from one line to the next */
};

enum form_of_line {
	FORM_PROSE,
	FORM_OPENER,  /* "ResNet(", "{" */
	FORM_CLOSER,  /* ")", "]," */
	FORM_SETTING, /* "lr: 0.1", "lr=0.1,", "- 0.1" */
	FORM_BORDER,  /* "+----+" */
	FORM_ROW,     /* cells, columns or numbers */
};

struct line {
	enum form_of_line form;
	unsigned indent;
	bool indented;
	struct span key;
};

static bool is_among(char c, const char *set)
{
	return c && strchr(set, c);
}

/* U+2500 to U+257F. */
static bool starts_with_box(struct span text)
{
	return span_starts_with(text, "\xe2\x94") || span_starts_with(text, "\xe2\x95");
}

static bool has_word(struct span text)
{
	for (size_t at = 0; at < text.len; at++)
		if (is_letter(text.ptr[at]) || is_digit(text.ptr[at]))
			return true;
	return false;
}

/* One wide gap may only be a logger's padding. */
static bool has_columns(struct span text)
{
	for (size_t at = 1; at < LESSER(text.len, FIRST_COLUMN_BYTES); at++) {
		if (text.ptr[at] > ' ')
			continue;
		if (text.ptr[at] == '\t')
			return true;
		if (text.ptr[at] == ' ' && text.ptr[at - 1] == ' ') {
			text = span_trim(span_from(text, at));
			return memmem(text.ptr, text.len, "  ", 2);
		}
	}
	return false;
}

/* The most digits, leading zeros aside, that any of its numbers with a fraction has. */
static size_t precision_of(struct span text)
{
	size_t most = 0;

	for (const char *dot; (dot = memchr(text.ptr, '.', text.len));) {
		size_t first = dot - text.ptr + 1, end = span_skip_digits(text, first);
		bool has_whole = dot > text.ptr && is_digit(dot[-1]) && dot[-1] != '0';
		bool is_version = end < text.len && is_among(text.ptr[end], "./-_");

		while (first < end && text.ptr[first] == '0')
			first++;
		if (first < end && !is_version)
			most = GREATER(most, end - first + has_whole);
		text = span_from(text, end);
	}
	return most;
}

/* The one word before a colon, an equals sign or a leader of dots; else nothing. */
static struct span key_of(struct span body)
{
	size_t end = body.ptr[0] == '{' ? span_skip_blanks(body, 1) : 0;

	while (end < body.len && (is_word(body.ptr[end]) || is_among(body.ptr[end], "'\"./-")))
		end++;

	struct span rest = span_from(body, span_skip_blanks(body, end));
	bool is_key = rest.len &&
	              (rest.ptr[0] == ':' || rest.ptr[0] == '=' || span_starts_with(rest, "..."));

	return span_slice(body, 0, is_key && !is_digit(body.ptr[0]) ? end : 0);
}

static enum form_of_line form_of(struct span body, struct line *line)
{
	char first = body.ptr[0], last = body.ptr[body.len - 1];

	if (!is_word(first) && !has_word(body) && (starts_with_box(body) || !(first & 0x80)))
		return is_among(first, ")]}")   ? FORM_CLOSER
		       : is_among(first, "([{") ? FORM_OPENER
		                                : FORM_BORDER;
	if ((line->key = key_of(body)).len || span_starts_with(body, "- "))
		return FORM_SETTING;
	if ((last == '(' || last == '{' || last == '[') && !memchr(body.ptr, ' ', body.len))
		return FORM_OPENER;
	if (first == '|' || starts_with_box(body) || (line->indented && !is_letter(first)))
		return FORM_ROW;
	return has_columns(body) || (line->indented && memmem(body.ptr, body.len, ": ", 2))
	               ? FORM_ROW
	               : FORM_PROSE;
}

static struct line read_line(const struct message *message)
{
	const struct form *form = &message->form;
	/* One space may be the end of a header, or of a prefix. */
	unsigned indent = form->body - form->header_end;
	struct line line = { .indent = indent, .indented = indent > (form->header_end > 0) };

	if (form->body < form->body_end)
		line.form = form_of(message_body(message), &line);
	return line;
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
	if (line->indented && line->form == FORM_PROSE)
		return line->indent > block->indent && (block->rule || block->prose < PROSE_MAX);
	if (line->indented)
		return true;
	switch (line->form) {
	case FORM_CLOSER:
		return !after_blank;
	case FORM_SETTING:
		return !after_blank && !block->rule && !is_table(block);
	case FORM_BORDER:
	case FORM_ROW:
		return is_table(block) &&
		       (!after_blank || (block->rule && line->form == FORM_BORDER));
	default:
		return false;
	}
}

static bool is_result(const struct message *message)
{
	return message->form.has_result && precision_of(message_body(message)) >= MEASURED_DIGITS;
}

static bool goes_on(const struct block *block, const struct index *index, struct finder *finder,
                    const struct arrival *arrival, const struct line *line)
{
	const struct message *message = arrival->message;
	const struct rule *rule = message->form.rule;

	if (!block->lines || arrival->mark - block->last > REACH || (rule && rule->starts))
		return false;
	if (block->rule ? message->form.counts || is_result(message)
	                : block->folded_to && is_result(message))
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
	block->bordered |= !block->lines && line->form == FORM_BORDER;
	block->last = arrival->mark;
	block->lines++;
	block->prose = line->form == FORM_PROSE ? block->prose + 1 : 0;
	block->settings += line->form == FORM_SETTING;
	block->rows += line->form == FORM_ROW || line->form == FORM_BORDER;
	if (block->rule || block->folded_to || block->lines > JUDGED_WITHIN)
		return;

	size_t precision = precision_of(message_body(message));

	block->fractions += precision > 1;
	block->measured += precision < MEASURED_DIGITS ? 0 : 1 + message->form.has_result;
}

static bool holds_results(const struct block *block)
{
	return 4 * block->measured > block->lines || 2 * block->fractions > block->lines;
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
	return block->tag == TAG_SETTINGS || (block->lines >= LIST_MIN && line->indented);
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

enum membership blocks_take(struct blocks *blocks, struct index *index, struct finder *finder,
                            const struct arrival *arrival)
{
	const struct message *message = arrival->message;

	RESERVE_CLEARED(blocks->by_stream, blocks->capacity, arrival->stream->id + 1U);

	struct block *block = &blocks->by_stream[arrival->stream->id];

	/* Most lines of a long log are steps, which are in no block. */
	if ((message->form.counts && message->form.pair_count > 1) ||
	    (message_is_bar(message) && !(block->lines && block->rule))) {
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
			                 .bracketed = line.form == FORM_OPENER };
		/* A heading stays in sight, above its block. */
		if (message_is_bar(message) ||
		    (line.form == FORM_PROSE && !rule_means(message->form.rule, MEANS_BLOCK)))
			return BLOCK_NONE;
	}
	add_line(block, arrival, &line);
	if (block->folded_to || earns_tag(block, &line))
		fold(blocks, block, index, arrival->stream->id);

	enum membership membership = block->folded_to ? BLOCK_FOLDED
	                             : is_member      ? BLOCK_OPEN
	                                              : BLOCK_NONE;

	if (line.form == FORM_CLOSER &&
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
