#include "base/format.h"
#include "base/memory.h"
#include "base/split.h"
#include "base/utf8.h"
#include "report/paint.h"
#include "report/report.h"
#include "report/wording.h"

enum {
	LABEL_COLUMNS = 9,
	HEADLINE_BYTES = 400,
	LISTED_HEADLINE_BYTES = 160,
	CHANGES_SHOWN = 12,
	FAILURES_SHOWN = 4,
	RUNS_SHOWN = 10,
};

struct writer {
	struct analysis *analysis;
	const struct report_options *options;
	struct buffer *out;
};

static void begin(const struct writer *writer, const char *label)
{
	paint(writer->out, writer->options->color, TONE_FAINT, span_of(label));
	buffer_printf(writer->out, "%*s", LABEL_COLUMNS - (int)strlen(label), "");
}

static void add_cut(struct buffer *out, bool color, enum tone tone, const char *text, size_t limit)
{
	struct span whole = span_of(text);

	paint(out, color, tone, utf8_cut(whole, limit));
	buffer_puts(out, whole.len > limit ? "..." : "");
}

/* Ends the line with a remark in brackets, if there is one, and frees it. */
static void end_with(const struct writer *writer, char *remark)
{
	if (*remark)
		buffer_printf(writer->out, " (%s)", remark);
	buffer_putc(writer->out, '\n');
	free(remark);
}

/* Adds a line unless its text is empty, and frees the text. */
static void add_line(const struct writer *writer, const char *label, char *text)
{
	if (*text) {
		begin(writer, label);
		buffer_printf(writer->out, "%s\n", text);
	}
	free(text);
}

/* Only prose is wrapped: a cause or a path stays on one line, to be copied and searched for. */
static void add_prose(const struct writer *writer, const char *label, struct span text)
{
	size_t columns = writer->options->columns, used = LABEL_COLUMNS;

	begin(writer, label);
	while (text.len) {
		struct span word = span_take(&text, " ");

		if (used > LABEL_COLUMNS && columns && used + word.len > columns) {
			buffer_printf(writer->out, "\n%*s", LABEL_COLUMNS, "");
			used = LABEL_COLUMNS;
		}
		buffer_printf(writer->out, "%s%.*s", used > LABEL_COLUMNS ? " " : "",
		              SPAN_ARGS(word));
		used += word.len + 1;
	}
	buffer_putc(writer->out, '\n');
}

static void add_cause(const struct writer *writer, const struct error *cause)
{
	begin(writer, "Cause");
	add_cut(writer->out, writer->options->color, TONE_STRONG, cause->headline, HEADLINE_BYTES);
	end_with(writer, wording_place(writer->analysis, cause->at, cause->ranks));
	if (cause->frame.path)
		add_line(writer, "Where", frame_describe(&cause->frame, true));
	if (cause->frame.code)
		add_line(writer, "", xprintf("  %s", cause->frame.code));
	if (cause->advice)
		add_prose(writer, "Advice", span_of(cause->advice));
}

/* A count of errors would leave the reader to wonder what they were. */
static void add_last_error(const struct writer *writer, const struct run *run, bool survived)
{
	size_t end = run->error_count;

	while (end && run->errors[end - 1].survived != survived)
		end--;
	if (!end)
		return;

	const struct error *error = &run->errors[end - 1];

	begin(writer, survived ? "Survived" : "Error");
	add_cut(writer->out, writer->options->color, TONE_PLAIN, error->headline, HEADLINE_BYTES);
	end_with(writer, wording_place(writer->analysis, error->at, error->ranks));
}

static void add_reasons(const struct writer *writer, const struct run *run)
{
	char *why = run_explain(run);

	add_prose(writer, "Why", span_of(why));
	free(why);
}

/* Of many earlier failures, the latest are named. */
static void add_alerts(const struct writer *writer, const struct verdict *verdict)
{
	size_t own = verdict_last_run(verdict)->alert_count, earlier = verdict->alert_count - own;
	size_t left_out = earlier > FAILURES_SHOWN + 1 ? earlier - FAILURES_SHOWN : 0;

	for (size_t i = 0; i < verdict->alert_count; i++) {
		const struct alert *alert = &verdict->alerts[i];

		begin(writer, "Alert");
		paint(writer->out, writer->options->color, TONE_WARNING, span_of(alert->kind));
		if (i == own && left_out) {
			buffer_printf(writer->out, ": %zu runs failed before these\n", left_out);
			i += left_out - 1;
			continue;
		}
		buffer_printf(writer->out, ": %s", alert->text);
		end_with(writer, wording_place(writer->analysis, alert->at, ""));
	}
}

