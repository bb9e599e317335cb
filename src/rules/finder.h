/* Finds the rule that takes a text. Each thread has its own finder. */
#pragma once

#include "base/buffer.h"
#include "rules/rule.h"

/* Rules see no more of a message than this, which bounds what a careless pattern can cost. */
#define MATCHED_BYTES_MAX 2048

struct finder {
	const struct rules *rules;
	struct matcher matcher; /* holds the groups of the rule last found */
	uint64_t candidates[RULE_WORDS];
	struct buffer folded;
	uint64_t header_hash,
		header_candidates[RULE_WORDS]; /* of the last header that was loaded */
	bool try_all; /* ignore the prefilter: the plain path, which tests compare with */
};

/* What a rule is tried on. */
struct subject {
	struct span header, body;
	enum level level;
};

void finder_init(struct finder *finder, const struct rules *rules);
void finder_free(struct finder *finder);

/* Forgets all text, leaving only the rules that are found by their first byte. */
void finder_reset(struct finder *finder);

/* The same for prefixes and headers, even on the plain path: they must be tried in one order. */
void finder_unload(struct finder *finder);

/* Adds the rules whose literals a message's body holds. */
void finder_load_body(struct finder *finder, struct span text);

/* The same for its prefixes and header, given a hash of them that may leave out their digits. */
void finder_load_header(struct finder *finder, struct span text, uint64_t hash);

/* Whether what is loaded holds a literal of some rule of the stage. */
bool finder_found_literal(const struct finder *finder, enum stage stage);

/* The first rule of the stage that matches a subject that has been loaded, or NULL. */
const struct rule *finder_first(struct finder *finder, enum stage stage,
                                const struct subject *subject);

/* Loads a subject, or a bare text such as a name or a path, and finds its rule. */
const struct rule *finder_search(struct finder *finder, enum stage stage,
                                 const struct subject *subject);
const struct rule *finder_lookup(struct finder *finder, enum stage stage, struct span text);

/* Whether the rule that finder_lookup() would find has this `as`. It is quicker if few have. */
bool finder_says(struct finder *finder, enum stage stage, int as, struct span text);

/* Where, after its first character, a body has the start of another message; else its length. */
size_t finder_glue(struct finder *finder, const struct subject *subject);

/* Runs one rule's `match` again, for its groups. */
bool finder_rematch(struct finder *finder, const struct rule *rule, struct span body);

/* Whether one of a rule's `continues` takes the text. */
bool finder_continues(struct finder *finder, const struct rule *rule, struct span body);

/*
 * The first wording whose {placeholders} all took part in the latest match, filled in, or NULL.
 * With `keep`, a placeholder of that name is left for later. The caller frees it.
 */
char *finder_fill(struct finder *finder, const struct strings *wordings, const char *keep);
