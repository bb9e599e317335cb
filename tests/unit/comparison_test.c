/* Ranking runs, and finding the settings that differ among them. */
#include <math.h>

#include "report/standings.h"
#include "support/expect.h"
#include "ui/series.h"

#define EPOCHS(first, second)                                                                      \
	"epoch 1 loss=0.9 val_acc=" #first "\nepoch 2 loss=0.5 val_acc=" #second "\n"

/* The logs are called a, b and so on. The caller frees the text. */
static char *standings_of(bool as_json, const char *const *logs)
{
	struct standings standings;
	struct buffer text = { 0 };

	standings_init(&standings, as_json);
	for (size_t i = 0; logs[i]; i++) {
		struct sample *sample = sample_of(logs[i]);

		standings_take_log(&standings, i, (char[]){ (char)('a' + i), 0 }, sample->analysis);
		sample_free(sample);
	}
	standings_report(&standings, &(struct report_options){ 0 }, &text);
	standings_free(&standings);
	return buffer_take(&text);
}

#define expect_table(wanted, ...)                                                                  \
	do {                                                                                       \
		char *table = standings_of(false, (const char *const[]){ __VA_ARGS__, NULL });     \
		assert_string_equal(table, wanted);                                                \
		free(table);                                                                       \
	} while (0)

TEST(runs_are_ranked_by_their_best_validation_score_and_not_their_last)
{
	expect_table("run  outcome    val_acc    loss  lr\n"
	             "b    no errors   0.9000  0.5000  0.01\n"
	             "a    no errors   0.8000  0.5000  0.1\n",
	             "Namespace(lr=0.1, seed=1)\n" EPOCHS(0.7, 0.8),
	             "Namespace(lr=0.01, seed=1)\n" EPOCHS(0.9, 0.6));
}

TEST(a_lower_loss_is_better_and_one_that_was_never_finite_comes_last)
{
	char *table =
		standings_of(false, (const char *const[]){ "step 1 loss=nan\n", "step 1 loss=0.5\n",
	                                                   "step 1 loss=0.2\n", NULL });

	assert_true(strstr(table, "\nc ") < strstr(table, "\nb "));
	assert_true(strstr(table, "\nb ") < strstr(table, "\na "));
	free(table);
}

TEST(a_tie_goes_by_the_next_result)
{
	expect_table("run  outcome    val_acc  val_loss\n"
	             "b    no errors   1.0000    0.1000\n"
	             "a    no errors   1.0000    0.2000\n",
	             "epoch 1 val_loss=0.2 val_acc=1.0\n", "epoch 1 val_loss=0.1 val_acc=1.0\n");
}

TEST(runs_that_died_before_validating_do_not_choose_the_metric)
{
	expect_table("run  outcome    val_acc    loss\n"
	             "c    no errors   0.8000  0.5000\n"
	             "a    failed           -  0.1000  OddError: it broke\n"
	             "b    failed           -  0.1000  OddError: it broke\n",
	             "epoch 1 loss=0.1\n" CRASH, "epoch 1 loss=0.1\n" CRASH, EPOCHS(0.7, 0.8));
}

TEST(only_settings_that_differ_are_shown_and_paths_come_last)
{
	expect_table("run  outcome    lr   depth  amp   out_dir\n"
	             "a    no errors  0.1  2      True  x\n"
	             "b    no errors  0.2  3      -     y\n",
	             "Namespace(out_dir='x', amp=True, depth=2, wd=1e-3, fast=True, lr=0.1)\n",
	             "args: {\"out_dir\": \"y\", \"depth\": 3, \"wd\": 0.001, \"fast\": true, "
	             "\"lr\": 0.2}\n");
}

TEST(what_a_failed_run_did_not_get_to_print_is_no_difference)
{
	expect_table("run  outcome    amp\n"
	             "a    no errors  -\n"
	             "b    failed     True  OddError: it broke\n",
	             "Namespace(lr=0.1)\nModelConfig(depth=2)\n",
	             "Namespace(lr=0.1, amp=True)\n" CRASH);
}

