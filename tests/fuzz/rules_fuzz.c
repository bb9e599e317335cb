/* Any rule file is refused in safe words, or loads and then reads its own text as a log. */
#include "fuzz/fuzz.h"
#include "support/properties.h"

static void fuzz(struct span input)
{
	struct rules *rules = rules_new();
	struct problem problem;

	if (rules_add_text(rules, "fuzz.yaml", input, &problem) < 0) {
		require(is_safe_to_show(span_of(problem.text)));
	} else {
		rules_finish(rules);

		struct sample *sample = sample_new(rules, NULL);

		sample_append(sample, 0, input);
		analysis_finish(sample->analysis);
		require_no(property_nothing_is_lost(sample));
		require(*sample_json(sample) == '{');
		sample_free(sample);
	}
	rules_free(rules);
}
