#include "verdict/notices.h"

#include "base/memory.h"
#include "rules/secrets.h"

#define MISSING "missing"

enum {
	CLUE_BYTES_MAX = 1000
};

static void notice_free(struct notice *notice)
{
	free(notice->text);
	free(notice->plain_text);
	free(notice->headline);
	free(notice->advice);
}

static struct notice *add(struct notices *notices, const struct rule *rule)
{
	if (notices->items && notices->count == NOTICES_MAX) {
		notices->count /= 2;
		for (size_t i = 0; i < notices->count; i++) {
			notice_free(&notices->items[i]);
			notices->items[i] = notices->items[i + notices->count];
		}
		memset(notices->latest, 0, sizeof(notices->latest));
	}
	RESERVE_CLEARED(notices->items, notices->capacity, notices->count + 1);
	notices->latest[rule->index] = ++notices->count;
	return &notices->items[notices->count - 1];
}

void notices_take(struct notices *notices, struct finder *finder, const struct rule *rule,
                  const struct arrival *arrival, struct occasion occasion)
{
	size_t latest = notices->latest[rule->index];
	struct notice *notice = latest ? &notices->items[latest - 1] : NULL;
	struct span body = message_body(arrival->message);
	bool is_clue = rule->means == MEANS_CLUE;

	if (notice && notice->occasion.episode != occasion.episode)
		notice = NULL;
	if ((notice && (!is_clue || notice->occasion.steps == occasion.steps)) ||
	    !finder_rematch(finder, rule, body))
		return;
	if (notice)
		notice_free(notice);
	else
		notice = add(notices, rule);
	*notice = (struct notice){ .rule = rule,
		                   .mark = arrival->mark,
		                   .job = arrival->source->job,
		                   .rank = arrival->stream->rank,
		                   .occasion = occasion };
	/* Which libraries are missing is known only later, so both wordings are kept. */
	notice->text = finder_fill(finder, &rule->text, MISSING);
	notice->plain_text = finder_fill(finder, &rule->text, NULL);
	if (!is_clue)
		return;
	notice->advice = finder_fill(finder, &rule->advice, NULL);
	notice->headline = finder_fill(finder, &rule->headline, NULL);
	if (!notice->headline)
		notice->headline = xspandup(
			secrets_cut(span_from(body, finder->matcher.start), CLUE_BYTES_MAX));
}

char *notice_alert_text(const struct notice *notice, uint64_t established,
                        const struct software *software)
{
	const struct rule *rule = notice->rule;
	struct buffer text = { 0 };

	if (!rule->alert || !notice->text || (rule->requires & ~established) ||
	    (rule->unless & established))
		return NULL;

	const char *gap = strstr(notice->text, "{" MISSING "}");
	size_t named = 0;

	if (!gap)
		return xstrdup(notice->text);
	buffer_add(&text, (struct span){ notice->text, gap - notice->text });
	for (size_t i = 0; i < software->library_count; i++)
		if (!software->libraries[i].loaded)
			buffer_printf(&text, "%s%s", named++ ? ", " : "",
			              software->libraries[i].name);
	buffer_puts(&text, gap + strlen("{" MISSING "}"));
	if (named)
		return buffer_take(&text);
	buffer_free(&text);
	return xstrdup(notice->plain_text ? notice->plain_text : rule->alert);
}

void notices_free(struct notices *notices)
{
	for (size_t i = 0; i < notices->count; i++)
		notice_free(&notices->items[i]);
	free(notices->items);
}
