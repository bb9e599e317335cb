/* Reading metrics, and keeping them as curves. */
#include "support/expect.h"

static const char *last_values(struct sample *sample)
{
	const struct metrics *metrics = analysis_metrics(sample->analysis);

	sample->text.len = 0;
	for (size_t i = 0; i < metrics->count; i++)
		buffer_printf(&sample->text, "%s=%.10g;", metrics->items[i].name,
		              metrics->items[i].last);
	return buffer_string(&sample->text);
}

TEST(metrics_are_read_in_every_common_form)
{
	expect_from(last_values, "step 5/60 loss=1.25 tokens/s=900\n",
	            "step=5;loss=1.25;tokens/s=900;");
	expect_from(last_values, "{'loss': '0.69', 'learning_rate': 3e-05}\n",
	            "loss=0.69;learning_rate=3e-05;");
	expect_from(last_values, "iteration  10/ 500 | lm loss: 1.2E+01 | grad norm: -0.5 |\n",
	            "iteration=10;lm loss=12;grad norm=-0.5;");
	expect_from(
		last_values,
		"Best test loss: tensor(0.25) top1=0.5\nBest test loss: tensor(0.25) top5=0.7\n",
		"Best test loss=0.25;top1=0.5;top5=0.7;");
	expect_from(last_values, "2/2 [=====] - 2s 1s/step - loss: 0.6839" NUMA "\n",
	            "loss=0.6839;");
}

TEST(versions_times_and_settings_are_not_metrics)
{
	expect_from(last_values, "cuda: 12.1.3 at: 10:20:30 port=8080 on: 2025-01-02 id=3f2a\n",
	            "");
	expect_from(last_values, "Map: 100%|##| 2/2 [00:02<00:00]\n", "");
}

TEST(downsampling_is_bounded_and_keeps_a_spike)
{
	struct buffer log = { 0 };

	for (int i = 0; i < 50000; i++)
		buffer_printf(&log, "loss=%.1f\n", i == 31337 ? 99.5 : 1.5);

	struct sample *sample = sample_of(buffer_string(&log));
	const struct metric *loss = &analysis_metrics(sample->analysis)->items[0];
	size_t spikes = 0;

	assert_int_equal(loss->count, 50000);
	assert_true(loss->bucket_count >= METRIC_BUCKETS / 2 &&
	            loss->bucket_count <= METRIC_BUCKETS);
	for (size_t i = 0; i < loss->bucket_count; i++)
		spikes += loss->buckets[i].max == 99.5 && loss->buckets[i].max_mark == 31337;
	assert_int_equal(spikes, 1);
	sample_free(sample);
	buffer_free(&log);
}

TEST(a_curve_is_one_ranks_but_the_extremes_are_everyones)
{
	struct sample *sample = sample_of(
		"[rank0]: loss=2.0\n[rank0]: loss=1.0\n[rank1]: loss=3.0\n[rank1]: loss=1.5\n");
	const struct metric *loss = &analysis_metrics(sample->analysis)->items[0];

	assert_int_equal(loss->bucket_count, 2);
	assert_int_equal(loss->count, 4);
	assert_true(loss->min == 1 && loss->max == 3 && loss->last == 1.5);
	sample_free(sample);
}

TEST(a_score_that_is_given_as_a_share_is_divided_out)
{
	expect_from(last_values, "Accuracy: 9300/10000\n", "Accuracy=0.93;");
}

TEST(a_count_may_stand_between_a_result_and_its_value)
{
	expect_from(last_values, "Average loss at step 30: 4.5\n", "step=30;Average loss=4.5;");
	expect_from(last_values, "Loss after epoch 2 is 0.43\n", "epoch=2;Loss=0.43;");
	expect_from(last_values, "Training loss (for one batch) at step 200: 0.6\n",
	            "step=200;Training loss=0.6;");
	expect_from(last_values, "Time for epoch 2 is 3.5\n", "epoch=2;");
	expect_from(last_values, "loss=0.5 saved at step 7: 1.5\n", "loss=0.5;step=7;");
}

TEST(a_size_or_an_address_is_not_a_metric)
{
	expect_from(last_values, "loss=tensor(0.25, device='cuda:0') at train.py:12\n",
	            "loss=0.25;");
	expect_from(last_values, "step:3 - seqlen/min:2384 - loss:0.5\n",
	            "step=3;seqlen/min=2384;loss=0.5;");
	expect_from(last_values, "loss=0.5 mem=12GB\n", "loss=0.5;");
}

