/* Loops and blocks: what folds, what stays, and what the fold's row says. */
#include "base/hash.h"
#include "base/memory.h"
#include "report/print.h"
#include "support/expect.h"
#include "support/properties.h"

static struct buffer text;

static const char *const words[] = {
	"apple", "bear", "cloud", "door",  "eagle", "fern",  "goat",  "house", "iris",
	"jet",   "kite", "lamp",  "moth",  "nut",   "owl",   "pear",  "quilt", "rose",
	"swan",  "tent", "urn",   "viola", "wolf",  "xenon", "yacht", "zebra",
};

static void add(const char *lines)
{
	buffer_puts(&text, lines);
}

/* Adds lines for each number of a range, which takes the place of '#'; '@' is a word for it. */
static void add_each(const char *lines, int first, int last)
{
	for (int n = first; n <= last; n++) {
		for (const char *at = lines; *at; at++) {
			if (*at == '#')
				buffer_printf(&text, "%d", n);
			else if (*at == '@')
				buffer_printf(&text, "%s%s", words[(n - 1) % 26],
				              n > 26 ? words[(n - 1) / 26 % 26] : "");
			else
				buffer_putc(&text, *at);
		}
	}
}

/* The rows of what has been added, which is then dropped. They are lent until the next call. */
static const char *rows(void)
{
	static struct buffer printed;
	struct sample *sample = sample_of(buffer_string(&text));

	assert_null(property_cuts_do_not_matter(buffer_span(&text), 200, 1));
	printed.len = text.len = 0;
	buffer_puts(&printed, sample_print(sample));
	sample_free(sample);
	return buffer_string(&printed);
}

static void expect_all_shown(void)
{
	char *log = xstrdup(buffer_string(&text));

	assert_string_equal(rows(), log);
	free(log);
}

static size_t count_of(const char *part, const char *whole)
{
	size_t count = 0;

	for (; (whole = strstr(whole, part)); whole++)
		count++;
	return count;
}

/* ---- Loops ---- */

TEST(only_a_long_loop_folds_and_its_row_names_its_turns)
{
	add_each("row #\n", 1, 16);
	expect_all_shown();
	add_each("row #\n", 1, 17);
	assert_string_equal(rows(),
	                    "row 1\nrow 2\nrow 3\n> 11 lines   similar\nrow 15\nrow 16\nrow 17\n");
	add_each("Epoch #\nloss: 0.#\n", 1, 300);
	assert_string_equal(rows(),
	                    "Epoch 1\nloss: 0.1\nEpoch 2\nloss: 0.2\n> 592 lines   epochs 3-298\n"
	                    "Epoch 299\nloss: 0.299\nEpoch 300\nloss: 0.300\n");
	add_each("step #0 loss=0.5\n", 1, 50);
	assert_contains(rows(), "\n> 44 lines   steps 40-470\n");
	for (int round = 0; round < 3; round++)
		add_each("step # loss=0.5\n", 1, 50);
	assert_lacks(rows(), "144 lines   steps");
}

TEST(a_loop_of_any_period_keeps_one_turn_at_each_end)
{
	for (int period = 3; period < 400; period *= 5) {
		for (int turn = 1; turn <= 9; turn++) {
			char *line = xprintf("@ and @ and @ of turn %d\n", turn);

			add_each(line, 1, period);
			free(line);
		}

		const char *shown = rows();

		assert_int_equal(count_of("turn 1\n", shown), period);
		assert_int_equal(count_of("turn 9\n", shown), period);
		assert_int_equal(count_of("\n", shown), 2 * period + 1);
	}
}

TEST(an_inner_loop_and_its_bars_fold_with_the_outer)
{
	for (int epoch = 1; epoch <= 20; epoch++) {
		add_each("Epoch #/20\n", epoch, epoch);
		add_each("반복 # || 손실 0.5\n", 1, 40);
		add("\rval:  50%|#  | 1/2 [00:01<00:01]\n");
		add_each("val_loss=0.#\n", epoch, epoch);
	}

	const char *shown = rows();

	assert_contains(shown, "Epoch 1/20\n반복 1 ");
	assert_contains(shown, "val_loss=0.1\n");
	assert_contains(shown, "   epochs 2-19\nEpoch 20/20\n");
	assert_contains(shown,
	                "반복 40 || 손실 0.5\nval:  50%|#  | 1/2 [00:01<00:01]\nval_loss=0.20\n");
	assert_in_range(count_of("\n", shown), 10, 18);
}

