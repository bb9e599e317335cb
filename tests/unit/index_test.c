/* Marks are the same whether or not their chunks have been packed. */
#include "base/hash.h"
#include "index/index.h"
#include "support/check.h"

enum {
	MARKS = 6 * CHUNK_MARKS
};

static unsigned values[MARKS];

/* Sets marks to `variety` different values: each as it is added, and then some long after. */
static void fill(struct index *index, unsigned variety, unsigned late_variety)
{
	for (uint64_t mark = 0; mark < MARKS; mark++) {
		assert_int_equal(index_add(index, mark % 2, mark % 2), mark);
		index_set(index, mark, MARK_FOLDED, values[mark] = hash_mix(mark, 1) % variety);
	}
	for (uint64_t mark = 0; mark < MARKS; mark += 11)
		index_set(index, mark, MARK_FOLDED,
		          values[mark] = hash_mix(mark, 2) % late_variety);
}

static void expect_kept(unsigned variety, unsigned late_variety, bool packed)
{
	struct index index = { 0 };

	fill(&index, variety, late_variety);
	for (uint64_t mark = 0; mark < MARKS; mark++) {
		struct mark got = index_get(&index, mark);

		assert_int_equal(got.kind, MARK_FOLDED);
		assert_int_equal(got.value, values[mark]);
		assert_int_equal(got.stream, mark % 2);
		assert_int_equal(got.starts_line, mark % 2);
	}
	assert_int_equal(index.chunks[0].packed != NULL, packed);
	index_free(&index);
}

TEST(marks_of_a_few_sorts_are_packed_and_can_still_change)
{
	expect_kept(5, 50, true);
	expect_kept(128, 128, true);
}

TEST(marks_of_too_many_sorts_stay_whole)
{
	expect_kept(129, 1, false);
}

TEST(a_chunk_is_unpacked_for_more_sorts_than_it_has_room_for)
{
	expect_kept(5, 5000, false);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(marks_of_a_few_sorts_are_packed_and_can_still_change),
		cmocka_unit_test(marks_of_too_many_sorts_stay_whole),
		cmocka_unit_test(a_chunk_is_unpacked_for_more_sorts_than_it_has_room_for),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
