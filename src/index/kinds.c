#include "index/kinds.h"

#include "base/bytes.h"
#include "scan/layout.h"

/* How many wordings show that a word varies. */
enum {
	WORDINGS_OF_WORD = 4,
	WORDINGS_OF_SENTENCE = 8,
	WORDINGS_WITH_FIGURES = 100, /* fewer may be results, one for each class or data set */
	WORDINGS_HOWEVER_RARE = 32,
};

enum {
	WAYS = 8, /* slots that a shape may have */
	PLACES = 32,
	LONG_LINE_WORDS = 6 /* from which two words may differ */
};

#define UNLIKE UINT32_MAX
#define LAST_PLACE (1U << (PLACES - 1))

/* Leaders and rules, which hold no letter, digit or quote, are no words. */
static bool is_a_word(struct span text)
{
	for (const char *at = text.ptr; at < text.ptr + text.len; at++)
		if (is_word(*at) || *at == '\'' || *at == '"' || *at & 0x80)
			return true;
	return false;
}

/* Takes the next word off a text; or nothing, at its end. */
static struct span next_word(struct span *text)
{
	while (text->len) {
		const char *space = memchr(text->ptr, ' ', text->len);
		struct span word =
			span_slice(*text, 0, space ? (size_t)(space - text->ptr) : text->len);

		*text = span_from(*text, span_skip_blanks(*text, word.len));
		if (is_a_word(word))
			return word;
	}
	return *text;
}

static bool are_same(struct span a, struct span b)
{
	if (!a.len || !b.len || (a.len == b.len && !memcmp(a.ptr, b.ptr, a.len)))
		return a.len == b.len;
	return bytes_find_digit(a, 0) < a.len && layout_shape(a) == layout_shape(b);
}

static bool is_path(struct span word)
{
	return memchr(word.ptr, '/', word.len);
}

/*
 * The places at which two lines differ, or UNLIKE. If `loosely`, they need only share a label, as
 * "Prompt:" is, and then differ at every place after it.
 */
static uint32_t compare(struct span a, struct span b, bool loosely)
{
	bool cut = a.len == KIND_TEXT_BYTES || b.len == KIND_TEXT_BYTES;
	bool labelled = false, paths = false;
	uint32_t differs = 0, after_label = UNLIKE;
	unsigned place = 0, differences = 0;

	for (; place < PLACES - 1; place++) {
		struct span one = next_word(&a), other = next_word(&b);

		/* The word at which a text was cut is not whole. */
		if ((!one.len && !other.len) || (cut && (!a.len || !b.len)))
			break;
		if (are_same(one, other)) {
			labelled = !differences && (place || span_ends_with(one, ":"));
			continue;
		}
		if (!differences && labelled && loosely)
			after_label = UINT32_MAX << place;
		if (++differences > LESSER(place + !place, 2) || !one.len || !other.len)
			return after_label;
		differs |= 1U << place;
		paths = is_path(one) && is_path(other);
	}
	if (differences > (place >= LONG_LINE_WORDS ? 2U : place > 1 || paths))
		return after_label;
	return differs | (!differs && (cut || place == PLACES - 1) ? LAST_PLACE : 0);
}

static bool has_fraction(struct span text)
{
	for (size_t at = 1; at + 1 < text.len; at++)
		if (text.ptr[at] == '.' && is_digit(text.ptr[at - 1]) && is_digit(text.ptr[at + 1]))
			return true;
	return false;
}

/* Notes another wording of a kind, and returns whether that shows it to vary. */
static bool add_wording(struct kind *model, uint32_t differs, struct span text)
{
	if (model->varies || !differs)
		return false;
	if (differs & ~model->varying) {
		model->wordings = differs & model->varying ? model->wordings : 0;
		model->varying = differs | (differs & model->varying ? model->varying : 0);
	}

	uint32_t needed = model->varying & LAST_PLACE ? WORDINGS_OF_SENTENCE : WORDINGS_OF_WORD;

	if (++model->wordings < needed ||
	    (model->wordings < WORDINGS_WITH_FIGURES && has_fraction(text)))
		return false;
	/* A few exceptions to a line that is mostly the same are news. */
	model->varies = model->wordings >= LESSER(model->count, WORDINGS_HOWEVER_RARE);
	return model->varies;
}

static void read_initials(struct span text, char initials[2])
{
	const char *space = memchr(text.ptr, ' ', text.len);
	size_t second = space ? span_skip_blanks(text, space - text.ptr) : text.len;

	initials[0] = initials[1] = 0;
	for (size_t word = 0, at = 0; word < 2 && at < text.len; word++, at = second)
		initials[word] = (char)(is_digit(text.ptr[at]) ? '0' : text.ptr[at]);
}

