/* Properties, on logs shuffled together from every rule's examples and from awkward bytes. */
#include <stdio.h>

#include "base/bytes.h"
#include "base/hash.h"
#include "rules/rule.h"
#include "scan/numeral.h"
#include "scan/pipeline.h"
#include "support/expect.h"
#include "support/properties.h"

static uint64_t dice;

static size_t roll(size_t sides)
{
	dice = hash_mix(dice, 1) + 1;
	return dice % sides;
}

static void add_example(struct buffer *log)
{
	const struct rules *rules = shipped_rules();
	const struct strings *examples = &rules->items[roll(rules->count)]->examples;
	const char *text = examples->items[roll(examples->count)];

	/* Again with other digits, which is when the memo answers. */
	for (size_t times = 1 + roll(3), n = 0; n < times; n++) {
		for (const char *at = text; *at; at++)
			buffer_putc(log, (char)(n && is_digit(*at) && !roll(3) ? '0' + (int)roll(10)
			                                                       : *at));
		buffer_puts(log, roll(8) ? "\n" : "");
	}
}

static struct span shuffled(struct buffer *log, size_t size, uint64_t seed)
{
	static const char *const pieces[] = {
		CRASH,
		TRACEBACK,
		"\n",
		"\r",
		"\r\n",
		"\b\b",
		"\033[1m",
		"\033[A",
		"\xff",
		"\xe2\x94",
		"  ",
		"[rank0]: ",
		"[rank1]: ",
		"step 3 loss=0.5\n",
		"again\nagain\nagain\n",
		"loss=nan\n",
		"\r 50%|# | 1/2 [00:01<00:01]",
		"\r100%|##| 2/2 [00:02<00:00]",
		"OddError: x\n",
	};

	dice = seed;
	for (log->len = 0; log->len < size;) {
		if (roll(2))
			add_example(log);
		else
			buffer_puts(log, pieces[roll(COUNT_OF(pieces))]);
	}
	return buffer_span(log);
}

static void expect_no(const char *fault, uint64_t seed)
{
	if (fault)
		fail_msg("seed %llu: %s", (unsigned long long)seed, fault);
}

TEST(opening_all_folds_gives_back_every_line_however_reads_are_cut)
{
	struct buffer log = { 0 };

	for (uint64_t seed = 0; seed < 120; seed++)
		expect_no(
			property_cuts_do_not_matter(shuffled(&log, seed < 100 ? 3000 : 60000, seed),
		                                    seed < 10    ? 1
		                                    : seed < 100 ? 50
		                                                 : 5000,
		                                    seed),
			seed);
	buffer_free(&log);
}

TEST(long_lines_are_cut_alike_however_reads_are)
{
	struct buffer log = { 0 };

	for (int i = 0; i < 30000; i++)
		buffer_puts(&log, i < 15000 ? "é━x" : "\r 50%|# | 1/2 [00:01<00:01]");
	buffer_puts(&log, CRASH);
	for (uint64_t seed = 0; seed < 4; seed++)
		expect_no(property_cuts_do_not_matter(buffer_span(&log), 30000, seed), seed);
	buffer_free(&log);
}

/* One whole read of this size goes through the second thread, and small reads do not. */
TEST(two_threads_give_what_one_does)
{
	struct buffer log = { 0 };

	expect_no(property_cuts_do_not_matter(shuffled(&log, 1500000, 7), 200000, 7), 7);
	buffer_free(&log);
}

TEST(fast_and_plain_paths_agree)
{
	struct buffer log = { 0 };

	for (uint64_t seed = 0; seed < 10; seed++)
		expect_no(property_paths_agree(shuffled(&log, 100000, seed)), seed);
	buffer_free(&log);
}

