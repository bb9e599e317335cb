/* From bytes to messages: escapes, line ends, glue and bars. */
#include <math.h>

#include "base/format.h"
#include "index/reader.h"
#include "support/expect.h"

#define BAD "\xef\xbf\xbd"

static void expect_clean(const char *raw, const char *seen)
{
	char out[256];
	struct cleaned cleaned = termtext_clean(span_of(raw), out, NULL);

	out[cleaned.len] = '\0';
	assert_string_equal(out, seen);
}

TEST(escape_sequences_and_controls_are_dropped)
{
	expect_clean("\033[1;31mred\033[0m \033[2Kx\033(B\033=", "red x");
	expect_clean("\033]8;;http://a\033\\link\033]8;;\033\\ \033]0;title\a.", "link .");
	expect_clean("a\a\x7f\xc2\x9b"
	             "b\tc\xe2\x80\xae\xe2\x80\xac",
	             "ab\tc");
	expect_clean("\xef\xbb\xbf"
	             "a\xc2\xa0"
	             "b",
	             "a b");
}

TEST(an_escape_with_no_end_swallows_nothing)
{
	expect_clean("\033]0;ValueError: x", "]0;ValueError: x");
	expect_clean("\033[12", "[12");
}

TEST(colour_codes_that_a_paste_made_visible_are_dropped)
{
	expect_clean(BAD "[36m(pid)" BAD "[0m \xe2\x90\x9b[1mx " BAD "[note]",
	             "(pid) x " BAD "[note]");
}

TEST(backspaces_overwrite_whole_characters)
{
	expect_clean("10%\b\b\b25%", "25%");
	expect_clean("a\xc3\xa9z\b\bE", "aEz");
	expect_clean("kept\b\b\b\b\b\b", "kept");
}

TEST(invalid_utf8_is_replaced_byte_by_byte)
{
	expect_clean("a\xff\xc0\xaf\xed\xa0\x80\xe2\x82", "a" BAD BAD BAD BAD BAD BAD BAD BAD);
}

TEST(colours_are_kept_as_styles)
{
	struct style_runs styles = { 0 };
	char out[256];

	termtext_clean(span_of("a\033[1;38;5;196mb\033[22;48;2;1;2;3mc\033[mD"), out, &styles);
	assert_int_equal(styles.count, 3);
	assert_int_equal(styles.items[0].start, 1);
	assert_int_equal(styles.items[0].style.foreground, COLOR_PALETTE | 196);
	assert_int_equal(styles.items[0].style.attributes, STYLE_BOLD);
	assert_int_equal(styles.items[1].style.background, COLOR_RGB | 0x010203);
	assert_int_equal(styles.items[1].style.attributes, 0);
	assert_int_equal(styles.items[2].style.foreground, COLOR_DEFAULT);
	assert_int_equal(termtext_clean(span_of("━━\033[1m\b\bab"), out, &styles).len, 2);
	assert_int_equal(styles.items[0].start, 2);
	free(styles.items);
}

TEST(any_run_of_returns_before_a_newline_ends_one_line)
{
	struct sample *sample = sample_of("one\r\ntwo\r\r\n\rthree");

	assert_string_equal(sample_print(sample), "one\ntwo\nthree\n");
	assert_int_equal(analysis_extent(sample->analysis).lines, 3);
	sample_free(sample);
}

TEST(overwritten_text_is_replaced_if_alike_and_otherwise_folded)
{
	expect_rows("copied 1 files\rcopied 20 files\n", "copied 20 files\n");
	expect_rows("waiting\rready\n", "> 1 line   overwritten\nready\n");
}

TEST(text_glued_to_noise_is_its_own_message)
{
	expect_rows("score 0.75" NUMA " Saved it\n", "score 0.75\n> 1 line   NUMA\n Saved it\n");
	expect_verdict(NUMA CRASH, CRASH_VERDICT);
}

