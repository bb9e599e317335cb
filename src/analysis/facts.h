/* What rules' named groups and `sets` say of a run, and the alerts and clues that they hold. */
#pragma once

#include "analysis/streams.h"
#include "facts/gpus.h"
#include "facts/software.h"
#include "rules/finder.h"

#define NOTICES_MAX 64

/* The first match of a rule with an alert, or the latest burst of a clue. */
struct notice {
	const struct rule *rule;
	char *text;
	union {
		char *advice;     /* of a clue */
		char *other_text; /* of an alert, for when no library is missing */
	};
	uint64_t mark;
	int rank;
	uint64_t progress; /* of its source, at the time */
};

/* Zeroed, it knows nothing. */
struct facts {
	uint64_t established; /* a bit for each of the rules' facts */
	int world;            /* how many ranks there are, or 0 */
	struct gpus gpus;
	struct software software;
	struct notice alerts[NOTICES_MAX], clues[NOTICES_MAX];
	size_t alert_count, clue_count;

	struct gpu described; /* by the message in hand and its continuations */
	uint64_t twins;       /* a bit for each further index that it lists */
	bool describing;
	uint64_t recent[64]; /* messages that would add nothing if read again */
};

/* Files the GPU being described; later groups describe another. */
void facts_end_description(struct facts *facts);

void facts_read_match(struct facts *facts, struct finder *finder, const struct rule *rule,
                      const struct message *message, struct stream *stream, uint64_t mark);

/* Takes in a message that `rule` took. The rule may be NULL. */
static inline void facts_read(struct facts *facts, struct finder *finder, const struct rule *rule,
                              const struct message *message, struct stream *stream, uint64_t mark)
{
	if (!rule)
		return;
	facts->established |= rule->sets;
	if (rule->has_facts)
		facts_read_match(facts, finder, rule, message, stream, mark);
	else if (rule->continue_count)
		facts_end_description(facts);
}

/* Takes in the groups of a continuation, which is the finder's latest match. */
void facts_read_groups(struct facts *facts, const struct finder *finder, struct stream *stream);

void facts_add_clue(struct facts *facts, struct finder *finder, const struct message *message,
                    struct notice clue);

/* Files the GPU being described, so that `gpus` is up to date. */
void facts_flush(struct facts *facts);

/* The text of a rule's alert if the facts as they stand raise it, else NULL. The caller frees it.
 */
char *facts_alert_text(const struct facts *facts, const struct notice *alert);

void facts_free(struct facts *facts);
