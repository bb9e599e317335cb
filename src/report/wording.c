#include "report/wording.h"

#include <inttypes.h>

#include "base/buffer.h"
#include "base/format.h"
#include "base/memory.h"

#define METRICS_NAMED 6

__attribute__((format(printf, 2, 3))) static void list(struct buffer *text, const char *format, ...)
{
	va_list args;

	buffer_puts(text, text->len ? ", " : "");
	va_start(args, format);
	buffer_vprintf(text, format, args);
	va_end(args);
}

char *wording_extent(struct analysis *analysis)
{
	const struct verdict *verdict = analysis_verdict(analysis);
	struct analysis_extent extent = analysis_extent(analysis);
	struct buffer text = { 0 };
	size_t survived = 0;

	if (verdict->scheduler_state)
		list(&text, "%s", verdict->scheduler_state);
	if (verdict->exit_signal > 0)
		list(&text, "signal %d", verdict->exit_signal);
	else if (verdict->exit_code >= 0)
		list(&text, "exit status %d", verdict->exit_code);
	list(&text, "%s", format_count(extent.lines, "line").text);
	if (extent.sources_with_text > 1)
		buffer_printf(&text, " in %s", format_count(extent.sources_with_text, "file").text);
	if (verdict->run_count > 1)
		list(&text, "%s", verdict_tally(verdict).text);
	for (size_t i = 0; i < verdict->error_count; i++)
		survived += verdict->errors[i].survived;
	if (verdict->error_count > survived)
		list(&text, "%s", format_count(verdict->error_count - survived, "error").text);
	if (survived)
		list(&text, "%s survived", format_count(survived, "error").text);
	return buffer_take(&text);
}

char *wording_place(struct analysis *analysis, struct position at, const char *ranks)
{
	struct buffer text = { 0 };

	if (at.line && analysis_source_count(analysis) > 1)
		list(&text, "%s:%" PRIu64, analysis_source_name(analysis, at.source), at.line);
	else if (at.line)
		list(&text, "line %" PRIu64, at.line);
	if (*ranks)
		list(&text, "%s", ranks);
	return buffer_take(&text);
}

char *wording_gpus(struct analysis *analysis)
{
	const struct gpus *gpus = analysis_gpus(analysis);
	char *names = gpus_describe(gpus);
	bool alike = gpus->count && gpus->items[0].memory > 0;

	for (size_t i = 1; i < gpus->count; i++)
		alike &= !strcmp(gpus->items[i].name, gpus->items[0].name);
	if (!alike)
		return names;

	char *text = xprintf("%s (%s%s)", names, format_bytes(gpus->items[0].memory).text,
	                     gpus->items[0].memory_is_total ? "" : " usable");

	free(names);
	return text;
}

char *wording_metrics(struct analysis *analysis, const struct run *run)
{
	const struct metric *notable[METRICS_MAX];
	size_t count = metrics_notable(analysis_run_metrics(analysis, run), notable);
	struct buffer text = { 0 };

	for (size_t i = 0; i < LESSER(count, METRICS_NAMED); i++)
		list(&text, "%s %s", notable[i]->name, format_value(notable[i]->last).text);
	return buffer_take(&text);
}

char *wording_versions(struct analysis *analysis)
{
	const struct software *software = analysis_software(analysis);
	struct buffer text = { 0 };

	for (size_t i = 0; i < software->version_count; i++)
		list(&text, "%s %s", software->versions[i].package, software->versions[i].number);
	return buffer_take(&text);
}
