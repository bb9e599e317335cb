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

struct sheet {
	const struct selection *selection;
	const struct listing_data *jobs;
	size_t read, failed; /* of the jobs */
	bool color, ascii;
	struct buffer out;
};

/* ---- For programs ---- */

static json_t *files_of(const struct sheet *sheet, const struct cause_group *group)
{
	json_t *files = json_array();

	for (size_t i = 0; i < group->count; i++) {
		const struct path_list *logs = &sheet->selection->jobs[group->failures[i].id].logs;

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

static void add_object(struct sheet *sheet, const struct cause_group *group)
{
	const struct failure *latest = cause_group_latest(group);
	json_t *host = group->suspect.host ? json_pack("{ss sI}", "name", group->suspect.host,
	                                               "count", (json_int_t)group->suspect.count)
	                                   : json_null();
	json_t *object =
		json_pack("{ss sI so so so so}", "headline", latest->synopsis->cause, "count",
	                  (json_int_t)group->count, "files", files_of(sheet, group), "first",
	                  time_of(group->failures), "last", time_of(latest), "suspect_host", host);
	char *text = xchecked(json_dumps(object, 0));

	buffer_printf(&sheet->out, "%s\n", text);
	free(text);
	json_decref(object);
}

/* ---- For people ---- */

static void add_particulars(struct buffer *out, const struct sheet *sheet,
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
		buffer_printf(out, "%s%s", i ? ", " : ": ",
		              sheet->jobs->entries[group->failures[group->count - 1 - i].id].name);
	if (group->count > JOBS_NAMED)
		buffer_printf(out, " and %zu more", group->count - JOBS_NAMED);
}

static void add_group(struct sheet *sheet, const struct cause_group *group, int digits)
{
	struct span headline = span_of(cause_group_latest(group)->synopsis->cause);
	struct buffer particulars = { 0 };

	buffer_printf(&sheet->out, "%*zu %s ", digits, group->count, sheet->ascii ? "x" : "×");
	paint(&sheet->out, sheet->color, TONE_BAD, utf8_cut(headline, HEADLINE_BYTES));
	buffer_printf(&sheet->out, "%s\n%*s", headline.len > HEADLINE_BYTES ? "..." : "",
	              digits + 3, "");
	add_particulars(&particulars, sheet, group);
	paint(&sheet->out, sheet->color, TONE_FAINT, buffer_span(&particulars));
	buffer_putc(&sheet->out, '\n');
	buffer_free(&particulars);
}

static void add_text(struct sheet *sheet, const struct causes *causes)
{
	for (size_t i = 0; i < causes->count; i++)
		add_group(sheet, &causes->groups[i],
		          snprintf(NULL, 0, "%zu", causes->groups->count));
	if (sheet->failed)
		buffer_printf(&sheet->out, "\n%s of %s failed, from %s.\n",
		              format_count(sheet->failed, "").text,
		              format_count(sheet->read, "job").text,
		              format_count(causes->count, "cause").text);
	else if (sheet->read)
		buffer_printf(&sheet->out, "No failure was found in %s.\n",
		              format_count(sheet->read, "job").text);
	if (causes->suspect.host) {
		char *words = host_tally_describe(causes->suspect);

		paint(&sheet->out, sheet->color, TONE_WARNING, span_of(words));
		buffer_puts(&sheet->out, ".\n");
		free(words);
	}
}

int causes_print(const struct workspace *workspace, const struct selection *selection)
{
	const struct options *options = workspace->options;
	struct catalog *archive = archive_new(workspace, selection);
	struct sheet sheet = { .selection = selection,
		               .jobs = &archive->data,
		               .color = options_color(options, isatty(STDOUT_FILENO)),
		               .ascii = options->ascii || workspace->settings->screen.ascii };
	struct failure *failures = xcalloc(archive->data.count + 1, sizeof(*failures));
	int status = 0;

	archive_judge_all(archive);
	for (size_t i = 0; i < archive->data.count; i++) {
		const struct listing_entry *entry = &archive->data.entries[i];

		sheet.read += !entry->synopsis->is_unreadable;
		if (entry->synopsis->cause)
			failures[sheet.failed++] =
				(struct failure){ entry->synopsis, entry->modified, i, 0 };
		else if (entry->synopsis->is_unreadable)
			status = console_complain("%s", entry->synopsis->remark);
	}

	struct causes causes = causes_group(failures, sheet.failed);

	for (size_t i = 0; options->json && i < causes.count; i++)
		add_object(&sheet, &causes.groups[i]);
	if (!options->json)
		add_text(&sheet, &causes);
	free(causes.groups);
	free(failures);
	catalog_free(archive);

	int printing = console_print(&sheet.out);

	return printing ? printing : status;
}
