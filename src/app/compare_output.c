#include "app/compare_output.h"

#include <unistd.h>

#include "app/archive.h"
#include "app/catalog_reader.h"
#include "app/console.h"
#include "report/standings.h"

struct reading_logs {
	struct standings standings;
	int status;
};

static void on_read(void *context, size_t id, const char *name, struct analysis *analysis)
{
	standings_take_log(&((struct reading_logs *)context)->standings, id, name, analysis);
}

static void on_failed(void *context, size_t id, const char *name, const char *why)
{
	(void)id;
	(void)name;
	((struct reading_logs *)context)->status = console_complain("%s", why);
}

int compare_output(const struct workspace *workspace, const struct file_set *files)
{
	struct catalog *catalog = archive_new(workspace, files);
	const struct options *options = workspace->options;
	struct report_options style = { .color = options_color(options, isatty(STDOUT_FILENO)) };
	struct reading_logs logs = { 0 };
	struct buffer text = { 0 };

	standings_init(&logs.standings, options->json);

	struct catalog_reader *reader =
		catalog_reader_start(workspace, catalog, NULL, catalog->data.count,
	                             (struct catalog_reader_listener){ on_read, on_failed, &logs });

	while (catalog_reader_awaited(reader))
		uv_run(workspace->loop, UV_RUN_ONCE);
	catalog_reader_free(reader);
	catalog_free(catalog);
	standings_report(&logs.standings, &style, &text);
	standings_free(&logs.standings);

	int status = console_print(&text);

	return status ? status : logs.status;
}
