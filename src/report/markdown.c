/* --report. Whatever came from the log goes inside a code fence, so that it stays text. */
#include "base/format.h"
#include "base/memory.h"
#include "errors/incidents.h"
#include "report/redact.h"
#include "report/report.h"
#include "report/wording.h"
#include "rules/secrets.h"
#include "view/view.h"

enum {
	ERROR_ROWS_MAX = 60,
	ROWS_BEFORE = 10,
	ROW_BYTES_MAX = 2000
};

struct page {
	struct analysis *analysis;
	const struct report_options *options;
	struct buffer section; /* the text of the one in hand */
	struct buffer *out;
};

static size_t longest_backticks(struct span text)
{
	size_t longest = 0, streak = 0;

	for (size_t i = 0; i < text.len; i++) {
		streak = text.ptr[i] == '`' ? streak + 1 : 0;
		longest = GREATER(longest, streak);
	}
	return longest;
}

/* Writes out the section, if it has anything, in a fence longer than any within it. */
static void end_section(struct page *page, const char *title)
{
	struct buffer text = { 0 }, fence = { 0 };

	redact(buffer_span(&page->section), page->options->home, &text);
	for (size_t i = GREATER(longest_backticks(buffer_span(&text)) + 1, 3); i; i--)
		buffer_putc(&fence, '`');
	if (text.len)
		buffer_printf(page->out, "\n### %s\n\n%stext\n%s%s\n", title, buffer_string(&fence),
		              buffer_string(&text), buffer_string(&fence));
	buffer_free(&text);
	buffer_free(&fence);
	page->section.len = 0;
}

/* Adds a line unless its text is empty, and frees the text. */
static void add_line(struct page *page, const char *label, char *text)
{
	if (*text)
		buffer_printf(&page->section, "%s%s\n", label, text);
	free(text);
}

static void add_frame(struct buffer *section, const struct frame *frame)
{
	buffer_printf(section, "  File \"%s\", line %u", frame->path, frame->line);
	if (frame->function)
		buffer_printf(section, ", in %s", frame->function);
}

static void add_text(struct buffer *section, struct span text)
{
	struct span kept = secrets_cut(text, ROW_BYTES_MAX);

	buffer_printf(section, "%.*s%s", SPAN_ARGS(kept), kept.len < text.len ? "..." : "");
}

/* Rows are worded as Python words them, which is what the report's readers expect. */
static void add_row(struct page *page, struct view *view, struct place place)
{
	struct row row;

	view_row(view, place, &row);
	if (row.kind == ROW_CODE)
		buffer_puts(&page->section, "    ");
	if (row.kind == ROW_FOLD || row.kind == ROW_FRAMES)
		buffer_printf(&page->section, "%s[%.*s%s%.*s]", row.depth ? "  " : "",
		              SPAN_ARGS(row.text), row.note.len ? ": " : "", SPAN_ARGS(row.note));
	else if (row.kind != ROW_FRAME)
		add_text(&page->section, row.text);
	else if (view_frame(view, place))
		add_frame(&page->section, view_frame(view, place));
	buffer_putc(&page->section, '\n');
}

/* The deepest frames say most, so a long traceback loses its start. */
static void add_error(struct page *page, struct view *view, struct place head)
{
	struct place place = head;
	size_t count = 0;

	if (analysis_incident(page->analysis, head.mark)->trace.has_traceback)
		buffer_puts(&page->section, "Traceback (most recent call last):\n");
	while (view_next(view, &place) && place.mark == head.mark)
		count++;
	if (count > ERROR_ROWS_MAX)
		buffer_printf(&page->section, "  [%zu rows left out]\n", count - ERROR_ROWS_MAX);
	for (place = head; count && view_next(view, &place); count--)
		if (count <= ERROR_ROWS_MAX)
			add_row(page, view, place);
	add_row(page, view, head);
}

static void add_log(struct page *page)
{
	const struct run *run = verdict_last_run(analysis_verdict(page->analysis));
	struct view *view = view_new(page->analysis, true);
	struct place end, place;
	bool has_cause = view_cause(view, &end);

	for (size_t i = 0; i < run->error_count; i++) {
		uint64_t mark = run->errors[i].at.mark;

		if (mark != NO_MARK && run->errors[i].blamed &&
		    analysis_incident(page->analysis, mark) && view_reveal(view, mark, &place))
			add_error(page, view, place);
	}
	end_section(page, "Traceback, trimmed");
	if (has_cause ? view_previous(view, &end) : view_last(view, &end)) {
		place = end;
		for (int rows = 1; rows < ROWS_BEFORE && view_previous(view, &place);)
			rows++;
		do
			add_row(page, view, place);
		while (place_compare(place, end) < 0 && view_next(view, &place));
	}
	end_section(page, has_cause ? "Just before it" : "The end of the log");
	view_free(view);
}

static void add_environment(struct page *page)
{
	const struct gpus *gpus = analysis_gpus(page->analysis);
	const struct software *software = analysis_software(page->analysis);

	add_line(page, "GPUs: ", wording_gpus(page->analysis));
	if (gpus->count && gpus->items[0].capability[0])
		add_line(page, "Compute capability: ", xstrdup(gpus->items[0].capability));
	add_line(page, "Versions: ", wording_versions(page->analysis));
	for (size_t i = 0; i < software->library_count; i++)
		add_line(page, software->libraries[i].loaded ? "Loaded: " : "Missing: ",
		         xstrdup(software->libraries[i].name));
	end_section(page, "GPUs and versions seen");
}

void report_markdown(struct analysis *analysis, const struct report_options *options,
                     struct buffer *out)
{
	const struct verdict *verdict = analysis_verdict(analysis);
	const struct error *cause = verdict->cause;
	struct page page = { analysis, options, { 0 }, out };

	buffer_printf(out, "## Outcome: %s\n", verdict_word(verdict));
	add_line(&page, "", wording_extent(analysis));
	add_line(&page, "Last metrics: ", wording_metrics(analysis, verdict_last_run(verdict)));
	for (size_t i = 0; i < verdict->alert_count; i++)
		buffer_printf(&page.section, "Alert (%s): %s\n", verdict->alerts[i].kind,
		              verdict->alerts[i].text);
	for (size_t i = 0; i < verdict->changes.count; i++)
		buffer_printf(&page.section, "Changed: %s\n", verdict->changes.items[i]);
	end_section(&page, "Run");
	if (cause) {
		add_line(&page, "", xstrdup(cause->headline));
		add_line(&page, "In the log: ", wording_place(analysis, cause->at, cause->ranks));
		if (cause->frame.path)
			add_line(&page, "In the code: ", frame_describe(&cause->frame, true));
		add_line(&page, "Why: ", run_explain(verdict_last_run(verdict)));
		if (cause->advice)
			add_line(&page, "Advice: ", xstrdup(cause->advice));
	}
	end_section(&page, "Cause");
	add_log(&page);
	add_environment(&page);
	buffer_puts(out,
	            "\nWritten by " PACKAGE_STRING
	            ". Home folders are shortened and well-known token "
	            "formats masked, but that is best effort: read this before you post it.\n");
	buffer_free(&page.section);
}
