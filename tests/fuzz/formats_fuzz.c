/* Any file of record formats is refused in safe words, or loads and then reads its own examples. */
#include "fuzz/fuzz.h"
#include "records/transcript.h"
#include "support/properties.h"

static void fuzz(struct span input)
{
	struct record_formats formats = { 0 };
	struct transcript transcript = { .formats = &formats };
	struct problem problem;

	if (record_formats_add_text(&formats, "fuzz.yaml", input, &problem) < 0) {
		require(is_safe_to_show(span_of(problem.text)));
	} else {
		for (size_t i = 0; i < formats.count; i++)
			if (formats.items[i].example)
				transcript_add_json_line(&transcript,
				                         span_of(formats.items[i].example));
		transcript_flush(&transcript);
		require(!transcript.out.len || span_ends_with(buffer_span(&transcript.out), "\n"));
	}
	transcript_free(&transcript);
	record_formats_free(&formats);
}
