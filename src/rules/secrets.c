#include "rules/secrets.h"

#include "base/utf8.h"

/* Between a name and its value, in an assignment, a mapping, or a command line or its list. */
#define ASSIGNED "(?:\\\\?[\"']\\]?)? *(?:[=:]|=>) *"
#define GIVEN "(?:[\"'],)? +(?![\"']?-)"
#define NAMED(name) "(?i)(?:" name ASSIGNED "|--[\\w-]{0,32}" name GIVEN ")"

/*
 * What is in quotes, or else a word, less the punctuation that closes around it. Only the start of
 * a word may backtrack, and the rest of a long token is taken as it comes.
 */
#define VALUE(unless, least)                                                                       \
	"(?:b?\\\\?\"(?!" unless ")\\K(?:[^\"\\\\\\n]|\\\\[^\"\\n]){" least ",}+|b?'(?!" unless    \
	")\\K(?:[^'\\\\\\n]|\\\\.){" least ",}+|(?!b?[\\\\\"']|[({=]|\\[[\"']|" unless             \
	")\\K(?:(?!;\\w+=)[^\\s\"']){" least ",200}(?<![,;)\\]}`])[\\w+/=%.~-]*+)"
#define NO_VALUE "(?:none|null|true|false)\\b|(?:\\w+ )?\\[masked|\\*\\*\\*|\\$\\{?[a-z_]+\\b"
/* Nor a metric, a tokenizer's special token, or the code in a traceback. */
#define NO_SECRET                                                                                  \
	NO_VALUE "|[-+]?\\d*\\.\\d+(?:e[-+]?\\d+)?(?![\\w.])|[<\\[]|[a-z_.]+[(\\[]|(?:self|args|"  \
		 "config|cfg)\\."
/* A long stretch with no separator, unlike a file's name or a key of a model's state. */
#define RANDOM "(?=[\\w+/%=-]{0,64}?(?=[a-z+/]{0,64}\\d)[a-z\\d+/%]{16}|[\\da-f]{8}-[\\da-f]{4}-)"

/* Each is masked from its \K on. */
static const char *const secrets[] = {
	/* Known by their form. */
	"\\b(?:hf_|gh[pousr]_|github_pat_|glpat-|sk-|xox[abprs]-|AIza|nvapi-|wandb_v\\d_|pypi-|"
	"ya29\\.)"
	"[\\w-]{16,}",
	"\\b(?:AKIA|ASIA)[A-Z0-9]{16}\\b",
	"\\beyJ[\\w-]{8,}\\.[\\w-]{8,}\\.[\\w-]+",
	"-----BEGIN [A-Z ]*PRIVATE "
	"KEY-----(?:\\s|\\\\n)*+\\K(?:[\\w+/=]{16,}+(?:\\s|\\\\n)*+)*[\\w+/=]+",

	/* By their place in a URL or a request. */
	"://[^/\\s:@]*:\\K[^/\\s]+(?=@)",
	"(?i)https?://\\K[^/\\s:@]+(?=@)",
	"(?i)[?&;](?:[\\w-]{0,32}(?:sig|signature|token|credential|secret)|key|code)=\\K[^&;\\s\"']"
	"{8,}",
	"(?:hooks\\.slack\\.com/\\w+|/api/webhooks)/\\K[\\w/-]+",
	"(?i)authorization" ASSIGNED
	"[\"']?(?:basic|bearer|token|digest|negotiate|apikey) +\\K[^\\s\"']+",
	"(?i)\\bbearer +\\K[\\w.~+/=-]{8,}",
	"(?i)\\bcookie" ASSIGNED "[\"']?\\K[\\w-]+=[^\\n\"']+",
	"(?: -u|--user)[ =][\"']?[^\\s:\"']+:(?!\\d+\\b)\\K[^\\s\"']+",

	/* By what they are called. The vaguer the name, the more the value must look the part. */
	NAMED("(?:pass(?:word|wd|phrase)|_pass|_pwd)") VALUE(NO_VALUE, "1"),
	NAMED("(?:token|secret|signature|credentials?|authorization|(?<![a-z])auth|"
	      "(?:api|access|account|secret|private|license|subscription)[_-]?keys?)")
		VALUE(NO_SECRET, "8"),
	"[A-Z]_KEY" ASSIGNED "(?i)" VALUE(NO_SECRET, "8"),
	NAMED("(?:key|sig)") "\\\\?[\"']?" RANDOM "\\K[\\w+/%=-]++(?!\\.\\w)",
	NAMED("(?:pass(?:word|wd)|secret|(?:api|access)[_-]?key)s?") "\\[\\K[\"'][^\\]\\n]+",
	NAMED("(?:token|key)s?") "\\[\\K(?=[\"']" RANDOM ")[^\\]\\n]+",
	"(?i)\\bauth" ASSIGNED "\\([\"'][^\"'\\n]*[\"'], *[\"']\\K[^\"'\\n]+",
	"(?i)(?:password|secret|token|key):\\n +(?:value: *)?[\"']?" RANDOM
	"\\K[\\w+/%=-]++(?![.:])",
	"(?i)\\blogin(?:\\([\"']| +(?:--?[\\w-]+ +){0,3})" RANDOM "\\K[a-z\\d]{20,}",
};

void secrets_replace(struct buffer *text, struct pattern *pattern, const char *replacement)
{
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
	buffer_free(text);
	*text = new;
}

static struct pattern *pattern_of(size_t secret)
{
	static struct pattern *patterns[COUNT_OF(secrets)];

	if (!patterns[secret])
		patterns[secret] = pattern_new(secrets[secret]);
	return patterns[secret];
}

void secrets_mask(struct buffer *text)
{
	for (size_t i = 0; i < COUNT_OF(secrets); i++)
		secrets_replace(text, pattern_of(i), SECRETS_MASK);
}

/* As much as it takes to know a secret that starts before the limit. Long ones have no spaces. */
static struct span with_context(struct span text, size_t limit)
{
	enum {
		CONTEXT = 512,
		SECRET_MAX = 8192
	};
	size_t end = limit;

	while (end < text.len && end < limit + SECRET_MAX && text.ptr[end] != ' ')
		end++;
	return utf8_cut(text, GREATER(end, limit + CONTEXT));
}

struct span secrets_cut(struct span text, size_t limit)
{
	struct span seen = with_context(text, limit), kept = utf8_cut(text, limit);
	size_t cut = kept.len;
	struct matcher matcher;

	if (cut == text.len)
		return text;
	matcher_init(&matcher);
	/* One that ends just at the cut may be known only by what follows it. */
	for (size_t i = 0; i < COUNT_OF(secrets); i++)
		for (size_t from = 0;
		     matcher_run_from(&matcher, pattern_of(i), seen, from) && matcher.start < cut;
		     from = matcher.end)
			if (matcher.end >= cut)
				kept.len = LESSER(kept.len, matcher.start);
	matcher_free(&matcher);
	return kept;
}
