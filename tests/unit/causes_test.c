/* When two failures have one cause, and when a host stands out among them. */
#include "analysis/causes.h"
#include "support/check.h"

static void check_pairs(const char *const (*pairs)[2], size_t count, bool are_one)
{
	for (size_t i = 0; i < count; i++)
		if ((cause_key(pairs[i][0]) == cause_key(pairs[i][1])) != are_one)
			fail_msg("%s\n%s", pairs[i][0], pairs[i][1]);
}

TEST(numbers_and_paths_do_not_tell_causes_apart)
{
	static const char *const pairs[][2] = {
		{ "Tried to allocate 2.00 GiB (GPU 0)", "Tried to allocate 512 MiB (GPU 7)" },
		{ "shapes (32x784 and 10x5) differ", "shapes (8x3 and 1024x512) differ" },
		{ "got torch.Size([3, 4])", "got torch.Size([1, 28, 28, -1])" },
		{ "loss is 1.5e-07.", "loss is 12." },
		{ "No such file: '/data/my set/a.csv'", "No such file: 'C:\\runs\\b'" },
		{ "No such file: 'best.pt'", "No such file: './out/last'" },
		{ "<Net object at 0x7fabcdef>", "<Net object at 0x55d0>" },
		{ "no run 3f2a9c1e-77ab", "no run 0b8d44aa-1c2f" },
		{ "JOB 12 ON box7 CANCELLED AT 2025-03-01T10:20:30",
		  "JOB 9000 ON box31 CANCELLED AT 2025-04-11T01:02:03" },
	};

	check_pairs(pairs, COUNT_OF(pairs), true);
}

TEST(words_do)
{
	static const char *const pairs[][2] = {
		{ "KeyError: 'label'", "KeyError: 'image'" },
		{ "KeyError: 'a'", "KeyError: 'b'" },
		{ "KeyError: '標籤'", "KeyError: '圖像'" },
		{ "No module named 'h5py'", "No module named 'cv2'" },
		{ "module 'torch.nn' has no attribute 'x'",
		  "module 'torch.amp' has no attribute 'x'" },
		{ "expected float16", "expected bfloat16" },
		{ "can't open 'a/b': denied", "can't open 'a/b': busy" },
		{ "signal 9 (SIGKILL)", "signal 11 (SIGSEGV)" },
	};

	check_pairs(pairs, COUNT_OF(pairs), false);
}

/* Each letter is a failure of hardware on the host of that name; a dash has no known host. */
static char suspect_of(const char *hosts)
{
	static char cause[] = "Input/output error";
	struct synopsis synopses[16];
	struct failure failures[16];
	char names[16][2] = { 0 };
	size_t count = strlen(hosts);

	for (size_t i = 0; i < count; i++) {
		names[i][0] = hosts[i];
		synopses[i] = (struct synopsis){ .cause = cause,
			                         .blames_machine = true,
			                         .host = hosts[i] == '-' ? NULL : names[i] };
		failures[i] = (struct failure){ .synopsis = &synopses[i], .id = i };
	}

	struct causes causes = causes_group(failures, count);

	free(causes.groups);
	return *(causes.suspect.host ? causes.suspect.host : "?");
}

TEST(a_host_must_stand_out_to_be_named)
{
	assert_int_equal(suspect_of(""), '?');
	assert_int_equal(suspect_of("aa"), '?');
	assert_int_equal(suspect_of("aaa"), 'a');
	assert_int_equal(suspect_of("abcbdb"), 'b');
	assert_int_equal(suspect_of("aabbb"), '?');
	assert_int_equal(suspect_of("aaabb"), '?');
	assert_int_equal(suspect_of("aabbbb"), 'b');
	assert_int_equal(suspect_of("aaa-------"), '?');
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(numbers_and_paths_do_not_tell_causes_apart),
		cmocka_unit_test(words_do),
		cmocka_unit_test(a_host_must_stand_out_to_be_named),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
