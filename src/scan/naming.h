/* Goes back from a number to the words that name it. */
#pragma once

#include "scan/pairs.h"

/* A message that is being searched for pairs. */
struct hunt {
	struct finder *finder;
	struct role_cache *cache;
	struct span text;
	size_t from;
	size_t unread; /* where the text after the pairs before the latest begins */
	const struct pair *latest;
	size_t latest_end;
};

struct naming {
	size_t start, end; /* equal if there is no name */
	enum metric_role role;
	bool separated; /* by a colon, an equals sign or a table's rule */
	bool quoted;
};

static inline bool is_in_name(char c)
{
	return is_word(c) | (c >= '-' && c <= '/') | (c == '@');
}

/* The name's last word, and any remark in brackets after that. */
struct naming naming_find(const struct hunt *hunt, size_t number);

/* Takes in earlier words: all of "| grad norm: 1.5", or the qualifiers of "best test loss: 2". */
void naming_widen(const struct hunt *hunt, struct naming *naming);

/* Where the word just before a name starts, or else the name itself. */
size_t naming_word_before(const struct hunt *hunt, size_t start);