TEST(a_bar_is_one_row_and_text_after_it_another)
{
	expect_rows("\r  0%|  | 0/2 [00:00<?, ?it/s]\r 50%|# | 1/2 [00:01<00:01, 1.0it/s]hello\n"
	            "\r100%|##| 2/2 [00:02<00:00, 1.0it/s]\n",
	            "hello\n100%|##| 2/2 [00:02<00:00, 1.0it/s]\n");
	expect_rows("1/2 [==>..] - ETA: 1s - loss: 0.9000\b\b\b\b\n2/2 [=====] - 2s 1s/step - "
	            "loss: 0.5000\n",
	            "2/2 [=====] - 2s 1s/step - loss: 0.5000\n");
}

TEST(a_finished_bar_is_never_replaced)
{
	expect_rows("\rEpoch 0: 100%|##| 2/2 [00:02<00:00]\rEpoch 1:   0%|  | 0/2 [00:00<?]"
	            "\rEpoch 1: 100%|##| 2/2 [00:02<00:00]\rEpoch 1: 100%|##| 2/2 [00:03<00:00]\n",
	            "Epoch 0: 100%|##| 2/2 [00:02<00:00]\nEpoch 1: 100%|##| 2/2 [00:03<00:00]\n");
}

TEST(nested_bars_are_one_row_each)
{
	expect_rows("\router:   0%|  | 0/2 [00:00<?]\n\rinner:   0%|  | 0/5 [00:00<?]\033[A\n"
	            "\rinner:  40%|# | 2/5 [00:01<00:01]\033[A\n\rinner: 100%|##| 5/5 "
	            "[00:02<00:00]\033[A\n"
	            "\router:  50%|# | 1/2 [00:02<00:02]\n",
	            "inner: 100%|##| 5/5 [00:02<00:00]\nouter:  50%|# | 1/2 [00:02<00:02]\n");
}

TEST(a_bar_that_wraps_is_redrawn_whole_but_other_wiped_lines_stay)
{
#define WIPE_TWO "\r\033[2K\033[1A\033[2K"
	expect_rows("Epoch 0 ━━━━━━━━ 1/3 0:00:01\n      loss: 0.9" WIPE_TWO
	            "Epoch 0 ━━━━━━━━ 2/3 0:00:02\n      loss: 0.8" WIPE_TWO
	            "Epoch 0 ━━━━━━━━ 3/3 0:00:03\n      loss: 0.7\n",
	            "Epoch 0 ━━━━━━━━ 3/3 0:00:03\n      loss: 0.7\n");
	expect_rows("worth knowing\n" WIPE_TWO "later\n", "worth knowing\nlater\n");
}

TEST(quantities_are_worded_briefly)
{
	assert_string_equal(format_bytes(16943645982).text, "15.8 GiB");
	assert_string_equal(format_duration(7500000).text, "2h05m");
	assert_string_equal(format_percent(29 / 100.).text, "29%");
	assert_string_equal(format_percent(0.9999).text, "99%");
	assert_string_equal(format_count(1234567, "line").text, "1,234,567 lines");
	assert_string_equal(format_value(-NAN).text, "nan");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(escape_sequences_and_controls_are_dropped),
		cmocka_unit_test(an_escape_with_no_end_swallows_nothing),
		cmocka_unit_test(colour_codes_that_a_paste_made_visible_are_dropped),
		cmocka_unit_test(backspaces_overwrite_whole_characters),
		cmocka_unit_test(invalid_utf8_is_replaced_byte_by_byte),
		cmocka_unit_test(colours_are_kept_as_styles),
		cmocka_unit_test(any_run_of_returns_before_a_newline_ends_one_line),
		cmocka_unit_test(overwritten_text_is_replaced_if_alike_and_otherwise_folded),
		cmocka_unit_test(text_glued_to_noise_is_its_own_message),
		cmocka_unit_test(a_bar_is_one_row_and_text_after_it_another),
		cmocka_unit_test(a_finished_bar_is_never_replaced),
		cmocka_unit_test(nested_bars_are_one_row_each),
		cmocka_unit_test(a_bar_that_wraps_is_redrawn_whole_but_other_wiped_lines_stay),
		cmocka_unit_test(quantities_are_worded_briefly),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
