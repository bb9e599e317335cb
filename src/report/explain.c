/* --explain: how each message of a line was taken apart, and what became of it. */
#include "errors/incidents.h"
#include "index/reader.h"
#include "report/report.h"

static void add_part(struct buffer *out, const char *label, struct span text)
{
	if (text.len)
		buffer_printf(out, "  %-9s%.*s\n", label, SPAN_ARGS(text));
}

static void add_rule(struct buffer *out, const char *label, const struct rule *rule)
{
	buffer_printf(out, "  %-9s%s, which means %s (%s:%zu)\n", label, rule->name,
	              meaning_name(rule->means), rule->file, rule->line);
}

static void add_pattern(struct buffer *out, const char *label, const struct pattern *pattern)
{
	if (!pattern || !*pattern->text)
		return;
	buffer_printf(out, "  %-9s", label);
	buffer_add_safe(out, span_of(pattern->text));
	buffer_putc(out, '\n');
}

static void add_match(struct buffer *out, struct finder *finder, const struct rule *rule,
                      struct span body)
{
	struct capture capture;

	add_rule(out, "Rule", rule);
	add_pattern(out, "  header", rule->header);
	add_pattern(out, "  match", rule->match);
	if (!finder_rematch(finder, rule, body))
		return;
	add_part(out, "Matched", span_slice(body, finder->matcher.start, finder->matcher.end));
	for (size_t cursor = 0; matcher_capture(&finder->matcher, &cursor, &capture);)
		buffer_printf(out, "  Group    %s = %.*s\n", capture.name, SPAN_ARGS(capture.text));
}

static const char *role_in_error(enum trace_role role)
{
	static const char *const roles[] = {
		[TRACE_STRUCTURE] = "part of the structure",
		[TRACE_CODE] = "a folded line of code",
		[TRACE_DETAIL] = "a folded detail",
		[TRACE_MESSAGE] = "a line of the message",
		[TRACE_HEADLINE] = "a line of the message",
		[TRACE_USER_FRAME] = "one of your frames",
		[TRACE_USER_CODE] = "your line of code",
		[TRACE_LIBRARY_FRAME] = "a library frame",
		[TRACE_DEFINITION_FRAME] = "a frame of an op's definition",
		[TRACE_ASIDE_FRAME] = "a frame of another thread",
	};

	return roles[role];
}

static bool raised_alert(struct analysis *analysis, uint64_t mark)
{
	const struct run *run = analysis_run_at(analysis, mark);

	for (size_t i = 0; i < run->alert_count; i++)
		if (run->alerts[i].at.mark == mark)
			return true;
	return false;
}

static void add_result(struct buffer *out, struct analysis *analysis, uint64_t at)
{
	static const char *const results[] = {
		[MARK_TEXT] = "shown",
		[MARK_BLANK] = "blank",
		[MARK_BAR] = "shown as a progress bar",
		[MARK_WARNING] = "shown as a warning",
		[MARK_DETAIL] = "tucked under the warning that it continues",
		[MARK_OLD_FRAME] = "tucked under a later frame of its bar",
		[MARK_GONE] = "drawn over",
	};
	struct mark mark = index_get(analysis_marks(analysis), at);
	const struct incident *incident = analysis_incident(analysis, at);
	const struct error *error =
		incident ? analysis_error_at(analysis, incident->first_mark) : NULL;

	buffer_puts(out, "  Result   ");
	if (incident)
		buffer_printf(
			out, "%s, in %s that starts at line %llu\n",
			role_in_error(mark.kind == MARK_ERROR ? incident->first_role : mark.value),
			error && error->blamed ? "the cause" : "an error",
			(unsigned long long)analysis_position(analysis, incident->first_mark).line);
	else if (raised_alert(analysis, at))
		buffer_puts(out, "shown, as it raised an alert\n");
	else if (mark.kind == MARK_FOLDED)
		buffer_printf(out, "folded as \"%s\"%s\n",
		              tag_name(analysis_rules(analysis), mark.value & ~TAG_MORE),
		              mark.value & TAG_MORE ? ", with the message that it continues" : "");
	else
		buffer_printf(out, "%s\n", results[mark.kind]);
}

static void explain_message(struct analysis *analysis, struct reader *reader, uint64_t mark,
                            struct buffer *out)
{
	struct passage passage = reader_get(reader, mark);
	const struct message *message = passage.message;
	const struct form *form = &message->form;
	struct finder *finder = &reader_scanner(reader)->finder;
	struct span text = message_text(message), body = message_body(message);
	const struct rule *rule = form->rule;

	buffer_printf(out, "%.*s\n", SPAN_ARGS(text));
	add_part(out, "Prefix", span_trim(span_slice(text, 0, form->header_start)));
	add_part(out, "Header", span_trim(span_slice(text, form->header_start, form->header_end)));
	if (form->header)
		add_rule(out, "  rule", form->header);
	if (form->header_end)
		add_part(out, "Body", body);
	if (analysis_incident(analysis, mark) && (!rule || rule->fallback))
		rule = finder_search(finder, STAGE_ERROR,
		                     &(struct subject){ span_slice(text, 0, form->header_end), body,
		                                        form->level });
	if (rule)
		add_match(out, finder, rule, body);
	else
		buffer_puts(out, "  Rule     none matches\n");
	for (size_t i = 0; i < form->pair_count; i++) {
		const struct pair *pair = &passage.batch->pairs[message->first_pair + i];

		buffer_printf(out, "  Metric   %.*s = %g\n", (int)pair->name_len,
		              text.ptr + pair->name, pair->value);
	}
	add_result(out, analysis, mark);
}

bool report_explain(struct analysis *analysis, uint64_t line, struct buffer *out)
{
	const struct index *index = analysis_marks(analysis);
	uint64_t first = analysis_find_line(analysis, 0, line), mark = first;

	if (first == NO_MARK || analysis_position(analysis, first).line != line)
		return false;

	struct reader *reader = analysis_new_reader(analysis);

	do
		explain_message(analysis, reader, mark++, out);
	while (mark < index->count && !index_get(index, mark).starts_line &&
	       !analysis_position(analysis, mark).source);
	reader_free(reader);
	return true;
}
