#include "analysis/changes.h"

#include "base/memory.h"

static void add(struct verdict *verdict, char *change)
{
	verdict->changes = xrealloc(verdict->changes, verdict->change_count + 1, sizeof(char *));
	verdict->changes[verdict->change_count++] = change;
}

static void compare(struct verdict *verdict, const char *what, const char *before, const char *now)
{
	if (strcmp(before, now) != 0)
		add(verdict, xprintf("%s: %s, was %s", what, *now ? now : "not seen",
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

/* A run that is still going may yet name what the baseline did. */
static void list_absent(struct verdict *verdict, const struct software *before,
                        const struct software *now)
{
	for (size_t i = 0; i < before->version_count; i++)
		if (!*version_of(now, before->versions[i].package))
			compare(verdict, before->versions[i].package, before->versions[i].number,
			        "");
	for (size_t i = 0; i < before->library_count; i++) {
		const char *name = before->libraries[i].name;

		if (!*library_state(now, name))
			compare(verdict, name, library_state(before, name), "");
	}
}

void changes_list(const struct analysis *analysis, struct verdict *verdict)
{
	const struct software *before = &analysis->baseline->software,
			      *now = &analysis->facts.software;
	char *gpus_before = gpus_describe(&analysis->baseline->gpus);
	char *gpus_now = gpus_describe(&analysis->facts.gpus);

	if (*gpus_now || !analysis->live)
		compare(verdict, "GPUs", gpus_before, gpus_now);
	free(gpus_before);
	free(gpus_now);
	for (size_t i = 0; i < now->version_count; i++) {
		const char *package = now->versions[i].package;

		compare(verdict, package, version_of(before, package), now->versions[i].number);
	}
	for (size_t i = 0; i < now->library_count; i++) {
		const char *name = now->libraries[i].name;

		compare(verdict, name, library_state(before, name), library_state(now, name));
	}
	if (!analysis->live)
		list_absent(verdict, before, now);
}
