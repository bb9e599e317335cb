#include "errors/digest.h"

#include "base/hash.h"
#include "base/memory.h"
#include "rules/secrets.h"

enum {
	MESSAGE_BYTES_MAX = 6000
};
enum {
	MERIT_VAGUE = 1,
	MERIT_WRAPPER,
	MERIT_UNKNOWN,
	MERIT_KNOWN
};

static int merit_of(const struct exception *line, const struct rule *rule)
{
	bool empty = line->likeness && !line->text.len && span_ends_with(line->whole, ":");

	if (rule_means(rule, MEANS_WRAPPER))
		return MERIT_WRAPPER;
	if (empty || (rule && rule->vague))
		return MERIT_VAGUE;
	return rule_is_error(rule) && !rule->fallback ? MERIT_KNOWN : MERIT_UNKNOWN;
}

/* Among equals the root wins, but an unrelated exception in a handler is a failure of its own. */
static bool takes_headline(const struct digest *digest, const struct exception *line, int merit,
                           enum relation relation)
{
	if (!digest->headline)
		return true;
	switch (relation) {
	case RELATION_SAME:
		return digest->vague && merit > MERIT_WRAPPER;
	case RELATION_NESTED:
		return merit >= digest->merit || digest->vague;
	case RELATION_MENDS:
		return digest->last_led || merit > digest->merit;
	case RELATION_CAUSED:
		return merit > digest->merit;
	default:
		return merit > digest->merit ||
		       (merit == digest->merit && !span_is(line->type, digest->type));
	}
}

static void set_meaning(struct digest *digest, struct finder *finder, const struct rule *rule,
                        int merit)
{
	digest->merit = merit;
	if (!rule_is_error(rule))
		rule = NULL;
	/* What a vague line's rule knew still holds for the line that spells it out. */
	if (!rule && digest->vague && !rule_means(digest->rule, MEANS_WRAPPER))
		return;
	digest->rule = rule;
	free(digest->advice);
	digest->advice = rule ? finder_fill(finder, &rule->advice, ADVICE_FOLDER) : NULL;
}

/* Native code starts its messages with "[/where/it/was/built.cc:78] ", which crowds out the rest.
 */
static struct span without_origin(struct span text)
{
	const char *space = memchr(text.ptr, ' ', text.len);
	size_t len = space ? space - text.ptr : 0;

	if (len < 4 || text.ptr[0] != '[' || space[-1] != ']' || !is_digit(space[-2]) ||
	    !memchr(text.ptr, '/', len) || !memchr(text.ptr, ':', len))
		return text;
	return span_from(text, len + 1);
}

static void set_headline(struct digest *digest, const struct exception *line)
{
	struct span lead = span_slice(line->whole, 0,
	                              line->text.len ? (size_t)(line->text.ptr - line->whole.ptr)
	                                             : line->whole.len);
	struct span text = secrets_cut(without_origin(line->text), DIGEST_LINE_BYTES);

	if (line->likeness && !text.len)
		lead = line->type;
	if (line->likeness || !digest->type)
		xreplace(&digest->type, line->type);
	free(digest->headline);
	if (line->likeness || !*digest->type)
		digest->headline =
			xprintf("%.*s%.*s", SPAN_ARGS(secrets_cut(lead, DIGEST_LINE_BYTES)),
		                SPAN_ARGS(text));
	else
		digest->headline = xprintf("%s: %.*s", digest->type, SPAN_ARGS(text));
}

static void reword(struct digest *digest, struct finder *finder, const struct rule *rule)
{
	char *wording = rule ? finder_fill(finder, &rule->headline, NULL) : NULL;

	digest->reworded = wording != NULL;
	if (!wording)
		return;
	free(digest->headline);
	digest->headline = wording;
}

static bool remember(struct digest *digest, const struct exception *line)
{
	uint64_t hash = hash_span(line->text.len ? line->text : line->type, 0);

	for (size_t i = 0; i < digest->seen_count; i++)
		if (digest->seen[i] == hash)
			return false;
	if (digest->seen_count == DIGEST_LINES_MAX)
		return false;
	digest->seen[digest->seen_count++] = hash;
	if (digest->message.len < MESSAGE_BYTES_MAX) {
		buffer_puts(&digest->message, digest->message.len ? "\n" : "");
		buffer_add(&digest->message, secrets_cut(line->whole, DIGEST_LINE_BYTES));
	}
	return true;
}

enum said digest_add(struct digest *digest, struct finder *finder, const struct exception *line,
                     const struct rule *rule, enum relation relation, const struct frame *frame)
{
	if (relation == RELATION_MENDS)
		digest->message.len = digest->last_start;
	digest->last_start = digest->message.len;

	int merit = merit_of(line, rule);
	bool is_new = remember(digest, line);
	bool leads = digest->last_led = takes_headline(digest, line, merit, relation);

	digest->handled |= rule_means(rule, MEANS_HANDLED);
	if (frame->path && (!digest->frame.path || (leads && relation != RELATION_SAME)))
		frame_copy(&digest->frame, frame);
	if (leads || (relation == RELATION_SAME && merit == MERIT_KNOWN && merit > digest->merit))
		set_meaning(digest, finder, rule, merit);
	if (!leads)
		return is_new ? SAID_NEW : SAID_BEFORE;
	set_headline(digest, line);
	reword(digest, finder, rule);
	digest->vague =
		(merit == MERIT_VAGUE || (rule && rule->vague)) && !rule_means(rule, MEANS_STOP);
	return SAID_HEADLINE;
}

void digest_free(struct digest *digest)
{
	free(digest->headline);
	free(digest->type);
	free(digest->advice);
	buffer_free(&digest->message);
	frame_free(&digest->frame);
	frame_free(&digest->defined_at);
}
