/* What folds, and how rows open, are found and are filtered. */
#include "support/expect.h"

#define WARNING "/work/a.py:8: RuntimeWarning: odd value\n  total = mean(x)\n"
#define DEEP                                                                                       \
	TRACEBACK "  File \"train.py\", line 9, in <module>\n    fit()\n  File \"" LIBRARY         \
		  "m.py\", line 3, in fit\n    hidden()\nOddError: it broke\n"

static char *numbered(const char *format, int count)
{
	struct buffer log = { 0 };

	for (int i = 1; i <= count; i++)
		buffer_printf(&log, format, i, i);
	return buffer_take(&log);
}

TEST(neighbouring_noise_shares_a_row_and_takes_only_its_own_continuations)
{
	expect_rows(NUMA "\n\n" NUMA "\n/a.py:1: DeprecationWarning: old\n  use(old)\nmine\n",
	            "> 5 lines   NUMA x2, deprecation\nmine\n");
}

TEST(a_warning_shows_once_without_its_source_line)
{
	expect_rows(
		WARNING "between\n" WARNING,
		"/work/a.py:8: RuntimeWarning: odd value\nbetween\n> 2 lines   repeated warning\n");
}

TEST(a_warning_says_how_many_lines_its_rule_tucked_under_it)
{
#define OLD_GPU                                                                                    \
	"GPU with CUDA capability sm_35 is not compatible with the current PyTorch installation."
	expect_rows(OLD_GPU "\nThe current PyTorch install supports sm_70.\n\nIf you want to use "
	                    "the GPU, see the guide\n\nmine\n",
	            "> " OLD_GPU "   3 more lines\n\nmine\n");
	expect_rows(OLD_GPU "\nmine\n", OLD_GPU "\nmine\n");
}

TEST(a_warning_of_several_lines_ends_at_its_source_line)
{
	expect_rows("/a.py:1: FutureWarning: old\nSee the guide.\n  run = start(x)\nmine\n",
	            "> 3 lines   FutureWarning\nmine\n");
	expect_rows("/a.py:1: FutureWarning: old\nResults:\n  all is well\n",
	            "> 1 line   FutureWarning\nResults:\n  all is well\n");
}

TEST(exact_repeats_fold_only_among_neighbours_cycles_or_ranks)
{
	expect_rows("a\na\na\n", "a\n> 2 lines   repeated\n");
	expect_rows("a\nb\nc\na\nb\nc\na\nd\n", "a\nb\nc\n> 4 lines   repeated\nd\n");
	expect_rows("a\nb\na\nc\n", "a\nb\na\nc\n");
	expect_rows("0: a\n0: b\n0: c\n1: a\n2: a\n", "0: a\n0: b\n0: c\n> 2 lines   repeated\n");
	expect_rows("03:04:05 a\n03:04:06 a\n03:04:07 a\n", "03:04:05 a\n> 2 lines   repeated\n");
}

TEST(a_fold_of_repeats_must_save_rows)
{
	expect_rows("a\na\n", "a\na\n");
	expect_rows("a\na\n\nb\n", "a\n> 2 lines   repeated\nb\n");
}

struct scene {
	struct sample *sample;
	struct view *view;
	struct place place;
	struct problem problem;
};

static struct scene open_scene(const char *log)
{
	struct scene scene = { .sample = sample_of(log) };

	scene.view = view_new(scene.sample->analysis, true);
	assert_true(view_first(scene.view, &scene.place));
	return scene;
}

static void close_scene(struct scene *scene)
{
	view_free(scene->view);
	sample_free(scene->sample);
}

static const char *rows(struct scene *scene)
{
	return sample_rows(scene->sample, scene->view);
}

static uint64_t line_at(struct scene *scene)
{
	struct row row;

	view_row(scene->view, scene->place, &row);
	return row.at.line;
}