TEST(a_new_line_shows_and_the_loop_goes_on_around_it)
{
	static const char *const news[] = { "the disk is nearly full\n", "item 50 is late\n",
		                            "/a.py:8: RuntimeWarning: odd value\n",
		                            "item nan is done\n" };

	for (size_t i = 0; i < COUNT_OF(news); i++) {
		char *wanted = xprintf(
			"item 3 is done\n> 46 lines   similar\n%s> 47 lines   similar\nitem 98",
			news[i]);

		add_each("item # is done\n", 1, 49);
		add(news[i]);
		add_each("item # is done\n", 51, 100);
		assert_contains(rows(), wanted);
		free(wanted);
	}
}

TEST(a_rare_line_shows_each_time_and_a_common_one_first_and_last)
{
	for (int times = 3; times <= 6; times += 3) {
		for (int n = 1; n <= times; n++) {
			add_each("item # is done\n", 1, 30);
			add_each("new record #\n", n, n);
		}
		add_each("item # is done\n", 1, 30);

		const char *shown = rows();

		assert_contains(shown, "new record 1\n");
		assert_contains(shown, times == 3 ? "new record 3\n" : "new record 6\n");
		assert_int_equal(count_of("record", shown), times == 3 ? 3 : 2);
	}
}

TEST(a_few_warnings_of_a_kind_stay_in_a_loop_and_a_flood_folds)
{
	for (int n = 1; n <= 5; n++) {
		add_each("item # is done\n", 1, 30);
		add_each("WARNING:root:shard # is empty\n", n, n);
	}
	assert_int_equal(count_of("WARNING", rows()), 5);
	add_each("WARNING:root:shard # is empty\n", 1, 100);
	assert_int_equal(count_of("WARNING", rows()), 6);
	add_each("WARNING:root:shard @ is empty\n", 1, 100);
	expect_all_shown();
}

TEST(words_that_vary_make_no_new_kind_but_an_exception_does)
{
	add_each("Reading @ now\n", 1, 40);
	assert_string_equal(
		rows(),
		"Reading apple now\nReading bear now\nReading cloud now\n> 34 lines   similar\n"
		"Reading lampbear now\nReading mothbear now\nReading nutbear now\n");
	add_each("file @ was read\n", 1, 40);
	add("file apple was lost\n");
	add_each("file @ was read\n", 41, 80);
	assert_contains(rows(), "similar\nfile apple was lost\n> ");
	for (int n = 1; n <= 40; n++) {
		add("Prompt:");
		add_each(" @", n, n + 3 + n % 4);
		add_each("\nanswered in # ms\n", n, n);
	}
	assert_in_range(count_of("\n", rows()), 6, 12);
}

TEST(lines_that_only_share_a_tag_are_each_new)
{
	add_each("[setup] @ and @ and @\n", 1, 60);
	expect_all_shown();
}

TEST(results_are_never_thinned)
{
	add_each("AP for @ is 0.#1\n", 1, 80);
	expect_all_shown();
	add_each("  eval_@ = 0.#123\n", 1, 40);
	expect_all_shown();
	add("     precision    recall\n");
	add_each("  #       0.91      0.85\n", 1, 40);
	expect_all_shown();
	add_each("  @   @   @\n", 1, 40);
	add("  all   111   0.48\n");
	assert_string_equal(rows(), "> 40 lines   list\n  all   111   0.48\n");
	/* Those of a loop's first and last turns. */
	for (int epoch = 1; epoch <= 12; epoch++) {
		char *row = xprintf("class # scored %d\n", epoch);

		add_each("Epoch #\n", epoch, epoch);
		add_each(row, 1, 10);
		add_each("batch # done\n", 1, 30);
		free(row);
	}

	const char *shown = rows();

	assert_int_equal(count_of("scored 1\n", shown), 10);
	assert_int_equal(count_of("scored 12\n", shown), 10);
	assert_int_equal(count_of("scored", shown), 20);
}

