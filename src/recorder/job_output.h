/* Where a job's standard output or error is read. A file that it wrote itself is not copied. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define JOB_OUTPUTS 2
#define OUTPUT_UNENDED UINT64_MAX

enum output_place {
	OUTPUT_NOWHERE, /* or along with standard output */
	OUTPUT_IN_LOG,
	OUTPUT_IN_FILE,
};

struct job_output {
	enum output_place place;
	char *path;
	uint64_t start, end; /* the job's part of the file */
	uint32_t checksum;   /* of that part's first and last bytes, once it has an end */
};

/* Ends a file's part at its present size. `fd` reads the file. */
void job_output_end(struct job_output *output, int fd);

/* Whether a file still holds what the job wrote, as far as that is known. */
bool job_output_is_intact(const struct job_output *output);

/* How many bytes of a file are the job's. */
uint64_t job_output_size(const struct job_output *output);