TEST(folds_warnings_and_frames_open_and_close_singly)
{
	struct scene scene = open_scene(NUMA "\n" WARNING DEEP);

	view_toggle(scene.view, &scene.place);
	assert_contains(rows(&scene), "v 1 line   NUMA\n    " NUMA "\n/work");
	view_next(scene.view, &scene.place);
	view_toggle(scene.view, &scene.place);
	assert_contains(rows(&scene), "> 1 line   NUMA\n/work");
	view_next(scene.view, &scene.place);
	view_toggle(scene.view, &scene.place);
	assert_contains(rows(&scene), "odd value\n      total = mean(x)\nv OddError");
	view_last(scene.view, &scene.place);
	view_toggle(scene.view, &scene.place);
	assert_contains(rows(&scene), "    v 1 library frame\n        File \"" LIBRARY);
	view_previous(scene.view, &scene.place);
	view_toggle(scene.view, &scene.place);
	assert_contains(rows(&scene), "\n> OddError: it broke   train.py:9\n");
	close_scene(&scene);
}

TEST(search_counts_and_opens_what_hides_a_match)
{
	struct scene scene = open_scene("start\n" NUMA "\n" WARNING DEEP);

	assert_int_equal(view_search(scene.view, "sysfs|mean|hidden", &scene.problem), 0);
	assert_lacks(rows(&scene), "hidden()");
	assert_int_equal(view_state(scene.view).matches, 3);
	for (uint64_t line = 2, n = 1; n <= 3; line += line == 2 ? 2 : 5, n++) {
		assert_true(view_jump(scene.view, &scene.place, LANDMARK_MATCH, 1));
		assert_int_equal(line_at(&scene), line);
		assert_int_equal(view_match_number(scene.view, scene.place), n);
	}
	assert_false(view_jump(scene.view, &scene.place, LANDMARK_MATCH, 1));
	assert_contains(rows(&scene), "hidden()");
	assert_int_equal(view_search(scene.view, "Hidden", &scene.problem), 0);
	rows(&scene);
	assert_int_equal(view_state(scene.view).matches, 0);
	assert_int_equal(view_search(scene.view, "(", &scene.problem), -1);
	close_scene(&scene);
}

TEST(a_search_that_backtracks_without_end_gives_up)
{
	char *log = numbered("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!%d\n", 500);
	struct scene scene = open_scene(log);

	assert_int_equal(view_search(scene.view, "^(a|aa)+$", &scene.problem), 0);
	rows(&scene);
	assert_true(view_state(scene.view).gave_up);
	close_scene(&scene);
	free(log);
}

TEST(filters_ranks_and_shapes_choose_rows)
{
	struct scene scene =
		open_scene("0: ready\n1: ready\n2: ready\n0: got 1\n1: got 2\n" NUMA "\n");

	view_filter(scene.view, "got|numa", false, &scene.problem);
	assert_string_equal(rows(&scene), "0: got 1\n1: got 2\n" NUMA "\n");
	view_filter(scene.view, "ready", true, &scene.problem);
	assert_string_equal(rows(&scene), "0: got 1\n1: got 2\n> 1 line   NUMA\n");
	view_filter(scene.view, "", false, &scene.problem);
	view_show_rank(scene.view, 1);
	assert_string_equal(rows(&scene), "1: ready\n1: got 2\n");
	view_show_rank(scene.view, NO_RANK);
	assert_true(view_line(scene.view, 0, 4, &scene.place));
	assert_true(view_toggle_shape(scene.view, scene.place));
	assert_string_equal(rows(&scene),
	                    "0: ready\n> 5 lines   repeated, folded shape x2, NUMA\n");
	close_scene(&scene);
}

TEST(landmarks_are_found_across_folds_of_many_chunks)
{
	char *steps = numbered("step %d of the work\n", 60000);
	struct buffer log = { 0 };

	buffer_printf(&log, "%s" WARNING "Epoch 2\nloss=nan\n%s" CRASH, steps, steps);

	struct scene scene = open_scene(buffer_string(&log));
	unsigned kinds = LANDMARK_ERROR | LANDMARK_ALERT | LANDMARK_WARNING | LANDMARK_EPOCH;
	const uint64_t lines[] = { 60001, 60003, 60004, 120005 };

	assert_contains(rows(&scene), "> 59,997 lines   steps 4-60000\n/work");
	for (size_t i = 0; i < COUNT_OF(lines); i++) {
		assert_true(view_jump(scene.view, &scene.place, kinds, 1));
		assert_int_equal(line_at(&scene), lines[i]);
	}
	assert_true(view_jump(scene.view, &scene.place, LANDMARK_WARNING, -1));
	assert_int_equal(line_at(&scene), 60001);
	assert_int_equal(view_next_landmark(scene.view, kinds, 0), 60000);
	assert_int_equal(view_next_landmark(scene.view, kinds, 70000), 120004);
	assert_true(view_line(scene.view, 0, 100000, &scene.place));
	assert_int_equal(line_at(&scene), 100000);
	close_scene(&scene);
	buffer_free(&log);
	free(steps);
}

