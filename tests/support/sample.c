#include "support/sample.h"

#include <stdio.h>

#include "base/memory.h"
#include "report/print.h"

static const struct report_options plain = { .ascii = true };

const struct rules *shipped_rules(void)
{
	static struct rules *rules;

	if (!rules) {
		rules = rules_new();
		rules_finish(rules);
	}
	return rules;
}

ssize_t sample_read(void *context, char *out, size_t size, uint64_t offset)
{
	const struct buffer *log = context;

	if (offset >= log->len)
		return 0;
	size = LESSER(size, log->len - offset);
	memcpy(out, log->data + offset, size);
	return (ssize_t)size;
}

struct sample *sample_new(const struct rules *rules, const struct baseline *baseline)
{
	struct sample *sample = xcalloc(1, sizeof(*sample));

	sample->analysis = analysis_new(rules ? rules : shipped_rules(), baseline);
	return sample;
}

int sample_add_source(struct sample *sample, const char *name)
{
	struct source_spec spec = { name, sample_read,
		                    &sample->logs[analysis_source_count(sample->analysis)], 0,
		                    sample->job };

	return analysis_add_source(sample->analysis, &spec);
}

void sample_append(struct sample *sample, int source, struct span bytes)
{
	if (!analysis_source_count(sample->analysis))
		sample_add_source(sample, "run.log");
	buffer_add(&sample->logs[source], bytes);
	analysis_grow_source(sample->analysis, source, sample->logs[source].len);
}

void sample_write(struct sample *sample, const char *bytes)
{
	sample_append(sample, 0, span_of(bytes));
	while (analysis_index(sample->analysis, UINT64_MAX) > 0)
		continue;
}

struct sample *sample_of_bytes(struct span log)
{
	struct sample *sample = sample_new(NULL, NULL);

	sample_append(sample, 0, log);
	analysis_finish(sample->analysis);
	return sample;
}

struct sample *sample_of(const char *log)
{
	return sample_of_bytes(span_of(log));
}

const char *sample_print(struct sample *sample)
{
	struct printer *printer = printer_new(sample->analysis, &plain, false, false);

	sample->text.len = 0;
	while (printer_print(printer, PRINT_ALL, &sample->text))
		continue;
	printer_free(printer);
	return buffer_string(&sample->text);
}

const char *sample_rows(struct sample *sample, struct view *view)
{
	struct place place;
	struct row row;

	sample->text.len = 0;
	while (view_work(view))
		continue;
	for (bool more = view_first(view, &place); more; more = view_next(view, &place)) {
		view_row(view, place, &row);
		print_row(&row, &plain, &sample->text);
		buffer_putc(&sample->text, '\n');
	}
	return buffer_string(&sample->text);
}

const char *sample_json(struct sample *sample)
{
	sample->text.len = 0;
	report_json(sample->analysis, &plain, &sample->text);
	return buffer_string(&sample->text);
}

const char *sample_verdict(struct sample *sample)
{
	const struct verdict *verdict = analysis_verdict(sample->analysis);
	const struct error *cause = verdict->cause;

	sample->text.len = 0;
	buffer_puts(&sample->text, outcome_name(verdict->outcome));
	if (cause)
		buffer_printf(&sample->text, " | %s", cause->headline);
	if (cause && cause->frame.path)
		buffer_printf(&sample->text, " | %s:%u", cause->frame.path, cause->frame.line);
	if (cause && cause->rank != NO_RANK)
		buffer_printf(&sample->text, " | rank %d", cause->rank);
	return buffer_string(&sample->text);
}

const char *sample_runs(struct sample *sample)
{
	const struct verdict *verdict = analysis_verdict(sample->analysis);

	sample->text.len = 0;
	for (size_t i = 0; i < verdict->run_count; i++)
		buffer_printf(&sample->text, "%s%d %s", i ? ", " : "",
		              (int)verdict->runs[i].first.line,
		              outcome_name(verdict->runs[i].outcome));
	return buffer_string(&sample->text);
}

void sample_free(struct sample *sample)
{
	analysis_free(sample->analysis);
	for (size_t i = 0; i < SAMPLE_SOURCES; i++)
		buffer_free(&sample->logs[i]);
	buffer_free(&sample->text);
	free(sample);
}

const char *sample_alerts(struct sample *sample)
{
	const struct verdict *verdict = analysis_verdict(sample->analysis);

	sample->text.len = 0;
	for (size_t i = 0; i < verdict->alert_count; i++)
		buffer_printf(&sample->text, "%s@%d: %s\n", verdict->alerts[i].kind,
		              (int)verdict->alerts[i].at.line, verdict->alerts[i].text);
	return buffer_string(&sample->text);
}
