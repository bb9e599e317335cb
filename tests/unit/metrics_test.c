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

TEST(a_number_is_read_whole_however_it_is_written)
{
	expect_from(last_values, "loss: 2.5 tps: 197,367 seen: 1,234,567.5\n",
	            "loss=2.5;tps=197367;seen=1234567.5;");
	expect_from(last_values, "loss=2.5 shape=[3,224,224] sizes=1,200,16\n",
	            "loss=2.5;shape=3;sizes=1;");
	expect_from(last_values, "loss: 0,125\nloss: 1,125\nloss: 0,250\n", "loss=0.25;");
	expect_from(last_values,
	            "loss=1.5\nloss=12345678901234567890123456789012345678901234567890.5\n",
	            "loss=1.23456789e+49;");
	expect_from(last_values, "lr=1.e-05 loss=-Infinity step 12.5k\n",
	            "lr=1e-05;loss=-inf;step=12500;");
	expect_from(last_values, "Accuracy: 9,300/10,000\n", "Accuracy=0.93;");
}

TEST(a_number_is_read_inside_its_type)
{
	expect_from(last_values,
	            "loss: tensor([0.5]) acc Array(0.25, dtype=float32) mean=array([0.5, 0.75])\n",
	            "loss=0.5;acc=0.25;");
	expect_from(last_values, "loss: tf.Tensor(0.5, shape=(), dtype=float32)\n", "loss=0.5;");
	expect_from(last_values, "loss = <tf.Tensor: shape=(), dtype=float32, numpy=0.5>\n",
	            "loss=0.5;");
	expect_from(last_values, "7 tensor(0.5, grad_fn=<NllLossBackward0>)\ntensor(0.25)\n",
	            "NllLoss=0.5;tensor=0.25;");
}

TEST(a_name_keeps_the_words_that_tell_it_from_others)
{
	expect_from(last_values, "val l1 loss: 0.5\ntrain l1 loss 0.25\n",
	            "val l1 loss=0.5;train l1 loss=0.25;");
	expect_from(last_values, "Style Loss: 5.5 Content Loss: 3.5\n",
	            "Style Loss=5.5;Content Loss=3.5;");
	expect_from(last_values, "[9]\ttraining's auc: 0.75\tvalid_1's auc: 0.5\n",
	            "training's auc=0.75;valid_1's auc=0.5;");
	expect_from(last_values, "Epoch(train) [2][5/9] the loss is 0.5\nTest: [0/9] acc 0.25\n",
	            "Epoch=2;loss=0.5;acc=0.25;");
	expect_from(last_values, "loss (batch)=0.5, acc (avg) = 0.25\n",
	            "loss (batch)=0.5;acc (avg)=0.25;");
	expect_from(last_values, "Accuracy of the network on the 10000 test images: 54 %\n",
	            "Accuracy=54;");
	expect_from(last_values, "Iter 5, Minibatch Loss= 0.5\ntraining is done loss=0.25\n",
	            "Iter=5;Loss=0.5;loss=0.25;");
	expect_from(last_values, "\"out ([0.]) ü\"=3 \"cuda\"=0.5\n", "out ([0.]) ü=3;cuda=0.5;");
}

TEST(a_name_that_is_used_for_two_datasets_makes_two_curves)
{
	expect_from(last_values, "train: Loss: 0.5 Acc: 0.75\ntest: Loss: 1.5 Acc: 0.25\n",
	            "Loss=0.5;Acc=0.75;test Loss=1.5;test Acc=0.25;");
	expect_from(last_values, "val Loss: 1.5 Acc: 0.25\ntrain Loss: 0.5 Acc: 0.75\n",
	            "val Loss=1.5;val Acc=0.25;train Loss=0.5;Acc=0.75;");
	expect_from(last_values, "val loss 2.5\nloss=0.5\n[val] loss=1.5\n",
	            "val loss=2.5;loss=0.5;val: loss=1.5;");
	expect_from(last_values, "Loss: 0.5\nTest set: Average loss: 1.5\n",
	            "Loss=0.5;Average loss=1.5;");
}

