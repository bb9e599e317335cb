/* Reading ahead for other threads loses no line, whatever befalls the files meanwhile. */
#include <errno.h>
#include <stdio.h>

#include "base/memory.h"
#include "index/reader.h"
#include "support/expect.h"

enum {
	LINES = 60000, /* in all: enough for threads to be started */
	SLICE = 10000,
};

struct file {
	struct buffer text;
	uint64_t readable; /* reads from here on give `failure` */
	int failure;
};

struct job {
	struct analysis *analysis;
	struct file *files;
	unsigned count;
};

static ssize_t read_file(void *context, char *out, size_t size, uint64_t offset)
{
	struct file *file = context;

	if (offset >= file->readable)
		return file->failure;
	return sample_read(&file->text, out, LESSER(size, file->readable - offset), offset);
}

/* The files take turns to belong to each of some jobs. None has any bytes yet. */
static struct job job_of(unsigned count, unsigned jobs)
{
	struct job job = { analysis_new(shipped_rules(), NULL), xcalloc(count, sizeof(struct file)),
		           count };

	for (unsigned i = 0; i < count; i++) {
		struct file *file = &job.files[i];

		for (unsigned line = 1; line <= LINES / count; line++)
			buffer_printf(&file->text, "%02u:%02u:%02u file %u line %u\n", line / 3600,
			              line / 60 % 60, line % 60, i, line);
		file->readable = file->text.len;
		analysis_add_source(job.analysis,
		                    &(struct source_spec){ "a.log", read_file, file, 0, i % jobs });
	}
	return job;
}

static void job_free(struct job *job)
{
	analysis_free(job->analysis);
	for (unsigned i = 0; i < job->count; i++)
		buffer_free(&job->files[i].text);
	free(job->files);
}

static void grow_to(struct job *job, unsigned percent)
{
	for (unsigned i = 0; i < job->count; i++)
		analysis_grow_source(job->analysis, (int)i, job->files[i].text.len * percent / 100);
}

/* Returns the last failure, or 0. */
static int index_in_slices(struct job *job)
{
	int failure = 0;

	for (int status; (status = analysis_index(job->analysis, SLICE));)
		failure = status < 0 ? status : failure;
	return failure;
}

static void expect_every_line_and_free(struct job *job)
{
	grow_to(job, 100);
	assert_int_equal(index_in_slices(job), 0);
	analysis_finish(job->analysis);
	assert_int_equal(analysis_extent(job->analysis).marks, LINES);

	struct reader *reader = analysis_new_reader(job->analysis);
	char wanted[64];

	for (uint64_t mark = 0; mark < LINES; mark += 7) {
		struct position at = analysis_position(job->analysis, mark);

		snprintf(wanted, sizeof(wanted), "file %u line %u", at.source, (unsigned)at.line);
		assert_true(span_is(message_body(reader_get(reader, mark).message), wanted));
	}
	reader_free(reader);
	job_free(job);
}

/* The first file can for a while be read only up to its middle. */
static void expect_recovery(unsigned files, int failure)
{
	struct job job = job_of(files, 1);

	job.files[0].readable /= 2;
	job.files[0].failure = failure;
	grow_to(&job, 99);
	assert_int_equal(index_in_slices(&job), failure);
	assert_in_range(analysis_extent(job.analysis).marks, LINES * 4 / 10, LINES * 9 / 10);
	job.files[0].readable = job.files[0].text.len;
	expect_every_line_and_free(&job);
}

TEST(a_failed_read_is_reported_and_tried_again_when_the_file_grows)
{
	expect_recovery(1, -EIO);
	expect_recovery(3, -EIO);
}

TEST(a_file_may_give_less_than_its_size)
{
	expect_recovery(1, 0);
}

TEST(files_may_grow_while_they_are_read_ahead)
{
	struct job job = job_of(4, 2);

	for (unsigned percent = 80; percent < 100; percent++) {
		grow_to(&job, percent);
		assert_int_equal(analysis_index(job.analysis, SLICE), 1);
	}
	expect_every_line_and_free(&job);
}

TEST(thousands_of_files_are_read_whole)
{
	struct job job = job_of(2000, 1);

	expect_every_line_and_free(&job);
}

/* The sanitizers judge the freeing. */
TEST(an_analysis_may_be_freed_while_threads_scan)
{
	struct job job = job_of(2, 1);

	grow_to(&job, 100);
	assert_int_equal(analysis_index(job.analysis, 1), 1);
	job_free(&job);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_failed_read_is_reported_and_tried_again_when_the_file_grows),
		cmocka_unit_test(a_file_may_give_less_than_its_size),
		cmocka_unit_test(files_may_grow_while_they_are_read_ahead),
		cmocka_unit_test(thousands_of_files_are_read_whole),
		cmocka_unit_test(an_analysis_may_be_freed_while_threads_scan),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
