#include "rules/finder.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "base/utf8.h"
#include "rules/survey.h"

void finder_init(struct finder *finder, const struct rules *rules)
{
	*finder = (struct finder){ .rules = rules };
	matcher_init(&finder->matcher);
}

void finder_free(struct finder *finder)
{
	matcher_free(&finder->matcher);
	buffer_free(&finder->folded);
}

void finder_reset(struct finder *finder)
{
	memset(finder->candidates, finder->try_all ? 0xff : 0,
	       finder->rules->words * sizeof(uint64_t));
}

void finder_unload(struct finder *finder)
{
	memset(finder->candidates, 0,
	       finder->rules->stage_words[STAGE_HEADER].end * sizeof(uint64_t));
}

/* The text as literals are written. */
static struct span fold(struct finder *finder, struct span text)
{
	if (finder->folded.capacity <= text.len + 1)
		buffer_reserve(&finder->folded, text.len + 1);
	finder->folded.data[0] = *TEXT_START;
	bytes_fold(text, finder->folded.data + 1);
	return (struct span){ finder->folded.data, text.len + 1 };
}

void finder_load_body(struct finder *finder, struct span text)
{
	prefilter_find(&finder->rules->prefilters[HAYSTACK_BODY], fold(finder, text),
	               finder->candidates);
}

void finder_load_header(struct finder *finder, struct span text, uint64_t hash)
{
	if (!text.len)
		return;
	/* Digits aside, a header is mostly the same as the one before. */
	if (hash != finder->header_hash) {
		finder->header_hash = hash;
		memset(finder->header_candidates, 0, sizeof(finder->header_candidates));
		prefilter_find(&finder->rules->prefilters[HAYSTACK_HEADER], fold(finder, text),
		               finder->header_candidates);
	}
	for (size_t word = 0, words = finder->rules->words; word < words; word++)
		finder->candidates[word] |= finder->header_candidates[word];
}

bool finder_found_literal(const struct finder *finder, enum stage stage)
{
	const struct rules *rules = finder->rules;

	for (size_t word = rules->stage_words[stage].first; word < rules->stage_words[stage].end;
	     word++)
		if (finder->candidates[word] & rules->in_stage[stage][word])
			return true;
	return false;
}

/* The rules of a stage that may match a body, in the order that they are tried. */
struct shortlist {
	const struct finder *finder;
	const uint64_t *in_stage, *by_start;
	size_t word, end;
	uint64_t bits;
};

static inline struct shortlist shortlist_of(const struct finder *finder, enum stage stage,
                                            struct span body)
{
	const struct rules *rules = finder->rules;

	return (struct shortlist){ finder,
		                   rules->in_stage[stage],
		                   rules->by_start[body.len ? (unsigned char)*body.ptr : 0],
		                   rules->stage_words[stage].first,
		                   rules->stage_words[stage].end,
		                   0 };
}

static inline const struct rule *shortlist_next(struct shortlist *list)
{
	for (; !list->bits; list->word++) {
		if (list->word == list->end)
			return NULL;
		list->bits = (list->finder->candidates[list->word] | list->by_start[list->word]) &
		             list->in_stage[list->word];
	}

	size_t index = (list->word - 1) * 64 + __builtin_ctzll(list->bits);

	list->bits &= list->bits - 1;
	return list->finder->rules->items[index];
}

bool finder_rematch(struct finder *finder, const struct rule *rule, struct span body)
{
	return matcher_run(&finder->matcher, rule->match, utf8_cut(body, MATCHED_BYTES_MAX));
}

/* Whether a rule's `level` and `header` allow it. */
static inline bool applies(struct finder *finder, const struct rule *rule,
                           const struct subject *subject)
{
	return (!rule->levels || rule->levels >> subject->level & 1) &&
	       (!rule->header || matcher_run(&finder->matcher, rule->header, subject->header));
}

static inline bool takes(struct finder *finder, const struct rule *rule,
                         const struct subject *subject)
{
	if (!finder->try_all && pattern_rules_out(rule->match, subject->body))
		return false;
	return applies(finder, rule, subject) && finder_rematch(finder, rule, subject->body);
}

