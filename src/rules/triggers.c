#include "rules/triggers.h"

#include "rules/rule.h"
#include "rules/survey.h"

static void add_literals(struct strings *triggers, const struct literals *literals)
{
	for (size_t i = 0; i < literals->count; i++)
		strings_add(triggers, xstrdup(literals->items[i]));
}

/* Unlike pattern_may_start(), it tells capitals from small letters. */
static bool may_start(struct matcher *matcher, struct pattern *pattern, unsigned char byte)
{
	/* Zero stands for an empty text, and a byte past ASCII is no whole character. */
	if (!byte || byte >= 0x80)
		return true;
	matcher->cut = (const char *)&byte + 1;
	matcher->undecided = false;
	bool matches = matcher_run(matcher, pattern, (struct span){ matcher->cut - 1, 1 });

	matcher->cut = NULL;
	return matches || matcher->undecided;
}

/* Adds none, and returns false, if the pattern may start with more than `most` bytes. */
static bool add_first_bytes(struct triggers *triggers, const char *text, unsigned most)
{
	struct pattern *pattern = pattern_new(text);
	struct problem ignored;
	struct matcher matcher;
	uint8_t starts[sizeof(triggers->first_bytes)] = { 0 };
	unsigned count = 0;

	pattern_check(pattern, &ignored);
	matcher_init(&matcher);
	for (unsigned byte = 0; byte < 256; byte++) {
		if (pattern_may_start(pattern, byte) && may_start(&matcher, pattern, byte)) {
			starts[byte / 8] |= 1 << byte % 8;
			count++;
		}
	}
	pattern_widen_digits(starts);
	for (size_t i = 0; i < sizeof(starts) && count <= most; i++)
		triggers->first_bytes[i] |= starts[i];
	matcher_free(&matcher);
	pattern_free(pattern);
	return count <= most;
}

/* Prefixes and headers go by their first bytes if they can, as their literals are in every line. */
void triggers_add(struct rule *rule, const char *alternative)
{
	enum {
		FEW_BYTES = 32
	};
	bool leads = rule->means == MEANS_PREFIX || rule->means == MEANS_HEADER;
	struct survey body, header = { .reads_digits = false };

	if (leads && add_first_bytes(&rule->triggers, alternative, FEW_BYTES))
		return;
	/* Prefixes follow one another within the text that was searched. */
	survey_pattern(alternative, !leads, &body);
	if (rule->header && !leads)
		survey_pattern(rule->header->text, true, &header);
	if (body.literals.count)
		add_literals(&rule->triggers.in_body, &body.literals);
	else if (header.literals.count)
		add_literals(&rule->triggers.in_header, &header.literals);
	else
		add_first_bytes(&rule->triggers, alternative, 256);
}

void triggers_free(struct triggers *triggers)
{
	strings_free(&triggers->in_body);
	strings_free(&triggers->in_header);
}