TEST(a_step_that_is_glued_to_another_ranks_is_read)
{
	expect_from(last_values, "rank 0 step 6 loss=0.143rank 1 step 6 acc=0.5\n",
	            "step=6;loss=0.143;acc=0.5;");
}

/* Each loss's place on the timeline. */
static const char *positions(struct sample *sample)
{
	const struct metrics *metrics = analysis_metrics(sample->analysis);

	sample->text.len = 0;
	for (const struct metric *metric = metrics->items; metric < metrics->items + metrics->count;
	     metric++) {
		if (metric->role != METRIC_LOSS)
			continue;
		buffer_puts(&sample->text, metric->name);
		for (size_t i = 0; i < metric->bucket_count; i++)
			buffer_printf(&sample->text, " %d", (int)metric->buckets[i].start.position);
		buffer_putc(&sample->text, ';');
	}
	return buffer_string(&sample->text);
}

TEST(values_lie_by_their_steps_whatever_is_printed_between)
{
	expect_from(positions, "step 10 loss=3.0\na\nb\nc\nstep 20 loss=2.0\nstep 50 loss=1.0\n",
	            "loss 10 20 50;");
}

TEST(steps_that_start_again_with_each_epoch_run_on)
{
	expect_from(positions,
	            "epoch 1 step 5 loss=4.0\nepoch 1 step 10 loss=3.0\nepoch 1 val_loss=3.5\n"
	            "epoch 2 step 5 loss=2.0\nepoch 2 step 10 loss=1.0\nepoch 2 val_loss=1.5\n",
	            "loss 5 10 15 20;val_loss 10 20;");
}

TEST(a_bar_that_shows_a_value_again_adds_no_point)
{
	expect_from(positions,
	            "\r25%|#| 1/4 [00:01<00:03, loss=0.9]\r50%|#| 2/4 [00:02<00:02, loss=0.9]"
	            "\r75%|#| 3/4 [00:03<00:01, loss=0.7]\n",
	            "loss 1 3;");
}

TEST(a_bar_may_wrap_between_a_name_and_its_value)
{
#define FAR_IN "                    "
	expect_from(last_values,
	            "Epoch 0 ━━━━━━━━ 1/3 0:00:01 train_loss:\n" FAR_IN "0.75 val_loss:\n" FAR_IN
	            "0.5\n",
	            "Epoch=0;train_loss=0.75;val_loss=0.5;");
	expect_from(last_values, FAR_IN "loss:\n" FAR_IN "falling\n" FAR_IN "0.5\n", "");
}

TEST(the_best_is_of_finished_bars_once_there_are_two)
{
#define LUCKY "\r1/4 [=>....] - loss: 0.125"
#define ENDED(loss) "\r4/4 [======] - loss: " loss
	struct sample *one = sample_of(LUCKY ENDED("0.5") ENDED("0.5") "\n");
	struct sample *two = sample_of(LUCKY ENDED("0.5") "\n" LUCKY ENDED("0.75") "\n");

	assert_float_equal(metric_best(&analysis_metrics(one->analysis)->items[0]), 0.125, 0);
	assert_float_equal(metric_best(&analysis_metrics(two->analysis)->items[0]), 0.5, 0);
	sample_free(one);
	sample_free(two);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(metrics_are_read_in_every_common_form),
		cmocka_unit_test(versions_times_and_settings_are_not_metrics),
		cmocka_unit_test(downsampling_is_bounded_and_keeps_a_spike),
		cmocka_unit_test(a_curve_is_one_ranks_but_the_extremes_are_everyones),
		cmocka_unit_test(a_score_that_is_given_as_a_share_is_divided_out),
		cmocka_unit_test(a_count_may_stand_between_a_result_and_its_value),
		cmocka_unit_test(a_size_or_an_address_is_not_a_metric),
		cmocka_unit_test(a_step_that_is_glued_to_another_ranks_is_read),
		cmocka_unit_test(values_lie_by_their_steps_whatever_is_printed_between),
		cmocka_unit_test(steps_that_start_again_with_each_epoch_run_on),
		cmocka_unit_test(a_bar_that_shows_a_value_again_adds_no_point),
		cmocka_unit_test(a_bar_may_wrap_between_a_name_and_its_value),
		cmocka_unit_test(the_best_is_of_finished_bars_once_there_are_two),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
