#include "report/redact.h"

#include "base/memory.h"
#include "rules/pattern.h"

#define MASK "[masked]"
#define KEY_PREFIX "(?:hf_|gh[pousr]_|github_pat_|glpat-|sk-|xox[abprs]-|AIza|nvapi-|wandb_v\\d_)"
#define SECRET_NAME "(?:token|secret|passw(?:or)?d|(?:api|access|secret|private)[_-]?key|signature)"
#define SECRET_VALUE "[\"']?\\K[\\w.~+/=%-]{8,}"

/* Where a pattern has \K, what comes before it stays. */
static const struct {
	const char *pattern, *replacement;
} secrets[] = {
	{ "\\b" KEY_PREFIX "[\\w-]{16,}", MASK },
	{ "\\b(?:AKIA|ASIA)[A-Z0-9]{16}\\b", MASK },
	{ "\\beyJ[\\w-]{8,}\\.[\\w-]{8,}\\.[\\w-]+", MASK },
	{ "(?i)\\bbearer +\\K[\\w.~+/=-]{8,}", MASK },
	{ "(?i)" SECRET_NAME "[\"']? *[=:] *" SECRET_VALUE, MASK },
	/* An option, as `set -x` or a subprocess's exception shows it. */
	{ "(?i)--[\\w-]{0,32}" SECRET_NAME "(?:[\"'],)? +(?![\"']?-)" SECRET_VALUE, MASK },
	{ "\\blogin +\\K[0-9a-f]{32,}", MASK },
	{ "://[^/\\s:@]+:\\K[^/\\s@]+(?=@)", MASK },
	{ "(?:(?<![\\w.~-])/(?:home|Users)/|[A-Z]:[/\\\\]Users[/\\\\])[^/\\\\\\s\"':]+", "~" },
};

static void replace_all(struct buffer *text, const char *expression, const char *replacement)
{
	struct pattern *pattern = pattern_new(expression);
	struct span old = buffer_span(text);
	struct buffer new = { 0 };
	struct matcher matcher;
	size_t done = 0;

	matcher_init(&matcher);
	while (matcher_run_from(&matcher, pattern, old, done)) {
		buffer_add(&new, span_slice(old, done, matcher.start));
		buffer_puts(&new, replacement);
		done = matcher.end;
	}
	buffer_add(&new, span_from(old, done));
	matcher_free(&matcher);
	pattern_free(pattern);
	buffer_free(text);
	*text = new;
}

void redact(struct span text, const char *home, struct buffer *out)
{
	struct buffer copy = { 0 };

	buffer_add(&copy, text);
	if (home && strlen(home) > 1 && !strstr(home, "\\E")) {
		char *expression = xprintf("(?<![\\w.~-])\\Q%s\\E(?![\\w.-])", home);

		replace_all(&copy, expression, "~");
		free(expression);
	}
	for (size_t i = 0; i < COUNT_OF(secrets); i++)
		replace_all(&copy, secrets[i].pattern, secrets[i].replacement);
	buffer_add(out, buffer_span(&copy));
	buffer_free(&copy);
}
