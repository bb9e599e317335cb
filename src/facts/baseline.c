#include "facts/baseline.h"

#include "base/buffer.h"
#include "base/memory.h"

#define NAMES_LISTED 6

static void compare(struct strings *changes, const char *what, const char *before, const char *now)
{
	if (strcmp(before, now) != 0)
		strings_add(changes, xprintf("%s: %s, was %s", what, *now ? now : "not seen",
		                             *before ? before : "not seen"));
}

static const char *library_state(const struct software *software, const char *name)
{
	for (size_t i = 0; i < software->library_count; i++)
		if (!strcmp(software->libraries[i].name, name))
			return software->libraries[i].loaded ? "loaded" : "missing";
	return "";
}

static const char *version_of(const struct software *software, const char *package)
{
	for (size_t i = 0; i < software->version_count; i++)
		if (!strcmp(software->versions[i].package, package))
			return software->versions[i].number;
	return "";
}

static void list_absent(struct strings *changes, const struct software *before,
                        const struct software *now)
{
	for (size_t i = 0; i < before->version_count; i++)
		if (!*version_of(now, before->versions[i].package))
			compare(changes, before->versions[i].package, before->versions[i].number,
			        "");
	for (size_t i = 0; i < before->library_count; i++) {
		const char *name = before->libraries[i].name;

		if (!*library_state(now, name))
			compare(changes, name, library_state(before, name), "");
	}
}

void baseline_list_changes(const struct baseline *baseline, const struct facts *facts, bool live,
                           struct strings *changes)
{
	const struct software *before = &baseline->software, *now = &facts->software;
	char *gpus_before = gpus_describe(&baseline->gpus);
	char *gpus_now = gpus_describe(&facts->gpus);

	if (*gpus_now || !live)
		compare(changes, "GPUs", gpus_before, gpus_now);
	free(gpus_before);
	free(gpus_now);
	for (size_t i = 0; i < now->version_count; i++) {
		const char *package = now->versions[i].package;

		compare(changes, package, version_of(before, package), now->versions[i].number);
	}
	for (size_t i = 0; i < now->library_count; i++) {
		const char *name = now->libraries[i].name;

		compare(changes, name, library_state(before, name), library_state(now, name));
	}
	if (!live)
		list_absent(changes, before, now);
}

/* In one sentence, as a run that died early may lack hundreds. */
static void list_lacking(struct strings *changes, const char *heading, const struct config *has,
                         const struct config *lacks)
{
	struct buffer text = { 0 };
	size_t count = 0;

	for (size_t i = 0; i < has->count; i++) {
		const struct setting *setting = &has->items[i];

		if (!config_value(lacks, setting->name) && count++ < NAMES_LISTED)
			buffer_printf(&text, "%s%s=%s", text.len ? ", " : heading, setting->name,
			              setting->value);
	}
	if (count > NAMES_LISTED)
		buffer_printf(&text, " and %zu more", count - NAMES_LISTED);
	if (count)
		strings_add(changes, buffer_take(&text));
}

static const char *spelled(const char *value)
{
	return *value ? value : "''";
}

void baseline_list_settings(const struct baseline *baseline, const struct config *config, bool live,
                            struct strings *changes)
{
	if (!baseline->config.count || !config->count)
		return;
	for (enum bearing bearing = 0; bearing < BEARING_COUNT; bearing++) {
		for (size_t i = 0; i < config->count; i++) {
			const struct setting *now = &config->items[i];
			const char *before = config_value(&baseline->config, now->name);

			if (before && !values_agree(before, now->value) &&
			    setting_bearing(now) == bearing)
				compare(changes, now->name, spelled(before), spelled(now->value));
		}
	}
	list_lacking(changes, "New settings: ", config, &baseline->config);
	if (!live)
		list_lacking(changes, "Settings not seen: ", &baseline->config, config);
}
