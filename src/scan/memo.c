#include "scan/memo.h"

#include "base/memory.h"

/* Entries are laid end to end, and all are forgotten when the space is used up. */
enum {
	SLOTS = 1 << 13,
	SPACE_WORDS = 1 << 16
};

struct check {
	struct pattern *pattern;
	uint64_t outcome;
	struct slot subject;
	uint16_t from;
};

struct memo {
	struct {
		uint16_t tag;  /* more bits of the hash, to spare a miss the trip to the entry */
		uint16_t word; /* where the entry is; 0 for none */
	} slots[SLOTS];
	size_t used;
	uint64_t *space;
};

struct memo *memo_new(void)
{
	struct memo *memo = xcalloc(1, sizeof(*memo));

	memo->space = xrealloc(NULL, SPACE_WORDS, sizeof(uint64_t));
	memo->used = 1;
	return memo;
}

void memo_free(struct memo *memo)
{
	if (memo)
		free(memo->space);
	free(memo);
}

static uint16_t tag_of(uint64_t hash)
{
	return hash >> 48;
}

static struct check *checks_of(const struct memo_entry *entry)
{
	return (struct check *)(entry->pairs + entry->layout.form.pair_count);
}

static OUT_OF_LINE bool still_holds(const struct check *check, struct matcher *matcher,
                                    const char *text)
{
	matcher->trial_count = 0;
	matcher_run_from(matcher, check->pattern,
	                 (struct span){ text + check->subject.at, check->subject.len },
	                 check->from);
	return matcher->trial_count && matcher->trials[0].outcome == check->outcome;
}

const struct memo_entry *memo_find(const struct memo *memo, struct matcher *matcher, uint64_t hash,
                                   const char *text)
{
	size_t slot = hash % SLOTS;

	if (!memo->slots[slot].word || memo->slots[slot].tag != tag_of(hash))
		return NULL;

	const struct memo_entry *entry = (void *)(memo->space + memo->slots[slot].word);

	if (entry->hash != hash)
		return NULL;
	for (size_t i = 0; i < entry->check_count; i++)
		if (!still_holds(&checks_of(entry)[i], matcher, text))
			return NULL;
	return entry;
}

void memo_store(struct memo *memo, const struct matcher *matcher, uint64_t hash, const char *text,
                const struct layout *layout, const struct pair *pairs)
{
	size_t pair_bytes = layout->form.pair_count * sizeof(*pairs);
	size_t words = (sizeof(struct memo_entry) + pair_bytes +
	                matcher->trial_count * sizeof(struct check)) /
	               sizeof(uint64_t);

	if (matcher->trial_count > TRIALS_MAX)
		return;
	if (memo->used + words > SPACE_WORDS) {
		memset(memo->slots, 0, sizeof(memo->slots));
		memo->used = 1;
	}

	struct memo_entry *entry = (void *)(memo->space + memo->used);

	entry->hash = hash;
	entry->layout = *layout;
	entry->check_count = matcher->trial_count;
	memcpy(entry->pairs, pairs, pair_bytes);
	for (size_t i = 0; i < matcher->trial_count; i++) {
		const struct trial *trial = &matcher->trials[i];
		struct slot subject = { trial->subject.ptr - text, trial->subject.len };

		checks_of(entry)[i] =
			(struct check){ trial->pattern, trial->outcome, subject, trial->from };
	}
	memo->slots[hash % SLOTS].tag = tag_of(hash);
	memo->slots[hash % SLOTS].word = memo->used;
	memo->used += words;
}
