/* Seeded random keys, clicks, sizes and output. Most of what it can find, the sanitizers report. */
#include <stdlib.h>
#include <wchar.h>

#include <math.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "screen/stage.h"
#include "support/check.h"

#define SEEDS 6
#define STEPS 1500

static uint64_t random_state;

static int below(int limit)
{
	return (int)(hash_mix(++random_state, 0) % (uint64_t)limit);
}

static struct press random_press(const struct grid *grid)
{
	static const uint32_t common[] = { PRESS_ENTER, PRESS_ESCAPE, PRESS_TAB, PRESS_CLICK, 'j',
		                           'k',         'q',          'p',       0x65e5 };
	struct press press = { .x = below(grid->width),
		               .y = below(grid->height),
		               .pasted = !below(20) };

	switch (below(4)) {
	case 0:
		press.key = common[below(COUNT_OF(common))];
		break;
	case 1:
		press.key = PRESS_UP + below(PRESS_LIMIT - PRESS_UP);
		break;
	default:
		press.key = below(128);
	}
	return press;
}

static void check_grid(const struct grid *grid)
{
	assert_true(grid->caret_y < grid->height && grid->caret_x < grid->width);
	for (int y = 0; y < grid->height; y++) {
		const struct cell *row = grid->cells + (size_t)y * grid->width;
		int x = 0;

		while (x < grid->width && !utf8_is_control(row[x].code) &&
		       wcwidth((wchar_t)row[x].code) > 0) {
			if (wcwidth((wchar_t)row[x++].code) == 2)
				assert_true(x < grid->width && !row[x++].code);
		}
		assert_int_equal(x, grid->width);
	}
}

static void random_step(struct stage *stage)
{
	if (!below(25))
		grid_resize(&stage->grid, 1 + below(below(3) ? 140 : 8),
		            1 + below(below(3) ? 45 : 5));
	stage->holds_work = !below(3);
	stage_press(stage, random_press(&stage->grid));
	check_grid(&stage->grid);
}

/* More seeds than usual may be asked for with TFTAIL_MONKEY_SEEDS. */
static void for_each_seed(void (*play)(struct stage *stage))
{
	const char *asked = getenv("TFTAIL_MONKEY_SEEDS");

	for (int64_t seed = 0; seed < (asked ? span_number(span_of(asked)) : SEEDS); seed++) {
		struct stage stage;

		random_state = (uint64_t)seed << 32;
		stage_begin(&stage);
		stage_dress(&stage,
		            &(struct preferences){ .ascii = seed % 3 == 2, .wrap = seed % 2 });
		play(&stage);
		stage_end(&stage);
	}
}

static void play_files(struct stage *stage)
{
	static const char *const logs[] = { "logs/crash.log", "logs/train.log", "logs/wide.log",
		                            "logs/rank0.log", "logs/rank1.log" };

	for (int i = below(3); i < (int)COUNT_OF(logs); i += 1 + below(2))
		stage_add_log(stage, logs[i]);
	stage_show_logs(stage, 100);
	for (int step = 0; step < STEPS; step++) {
		if (!below(300))
			stage_show_logs(stage, below(3) ? 0 : 100);
		random_step(stage);
	}
}

static void play_job(struct stage *stage)
{
	struct buffer log = { 0 };

	stage_read("logs/wide.log", &log);
	stage_read("logs/train.log", &log);
	buffer_puts(&log, "loss=1e308\nloss=-1e308\nloss=0\nloss=inf\nloss=1e-320\n");
	stage_read("logs/crash.log", &log);
	stage_start_job(stage);
	for (struct span left = buffer_span(&log); left.len;) {
		size_t more = below(24);

		more = LESSER(more, left.len);
		stage_print(stage, span_slice(left, 0, more));
		left = span_from(left, more);
		if (!below(20))
			stage_wait(stage, below(200));
		random_step(stage);
	}
	stage_end_job(stage, 1);
	for (int step = 0; step < STEPS / 3; step++)
		random_step(stage);
	buffer_free(&log);
}

static void judge_entry(struct stage *stage, struct listing_entry *entry)
{
	static const double curve[] = { 3, 2, NAN, 1 };
	struct synopsis *synopsis = stage_synopsis(stage, entry);
	char *value = xprintf("%d", (int)below(4));

	synopsis_free(synopsis);
	synopsis->outcome = below(OUTCOME_FAILED + 1);
	synopsis->word = xstrdup(outcome_name(synopsis->outcome));
	if (synopsis->outcome == OUTCOME_FAILED) {
		synopsis->cause = xstrdup(below(2) ? "KeyError: 'label'" : "Input/output error");
		synopsis->host = xstrdup("box7");
	}
	synopsis->main = synopsis->scores = xcalloc(1, sizeof(struct score));
	synopsis->scores[synopsis->score_count++] =
		(struct score){ xstrdup(below(3) ? "val_acc" : "損失"), NAN, (double)below(9),
		                true };
	config_add(&synopsis->config, span_of("seed"), span_of(value), false);
	entry->command = entry->note = entry->name;
	entry->curve = curve;
	entry->curve_length = below(COUNT_OF(curve) + 1);
	entry->can_remove = entry->can_interrupt = below(2);
	free(value);
}

static void play_comparison(struct stage *stage)
{
	static const char *const logs[] = { "logs/crash.log", "logs/train.log", "logs/wide.log",
		                            "logs/sweep.log", "logs/tuned.log" };

	stage_show_list(stage, LISTING_ARCHIVE);
	for (int step = 0; step < STEPS; step++) {
		struct buffer log = { 0 };

		if (!stage->comparison || !below(20)) {
			if (below(2))
				buffer_printf(&log,
				              "Namespace(tag='実験%d', "
				              "n%d=1)\nloss=1e308\nloss=-1e308\nloss=inf\n",
				              (int)below(3), (int)below(30));
			stage_read(logs[below(COUNT_OF(logs))], &log);
			stage_compare_log(stage, below(12),
			                  below(2) ? "runs/a" : "runs/とても長い名前のログ",
			                  buffer_span(&log));
		}
		buffer_free(&log);
		random_step(stage);
	}
}

static void play_archive(struct stage *stage)
{
	stage_show_list(stage, below(2) ? LISTING_ARCHIVE : LISTING_JOBS);
	for (int step = 0; step < STEPS; step++) {
		char *name = xprintf("%s%d", step % 2 ? "a" : "実験/とても長い名前のログファイル",
		                     (int)below(STAGE_ENTRIES / 2));

		if (!below(10))
			stage_entry(stage, name)->size = below(1 << 30);
		if (!below(10))
			judge_entry(stage, stage_entry(stage, name));
		free(name);
		random_step(stage);
	}
}

TEST(finished_logs_survive)
{
	for_each_seed(play_files);
}

TEST(a_live_job_survives)
{
	for_each_seed(play_job);
}

TEST(a_list_survives)
{
	for_each_seed(play_archive);
}

TEST(a_comparison_survives)
{
	for_each_seed(play_comparison);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(finished_logs_survive),
		cmocka_unit_test(a_live_job_survives),
		cmocka_unit_test(a_list_survives),
		cmocka_unit_test(a_comparison_survives),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