/*
 * Finds the kind that a line of a new shape resembles, among those that were to be expected here:
 * what followed the last line before, and that line's own.
 */
static uint32_t find_model(const struct kinds *kinds, struct span text, const char initials[2],
                           uint16_t *model)
{
	const struct kind *latest = &kinds->slots[kinds->latest];
	const uint16_t expected[] = { latest->next[0], latest->next[1], kinds->latest };

	for (size_t i = 0; text.len && i < COUNT_OF(expected); i++) {
		bool is_own = i + 1 == COUNT_OF(expected);

		if (!is_own && expected[i] == kinds->latest)
			continue;

		*model = expected[i];
		if (kinds->slots[*model].initials[0] != initials[0] &&
		    kinds->slots[*model].initials[1] != initials[1])
			continue;

		struct span known = { kinds->texts[*model], kinds->slots[*model].len };
		uint32_t differs = known.len ? compare(known, text, !is_own) : UNLIKE;

		if (differs != UNLIKE)
			return differs;
	}
	return UNLIKE;
}

static size_t first_slot(uint32_t shape)
{
	return shape % KINDS_MAX / WAYS * WAYS;
}

/* Of the slots that a shape may have, lines that never came again give way first. */
static uint16_t vacate(const struct kinds *kinds, uint32_t shape)
{
	const struct kind *first = &kinds->slots[first_slot(shape)], *found = first;
	uint64_t least = UINT64_MAX;

	for (const struct kind *kind = first; kind < first + WAYS; kind++) {
		uint64_t worth =
			kind->count > 1 ? kind->last + INT64_MAX : kind->last + kind->count;

		if (worth < least) {
			least = worth;
			found = kind;
		}
	}
	return found - kinds->slots;
}

static enum novelty take_new_shape(struct kinds *kinds, uint32_t shape, struct span text,
                                   uint64_t mark, uint16_t *slot)
{
	uint16_t model = 0;
	char initials[2];

	read_initials(text, initials);

	uint32_t differs = find_model(kinds, text, initials, &model);
	struct kind *resembled = differs == UNLIKE ? NULL : &kinds->slots[model];

	if (resembled && add_wording(resembled, differs, text)) {
		resembled->count += resembled->wordings;
		*slot = model;
		return NOVELTY_SETTLED;
	}
	if (resembled && differs && resembled->varies && !(differs & ~resembled->varying)) {
		*slot = model;
		return NOVELTY_NONE;
	}
	*slot = vacate(kinds, shape);
	if (model == *slot)
		resembled = NULL;
	kinds->shapes[*slot] = shape;
	kinds->slots[*slot] = (struct kind){ .first = mark,
		                             .next = { *slot, *slot },
		                             .model = resembled ? model : *slot,
		                             .differs = differs,
		                             .len = text.len,
		                             .initials = { initials[0], initials[1] } };
	memcpy(kinds->texts[*slot], text.ptr, text.len);
	if (!resembled || differs)
		return resembled ? NOVELTY_WORDING : NOVELTY_KIND;
	kinds->slots[*slot].count = 1;
	*slot = model;
	return NOVELTY_NONE;
}

static bool find(const struct kinds *kinds, uint32_t shape, uint16_t *slot)
{
	const uint32_t *first = &kinds->shapes[first_slot(shape)];

	for (const uint32_t *at = first; at < first + WAYS; at++) {
		if (*at == shape) {
			*slot = at - kinds->shapes;
			return true;
		}
	}
	return false;
}

enum novelty kinds_take(struct kinds *kinds, uint32_t shape, struct span text, uint64_t mark,
                        uint16_t *slot)
{
	enum novelty novelty = NOVELTY_NONE;
	uint16_t *next = kinds->slots[kinds->latest].next;

	shape += !shape;
	if (find(kinds, shape, slot)) {
		*slot = kinds_resolve(kinds, *slot);
	} else {
		text.len = LESSER(text.len, KIND_TEXT_BYTES);
		novelty = take_new_shape(kinds, shape, text, mark, slot);
	}

	struct kind *kind = &kinds->slots[*slot];

	kind->count += kind->count < INT32_MAX;
	kind->last = mark;

	/* A wording stands in the place of its model. */
	uint16_t model = kinds->slots[kind->model].first <= kind->first ? kind->model : *slot;

	if (model != kinds->latest && model != next[0]) {
		next[1] = next[0];
		next[0] = model;
	}
	kinds->latest = model;
	return novelty;
}
