/* Any bytes, however they are cut into reads, lose nothing and give safe reports. */
#include "fuzz/fuzz.h"
#include "report/print.h"
#include "support/properties.h"

static void require_safe(struct buffer *text)
{
	for (size_t i = 0; i < text->len; i++)
		text->data[i] = (char)(text->data[i] == '\n' ? ' ' : text->data[i]);
	require(is_safe_to_show(buffer_span(text)));
}

/* As a live job is printed, with pauses in which the run settles. */
static void print_live(struct span input)
{
	struct report_options options = { 0 };
	struct sample *sample = sample_of("");
	struct printer *printer = printer_new(sample->analysis, &options, false, true);

	for (size_t at = 0, len; at < input.len; at += len) {
		len = LESSER(input.len - at, 20 + (size_t)(input.ptr[at] & 0x7f));
		sample_append(sample, 0, span_slice(input, at, at + len));
		analysis_index(sample->analysis, UINT64_MAX);
		if (len % 2)
			analysis_settle(sample->analysis);
		printer_print(printer, len % 3 ? PRINT_WAITING : PRINT_SETTLED, &sample->text);
	}
	analysis_finish(sample->analysis);
	printer_print(printer, PRINT_ALL, &sample->text);
	report_summary(sample->analysis, &options, &sample->text);
	report_markdown(sample->analysis, &options, &sample->text);
	report_explain(sample->analysis, 1, &sample->text);
	require_safe(&sample->text);
	require_no(property_nothing_is_lost(sample));
	printer_free(printer);
	sample_free(sample);
}

static void fuzz(struct span input)
{
	require_no(property_cuts_do_not_matter(input, 100, input.len));
	print_live(input);
}