TEST(vector_and_portable_segments_agree)
{
	static const char alphabet[] = "aZ09/: ~\x7f\x80\xff\t\x0b\n\r";
	char text[80 + BYTES_PADDING];

	for (int round = 0; round < 20000; round++) {
		size_t kinds = 1 + roll(sizeof(alphabet));

		for (size_t i = 0; i < sizeof(text); i++)
			text[i] = alphabet[roll(roll(6) ? LESSER(kinds, 8) : kinds)];

		struct span span = { text, roll(80) };
		struct segment vector = bytes_segment(span),
			       portable = bytes_segment_portable(span);

		assert_int_equal(vector.len, portable.len);
		assert_int_equal(vector.hash, portable.hash);
		assert_int_equal(vector.ascii, portable.ascii);
	}
}

TEST(batches_are_scanned_in_any_order_by_any_number_of_threads)
{
	for (size_t threads = 0; threads <= 4; threads++) {
		struct pipeline *pipeline = pipeline_new(shipped_rules());
		struct scan_task tasks[500] = { 0 };
		struct scanner scanner;

		scanner_init(&scanner, shipped_rules(), false);
		pipeline_grow(pipeline, threads);
		for (size_t i = 0; i < COUNT_OF(tasks); i++) {
			batch_reserve(&tasks[i].batch, 64);
			tasks[i].batch.len = sprintf(tasks[i].batch.bytes, "loss=%zu.0\n", i);
			pipeline_submit(pipeline, &tasks[i]);
		}
		/* The rest are left in it. */
		for (size_t i = 0; i < COUNT_OF(tasks) / 2; i++) {
			pipeline_await(pipeline, &tasks[i ^ 1], &scanner);
			assert_int_equal((size_t)tasks[i ^ 1].batch.pairs[0].value, i ^ 1);
		}
		pipeline_free(pipeline);
		scanner_free(&scanner);
		for (size_t i = 0; i < COUNT_OF(tasks); i++)
			batch_free(&tasks[i].batch);
	}
}

/* Makes a start common, with endings that no line has had, and then gives it its own. */
static void add_after_others(struct buffer *log, struct span example, size_t start)
{
	for (int other = 0; other < 12; other++)
		buffer_printf(log, "%.*s%c%c\n", (int)start, example.ptr, 'g' + other,
		              'g' + (int)(start % 20));
	buffer_printf(log, "%.*s\n", SPAN_ARGS(example));
}

TEST(a_common_start_does_not_settle_a_head_that_reaches_further)
{
	const struct rules *rules = shipped_rules();
	struct buffer log = { 0 };

	for (size_t i = 0; i < rules->count && rule_stage(rules->items[i]) <= STAGE_HEADER; i++) {
		const struct strings *examples = &rules->items[i]->examples;

		log.len = 0;
		for (size_t n = 0; n < examples->count; n++)
			for (size_t start = 1; examples->items[n][start]; start++)
				add_after_others(&log, span_of(examples->items[n]), start);
		expect_no(property_paths_agree(buffer_span(&log)), i);
	}
	buffer_free(&log);
}

TEST(long_decimals_are_read_as_strtod_reads_them)
{
	char text[64];

	for (int round = 0; round < 200000; round++) {
		size_t len = 3 + roll(20);

		for (size_t i = 0; i < len; i++)
			text[i] = (char)('0' + roll(10));
		text[1 + roll(len - 2)] = '.';
		text[len] = '\0';
		if (numeral_value(span_of(text), 0) != strtod(text, NULL))
			fail_msg("%s", text);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(opening_all_folds_gives_back_every_line_however_reads_are_cut),
		cmocka_unit_test(long_lines_are_cut_alike_however_reads_are),
		cmocka_unit_test(two_threads_give_what_one_does),
		cmocka_unit_test(batches_are_scanned_in_any_order_by_any_number_of_threads),
		cmocka_unit_test(fast_and_plain_paths_agree),
		cmocka_unit_test(vector_and_portable_segments_agree),
		cmocka_unit_test(a_common_start_does_not_settle_a_head_that_reaches_further),
		cmocka_unit_test(long_decimals_are_read_as_strtod_reads_them),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
