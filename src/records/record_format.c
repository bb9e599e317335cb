#include "records/record_format.h"

#include "base/assets.h"
#include "base/document.h"
#include "base/memory.h"
#include "base/split.h"

static const char *const role_keys[RECORD_ROLES] = {
	[RECORD_NEEDS] = "needs",         [RECORD_TEXT] = "text",
	[RECORD_TIME] = "time",           [RECORD_LEVEL] = "level",
	[RECORD_WRITER] = "writer",       [RECORD_PROCESS] = "process",
	[RECORD_RANK] = "rank",           [RECORD_LOGGER] = "logger",
	[RECORD_EXCEPTION] = "exception", [RECORD_RENDERED] = "rendered",
	[RECORD_CHANNEL] = "channel",     [RECORD_PARTIAL] = "partial",
	[RECORD_IGNORE] = "ignore",       [RECORD_FIELDS] = "fields",
};

static const char *const levels[] = { "DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL", NULL };
static const char *const level_spellings[] = {
	" debug trace ",
	" info notice success ",
	" warning warn ",
	" error err exception ",
	" critical fatal panic alert emergency ",
};

static const char *level_spelt(struct span value)
{
	for (size_t i = 0; levels[i]; i++)
		if (span_is_among(value, level_spellings[i]))
			return levels[i];
	return NULL;
}

const char *record_format_level(const struct record_format *format, struct span value)
{
	for (size_t i = 0; i < format->level_values.count; i++)
		if (span_is(value, format->level_values.items[i]))
			return level_spelt(span_of(format->level_names.items[i]));
	return format->level_values.count ? NULL : level_spelt(value);
}

static uint64_t bit_of(const char *start)
{
	return (uint64_t)1 << ((unsigned char)start[1] * 5 + (unsigned char)start[2]) % 64;
}

/* A short key is followed by its quote, or by the rest of its path. */
static void note_key(struct record_formats *formats, const char *path)
{
	formats->starts[(unsigned char)*path] |= strcspn(path, ".") < 3 ? UINT64_MAX : bit_of(path);
}

bool record_formats_may_fit(const struct record_formats *formats, struct span json)
{
	for (size_t i = 0; i + 3 < json.len; i++)
		if (json.ptr[i] == '"' &&
		    formats->starts[(unsigned char)json.ptr[i + 1]] & bit_of(json.ptr + i + 1))
			return true;
	return false;
}

/* ---- Loading ---- */

static int read_path(struct document *document, yaml_node_t *node, void *names)
{
	const char *path = document_text(document, node);

	if (path)
		strings_add(names, xstrdup(path));
	return path ? 0 : -1;
}

static int read_level(struct document *document, const char *key, yaml_node_t *value, void *context)
{
	struct record_format *format = context;
	int level;

	if (document_choice(document, value, levels, &level) < 0)
		return -1;
	strings_add(&format->level_values, xstrdup(key));
	strings_add(&format->level_names, xstrdup(levels[level]));
	return 0;
}

static int read_string(struct document *document, yaml_node_t *node, char **string)
{
	const char *text = document_text(document, node);

	if (text)
		xreplace(string, span_of(text));
	return text ? 0 : -1;
}

static int read_origin(struct document *document, yaml_node_t *node, bool *from_platform)
{
	static const char *const origins[] = { "logger", "platform", NULL };
	int origin;

	if (document_choice(document, node, origins, &origin) < 0)
		return -1;
	*from_platform = origin;
	return 0;
}

static int read_key(struct document *document, const char *key, yaml_node_t *value, void *context)
{
	struct record_format *format = context;
	char **string = !strcmp(key, "name")      ? &format->name
	                : !strcmp(key, "example") ? &format->example
	                : !strcmp(key, "shows")   ? &format->shows
	                                          : NULL;
	bool *flag = !strcmp(key, "own-newlines")     ? &format->own_newlines
	             : !strcmp(key, "newest-first")   ? &format->newest_first
	             : !strcmp(key, "only-in-tables") ? &format->only_in_tables
	                                              : NULL;

	for (size_t role = 0; role < RECORD_ROLES; role++)
		if (!strcmp(key, role_keys[role]))
			return document_items(document, value, read_path, &format->paths[role]);
	if (string)
		return read_string(document, value, string);
	if (flag)
		return document_flag(document, value, flag);
	if (!strcmp(key, "from"))
		return read_origin(document, value, &format->from_platform);
	if (!strcmp(key, "levels"))
		return document_fields(document, value, read_level, format);
	return document_fail(document, value, "a format has no key \"%s\"", key);
}

static int read_format(struct document *document, yaml_node_t *node, void *context)
{
	struct record_formats *formats = context;

	RESERVE(formats->items, formats->capacity, formats->count + 1);

	struct record_format *format = &formats->items[formats->count++];

	*format = (struct record_format){ 0 };
	if (document_fields(document, node, read_key, format) < 0)
		return -1;
	if (!format->name)
		return document_fail(document, node, "this format needs a name");
	if (!format->paths[RECORD_TEXT].count && !format->paths[RECORD_NEEDS].count)
		return document_fail(document, node, "this format needs \"text\" or \"needs\"");
	if (!format->from_platform && !format->paths[RECORD_FIELDS].count)
		strings_add(&format->paths[RECORD_FIELDS], xstrdup("."));

	const struct strings *keys =
		&format->paths[format->paths[RECORD_TEXT].count ? RECORD_TEXT : RECORD_NEEDS];

	for (size_t i = 0; i < keys->count; i++)
		note_key(formats, keys->items[i]);
	return 0;
}

static int read_top(struct document *document, const char *key, yaml_node_t *value, void *formats)
{
	if (strcmp(key, "formats") != 0)
		return document_fail(document, value, "expected \"formats:\", not \"%s\"", key);
	return document_items(document, value, read_format, formats);
}

int record_formats_add_text(struct record_formats *formats, const char *name, struct span text,
                            struct problem *problem)
{
	return document_parse(name, text, read_top, formats, problem);
}

int record_formats_add_file(struct record_formats *formats, const char *path,
                            struct problem *problem)
{
	return document_load(path, read_top, formats, problem);
}

int record_formats_add_shipped(struct record_formats *formats, struct problem *problem)
{
	for (const struct asset *asset = assets; asset->name; asset++)
		if (span_starts_with(span_of(asset->name), "records/") &&
		    record_formats_add_text(formats, asset->name, asset->text, problem) < 0)
			return -1;
	return 0;
}

void record_formats_free(struct record_formats *formats)
{
	for (size_t i = 0; i < formats->count; i++) {
		struct record_format *format = &formats->items[i];

		for (size_t role = 0; role < RECORD_ROLES; role++)
			strings_free(&format->paths[role]);
		strings_free(&format->level_values);
		strings_free(&format->level_names);
		free(format->name);
		free(format->example);
		free(format->shows);
	}
	free(formats->items);
	*formats = (struct record_formats){ 0 };
}
