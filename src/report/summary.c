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
	CHANGES_SHOWN = 12
};

struct sheet {
	struct analysis *analysis;
	const struct report_options *options;
	struct buffer *out;
};

static enum tone tone_of(enum outcome outcome)
{
	return outcome == OUTCOME_FAILED ? TONE_BAD
	       : outcome == OUTCOME_OK   ? TONE_GOOD
	                                 : TONE_STRONG;
}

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

/* A count of errors with no cause would leave the reader to wonder what they were. */
static void add_last_error(const struct sheet *sheet, const struct error *error)
{
	begin(sheet, error->survived ? "Survived" : "Error");
	add_cut(sheet->out, sheet->options->color, TONE_PLAIN, error->headline, HEADLINE_BYTES);
	end_with(sheet, wording_place(sheet->analysis, error->at, error->ranks));
}

static void add_changes(const struct sheet *sheet, const struct verdict *verdict)
{
	for (size_t i = 0; i < LESSER(verdict->change_count, CHANGES_SHOWN); i++)
		add_line(sheet, i ? "" : "Changed", xstrdup(verdict->changes[i]));
	if (verdict->change_count > CHANGES_SHOWN)
		add_line(sheet, "", xprintf("and %zu more", verdict->change_count - CHANGES_SHOWN));
	if (verdict->has_baseline && !verdict->change_count)
		add_line(sheet, "Changed", xstrdup("nothing in GPUs, libraries or versions"));
}

void report_summary(struct analysis *analysis, const struct report_options *options,
                    struct buffer *out)
{
	const struct verdict *verdict = analysis_verdict(analysis);
	struct sheet sheet = { analysis, options, out };

	begin(&sheet, "Outcome");
	paint(out, options->color, tone_of(verdict->outcome), span_of(verdict_word(verdict)));
	end_with(&sheet, wording_extent(analysis));
	if (verdict->cause)
		add_cause(&sheet, verdict->cause);
	else if (verdict->error_count)
		add_last_error(&sheet, &verdict->errors[verdict->error_count - 1]);
	add_line(&sheet, "GPUs", wording_gpus(analysis));
	for (size_t i = 0; i < verdict->alert_count; i++) {
		begin(&sheet, "Alert");
		paint(out, options->color, TONE_WARNING, span_of(verdict->alerts[i].kind));
		buffer_printf(out, ": %s", verdict->alerts[i].text);
		end_with(&sheet, wording_place(analysis, verdict->alerts[i].at, ""));
	}
	add_line(&sheet, "Metrics", wording_metrics(analysis));
	add_changes(&sheet, verdict);
	if (options->log_path)
		add_line(&sheet, "Log", safe_copy(options->log_path));
}

void report_line(struct analysis *analysis, const struct report_options *options,
                 struct buffer *out)
{
	const struct verdict *verdict = analysis_verdict(analysis);
	const struct metric *notable[METRICS_MAX];

	buffer_printf(out, "%s: ", analysis_source_name(analysis, 0));
	paint(out, options->color, tone_of(verdict->outcome), span_of(verdict_word(verdict)));
	if (metrics_notable(analysis_metrics(analysis), notable) && notable[0]->role == METRIC_LOSS)
		buffer_printf(out, ", %s %s", notable[0]->name,
		              format_value(notable[0]->last).text);
	for (size_t i = 0; i < verdict->alert_count; i++)
		buffer_printf(out, ", %s alert", verdict->alerts[i].kind);
	if (verdict->cause) {
		buffer_puts(out, ": ");
		add_cut(out, false, TONE_PLAIN, verdict->cause->headline, LISTED_HEADLINE_BYTES);
	}
	buffer_putc(out, '\n');
}
