/* Times that people type: going to one, limiting rows to a period, and the gaps between lines. */
#include "support/expect.h"

#define OVERNIGHT                                                                                  \
	"before any time\n"                                                                        \
	"2024-12-31 22:00:30,000 - INFO - start\n"                                                 \
	"2024-12-31 23:30:00,000 - INFO - late\n"                                                  \
	"unstamped\n"                                                                              \
	"2025-01-01 02:00:00,500 - INFO - night\n"                                                 \
	"2025-01-01 23:30:10,000 - INFO - again\n"
#define UNDATED "22:00:00 start\n23:30:00 late\n02:00:00 night\n"

static struct given_time given(const char *text)
{
	struct given_time time = { 0 };

	assert_true(!*text || given_time_parse(text, &time));
	return time;
}

/* The numbers of the lines that have a row, and any fault. */
static const char *lines_of(struct view *view)
{
	static struct buffer lines;
	struct place place;
	struct row row;

	while (view_work(view))
		continue;
	lines.len = 0;
	for (bool more = view_first(view, &place); more; more = view_next(view, &place)) {
		view_row(view, place, &row);
		buffer_printf(&lines, "%s%s%d%s", lines.len ? " " : "",
		              row.kind == ROW_FOLD ? ">" : "", (int)row.at.line,
		              row.slow ? "!" : "");
	}
	if (view_period_fault(view))
		buffer_printf(&lines, ": %s", view_period_fault(view));
	return buffer_string(&lines);
}

static void expect_lines(const char *log, const char *since, const char *until, const char *lines)
{
	struct sample *sample = sample_of(log);
	struct view *view = view_new(sample->analysis, true);

	view_set_period(view, (struct period){ given(since), given(until) });
	assert_string_equal(lines_of(view), lines);
	view_free(view);
	sample_free(sample);
}

/* A step each ten seconds from ten o'clock, but that the slow one takes ten minutes more. */
static char *steps(int count, int slow)
{
	struct buffer log = { 0 };

	for (int step = 1, at = 36000; step <= count; step++, at += 10 + 600 * (step == slow))
		buffer_printf(&log, "2025-03-%02d %02d:%02d:%02d,000 - INFO - step %d loss=0.5\n",
		              1 + at / 86400, at / 3600 % 24, at / 60 % 60, at % 60, step);
	return buffer_take(&log);
}

TEST(only_real_times_and_dates_are_taken)
{
	static const char *const good[] = { "9:05",  "23:59:59.9999",      "2024-02-29",     "2/29",
		                            "12-31", " 2025-03-01T10:00 ", "03-01  10:00:05" };
	static const char *const bad[] = {
		"",           "12",     "50%",        "24:00",
		"10:60",      "10:5",   "10:00:",     "10:00 pm",
		"2025-02-29", "04-31",  "13-01",      "0-1",
		"2025-03",    "03-01T", "0000-01-01", "99999999999999999999:00",
		"yesterday"
	};
	struct given_time time;

	for (size_t i = 0; i < COUNT_OF(good); i++)
		assert_true(given_time_parse(good[i], &time));
	for (size_t i = 0; i < COUNT_OF(bad); i++)
		assert_false(given_time_parse(bad[i], &time));
}

TEST(a_period_runs_from_the_start_of_one_time_to_the_end_of_the_other)
{
	expect_lines(OVERNIGHT, "23:30", "", "3 4 5 6");
	expect_lines(OVERNIGHT, "", "23:30", "1 2 3 4");
	expect_lines(OVERNIGHT, "22:00", "22:00", "1 2");
	expect_lines(OVERNIGHT, "23:00", "02:00", "3 4 5");
	expect_lines(OVERNIGHT, "23:00", "02:00:00.4", "3 4");
	expect_lines(OVERNIGHT, "2025-01-01", "", "5 6");
	expect_lines(OVERNIGHT, "01-01 03:00", "23:30", "6");
	expect_lines(OVERNIGHT, "", "12-31", "1 2 3 4");
	expect_lines(OVERNIGHT, "2025-12-31", "", "");
	expect_lines(OVERNIGHT, "2020-06-01", "", "1 2 3 4 5 6");
}

TEST(a_time_of_day_that_the_log_never_reaches_is_the_nearest_such)
{
	expect_lines(UNDATED, "01:00", "", "3");
	expect_lines(UNDATED, "21:00", "", "1 2 3");
	expect_lines(UNDATED, "04:00", "", "");
	expect_lines(UNDATED, "", "04:00", "1 2 3");
	expect_lines(UNDATED, "", "21:00", "");
}

