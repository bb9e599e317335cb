#include "report/redact.h"

#include "base/memory.h"
#include "rules/secrets.h"

#define HOME_FOLDER "(?:(?<![\\w.~-])/(?:home|Users)/|[A-Z]:[/\\\\]Users[/\\\\])[^/\\\\\\s\"':]+"

static void shorten(struct buffer *text, const char *expression)
{
	struct pattern *pattern = pattern_new(expression);

	secrets_replace(text, pattern, "~");
	pattern_free(pattern);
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
	secrets_mask(&copy);
	shorten(&copy, HOME_FOLDER);
	buffer_add(out, buffer_span(&copy));
	buffer_free(&copy);
}

char *masked_copy(const char *text)
{
	struct buffer copy = { 0 };

	buffer_add_safe(&copy, span_of(text));
	secrets_mask(&copy);
	return buffer_take(&copy);
}

/* NOLINTNEXTLINE(misc-no-recursion): our own JSON is a few levels deep */
void mask_json(json_t *value)
{
	for (size_t i = 0; i < json_array_size(value); i++)
		mask_json(json_array_get(value, i));
	for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
		mask_json(json_object_iter_value(at));
	if (json_is_string(value)) {
		struct buffer text = { 0 };

		buffer_puts(&text, json_string_value(value));
		secrets_mask(&text);
		json_string_set(value, buffer_string(&text));
		buffer_free(&text);
	}
}