const struct rule *finder_first(struct finder *finder, enum stage stage,
                                const struct subject *subject)
{
	struct shortlist list = shortlist_of(finder, stage, subject->body);

	for (const struct rule *rule; (rule = shortlist_next(&list));)
		if (takes(finder, rule, subject))
			return rule;
	return NULL;
}

static void load(struct finder *finder, enum stage stage, const struct subject *subject)
{
	struct span folded = fold(finder, subject->body);

	finder_reset(finder);
	/* An error's rule is tried both on messages and within errors. */
	if (stage <= STAGE_ERROR)
		prefilter_find(&finder->rules->prefilters[HAYSTACK_BODY], folded,
		               finder->candidates);
	if (stage >= STAGE_ERROR)
		prefilter_find(&finder->rules->prefilters[HAYSTACK_PART], folded,
		               finder->candidates);
	finder_load_header(finder, subject->header, hash_span(fold(finder, subject->header), 0));
}

const struct rule *finder_search(struct finder *finder, enum stage stage,
                                 const struct subject *subject)
{
	load(finder, stage, subject);
	return finder_first(finder, stage, subject);
}

const struct rule *finder_lookup(struct finder *finder, enum stage stage, struct span text)
{
	return finder_search(finder, stage,
	                     &(struct subject){ span_slice(text, 0, 0), text, LEVEL_NONE });
}

bool finder_says(struct finder *finder, enum stage stage, int as, struct span text)
{
	struct subject subject = { span_slice(text, 0, 0), text, LEVEL_NONE };

	load(finder, stage, &subject);

	struct shortlist list = shortlist_of(finder, stage, text);

	for (const struct rule *rule; (rule = shortlist_next(&list));) {
		if (rule->as != as || !takes(finder, rule, &subject))
			continue;
		/* Another thread may have given up on its pattern since. */
		rule = finder_first(finder, stage, &subject);
		return rule && rule->as == as;
	}
	return false;
}

size_t finder_glue(struct finder *finder, const struct subject *subject)
{
	struct span text = subject->body;
	struct shortlist list = shortlist_of(finder, STAGE_GLUE, text);
	size_t earliest = text.len, from = 1;

	while (from < text.len && utf8_is_trail(text.ptr[from]))
		from++;
	for (const struct rule *rule; from < text.len && (rule = shortlist_next(&list));)
		if (applies(finder, rule, subject) &&
		    matcher_run_from(&finder->matcher, rule->match, text, from))
			earliest = LESSER(earliest, finder->matcher.start);
	return earliest;
}

bool finder_continues(struct finder *finder, const struct rule *rule, struct span body)
{
	for (size_t i = 0; i < rule->continue_count; i++)
		if (matcher_run(&finder->matcher, rule->continues[i],
		                utf8_cut(body, MATCHED_BYTES_MAX)))
			return true;
	return false;
}

/* The name inside "{name}" at the start of the text, or nothing. */
static struct span placeholder(const char *text)
{
	struct span name = { text + 1, 0 };

	if (*text != '{')
		return name;
	while (is_word(name.ptr[name.len]))
		name.len++;
	if (name.ptr[name.len] != '}')
		name.len = 0;
	return name;
}

char *finder_fill(struct finder *finder, const struct strings *wordings, const char *keep)
{
	struct buffer text = { 0 };

	for (size_t i = 0; i < wordings->count; i++) {
		const char *at = wordings->items[i];

		for (text.len = 0; *at; at++) {
			struct span name = placeholder(at);

			if (!name.len || (keep && span_is(name, keep))) {
				buffer_putc(&text, *at);
				continue;
			}

			struct span value = matcher_named(&finder->matcher, name);

			if (!value.ptr)
				break;
			buffer_add(&text, value);
			at += name.len + 1;
		}
		if (!*at)
			return buffer_take(&text);
	}
	buffer_free(&text);
	return NULL;
}