TEST(a_fold_of_many_chunks_is_counted_anew_when_what_is_shown_changes)
{
	char *steps = numbered("0: step %d of the work\n1: step %d of the rest\n" NUMA "\n", 30000);
	struct scene scene = open_scene(steps);
	char *whole = xstrdup(rows(&scene));

	assert_contains(whole, "> 89,989 lines   steps 3-29998, NUMA x29,997\n");
	view_show_rank(scene.view, 1);
	assert_contains(rows(&scene), "> 29,996 lines   steps 3-29998\n");
	view_show_rank(scene.view, NO_RANK);
	assert_int_equal(view_filter(scene.view, "step 2\\d{4} of the rest", true, &scene.problem),
	                 0);
	assert_contains(rows(&scene), "> 79,990 lines   steps 3-29998, NUMA x29,997\n");
	assert_int_equal(view_filter(scene.view, "", false, &scene.problem), 0);
	assert_string_equal(rows(&scene), whole);
	close_scene(&scene);
	free(whole);
	free(steps);
}

TEST(an_error_is_copied_whole_and_gives_its_frame)
{
	struct scene scene = open_scene("before\n" DEEP "after\n");

	assert_null(view_frame(scene.view, scene.place));
	assert_true(view_cause(scene.view, &scene.place));

	char *copy = view_copy(scene.view, scene.place, 1000);

	assert_memory_equal(copy, DEEP, strlen(DEEP) - 1);
	assert_int_equal(strlen(copy), strlen(DEEP) - 1);
	assert_int_equal(view_frame(scene.view, scene.place)->line, 9);
	free(copy);
	close_scene(&scene);
}

TEST(an_unfinished_line_shows_at_once_but_is_not_read_too_soon)
{
	struct sample *sample = sample_new(NULL, NULL);
	struct view *view = view_new(sample->analysis, true);

	sample_write(sample, "loss=0.2");
	analysis_settle(sample->analysis);
	assert_string_equal(sample_rows(sample, view), "loss=0.2\n");
	assert_int_equal(analysis_metrics(sample->analysis)->count, 0);
	sample_write(sample, "5\n\r 10%|# | 1/10 [00:01<00:09]\r 20%|# | 2/10 [00:02<00:08]");
	assert_string_equal(sample_rows(sample, view), "loss=0.25\n 20%|# | 2/10 [00:02<00:08]\n");
	analysis_settle(sample->analysis);
	assert_int_equal(analysis_progress(sample->analysis)->step, 2);
	sample_write(sample, "\r 30%|# | 3/10 [00:03<00:07]\nName? ");
	assert_string_equal(sample_rows(sample, view),
	                    "loss=0.25\n 30%|# | 3/10 [00:03<00:07]\nName? \n");
	assert_true(span_is(analysis_unfinished_line(sample->analysis), "Name? "));
	view_free(view);
	sample_free(sample);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			neighbouring_noise_shares_a_row_and_takes_only_its_own_continuations),
		cmocka_unit_test(a_warning_shows_once_without_its_source_line),
		cmocka_unit_test(a_warning_says_how_many_lines_its_rule_tucked_under_it),
		cmocka_unit_test(a_warning_of_several_lines_ends_at_its_source_line),
		cmocka_unit_test(exact_repeats_fold_only_among_neighbours_cycles_or_ranks),
		cmocka_unit_test(a_fold_of_repeats_must_save_rows),
		cmocka_unit_test(folds_warnings_and_frames_open_and_close_singly),
		cmocka_unit_test(search_counts_and_opens_what_hides_a_match),
		cmocka_unit_test(a_search_that_backtracks_without_end_gives_up),
		cmocka_unit_test(filters_ranks_and_shapes_choose_rows),
		cmocka_unit_test(landmarks_are_found_across_folds_of_many_chunks),
		cmocka_unit_test(a_fold_of_many_chunks_is_counted_anew_when_what_is_shown_changes),
		cmocka_unit_test(an_error_is_copied_whole_and_gives_its_frame),
		cmocka_unit_test(an_unfinished_line_shows_at_once_but_is_not_read_too_soon),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