/* ", loss 0.2, nan alert" */
static void add_run_in_brief(struct buffer *out, struct analysis *analysis, const struct run *run)
{
	const struct metric *notable[METRICS_MAX];

	if (metrics_notable(analysis_run_metrics(analysis, run), notable) &&
	    notable[0]->role == METRIC_LOSS)
		buffer_printf(out, ", %s %s", notable[0]->name,
		              format_value(notable[0]->last).text);
	for (size_t i = 0; i < run->alert_count; i++)
		buffer_printf(out, ", %s alert", run->alerts[i].kind);
}

static void add_runs(const struct writer *writer, const struct verdict *verdict)
{
	for (size_t i = verdict->run_count - LESSER(verdict->run_count, RUNS_SHOWN);
	     i < verdict->run_count; i++) {
		const struct run *run = &verdict->runs[i];
		char *label = xprintf("Run %zu", i + 1);

		begin(writer, label);
		paint(writer->out, writer->options->color, tone_of_outcome(run->outcome),
		      span_of(run_word(run)));
		add_run_in_brief(writer->out, writer->analysis, run);
		end_with(writer, xstrdup(run->title));
		free(label);
	}
}

static void add_changes(const struct writer *writer, const struct verdict *verdict)
{
	for (size_t i = 0; i < LESSER(verdict->changes.count, CHANGES_SHOWN); i++)
		add_line(writer, i ? "" : "Changed", xstrdup(verdict->changes.items[i]));
	if (verdict->changes.count > CHANGES_SHOWN)
		add_line(writer, "",
		         xprintf("and %zu more", verdict->changes.count - CHANGES_SHOWN));
	if (verdict->has_baseline && !verdict->changes.count)
		add_line(writer, "Changed",
		         xstrdup("nothing in settings, GPUs, libraries or versions"));
}

/* A job's output and errors may each have a file. */
static void add_logs(const struct writer *writer)
{
	struct analysis_extent extent = analysis_extent(writer->analysis);

	if (extent.sources_with_text < 2) {
		add_line(writer, "Log", safe_copy(writer->options->log_path));
		return;
	}
	for (uint32_t i = 0; i < extent.sources; i++)
		add_line(writer, "Log", xstrdup(analysis_source_name(writer->analysis, i)));
}

void report_summary(struct analysis *analysis, const struct report_options *options,
                    struct buffer *out)
{
	const struct verdict *verdict = analysis_verdict(analysis);
	const struct run *last = verdict_last_run(verdict);
	struct writer writer = { analysis, options, out };

	begin(&writer, "Outcome");
	paint(out, options->color, tone_of_outcome(verdict->outcome),
	      span_of(verdict_word(verdict)));
	end_with(&writer, wording_extent(analysis));
	if (verdict->cause)
		add_cause(&writer, verdict->cause);
	else
		add_last_error(&writer, last, false);
	add_last_error(&writer, last, true);
	add_reasons(&writer, last);
	add_line(&writer, "GPUs", wording_gpus(analysis));
	add_alerts(&writer, verdict);
	add_line(&writer, "Metrics", wording_metrics(analysis, last));
	if (verdict->run_count > 1)
		add_runs(&writer, verdict);
	add_changes(&writer, verdict);
	if (options->log_path)
		add_logs(&writer);
}

void report_line(struct analysis *analysis, const char *name, const struct report_options *options,
                 struct buffer *out)
{
	const struct verdict *verdict = analysis_verdict(analysis);

	buffer_printf(out, "%s: ", name);
	paint(out, options->color, tone_of_outcome(verdict->outcome),
	      span_of(verdict_word(verdict)));
	add_run_in_brief(out, analysis, verdict_last_run(verdict));
	if (verdict->run_count > 1)
		buffer_printf(out, ", %s", verdict_tally(verdict).text);
	if (verdict->cause) {
		buffer_puts(out, ": ");
		add_cut(out, false, TONE_PLAIN, verdict->cause->headline, LISTED_HEADLINE_BYTES);
	}
	buffer_putc(out, '\n');
}
