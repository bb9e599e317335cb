#include "app/workspace.h"

#include <dirent.h>
#include <errno.h>

#include "analysis/baseline_log.h"
#include "base/memory.h"
#include "base/paths.h"
#include "input/log.h"

static int is_rule_file(const struct dirent *entry)
{
	struct span name = span_of(entry->d_name);

	return *name.ptr != '.' && (span_ends_with(name, ".yaml") || span_ends_with(name, ".yml"));
}

static int add_folder(struct rules *rules, const char *folder, struct problem *problem)
{
	struct dirent **entries;
	int count = scandir(folder, &entries, is_rule_file, alphasort), result = 0;

	/* EACCES is another user's home, as under sudo. */
	if (count < 0)
		return errno == ENOENT || errno == ENOTDIR || errno == EACCES
		               ? 0
		               : problem_set(problem, "%s: %s", folder, strerror(errno));
	for (int i = 0; i < count; i++) {
		char *path = paths_join(folder, entries[i]->d_name);

		result = result ? result : rules_add_file(rules, path, problem);
		free(path);
		free(entries[i]);
	}
	free(entries);
	return result;
}

static int add_users_rules(struct rules *rules, const struct options *options,
                           struct problem *problem)
{
	for (size_t i = 0; i < options->rule_count; i++)
		if (rules_add_file(rules, options->rules[i], problem))
			return -1;

	char *folder = paths_config("rules");
	int result = folder ? add_folder(rules, folder, problem) : 0;

	free(folder);
	return result;
}

int workspace_load_rules(struct workspace *workspace, struct problem *problem)
{
	workspace->rules = rules_new();

	int result = add_users_rules(workspace->rules, workspace->options, problem);

	if (result) {
		rules_free(workspace->rules);
		workspace->rules = rules_new();
	}
	rules_finish(workspace->rules);
	return result;
}

struct baseline *workspace_read_baseline(const struct workspace *workspace, struct log *log,
                                         struct problem *problem)
{
	struct source_spec spec = { log_name(log), log_read, log, .job = 0 };
	struct baseline *baseline = NULL;

	if (!log_complete(log, problem)) {
		baseline = baseline_new(workspace->rules, &spec, log_state(log).size);
		if (!baseline)
			problem_set(problem, "%s could not be read to its end", spec.name);
	}
	log_free(log);
	return baseline;
}

int workspace_load_baseline(struct workspace *workspace, struct problem *problem)
{
	const char *path = workspace->options->baseline;

	if (!path)
		return 0;

	struct log *log = log_open(path, path, &workspace->reading, 0, problem);

	workspace->baseline = log ? workspace_read_baseline(workspace, log, problem) : NULL;
	return workspace->baseline ? 0 : -1;
}

void workspace_unload(struct workspace *workspace)
{
	if (workspace->baseline)
		baseline_free(workspace->baseline);
	if (workspace->rules)
		rules_free(workspace->rules);
	reading_unload(&workspace->reading);
}
