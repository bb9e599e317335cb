#include "app/causes_output.h"

#include <jansson.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "analysis/causes.h"
#include "app/archive.h"
#include "app/console.h"
#include "base/utf8.h"
#include "report/paint.h"

#define HEADLINE_BYTES 300
#define JOBS_NAMED 3

struct printout {
	const struct file_set *files;
	const struct listing_data *jobs;
	size_t read, failed; /* of the jobs */
	bool color, ascii;
	struct buffer out;
};

/* ---- For programs ---- */

static json_t *files_of(const struct printout *printout, const struct cause_group *group)
{
	json_t *files = json_array();

	for (size_t i = 0; i < group->count; i++) {
		const struct path_list *logs = &printout->files->jobs[group->failures[i].id].logs;

		for (size_t j = 0; j < logs->count; j++) {
			char *path = safe_copy(logs->items[j]);

			json_array_append_new(files, json_string(path));
			free(path);
		}
	}
	return files;
}

static json_t *time_of(const struct failure *failure)
{
	time_t seconds = failure->when / 1000;
	struct tm parts;
	char text[32];

	if (!failure->when || !gmtime_r(&seconds, &parts) ||
	    !strftime(text, sizeof(text), "%Y-%m-%dT%H:%M:%SZ", &parts))
		return json_null();
	return json_string(text);
}

static void add_object(struct printout *printout, const struct cause_group *group)
{
	const struct failure *latest = cause_group_latest(group);
	json_t *host = group->suspect.host ? json_pack("{ss sI}", "name", group->suspect.host,
	                                               "count", (json_int_t)group->suspect.count)
	                                   : json_null();
	json_t *object =
		json_pack("{ss sI so so so so}", "headline", latest->synopsis->cause, "count",
	                  (json_int_t)group->count, "files", files_of(printout, group), "first",
	                  time_of(group->failures), "last", time_of(latest), "suspect_host", host);
	char *text = xchecked(json_dumps(object, 0));

	buffer_printf(&printout->out, "%s\n", text);
	free(text);
	json_decref(object);
}

/* ---- For people ---- */

static void add_particulars(struct buffer *out, const struct printout *printout,
                            const struct cause_group *group)
{
	struct label first = format_date(group->failures->when);
	struct label last = format_date(cause_group_latest(group)->when);

	buffer_puts(out, first.text);
	if (strcmp(first.text, last.text) != 0)
		buffer_printf(out, " to %s", last.text);
	if (group->suspect.host)
		buffer_printf(out, ", %zu on %s", group->suspect.count, group->suspect.host);
	for (size_t i = 0; i < LESSER(group->count, JOBS_NAMED); i++)
		buffer_printf(
			out, "%s%s", i ? ", " : ": ",
			printout->jobs->entries[group->failures[group->count - 1 - i].id].name);
	if (group->count > JOBS_NAMED)
		buffer_printf(out, " and %zu more", group->count - JOBS_NAMED);
}

static void add_group(struct printout *printout, const struct cause_group *group, int digits)
{
	struct span headline = span_of(cause_group_latest(group)->synopsis->cause);
	struct buffer particulars = { 0 };

	buffer_printf(&printout->out, "%*zu %s ", digits, group->count,
	              printout->ascii ? "x" : "×");
	paint(&printout->out, printout->color, TONE_BAD, utf8_cut(headline, HEADLINE_BYTES));
	buffer_printf(&printout->out, "%s\n%*s", headline.len > HEADLINE_BYTES ? "..." : "",
	              digits + 3, "");
	add_particulars(&particulars, printout, group);
	paint(&printout->out, printout->color, TONE_FAINT, buffer_span(&particulars));
	buffer_putc(&printout->out, '\n');
	buffer_free(&particulars);
}

static void add_text(struct printout *printout, const struct causes *causes)
{
	for (size_t i = 0; i < causes->count; i++)
		add_group(printout, &causes->groups[i],
		          snprintf(NULL, 0, "%zu", causes->groups->count));
	if (printout->failed)
		buffer_printf(&printout->out, "\n%s of %s failed, from %s.\n",
		              format_count(printout->failed, "").text,
		              format_count(printout->read, "job").text,
		              format_count(causes->count, "cause").text);
	else if (printout->read)
		buffer_printf(&printout->out, "No failure was found in %s.\n",
		              format_count(printout->read, "job").text);
	if (causes->suspect.host) {
		char *words = host_tally_describe(causes->suspect);

		paint(&printout->out, printout->color, TONE_WARNING, span_of(words));
		buffer_puts(&printout->out, ".\n");
		free(words);
	}
}

int causes_print(const struct workspace *workspace, const struct file_set *files)
{
	const struct options *options = workspace->options;
	struct catalog *archive = archive_new(workspace, files);
	struct printout printout = { .files = files,
		                     .jobs = &archive->data,
		                     .color = options_color(options, isatty(STDOUT_FILENO)),
		                     .ascii = options->ascii || workspace->settings->screen.ascii };
	struct failure *failures = xcalloc(archive->data.count + 1, sizeof(*failures));
	int status = 0;

	archive_judge_all(archive);
	for (size_t i = 0; i < archive->data.count; i++) {
		const struct listing_entry *entry = &archive->data.entries[i];

		printout.read += !entry->synopsis->is_unreadable;
		if (entry->synopsis->cause)
			failures[printout.failed++] =
				(struct failure){ entry->synopsis, entry->modified, i, 0 };
		else if (entry->synopsis->is_unreadable)
			status = console_complain("%s", entry->synopsis->remark);
	}

	struct causes causes = causes_group(failures, printout.failed);

	for (size_t i = 0; options->json && i < causes.count; i++)
		add_object(&printout, &causes.groups[i]);
	if (!options->json)
		add_text(&printout, &causes);
	free(causes.groups);
	free(failures);
	catalog_free(archive);

	int printing = console_print(&printout.out);

	return printing ? printing : status;
}
