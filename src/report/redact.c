#include "report/redact.h"

#include <jansson.h>

#include "base/memory.h"
#include "rules/pattern.h"

#define MASK "[masked]"

/* Between a name and its value: in an assignment, a mapping, or a command line as text or a list.
 */
#define ASSIGNED "(?:\\\\?[\"']\\]?)? *(?:[=:]|=>) *"
#define GIVEN "(?:[\"'],)? +(?![\"']?-)"
#define NAMED(name) "(?i)(?:" name ASSIGNED "|--[\\w-]{0,32}" name GIVEN ")"

/* What is in quotes, or else a word, less the punctuation that closes around it. */
#define VALUE(unless, least)                                                                       \
	"(?:\\\\?\"(?!" unless ")\\K(?:[^\"\\\\\\n]|\\\\[^\"\\n]){" least ",}+|'(?!" unless        \
	")\\K[^'\\n]{" least ",}+|(?![\\\\\"'({=]|" unless ")\\K(?:(?!;\\w+=)[^\\s\"']){" least    \
	",200}(?<![,;)\\]}`]))"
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
	NAMED("(?:token|secret|signature|credentials?|authorization|_auth|"
	      "(?:api|access|account|secret|private|license|subscription)[_-]?key)")
		VALUE(NO_SECRET, "8"),
	"[A-Z]_KEY" ASSIGNED "(?i)" VALUE(NO_SECRET, "8"),
	NAMED("(?:key|sig)") "\\\\?[\"']?" RANDOM "\\K[\\w+/%=-]++(?!\\.\\w)",
	"(?i)\\blogin(?:\\([\"']| +(?:--?[\\w-]+ +){0,3})" RANDOM "\\K[a-z\\d]{20,}",
};

#define HOME_FOLDER "(?:(?<![\\w.~-])/(?:home|Users)/|[A-Z]:[/\\\\]Users[/\\\\])[^/\\\\\\s\"':]+"

static void replace_all(struct buffer *text, struct pattern *pattern, const char *replacement)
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

static void shorten(struct buffer *text, const char *expression)
{
	struct pattern *pattern = pattern_new(expression);

	replace_all(text, pattern, "~");
	pattern_free(pattern);
}

static void mask(struct buffer *text)
{
	static struct pattern *patterns[COUNT_OF(secrets)];

	for (size_t i = 0; i < COUNT_OF(secrets); i++) {
		if (!patterns[i])
			patterns[i] = pattern_new(secrets[i]);
		replace_all(text, patterns[i], MASK);
	}
}

void redact(struct span text, const char *home, struct buffer *out)
{
	struct buffer copy = { 0 };

	buffer_add(&copy, text);
	if (home && strlen(home) > 1 && !strstr(home, "\\E")) {
		char *expression = xprintf("(?<![\\w.~-])\\Q%s\\E(?![\\w.-])", home);

		shorten(&copy, expression);
		free(expression);
	}
	mask(&copy);
	shorten(&copy, HOME_FOLDER);
	buffer_add(out, buffer_span(&copy));
	buffer_free(&copy);
}

char *masked_copy(const char *text)
{
	struct buffer copy = { 0 };

	buffer_add_safe(&copy, span_of(text));
	mask(&copy);
	return buffer_take(&copy);
}

/* NOLINTNEXTLINE(misc-no-recursion): our own JSON is a few levels deep */
static void mask_strings(json_t *value)
{
	for (size_t i = 0; i < json_array_size(value); i++)
		mask_strings(json_array_get(value, i));
	for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
		mask_strings(json_object_iter_value(at));
	if (json_is_string(value)) {
		struct buffer text = { 0 };

		buffer_puts(&text, json_string_value(value));
		mask(&text);
		json_string_set(value, buffer_string(&text));
		buffer_free(&text);
	}
}

void mask_json(struct buffer *json)
{
	json_t *root = json_loads(buffer_string(json), 0, NULL);

	mask_strings(root);

	char *text = xchecked(json_dumps(root, JSON_REAL_PRECISION(15)));

	json->len = 0;
	buffer_printf(json, "%s\n", text);
	free(text);
	json_decref(root);
}
