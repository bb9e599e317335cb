/* Which files are one job's, and reading a part of a file or one that moves. */
#include <stdio.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/paths.h"
#include "base/split.h"
#include "input/job_files.h"
#include "input/log.h"
#include "support/check.h"

static void check_jobs(const char *names, const char *expected)
{
	struct path_list paths = { 0 };
	char found[16] = "";
	size_t jobs[15];

	for (struct span rest = span_of(names); rest.len;) {
		char *path = xspandup(span_take(&rest, " "));

		path_list_add(&paths, path);
		free(path);
	}
	job_files_number(&paths, jobs);
	for (size_t i = 0; i < paths.count; i++)
		found[i] = (char)('0' + jobs[i]);
	assert_string_equal(found, expected);
	path_list_free(&paths);
}

TEST(files_are_numbered_by_job)
{
	check_jobs("sweep/lr3.log sweep/lr1.log sweep/lr2.log", "012");
	check_jobs("8.err 7.err 8.out 7.out", "0101");
	check_jobs("fit.sh.o12 fit.sh.e12 fit.sh.e13", "001");
	check_jobs("out/7.txt err/7.txt output.log error.log", "0011");
	check_jobs("launcher.log rank0.log rank1.log", "000");
	check_jobs("rank8.log rank9.log", "00");
	check_jobs("a/rank0.log b/rank0.log a/rank1.log b/rank1.log", "0101");
	check_jobs("lora_rank8.out lora_rank16.out lora_rank8.err", "010");
}

static char *new_file(void)
{
	char *path = paths_join(paths_temporary(), "tftail-test-XXXXXX");

	close(mkstemp(path));
	return path;
}

static void write_file(const char *path, const char *mode, const char *text)
{
	FILE *file = fopen(path, mode);

	assert_non_null(file);
	fputs(text, file);
	fclose(file);
}

static struct log *follow(const char *path)
{
	static const struct reading reading;
	struct problem problem;
	struct log *log =
		log_open(path, path, &reading, LOG_FOLLOW | LOG_PLAIN | LOG_ONE_FILE, &problem);

	assert_non_null(log);
	return log;
}

static void check_text(struct log *log, const char *expected)
{
	char text[64] = "";

	log_poll(log);
	assert_int_equal(log_read(log, text, sizeof(text) - 1, 0), log_state(log).size);
	assert_string_equal(text, expected);
}

TEST(a_range_leaves_out_what_others_wrote)
{
	char *path = new_file();

	write_file(path, "w", "before\none\n");

	struct log *log = follow(path);

	log_set_range(log, 7, UINT64_MAX);
	check_text(log, "one\n");
	write_file(path, "a", "two\nafter\n");
	log_set_range(log, 7, 15);
	check_text(log, "one\ntwo\n");
	write_file(path, "w", "anew\n");
	check_text(log, "anew\n");
	log_free(log);
	unlink(path);
	free(path);
}

TEST(a_moved_log_goes_on_unremarked)
{
	char *first = new_file(), *second = new_file();

	write_file(first, "w", "one\n");

	struct log *log = follow(first);

	unlink(first);
	check_text(log, "one\n");
	write_file(second, "w", "one\ntwo\n");
	log_relocate(log, second);
	assert_int_equal(log_poll(log), LOG_GREW);
	check_text(log, "one\ntwo\n");
	assert_null(log_state(log).remark);
	log_free(log);
	unlink(second);
	free(first);
	free(second);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(files_are_numbered_by_job),
		cmocka_unit_test(a_range_leaves_out_what_others_wrote),
		cmocka_unit_test(a_moved_log_goes_on_unremarked),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
