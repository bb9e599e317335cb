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

struct sheet {
	struct analysis *analysis;
	const struct report_options *options;
	struct buffer *out;
};

static void begin(const struct sheet *sheet, const char *label)
{
	paint(sheet->out, sheet->options->color, TONE_FAINT, span_of(label));
	buffer_printf(sheet->out, "%*s", LABEL_COLUMNS - (int)strlen(label), "");
}

static void add_cut(struct buffer *out, bool color, enum tone tone, const char *text, size_t limit)
{
	struct span whole = span_of(text);

	paint(out, color, tone, utf8_cut(whole, limit));
	buffer_puts(out, whole.len > limit ? "..." : "");
}

/* Ends the line with a remark in brackets, if there is one, and frees it. */
static void end_with(const struct sheet *sheet, char *remark)
{
	if (*remark)
		buffer_printf(sheet->out, " (%s)", remark);
	buffer_putc(sheet->out, '\n');
	free(remark);
}

/* Adds a line unless its text is empty, and frees the text. */
static void add_line(const struct sheet *sheet, const char *label, char *text)
{
	if (*text) {
		begin(sheet, label);
		buffer_printf(sheet->out, "%s\n", text);
	}
	free(text);
}

/* Only prose is wrapped: a cause or a path stays on one line, to be copied and searched for. */
static void add_prose(const struct sheet *sheet, const char *label, struct span text)
{
	size_t columns = sheet->options->columns, used = LABEL_COLUMNS;

	begin(sheet, label);
	while (text.len) {
		struct span word = span_take(&text, " ");

		if (used > LABEL_COLUMNS && columns && used + word.len > columns) {
			buffer_printf(sheet->out, "\n%*s", LABEL_COLUMNS, "");
			used = LABEL_COLUMNS;
		}
		buffer_printf(sheet->out, "%s%.*s", used > LABEL_COLUMNS ? " " : "",
		              SPAN_ARGS(word));
		used += word.len + 1;
	}
	buffer_putc(sheet->out, '\n');
}

static void add_cause(const struct sheet *sheet, const struct error *cause)
{
	begin(sheet, "Cause");
	add_cut(sheet->out, sheet->options->color, TONE_STRONG, cause->headline, HEADLINE_BYTES);
	end_with(sheet, wording_place(sheet->analysis, cause->at, cause->ranks));
	if (cause->frame.path)
		add_line(sheet, "Where", frame_describe(&cause->frame, true));
	if (cause->frame.code)
		add_line(sheet, "", xprintf("  %s", cause->frame.code));
	if (cause->advice)
		add_prose(sheet, "Advice", span_of(cause->advice));
}

/* A count of errors would leave the reader to wonder what they were. */
static void add_last_error(const struct sheet *sheet, const struct run *run, bool survived)
{
	const struct error *error = run->errors + run->error_count;

	while (error > run->errors && error[-1].survived != survived)
		error--;
	if (error-- == run->errors)
		return;
	begin(sheet, survived ? "Survived" : "Error");
	add_cut(sheet->out, sheet->options->color, TONE_PLAIN, error->headline, HEADLINE_BYTES);
	end_with(sheet, wording_place(sheet->analysis, error->at, error->ranks));
}

static void add_reasons(const struct sheet *sheet, const struct run *run)
{
	char *why = run_explain(run);

	add_prose(sheet, "Why", span_of(why));
	free(why);
}

/* Of many earlier failures, the latest are named. */
static void add_alerts(const struct sheet *sheet, const struct verdict *verdict)
{
	size_t own = verdict_last_run(verdict)->alert_count, earlier = verdict->alert_count - own;
	size_t left_out = earlier > FAILURES_SHOWN + 1 ? earlier - FAILURES_SHOWN : 0;

	for (size_t i = 0; i < verdict->alert_count; i++) {
		const struct alert *alert = &verdict->alerts[i];

		begin(sheet, "Alert");
		paint(sheet->out, sheet->options->color, TONE_WARNING, span_of(alert->kind));
		if (i == own && left_out) {
			buffer_printf(sheet->out, ": %zu runs failed before these\n", left_out);
			i += left_out - 1;
			continue;
		}
		buffer_printf(sheet->out, ": %s", alert->text);
		end_with(sheet, wording_place(sheet->analysis, alert->at, ""));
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

static void add_runs(const struct sheet *sheet, const struct verdict *verdict)
{
	for (size_t i = verdict->run_count - LESSER(verdict->run_count, RUNS_SHOWN);
	     i < verdict->run_count; i++) {
		const struct run *run = &verdict->runs[i];
		char *label = xprintf("Run %zu", i + 1);

		begin(sheet, label);
		paint(sheet->out, sheet->options->color, tone_of_outcome(run->outcome),
		      span_of(run_word(run)));
		add_run_in_brief(sheet->out, sheet->analysis, run);
		end_with(sheet, xstrdup(run->title));
		free(label);
	}
}

static void add_changes(const struct sheet *sheet, const struct verdict *verdict)
{
	for (size_t i = 0; i < LESSER(verdict->changes.count, CHANGES_SHOWN); i++)
		add_line(sheet, i ? "" : "Changed", xstrdup(verdict->changes.items[i]));
	if (verdict->changes.count > CHANGES_SHOWN)
		add_line(sheet, "",
		         xprintf("and %zu more", verdict->changes.count - CHANGES_SHOWN));
	if (verdict->has_baseline && !verdict->changes.count)
		add_line(sheet, "Changed", xstrdup("nothing in GPUs, libraries or versions"));
}

/* A job's output and errors may each have a file. */
static void add_logs(const struct sheet *sheet)
{
	struct analysis_extent extent = analysis_extent(sheet->analysis);

	if (extent.sources_with_text < 2) {
		add_line(sheet, "Log", safe_copy(sheet->options->log_path));
		return;
	}
	for (uint32_t i = 0; i < extent.sources; i++)
		add_line(sheet, "Log", xstrdup(analysis_source_name(sheet->analysis, i)));
}

void report_summary(struct analysis *analysis, const struct report_options *options,
                    struct buffer *out)
{
	const struct verdict *verdict = analysis_verdict(analysis);
	const struct run *last = verdict_last_run(verdict);
	struct sheet sheet = { analysis, options, out };

	begin(&sheet, "Outcome");
	paint(out, options->color, tone_of_outcome(verdict->outcome),
	      span_of(verdict_word(verdict)));
	end_with(&sheet, wording_extent(analysis));
	if (verdict->cause)
		add_cause(&sheet, verdict->cause);
	else
		add_last_error(&sheet, last, false);
	add_last_error(&sheet, last, true);
	add_reasons(&sheet, last);
	add_line(&sheet, "GPUs", wording_gpus(analysis));
	add_alerts(&sheet, verdict);
	add_line(&sheet, "Metrics", wording_metrics(analysis, last, METRICS_NAMED));
	if (verdict->run_count > 1)
		add_runs(&sheet, verdict);
	add_changes(&sheet, verdict);
	if (options->log_path)
		add_logs(&sheet);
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