TEST(a_loop_ends_with_its_run_whose_last_step_stays)
{
	for (int run = 1; run <= 2; run++) {
		add_each("+ python train.py --seed #\n", run, run);
		add_each("step # loss=0.#\n", 1, 50);
	}

	const char *shown = rows();

	assert_contains(shown, "earlier run\nstep 50 loss=0.50\n== Run 2");
	assert_contains(
		shown,
		"step 1 loss=0.1\nstep 2 loss=0.2\nstep 3 loss=0.3\n> 44 lines   steps 4-47\n");
}

TEST(of_many_runs_the_early_ones_are_a_rule_and_a_result)
{
	for (int run = 1; run <= 12; run++) {
		add_each("+ python train.py --seed #\n", run, run);
		add_each("step # loss=0.#\n", 1, 20);
	}
	assert_contains(rows(), "--seed 2, 21 lines\nstep 20 loss=0.20\n== Run 3 ");
}

/* ---- Blocks ---- */

#define LAYER "  (#): Block(\n    (fc): Linear(in=8, out=8)\n    (act): ReLU()\n  )\n"

TEST(a_model_is_one_named_row_of_its_own_or_stays_whole)
{
	add(NUMA "\nResNet(\n");
	add_each(LAYER, 1, 40);
	add(")\n" NUMA "\nready\n");
	assert_string_equal(
		rows(), "> 1 line   NUMA\n> 162 lines   model: ResNet\n> 1 line   NUMA\nready\n");
	add("ResNet(\n");
	add_each(LAYER, 1, 2);
	add(")\n");
	expect_all_shown();
	add("Model: \"coder\"\n_________________________\n Layer (type)    Output Shape    Param "
	    "#\n");
	add_each("dense_# (Dense)    (None, 8)     72\n\n", 1, 12);
	add("=========================\nTotal params: 864\n");
	assert_string_equal(rows(), "> 28 lines   model: coder\nTotal params: 864\n");
}

TEST(settings_fold_in_any_usual_form)
{
	static const char *const forms[][3] = {
		{ "", "@: #\n", "" },
		{ "", "@:\n", "" },
		{ "", "  @ ........ True\n", "" },
		{ "", "@ = relu\n", "" },
		{ "", "2025-01-02 03:04:05,000 - INFO - @=0.001\n", "" },
		{ "{\n", "    \"@\": #,\n", "}\n" },
		{ "{   'a': 1,\n", "    '@': None,\n", "    'z': 2}\n" },
		{ "model:\n", "  @:\n  - #\n", "" },
	};

	for (size_t i = 0; i < COUNT_OF(forms); i++) {
		add("Starting with these\n");
		add(forms[i][0]);
		add_each(forms[i][1], 1, 20);
		add(forms[i][2]);
		add("accuracy: 0.8125\n");

		const char *shown = rows();

		assert_contains(shown, "Starting with these\n> ");
		assert_contains(shown, " lines   settings\naccuracy: 0.8125\n");
		assert_int_equal(count_of("\n", shown), 3);
	}
	add_each("@: #\n", 1, 14);
	expect_all_shown();
}

