#include "app/report_file.h"

#include <errno.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/paths.h"
#include "report/report.h"

#define REPORTS_MAX 1000

/* NULL with errno. */
static FILE *create_report(char **name)
{
	FILE *file = NULL;

	for (int number = 1; number <= REPORTS_MAX && !file; number++) {
		free(*name);
		*name = number == 1 ? xstrdup("tftail-report.md")
		                    : xprintf("tftail-report-%d.md", number);
		file = fopen(*name, "wx");
		if (!file && errno != EEXIST)
			break;
	}
	return file;
}

char *report_file_save(struct session *session, struct problem *problem)
{
	struct report_options options = { .log_path = session_status(session).log_path,
		                          .home = paths_home() };
	struct buffer text = { 0 };
	char *name = NULL;

	report_markdown(session_analysis(session), &options, &text);

	FILE *file = create_report(&name);
	bool written = file && fputs(buffer_string(&text), file) >= 0;

	if (!file || fclose(file) != 0 || !written) {
		problem_set(problem, "Cannot write %s: %s", name, strerror(errno));
		free(name);
		name = NULL;
	}
	buffer_free(&text);
	return name;
}