TEST(a_table_is_read_by_its_heading)
{
	expect_from(
		last_values,
		"  Epoch  GPU_mem  box_loss  Size\n    2/3    2.33G     1.25   640: 100%|##| 4/4 "
		"[00:11<00:00]\n"
		"  Class  Box(P  mAP50)  Mask(P  mAP50): 100%|##| 5/5 [00:02<00:00]\n"
		"    all    0.5    0.25     0.75   0.125\n    cat    0.9     0.9      0.9     "
		"0.9\n",
		"Epoch=2;box_loss=1.25;Size=640;P=0.5;mAP50=0.25;Mask P=0.75;Mask mAP50=0.125;");
	expect_from(last_values, "Step\tTraining Loss\n10\t2.5\nsaved it\n20\t1.5\n",
	            "Step=20;Training Loss=1.5;");
	expect_from(last_values, "| epoch | loss | time |\n|---|---|---|\n| 3 | 0.5 | 00:12 |\n",
	            "epoch=3;loss=0.5;");
	expect_from(last_values, "     precision  recall  support\ncat  0.5  0.25  10\n", "");
	expect_from(last_values, "│  test_acc  │  0.9375  │\n| 0 | loss | MSELoss | 0 |\n",
	            "test_acc=0.9375;");
}

/* "step/steps" of the last run. */
static const char *steps(struct sample *sample)
{
	struct progress progress = *analysis_progress(sample->analysis);

	sample->text.len = 0;
	buffer_printf(&sample->text, "%lld/%lld", (long long)progress.step,
	              (long long)progress.steps);
	return buffer_string(&sample->text);
}

TEST(steps_are_those_of_training)
{
#define BAR(label, count, rest) label " 50%|#| " count " [00:01<00:01, 9.5it/s" rest "]\n"
	expect_from(steps,
	            BAR("", "999/64000", ", global_step=999")
	                    BAR("", "32123/64000", ", global_step=3.2e+4"),
	            "32123/64000");
	expect_from(steps, BAR("Loading checkpoint shards:", "1/2", "") BAR("Map:", "5/10", ""),
	            "-1/-1");
	expect_from(
		steps,
		BAR("", "30/60", "") "{'loss': 0.5}\n" BAR("", "4/8", "") "{'eval_loss': 0.5}\n",
		"30/60");
	expect_from(steps, BAR("", "30/60", ", loss=0.5") BAR("", "4/8", ", loss=0.25"), "4/8");
	expect_from(steps, BAR("Evaluating:", "4/8", ""), "4/8");
	expect_from(steps, "step 1,200/50,000 loss=0.5\ntime per step: 2 step: 0.25\n",
	            "1200/50000");
}

static const char *notable_names(struct sample *sample)
{
	const struct metric *notable[METRICS_MAX];
	size_t count = metrics_notable(analysis_metrics(sample->analysis), notable);

	sample->text.len = 0;
	for (size_t i = 0; i < count; i++)
		buffer_printf(&sample->text, "%s;", notable[i]->name);
	return buffer_string(&sample->text);
}

TEST(the_loss_and_validation_lead_and_settings_take_no_room)
{
#define EPOCH(n)                                                                                   \
	"tps=" n " kl_loss=0." n " acc=0." n " loss=0." n " val_acc=0." n " val_loss=0." n         \
	" lr=0.01 at=172900000" n ".5\n"
	expect_from(notable_names,
	            "a(decay=0.0) b(decay=0.1) c(decay=0.0)\nprecision=16 "
	            "dropout=0.1\nweight_decay: 0.0\nweight_decay: 0.1\n" EPOCH("1") EPOCH("2")
	                    EPOCH("3"),
	            "loss;val_loss;val_acc;kl_loss;acc;tps;");
	expect_from(notable_names, "loss=0.5 again=0.5\nloss=0.25 again=0.25\n", "loss;");
}

static const char *best_score(struct sample *sample)
{
	struct best_score best = metrics_best_score(analysis_metrics(sample->analysis));

	sample->text.len = 0;
	if (best.metric)
		buffer_printf(&sample->text, "%s %s %g%s",
		              best.higher_is_better ? "highest" : "lowest", best.metric->name,
		              best.value, best.held_out ? " held out" : "");
	return buffer_string(&sample->text);
}