TEST(arrays_lists_installs_and_reports_are_named)
{
	static const char *const blocks[][3] = {
		{ "tensor([[0.25, 0.5],\n", "        [0.#123, 0.5],\n", "array" },
		{ "tf.Tensor(\n[1 1 1\n", " 1 1 1\n", "array" },
		{ "", "      #,  1,  1,  1,  1,\n", "array" },
		{ "[[0.25 0.5]\n", " [0.#123 0.5]\n", "array" },
		{ "", "\t@\t/data/@/img\n", "list" },
		{ "Package    Version\n---------- -------\n", "@   1.#\n", "packages" },
		{ "absl-py==2.1.0\n", "@==1.#\n", "packages" },
		{ "", "Collecting @\n  Downloading @-1.#.tar.gz (9 kB)\n", "package install" },
		{ "Collecting environment information...\n", "Version of @: #\n\n", "environment" },
	};

	for (size_t i = 0; i < COUNT_OF(blocks); i++) {
		char *wanted = xprintf(" lines   %s\n", blocks[i][2]);

		add(blocks[i][0]);
		add_each(blocks[i][1], 1, 40);
		add("all set\n");

		const char *shown = rows();

		assert_int_equal(shown[0], '>');
		assert_contains(shown, wanted);
		assert_contains(shown, "\nall set\n");
		assert_in_range(count_of("\n", shown), 2, 3);
		free(wanted);
	}
}

TEST(a_block_hides_no_warning_error_or_other_rank)
{
	add_each("0: @: #\n1: @ and @ and @\n", 1, 20);
	assert_int_equal(count_of("\n1: ", rows()), 20);
	add_each("@: #\n", 1, 20);
	add("WARNING:root:odd value\n");
	add_each("@: #\n", 21, 40);
	add(CRASH);
	assert_contains(
		rows(),
		"> 20 lines   settings\nWARNING:root:odd value\n> 20 lines   settings\nv OddError");
}

TEST(indented_prose_and_keys_that_come_again_are_no_block)
{
	add_each("    @ and @ and @\n", 1, 60);
	expect_all_shown();
	add("    Net(\n");
	add_each("      (#): Linear(8, 8)\n", 1, 20);
	add("    )\n    device: cuda\n    all set\n");
	assert_string_equal(rows(), "> 22 lines   model: Net\n    device: cuda\n    all set\n");
	add("Package    Version\n");
	add_each("@   1.#\n", 1, 20);
	add("loss 0.6931\n");
	assert_string_equal(rows(), "> 21 lines   packages\nloss 0.6931\n");
	add_each("round: #\nsize: #0\nstate: fine\n", 1, 30);
	assert_contains(rows(), "similar\nround: 30\nsize: 300\nstate: fine\n");
}

TEST(many_blank_lines_are_one_row)
{
	expect_rows("a\n\n\nb\n\n\n\n\nc\n", "a\n\n\nb\n\nc\n");
}

TEST(each_of_many_blank_lines_can_be_gone_to)
{
	struct sample *sample = sample_of("a\n\n\n\n\nb\n");
	struct view *view = view_new(sample->analysis, false);
	struct place place;

	for (uint64_t mark = 0; mark < 6; mark++) {
		assert_true(view_reveal(view, mark, &place));
		assert_int_equal(place.mark, mark);
	}
	view_free(view);
	sample_free(sample);
}

/* ---- Bars ---- */

#define RICH " ━━━━━━━━━━ "
#define UP "\033[1A\033[2K"

TEST(a_display_that_is_wiped_and_redrawn_leaves_each_finished_bar_once_and_whole)
{
	add("Epoch 1" RICH "8/9\n     loss: 0.8\nCheck" RICH "1/4");
	add("\r\033[2K" UP UP "Epoch 1" RICH "9/9\n     loss: 0.9");
	add("\r\033[2K" UP "Epoch 1" RICH "9/9\n     loss: 0.9\nEpoch 2" RICH
	    "0/9\n     loss: 0.0");
	add_each("\r\033[2K" UP UP UP "Epoch 1" RICH "9/9\n     loss: 0.9\nEpoch 2" RICH
	         "#/9\n     loss: 0.#",
	         1, 9);
	add("\r\033[2K" UP UP UP "Epoch 3" RICH "1/9\n     loss: 0.1\n");
	assert_string_equal(rows(), "Epoch 1" RICH "9/9\n     loss: 0.9\nEpoch 2" RICH
	                            "9/9\n     loss: 0.9\n"
	                            "Epoch 3" RICH "1/9\n     loss: 0.1\n");
}

