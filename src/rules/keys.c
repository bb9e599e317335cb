#include "rules/keys.h"

#include "rules/rule.h"
#include "rules/survey.h"

static void add_literals(struct strings *keys, const struct literals *literals)
{
	for (size_t i = 0; i < literals->count; i++)
		strings_add(keys, xstrdup(literals->items[i]));
}

/* Does so, and returns true, unless the pattern may start with more than `most` bytes. */
static bool add_first_bytes(struct keys *keys, const char *text, unsigned most)
{
	struct pattern *pattern = pattern_new(text);
	struct problem ignored;
	unsigned count = 0;

	pattern_check(pattern, &ignored);
	for (unsigned byte = 0; byte < 256; byte++)
		count += pattern_may_start(pattern, byte);
	for (size_t i = 0; i < sizeof(keys->first_bytes) && count <= most; i++)
		keys->first_bytes[i] |= pattern->starts[i];
	pattern_free(pattern);
	return count <= most;
}

/* Prefixes and headers go by their first bytes if they can, as their literals are in every line. */
void keys_add(struct rule *rule, const char *alternative)
{
	enum {
		FEW_BYTES = 32
	};
	bool leads = rule->means == MEANS_PREFIX || rule->means == MEANS_HEADER;
	struct survey body, header = { .reads_digits = false };

	if (leads && add_first_bytes(&rule->keys, alternative, FEW_BYTES))
		return;
	survey_pattern(alternative, &body);
	if (rule->header && !leads)
		survey_pattern(rule->header->text, &header);
	if (body.literals.count)
		add_literals(&rule->keys.in_body, &body.literals);
	else if (header.literals.count)
		add_literals(&rule->keys.in_header, &header.literals);
	else
		add_first_bytes(&rule->keys, alternative, 256);
}

void keys_free(struct keys *keys)
{
	strings_free(&keys->in_body);
	strings_free(&keys->in_header);
}