TEST(each_run_of_a_log_takes_part)
{
	expect_table("run   outcome    val_acc    loss  depth\n"
	             "a #2  no errors   0.9000  0.5000  2\n"
	             "a #1  no errors   0.8000  0.5000  1\n",
	             "+ python t.py --depth 1\n" EPOCHS(
			     0.7, 0.8) "+ python t.py --depth 2\n" EPOCHS(0.8, 0.9));
}

TEST(json_has_an_object_for_each_run_best_first)
{
	char *lines = standings_of(
		true,
		(const char *const[]){ "Namespace(lr=0.1, seed=1)\n" CRASH,
	                               "Namespace(lr=0.2, seed=1)\n" EPOCHS(0.9, 0.6), NULL });

	assert_ptr_equal(
		strstr(lines,
	               "{\"schema\": 1, \"name\": \"b\", \"place\": 1, \"best\": {\"metric\": "
	               "\"val_acc\", \"value\": 0.9, \"higher_is_better\": true}, "
	               "\"differing\": [\"lr\"], \"file\": \"run.log\""),
		lines);
	assert_contains(lines, "\"settings\": {\"lr\": 0.2, \"seed\": 1}}\n"
	                       "{\"schema\": 1, \"name\": \"a\", \"place\": 2, \"best\": null");
	free(lines);
}

/* Where each value of the second log's loss lies, on an axis that it shares with the first's. */
static void expect_places(const char *first, const char *second, enum series_unit wanted,
                          const char *places)
{
	struct sample *samples[] = { sample_of(first), sample_of(second) };
	const struct metric *losses[2];
	struct buffer text = { 0 };

	for (size_t i = 0; i < 2; i++)
		losses[i] = metric_named(analysis_metrics(samples[i]->analysis), "loss");

	enum series_unit unit = series_shared_unit(losses, 2, wanted);

	for (size_t i = 0; i < losses[1]->bucket_count; i++)
		buffer_printf(&text, "%g ", series_place(losses[1], i, unit));
	assert_string_equal(buffer_string(&text), places);
	buffer_free(&text);
	sample_free(samples[0]);
	sample_free(samples[1]);
}

TEST(curves_are_laid_along_a_unit_that_all_of_them_have)
{
	const char *both = "epoch 1 step 5/10 loss=0.9\nepoch 1 step 10/10 loss=0.8\n"
			   "epoch 2 step 5/10 loss=0.7\nepoch 2 step 10/10 loss=0.6\n"
			   "epoch 3 step 2/10 loss=0.5\nepoch 3 step 4/10 loss=0.4\n";
	const char *resumed = "step 500 loss=0.3\nstep 600 loss=0.2\n";

	expect_places(EPOCHS(0.1, 0.2), both, SERIES_EPOCH, "0.5 1 1.5 2 2.2 2.4 ");
	expect_places(both, both, SERIES_STEP, "5 10 15 20 22 24 ");
	expect_places(both, resumed, SERIES_EPOCH, "500 600 ");
	expect_places(both, EPOCHS(0.1, 0.2), SERIES_STEP, "1 2 ");
	expect_places(EPOCHS(0.1, 0.2), resumed, SERIES_EPOCH, "1 2 ");
}

TEST(an_epoch_that_has_just_begun_is_not_drawn_as_over)
{
	expect_places(EPOCHS(0.1, 0.2),
	              "epoch 1 step 5/10 loss=0.9\nepoch 1 step 10/10 loss=0.8\nepoch 2 step 5/10 "
	              "loss=0.7\n",
	              SERIES_EPOCH, "0.5 1 1.5 ");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(runs_are_ranked_by_their_best_validation_score_and_not_their_last),
		cmocka_unit_test(a_lower_loss_is_better_and_one_that_was_never_finite_comes_last),
		cmocka_unit_test(a_tie_goes_by_the_next_result),
		cmocka_unit_test(runs_that_died_before_validating_do_not_choose_the_metric),
		cmocka_unit_test(only_settings_that_differ_are_shown_and_paths_come_last),
		cmocka_unit_test(what_a_failed_run_did_not_get_to_print_is_no_difference),
		cmocka_unit_test(each_run_of_a_log_takes_part),
		cmocka_unit_test(json_has_an_object_for_each_run_best_first),
		cmocka_unit_test(curves_are_laid_along_a_unit_that_all_of_them_have),
		cmocka_unit_test(an_epoch_that_has_just_begun_is_not_drawn_as_over),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