TEST(an_inner_bar_that_is_renamed_leaves_no_empty_rows)
{
	expect_rows("\rCheck: |  | 0/? [00:00<?, ?it/s]\033[A\n\rCheck:   0%|  | 0/5 [00:00<?, "
	            "?it/s]\033[A\n"
	            "\rCheck set A: 100%|##| 5/5 [00:01<00:00]\033[A\n",
	            "Check set A: 100%|##| 5/5 [00:01<00:00]\n");
}

TEST(a_bar_written_a_frame_to_a_line_is_one_row)
{
	add_each("train: #%|=  | #/100 [00:01<00:01]\n", 1, 100);
	assert_string_equal(rows(), "train: 100%|=  | 100/100 [00:01<00:01]\n");
	/* One in a style that no rule knows is a loop, even as it grows. */
	for (int n = 1; n <= 50; n++)
		buffer_printf(&text, "fetch [%.*s>%*s] %d of 50\n", n,
		              "==================================================", 50 - n, "", n);
	assert_int_equal(count_of("\n", rows()), 7);
}

/* ---- Properties, on loops and blocks nested at random ---- */

static uint64_t dice;

static int roll(int sides)
{
	dice = hash_mix(dice, 1) + 1;
	return (int)(dice % sides);
}

/* Each one-off is "once" and three words that no other has. */
static void add_random_log(int *one_offs)
{
	static const char *const turns[] = {
		"step # loss=0.#\n",
		"Epoch #\n",
		"@: #\n",
		LAYER,
		"saved @ at #\n",
		"\n",
		"\r #%|= | #/40 [00:01<00:01]\n",
		"[rank1]: step # loss=0.#\n",
		"  #   0.5   0.25\n",
		"WARNING:root:shard # is empty\n",
		NUMA "\n",
	};

	for (int parts = 40; parts--;) {
		add_each(turns[roll(COUNT_OF(turns))], 1, 1 + roll(roll(2) ? 3 : 40));
		if (!roll(5)) {
			++*one_offs;
			add_each("@ @ @ once\n", *one_offs, *one_offs);
		}
	}
}

TEST(no_line_is_lost_and_no_one_off_is_hidden)
{
	for (uint64_t seed = 0; seed < 40; seed++) {
		int one_offs = 0;

		dice = seed;
		add_random_log(&one_offs);

		struct sample *sample = sample_of(buffer_string(&text));
		struct view *view = view_new(sample->analysis, true);

		view_show_runs(view, false, false);
		assert_int_equal(count_of(" once\n", sample_rows(sample, view)), one_offs);
		assert_null(property_cuts_do_not_matter(buffer_span(&text), 300, seed));
		view_free(view);
		sample_free(sample);
		text.len = 0;
	}
}

TEST(a_live_print_accounts_for_each_line_once)
{
	struct sample *sample = sample_of("");
	struct printer *printer = printer_new(
		sample->analysis, &(struct report_options){ .ascii = true }, false, true);
	struct buffer out = { 0 };
	size_t lines = 0;

	add("ResNet(\n");
	add_each(LAYER, 1, 40);
	add(")\n");
	add_each("Epoch #\nloss: 0.#\n", 1, 200);
	for (size_t at = 0; at < text.len; at += 150) {
		sample_append(sample, 0,
		              span_slice(buffer_span(&text), at, LESSER(at + 150, text.len)));
		analysis_index(sample->analysis, UINT64_MAX);
		printer_print(printer, PRINT_SETTLED, &out);
	}
	analysis_finish(sample->analysis);
	printer_print(printer, PRINT_ALL, &out);
	for (const char *row = buffer_string(&out); *row; row = strchr(row, '\n') + 1)
		lines += *row == '>' ? (size_t)span_number(span_of(row + 2)) : 1;
	assert_int_equal(lines, 562);
	assert_contains(buffer_string(&out), " lines   model\nEpoch 1\n");
	text.len = 0;
	buffer_free(&out);
	printer_free(printer);
	sample_free(sample);
}

