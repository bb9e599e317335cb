/* Every mark of merged files leads back to its own text and line. */
#include <stdio.h>

#include "index/reader.h"
#include "support/expect.h"

/* File `n` writes at every (n + 1)th second, so that their pieces end at different places. */
static struct sample *merged(unsigned files, unsigned seconds)
{
	struct sample *sample = sample_new(NULL, NULL);
	struct buffer text = { 0 };

	for (unsigned file = 0; file < files; file++) {
		text.len = 0;
		for (unsigned time = 0, line = 1; time < seconds; time += file + 1, line++)
			buffer_printf(&text, "%02u:%02u:%02u file %u line %u\n", time / 3600,
			              time / 60 % 60, time % 60, file, line);
		sample_append(sample, sample_add_source(sample, "a.log"), buffer_span(&text));
	}
	buffer_free(&text);
	analysis_finish(sample->analysis);
	return sample;
}

static void expect_own_text(unsigned files, unsigned seconds, uint64_t stride)
{
	struct sample *sample = merged(files, seconds);
	struct reader *reader = analysis_new_reader(sample->analysis);
	uint64_t count = analysis_extent(sample->analysis).marks;
	char wanted[64];

	assert_true(count > seconds);
	for (uint64_t i = 0; i < count; i += 7) {
		uint64_t mark = i * stride % count;
		struct position at = analysis_position(sample->analysis, mark);

		snprintf(wanted, sizeof(wanted), "file %u line %u", at.source, (unsigned)at.line);
		assert_true(span_is(message_body(reader_get(reader, mark).message), wanted));
		assert_int_equal(analysis_find_line(sample->analysis, at.source, at.line), mark);
	}
	reader_free(reader);
	sample_free(sample);
}

TEST(a_few_long_files_are_read_back_in_any_order)
{
	expect_own_text(3, 30000, 1);
	expect_own_text(3, 30000, 7919);
}

TEST(sparse_files_are_read_back)
{
	expect_own_text(SAMPLE_SOURCES, 3000, 1);
}

TEST(a_bar_that_is_redrawn_after_another_files_line_moves_below_it)
{
	struct sample *sample = sample_new(NULL, NULL);
	int out = sample_add_source(sample, "out"), err = sample_add_source(sample, "err");

	sample_append(sample, err, span_of(" 10%|#  | 1/10 [00:01<00:09]\r"));
	analysis_index(sample->analysis, UINT64_MAX);
	sample_append(sample, out, span_of("saved\n"));
	analysis_index(sample->analysis, UINT64_MAX);
	sample_append(sample, err, span_of(" 20%|## | 2/10 [00:02<00:08]\n"));
	analysis_finish(sample->analysis);
	assert_string_equal(sample_print(sample),
	                    "out: saved\nerr:  20%|## | 2/10 [00:02<00:08]\n");
	sample_free(sample);
}

TEST(a_files_last_step_shows_though_the_next_file_has_its_like)
{
	struct sample *sample = sample_new(NULL, NULL);
	struct buffer text = { 0 };

	for (int step = 1; step <= 30; step++)
		buffer_printf(&text, "step %d loss=0.5\n", step);
	sample_append(sample, sample_add_source(sample, "a"), buffer_span(&text));
	sample_append(sample, sample_add_source(sample, "b"),
	              span_of("step 1 loss=0.25\nstep 2 loss=0.25\nstep 3 loss=0.25\nstep 4 "
	                      "loss=0.25\n"));
	analysis_finish(sample->analysis);
	assert_contains(sample_print(sample), "a: step 30 loss=0.5\n");
	sample_free(sample);
	buffer_free(&text);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_few_long_files_are_read_back_in_any_order),
		cmocka_unit_test(sparse_files_are_read_back),
		cmocka_unit_test(a_files_last_step_shows_though_the_next_file_has_its_like),
		cmocka_unit_test(a_bar_that_is_redrawn_after_another_files_line_moves_below_it),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