TEST(a_limit_that_cannot_apply_hides_nothing_and_says_so)
{
	expect_lines("a\nb\n", "10:00", "", "1 2: the log has no times");
	expect_lines(UNDATED, "03-01", "", "1 2 3: the log has times but no dates");
}

TEST(a_period_within_a_loop_shows_its_own_ends)
{
	char *log = steps(20000, 0);

	expect_lines(log, "03-02 10:00", "10:09", "8641 8642 8643 >8644 8698 8699 8700");
	free(log);
}

TEST(a_period_follows_a_growing_log_past_midnight)
{
	struct sample *sample = sample_of("14:00:00 start\n");
	struct view *view = view_new(sample->analysis, true);

	view_set_period(view, (struct period){ .since = given("03:00") });
	assert_string_equal(lines_of(view), "1");
	sample_write(sample, "23:00:00 late\n03:30:00 night\n");
	assert_string_equal(lines_of(view), "3");
	view_free(view);
	sample_free(sample);
}

TEST(going_to_a_time_of_day_takes_the_nearest_day)
{
	static const struct {
		const char *time;
		uint64_t line;
	} jumps[] = { { "10:00:05", 2 }, { "03-02 09:00", 8281 }, { "10:00", 8641 },
		      { "23:00", 4681 }, { "2026-01-01", 20000 }, { "01-01", 1 },
		      { "09:00", 8281 } };
	char *log = steps(20000, 0);
	struct sample *sample = sample_of(log);
	struct view *view = view_new(sample->analysis, true);
	struct place place;
	struct row row;

	view_first(view, &place);
	for (size_t i = 0; i < COUNT_OF(jumps); i++) {
		assert_true(view_time(view, given(jumps[i].time), &place));
		view_row(view, place, &row);
		assert_int_equal(row.at.line, jumps[i].line);
	}
	view_free(view);
	sample_free(sample);
	free(log);
}

TEST(a_slow_line_comes_out_of_its_fold_and_gaps_add_up)
{
	char *log = steps(20000, 9000);
	struct sample *sample = sample_of(log);
	struct view *view = view_new(sample->analysis, true);
	struct place place;
	struct row row;
	int64_t total = 0;

	view_show_gaps(view, true);
	assert_string_equal(lines_of(view), "1 2 3 >4 9000! >9001 19998 19999 20000");
	for (int raw = 0; raw < 2; raw++, total = 0) {
		view_set_raw(view, raw);
		for (view_first(view, &place); view_next(view, &place); total += row.gap)
			view_row(view, place, &row);
		assert_int_equal(total, (19999 * 10 + 600) * 1000);
	}
	view_free(view);
	sample_free(sample);
	free(log);
}

TEST(a_filter_keeps_lines_of_context)
{
	static const char *const filters[][2] = {
		{ "-C1 ^[bg]", "1 2 3 6 7" },
		{ "-A 2 b", "2 3 4" },
		{ "-B2 -A1 [ef]", "3 4 5 6 7" },
		{ "-B9 b", "1 2" },
		{ "-C1", "" },
		{ "-C0 d", "4" },
	};
	struct sample *sample = sample_of("a\nb\nc\nd\ne\nf\ng\n");
	struct view *view = view_new(sample->analysis, true);
	struct problem problem;

	for (size_t i = 0; i < COUNT_OF(filters); i++) {
		assert_int_equal(view_filter(view, filters[i][0], false, &problem), 0);
		assert_string_equal(lines_of(view), filters[i][1]);
	}
	assert_int_equal(view_filter(view, "-C1001 a", false, &problem), -1);
	assert_string_equal(view_state(view).filter, "-C0 d");
	view_free(view);
	sample_free(sample);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(only_real_times_and_dates_are_taken),
		cmocka_unit_test(a_period_runs_from_the_start_of_one_time_to_the_end_of_the_other),
		cmocka_unit_test(a_time_of_day_that_the_log_never_reaches_is_the_nearest_such),
		cmocka_unit_test(a_limit_that_cannot_apply_hides_nothing_and_says_so),
		cmocka_unit_test(a_period_within_a_loop_shows_its_own_ends),
		cmocka_unit_test(a_period_follows_a_growing_log_past_midnight),
		cmocka_unit_test(going_to_a_time_of_day_takes_the_nearest_day),
		cmocka_unit_test(a_slow_line_comes_out_of_its_fold_and_gaps_add_up),
		cmocka_unit_test(a_filter_keeps_lines_of_context),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