TEST(bars_that_take_turns_each_keep_one_row)
{
	for (int first = 0; first + 3 <= 26 * 26; first++) {
		struct buffer log = { 0 }, rows = { 0 };

		for (int done = 1; done <= 3; done++)
			for (int bar = first; bar < first + 3; bar++) {
				size_t start = log.len;

				buffer_printf(&log, "job %c%c: %d0%%|# | %d/10 [00:01<00:01]\n",
				              'a' + bar / 26, 'a' + bar % 26, done, done);
				if (done == 3)
					buffer_add(&rows, span_from(buffer_span(&log), start));
			}
		expect_rows(buffer_string(&log), buffer_string(&rows));
		buffer_free(&log);
		buffer_free(&rows);
	}
}

TEST(a_flood_of_one_line_folds_whole_and_hides_nothing_after_it)
{
	struct buffer log = { 0 };

	for (int i = 0; i < 1002; i++)
		buffer_puts(&log, i == 501 ? "the queue has stopped\n" : "waiting\n");
	expect_rows(buffer_string(&log), "waiting\n> 500 lines   repeated\nthe queue has "
	                                 "stopped\nwaiting\n> 499 lines   repeated\n");
	buffer_puts(&log, CRASH);
	expect_verdict(buffer_string(&log), CRASH_VERDICT);
	buffer_free(&log);
}

TEST(redraws_of_a_line_are_no_flood_of_it)
{
	struct buffer lines = { 0 }, redrawn = { 0 };

	for (int i = 0; i < 200; i++) {
		buffer_puts(&lines, "- item\n");
		buffer_puts(&redrawn, "- item\r");
	}
	buffer_add(&redrawn, buffer_span(&lines));

	struct sample *plain = sample_of(buffer_string(&lines));

	expect_rows(buffer_string(&redrawn), sample_print(plain));
	sample_free(plain);
	buffer_free(&lines);
	buffer_free(&redrawn);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(only_a_long_loop_folds_and_its_row_names_its_turns),
		cmocka_unit_test(a_loop_of_any_period_keeps_one_turn_at_each_end),
		cmocka_unit_test(an_inner_loop_and_its_bars_fold_with_the_outer),
		cmocka_unit_test(a_new_line_shows_and_the_loop_goes_on_around_it),
		cmocka_unit_test(a_rare_line_shows_each_time_and_a_common_one_first_and_last),
		cmocka_unit_test(a_few_warnings_of_a_kind_stay_in_a_loop_and_a_flood_folds),
		cmocka_unit_test(words_that_vary_make_no_new_kind_but_an_exception_does),
		cmocka_unit_test(lines_that_only_share_a_tag_are_each_new),
		cmocka_unit_test(results_are_never_thinned),
		cmocka_unit_test(a_loop_ends_with_its_run_whose_last_step_stays),
		cmocka_unit_test(of_many_runs_the_early_ones_are_a_rule_and_a_result),
		cmocka_unit_test(a_model_is_one_named_row_of_its_own_or_stays_whole),
		cmocka_unit_test(settings_fold_in_any_usual_form),
		cmocka_unit_test(arrays_lists_installs_and_reports_are_named),
		cmocka_unit_test(a_block_hides_no_warning_error_or_other_rank),
		cmocka_unit_test(indented_prose_and_keys_that_come_again_are_no_block),
		cmocka_unit_test(many_blank_lines_are_one_row),
		cmocka_unit_test(
			a_display_that_is_wiped_and_redrawn_leaves_each_finished_bar_once_and_whole),
		cmocka_unit_test(an_inner_bar_that_is_renamed_leaves_no_empty_rows),
		cmocka_unit_test(a_bar_written_a_frame_to_a_line_is_one_row),
		cmocka_unit_test(no_line_is_lost_and_no_one_off_is_hidden),
		cmocka_unit_test(a_live_print_accounts_for_each_line_once),
		cmocka_unit_test(bars_that_take_turns_each_keep_one_row),
		cmocka_unit_test(a_flood_of_one_line_folds_whole_and_hides_nothing_after_it),
		cmocka_unit_test(redraws_of_a_line_are_no_flood_of_it),
		cmocka_unit_test(each_of_many_blank_lines_can_be_gone_to),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
