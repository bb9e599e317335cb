#include "analysis/outside.h"

#include "base/format.h"
#include "base/memory.h"

void outside_init(struct outside *outside)
{
	*outside = (struct outside){ .ending = { -1, -1, NULL }, .silence.floor = STALL_FLOOR };
}

static void clear_list(struct outside *outside)
{
	while (outside->listed_count)
		free(outside->listed[--outside->listed_count].text);
}

void outside_free(struct outside *outside)
{
	for (size_t i = 0; i < OUTSIDE_ALERTS_MAX; i++) {
		free(outside->raised[i].kind);
		free(outside->raised[i].text);
	}
	clear_list(outside);
	free(outside->state);
	free(outside->command);
	free(outside->directory);
	free(outside->kill_advice);
}

bool outside_set_alert(struct outside *outside, const char *kind, const char *text)
{
	size_t at = 0;

	while (at + 1 < OUTSIDE_ALERTS_MAX && outside->raised[at].kind &&
	       strcmp(outside->raised[at].kind, kind) != 0)
		at++;
	if (!text && !outside->raised[at].text)
		return false;

	char *safe = text ? safe_copy(text) : NULL;

	if (!outside->raised[at].kind)
		outside->raised[at].kind = xstrdup(kind);
	free(outside->raised[at].text);
	outside->raised[at].text = safe;
	return true;
}

bool outside_is_stalled(const struct outside *outside)
{
	return outside->live && silence_is_stall(&outside->silence, outside->now);
}

/* Takes the text over. */
static void list(struct outside *outside, const char *kind, char *text)
{
	if (outside->listed_count == COUNT_OF(outside->listed))
		free(text);
	else
		outside->listed[outside->listed_count++] =
			(struct alert){ kind, text, { .mark = NO_MARK } };
}

static void list_alerts(struct outside *outside, const struct rules *rules)
{
	const struct silence *silence = &outside->silence;

	clear_list(outside);
	if (outside_is_stalled(outside))
		list(outside, "stall",
		     xprintf("No output for %s; it never paused for more than %s before",
		             format_duration(outside->now - silence->last_output).text,
		             format_duration(GREATER(silence->longest, 1) + 999).text));
	for (size_t i = 0; i < OUTSIDE_ALERTS_MAX; i++)
		if (outside->raised[i].text)
			list(outside, outside->raised[i].kind, xstrdup(outside->raised[i].text));
	for (size_t i = 0; i < rules->count; i++) {
		const struct rule *rule = rules->items[i];

		if (!rule->shipped && rule->match->failures)
			list(outside, "slow-rule",
			     xprintf("Rule %s (%s:%zu) backtracks too much, so it missed lines",
			             rule->name, rule->file, rule->line));
	}
}

struct circumstances outside_circumstances(struct outside *outside, const struct rules *rules)
{
	list_alerts(outside, rules);
	return (struct circumstances){ outside->live,        outside_is_stalled(outside),
		                       outside->unbuffered,  outside->ending,
		                       outside->command,     outside->directory,
		                       outside->kill_advice, outside->listed,
		                       outside->listed_count };
}