TEST(a_run_is_judged_by_its_best_validation_score)
{
	expect_from(best_score, "acc=0.9 val_loss=0.5 val_acc=0.75\nval_acc=0.5\ntest_acc=0.8\n",
	            "highest val_acc 0.75 held out");
	expect_from(best_score, "acc=0.9 val_loss=0.5\nval_loss=0.75\n",
	            "lowest val_loss 0.5 held out");
	expect_from(best_score, "loss=0.5\nTest set: Accuracy: 93/100\n",
	            "highest Accuracy 0.93 held out");
	expect_from(best_score, "loss=0.5 val_loss=nan\n", "lowest loss 0.5");
	expect_from(best_score, "lr=0.5\n", "");
}

static const char *first_alert(struct sample *sample)
{
	const struct verdict *verdict = analysis_verdict(sample->analysis);

	return verdict->alert_count ? verdict->alerts[0].kind : "";
}

TEST(only_a_loss_that_explodes_has_diverged)
{
#define RISE(name) name "=0.5\n" name "=20.5\n" name "=30.5\n" name "=40.5\n"
	expect_from(first_alert, RISE("loss"), "diverged");
	expect_from(first_alert, "loss=0.5\nloss=0.25\n" RISE("entropy_loss"), "");
	expect_from(first_alert,
	            "epoch 1 loss=0.5\nepoch 2 loss=0.25\nepoch 3 loss=0.1\nepoch 1 "
	            "loss=90.5\nepoch 2 loss=70.5\nepoch 3 loss=50.5\n",
	            "");
}

TEST(a_curve_of_very_many_sections_keeps_its_start_and_its_last_run)
{
	struct buffer log = { 0 };

	for (int run = 0; run < 6000; run++)
		buffer_printf(&log, "+ python train.py\nloss=%d.5 a=1.5 b=1.5 c=1.5\nloss=%d.25\n",
		              run, run);
	buffer_puts(&log, CRASH "+ python other.py\nloss=7.5\n");

	struct sample *sample = sample_of(buffer_string(&log));
	const struct metric *loss = &analysis_metrics(sample->analysis)->items[0];

	assert_int_equal(loss->count, 12001);
	assert_in_range(loss->bucket_count, METRIC_BUCKETS / 8, METRIC_BUCKETS);
	assert_in_range(loss->buckets[0].finite, 1, 200);
	loss = &analysis_run_metrics(sample->analysis,
	                             verdict_last_run(analysis_verdict(sample->analysis)))
	                ->items[0];
	assert_true(loss->count == 1 && loss->last == 7.5);
	sample_free(sample);
	buffer_free(&log);
}

TEST(a_loss_is_read_behind_two_hundred_other_metrics)
{
	struct buffer log = { 0 };

	for (int i = 0; i < 200; i++)
		buffer_printf(&log, "part%d:0.5 - ", i);
	buffer_puts(&log, "loss:nan\n");
	expect_from(first_alert, buffer_string(&log), "nan");
	buffer_free(&log);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_curve_of_very_many_sections_keeps_its_start_and_its_last_run),
		cmocka_unit_test(a_loss_is_read_behind_two_hundred_other_metrics),
		cmocka_unit_test(a_number_is_read_whole_however_it_is_written),
		cmocka_unit_test(a_number_is_read_inside_its_type),
		cmocka_unit_test(a_name_keeps_the_words_that_tell_it_from_others),
		cmocka_unit_test(a_name_that_is_used_for_two_datasets_makes_two_curves),
		cmocka_unit_test(a_table_is_read_by_its_heading),
		cmocka_unit_test(steps_are_those_of_training),
		cmocka_unit_test(the_loss_and_validation_lead_and_settings_take_no_room),
		cmocka_unit_test(a_run_is_judged_by_its_best_validation_score),
		cmocka_unit_test(only_a_loss_that_explodes_has_diverged),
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
